"""Other publishers' reports of the event that a post reports, and where they differ from it."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from dialog.planning.turn import Turn
from graph.model import Post, Sentence, SentenceForm, chain_of
from graph.names import publisher_key
from graph.searching.fields import stem, stems
from language.words import content_words

POSTS_READ = 30
POSTS_COMPARED = 3
SAME_EVENT = 0.5  # the cosine of two titles with their first sentences
OPENING = 12  # sentences
SAME_MATTER = 0.4  # the share of a sentence's words that another has
NEW_MATTER = 0.6
SENTENCE_WORDS = range(6, 45)

_COUNT = re.compile(
    r"(?<![\w.,-])([$£€]?\d[\d,]*(?:\.\d+)?|two|three|four|five|six|seven|eight|nine|ten|eleven"
    r"|twelve)(?: (million|billion|percent|per cent)|%)? ([a-z]{4,})",
    re.I,
)
_SPELT = "two three four five six seven eight nine ten eleven twelve"
_DIGITS = {word: str(number) for number, word in enumerate(_SPELT.split(), 2)}


def other_reports(turn: Turn, post: Post) -> list[Post]:
    """One from each publisher, the nearest first."""
    taken, reports, compared = {publisher_key(post.publisher or "")}, [], 0
    for other in islice(turn.graph.stories.reports_like(post), POSTS_READ):
        publisher = publisher_key(other.publisher or "")
        if publisher in taken or not publisher or compared == POSTS_COMPARED:
            continue
        compared += other.story != post.story
        if other.story == post.story or _nearness(turn, post, other) >= SAME_EVENT:
            taken.add(publisher)
            reports.append(other)
    return reports


def _nearness(turn: Turn, one: Post, other: Post) -> float:
    def gist(post: Post) -> str:
        lead = chain_of(turn.graph.sentences(post.id))[:1]
        return " ".join([post.title or "", *(sentence.text for sentence in lead)])

    encode = turn.models.encoder.encode
    return float(encode(gist(one)) @ encode(gist(other)))


def rival_figures(turn: Turn, one: Post, other: Post) -> tuple[Sentence, Sentence] | None:
    """A sentence from each that count the same thing, with figures that the other post lacks."""
    ours, theirs = _opening(turn, one), _opening(turn, other)
    our_counts, their_counts = (
        {count for sentence in each for count in _counts(sentence)} for each in (ours, theirs)
    )
    for sentence in ours:
        things = {thing for _, thing in _counts(sentence) - their_counts}
        for rival in theirs:
            if things & {thing for _, thing in _counts(rival) - our_counts} and (
                _share(_words(rival), _words(sentence)) >= SAME_MATTER
            ):
                return sentence, rival
    return None


def additions(turn: Turn, one: Post, other: Post) -> Iterator[Sentence]:
    """The main sentences of `other` whose matter is mostly missing from `one`."""
    known = set(stems(" ".join([one.title or "", *(s.text for s in turn.graph.sentences(one.id))])))
    for sentence in chain_of(turn.graph.sentences(other.id)):
        is_fit = sentence.standalone and sentence.text.count(" ") in SENTENCE_WORDS
        if is_fit and 1 - _share(_words(sentence), known) >= NEW_MATTER:
            yield sentence


def _opening(turn: Turn, post: Post) -> Sequence[Sentence]:
    sentences = turn.graph.sentences(post.id)
    return [each for each in sentences if each.form is SentenceForm.PROSE][:OPENING]


def _counts(sentence: Sentence) -> set[tuple[str, str]]:
    """Each figure, and the stem of what it counts."""
    return {
        (_DIGITS.get(figure.lower(), figure.replace(",", "")) + scale[:3], stem(thing.lower()))
        for figure, scale, thing in _COUNT.findall(sentence.text)
        if scale or content_words(thing)
    }


def _words(sentence: Sentence) -> set[str]:
    return set(map(stem, content_words(sentence.text)))


def _share(words: set[str], among: set[str]) -> float:
    return len(words & among) / max(len(words), 1)
