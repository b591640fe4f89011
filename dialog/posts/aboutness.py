"""How far a short post is on a subject: a fact about hot dogs is none about dogs."""

import re
from enum import IntEnum

from dialog.planning.turn import Turn
from graph.model import Post, Topic, TopicKind
from language.words import FUNCTION_WORDS, WORD, Usage, content_words, singulars, usage

MAIN_TOPICS = 4
OPENING = 60  # characters


class Aboutness(IntEnum):
    NONE = 0
    IN_PASSING = 1
    MAINLY = 2


def aboutness(turn: Turn, post: Post, topic: Topic | None, words: str | None) -> Aboutness:
    """A name must be among its links, and any other subject among its own words."""
    if not (topic or words) or (topic and topic.kind is TopicKind.CATEGORY):
        return Aboutness.MAINLY
    text = " ".join(sentence.text for sentence in turn.graph.sentences(post.id))
    names = [content_words(name) for name in (words, topic and topic.label) if name]
    if topic and not topic.label.islower():
        if topic not in turn.graph.topics_of(post.id)[:MAIN_TOPICS]:
            return Aboutness.NONE
        opens_with_it = {*content_words(text[:OPENING])} & {word for name in names for word in name}
        return Aboutness.MAINLY if opens_with_it else Aboutness.IN_PASSING
    names += [content_words(alias) for alias in (topic.aliases if topic else ())]
    return max(_by_words(turn, text, name) for name in names)


def _by_words(turn: Turn, text: str, name: list[str]) -> Aboutness:
    tokens = list(WORD.finditer(text))
    uses = [
        use
        for word in name
        if (use := next((t for t in tokens if _forms(t[0].lower()) & _forms(word)), None))
    ]
    if not uses or len(uses) < len(name) or (len(uses) == 1 and not _stands_alone(turn, uses[0])):
        return Aboutness.NONE
    return Aboutness.MAINLY if uses[0].start() < OPENING else Aboutness.IN_PASSING


def _forms(word: str) -> set[str]:
    return {word, *singulars(word)}


def _stands_alone(turn: Turn, use: re.Match[str]) -> bool:
    """Not a part of "hot dog", "prairie dog" or "Snoop Dog"."""
    neighbour = re.search(r"(\w+)[ -]$", use.string[: use.start()])
    if neighbour is None or neighbour[1].lower() in FUNCTION_WORDS or neighbour[1] == "s":
        return True
    before, word = neighbour[1], use[0]
    if word.istitle() and before.istitle():
        return False
    is_term = any(turn.graph.topics_named(f"{before} {form}") for form in _forms(word.lower()))
    parts = usage(before.lower())
    return not is_term and parts != Usage.NOUN and not parts & Usage.ADJ
