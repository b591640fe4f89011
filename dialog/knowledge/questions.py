"""Reads a factual question: what it is about, and which relation it asks for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dialog.knowledge.referents import is_reference, is_someone_else, meanings_of, referents
from dialog.knowledge.relations import SLOT, respelt
from dialog.planning.turn import Turn
from graph.model import Topic
from language.linking.kinds import NO_KIND, kind_named
from language.linking.naming import describes
from language.linking.spans import NameSpan, find_spans
from language.words import FUNCTION_WORDS, Token, Usage, tokenize, usage, zipf

MAX_WORDS = 30
MAX_READINGS = 12

_PREAMBLE = re.compile(
    r"^(?:(?:do you|you) (?:happen to )?(?:know|remember)|any idea|(?:tell|remind) me|know"
    r"|i (?:wonder|was wondering|am wondering)|ask(?: you)?) "
)
_HONORIFICS = frozenset(
    {"president", "dr", "doctor", "king", "queen", "emperor", "sir", "saint", "st", "governor"}
    | {
        "senator",
        "general",
        "mr",
        "mrs",
        "prince",
        "princess",
        "pope",
        "artist",
        "video",
        "blessed",
    }
)


@dataclass(frozen=True, slots=True)
class QuestionReading:
    """One way to split a question into a frame and a subject."""

    frame: str  # "when was X born"
    words: str  # what X stands in for
    is_reference: bool
    key: str = ""  # the name alone, without the words that describe it

    def subjects(self, turn: Turn) -> list[tuple[Topic, float]]:
        """With their weights, likeliest first."""
        if self.is_reference:  # each is so much likelier than the next that nobody would ask
            found = referents(turn, self.words)[:4]
            return [(topic, 0.15**place) for place, topic in enumerate(found)]
        if is_someone_else(turn, self.words):
            return []
        hint = NO_KIND
        for word in self.frame.split()[2:]:
            hint |= kind_named(word)
        return [(each.topic, each.weight) for each in meanings_of(turn, self.words, hint)]


def readings(turn: Turn, request: str) -> Iterator[QuestionReading]:
    """Likeliest first."""
    tokens = tokenize(_plain_question(request))
    if len(tokens) > MAX_WORDS:
        return
    keys = [token.key for token in tokens]
    spans = [] if turn.heard.settled else find_spans(turn.linker.index, tokens)
    spans = sorted((span for span in spans if _rarity(keys, span)), key=lambda s: -_rarity(keys, s))
    for first in range(len(keys)):
        for last in (first + 1, first):
            words = " ".join(keys[first : last + 1])
            in_name = any(span.first <= first and last < span.last for span in spans)
            if last < len(keys) and is_reference(words) and not in_name:
                yield QuestionReading(_frame(keys, first, last), words, True)
    for span in spans[:MAX_READINGS]:
        for first, last in dict.fromkeys([_widened(keys, span), (span.first, span.last)]):
            yield QuestionReading(
                _frame(keys, first, last), _name(tokens, span, first, last), False, span.key
            )


def _plain_question(request: str) -> str:
    """The question "do you know when X was founded" asks "when X was founded"."""
    question = _PREAMBLE.sub("", request)
    question = re.sub(r"^(?:if|whether) (.+?) (is|was) ", r"\2 \1 ", question)
    question = re.sub(r"^(who|what|where) (.+) (is|was|are|were)$", r"\1 \3 \2", question)
    question = re.sub(r"^(what|who|where|when)'?s ", r"\1 is ", question)
    return (
        f"what is {question}" if question.startswith("the ") and question != request else question
    )


def _rarity(keys: Sequence[str], span: NameSpan) -> float:
    words = keys[span.first : span.last + 1]
    if len(words) == 1 and words[0] in FUNCTION_WORDS:
        is_marked = span.first > 0 and bool(kind_named(keys[span.first - 1]) or words == ["us"])
        return 0.5 * is_marked  # "the novel it"
    return sum(7.8 - max(zipf(word), 3) for word in words) - span.respelt - span.inflected / 2


def _widened(keys: Sequence[str], span: NameSpan) -> tuple[int, int]:
    """The span with the words beside it that only describe it: "the 1984 film dune"."""

    def fits(place: int) -> bool:
        return (
            0 < place < len(keys)
            and not _is_verb(keys[place])
            and any(
                describes(keys[place], meaning.kind, meaning.clues) for meaning in span.meanings
            )
        )

    first, last = span.first, span.last
    while fits(first - 1) or (first > 1 and keys[first - 1] in _HONORIFICS):
        first -= 1
    if first > 0 and keys[first - 1] == "the":
        first -= 1
    while fits(last + 1) or (fits(last + 2) and keys[last + 1] in ("the", "by")):
        last += 1
    return first, last


def _is_verb(word: str) -> bool:
    return word.endswith(("ed", "ing")) or usage(word) == Usage.VERB


def _name(tokens: Sequence[Token], span: NameSpan, first: int, last: int) -> str:
    before = [token.key for token in tokens[first : span.first] if token.key not in _HONORIFICS]
    own = [token.key for token in tokens[span.first : span.last + 1]]
    if span.end > tokens[span.last].end or any(
        token.possessive for token in tokens[span.first : span.last]
    ):
        own = [span.key]
    return " ".join([*before, *own, *(token.key for token in tokens[span.last + 1 : last + 1])])


def _frame(keys: Sequence[str], first: int, last: int) -> str:
    words = [*keys[:first], SLOT, *keys[last + 1 :]]
    return " ".join(respelt(word, place == 0) for place, word in enumerate(words))
