"""From an article's planned chain to the words that are said: resolve, check and ask."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from ingest.questions.generate import ask_about
from ingest.reading.chain import CHAIN_LENGTH, ArticleOpening
from ingest.reading.cohesion import loose_pronoun
from ingest.reading.sentences import StoryLine
from language.coreference.names import NameBook
from language.coreference.pronouns import main_subject, resolve_pronoun
from language.coreference.rewrite import with_full_names
from language.plain import capitalised

if TYPE_CHECKING:
    from spacy.tokens import Span

_FIRST_PERSON = re.compile(
    r"(?<!War )\bI(?=['’]| [a-z])|\b(?:[Ww]e|[Mm]y|[Oo]ur)\b(?! [A-Z]\w+ [A-Z])"
)
_AUTHOR = ("The author writes", "In the author's words")
_FINITE = ("VBD", "VBP", "VBZ", "MD", "VBN")


@dataclass(frozen=True, slots=True)
class ToldLine:
    line: StoryLine
    text: str  # with its references resolved
    spoken: str
    span: "Span"
    question: str | None
    teaser: str | None


@dataclass(frozen=True, slots=True)
class PlannedChain:
    lines: Sequence[StoryLine]
    leaning: frozenset[int]  # the positions of those with a pronoun to resolve

    @classmethod
    def of(cls, story: ArticleOpening) -> Self:
        lines = story.plan() if story.lines else []
        loose = (line for line in lines if line.position and loose_pronoun(line.narration))
        return cls(lines, frozenset(line.position for line in loose))

    @property
    def to_parse(self) -> list[int]:
        """Its sentences, and those that hold their antecedents."""
        return sorted({line.position for line in self.lines} | {at - 1 for at in self.leaning})


def tell(
    story: ArticleOpening,
    planned: PlannedChain,
    parsed: Sequence["Span"],
    title: str | None,
    book: NameBook,
) -> list[ToldLine]:
    """The chain. `parsed` holds the sentences that the plan has `to_parse`."""
    plan, leaning = planned.lines, planned.leaning
    spans = dict(zip(planned.to_parse, parsed, strict=True))

    def attempt(line: StoryLine, told: Sequence[ToldLine]) -> ToldLine | None:
        span, resolution = spans[line.position], None
        if line.position in leaning:
            resolution = resolve_pronoun(span, _just_before(line.position, spans), book)
        heard = "\n".join(filter(None, [title, *(step.text for step in told)]))
        text = capitalised(with_full_names(span, resolution, book, heard))
        if not story.follows([step.line for step in told], line, text):
            return None
        if heard and len(plan) > 2 and not _is_statement(span):
            return None
        asked = ask_about(span, heard, text) if heard else None
        question, teaser = (asked.question, asked.teaser) if asked else (None, None)
        if teaser in (step.teaser for step in told):
            teaser = None  # hearing the same offer twice sounds like a loop
        return ToldLine(line, text, _attributed(line, text, len(told)), span, question, teaser)

    told: list[ToldLine] = []
    for line in plan:
        step = attempt(line, told)
        if step is None and line.position in leaning:
            # With no sure name for its pronoun, the sentence that has the name takes its place.
            before = story.lines[line.position - 1]
            said = [earlier.line for earlier in told]
            fresh = before in story.tellable and not story.restates(said, before)
            if fresh and (bridge := attempt(before, told)):
                told.append(bridge)
                step = attempt(line, told)
        if step:
            told.append(step)
    return told[: CHAIN_LENGTH + 1]


def _just_before(position: int, spans: dict[int, "Span"]) -> Sequence["Span"]:
    start = position
    while start - 1 in spans:
        start -= 1
    return [spans[at] for at in range(start, position)]


def _attributed(line: StoryLine, text: str, step: int) -> str:
    """The writer's "I" must not sound like the bot's."""
    if _FIRST_PERSON.search(line.narration):
        return f"{_AUTHOR[step % len(_AUTHOR)]}: {text}"
    return text


def _is_statement(sentence: "Span") -> bool:
    """Not a caption or a fragment."""
    is_finite = any(token.tag_ in _FINITE for token in (sentence.root, *sentence.root.children))
    return is_finite or main_subject(sentence) is not None
