"""Whether a short post is really on a subject: a fact about hot dogs is none about dogs."""

import re

from dialog.turn import Turn
from graph.model import Post, Topic, TopicKind
from language.dictionary import lemmas
from language.linking.words import FUNCTION_WORDS, content_words, singulars

MAIN_TOPICS = 4


def is_about(turn: Turn, post: Post, topic: Topic | None, words: str | None) -> bool:
    """By its links for a name or a category, and by its own words for anything else."""
    if topic and topic.kind is TopicKind.CATEGORY:
        return True
    if topic and not topic.label.islower():
        return topic in turn.graph.topics_of(post.id)[:MAIN_TOPICS]
    text = " ".join(sentence.text for sentence in turn.graph.sentences(post.id))
    names = [words or "", *((topic.label, *topic.aliases) if topic else ())]
    return any(_names(turn, text, content_words(name)) for name in names)


def _names(turn: Turn, text: str, name: list[str]) -> bool:
    present = {form for word in content_words(text) for form in _forms(word)}
    if not name or not all(_forms(word) & present for word in name):
        return False
    if len(name) > 1:
        return True
    wanted = _forms(name[0])
    uses = (use for use in re.finditer(r"\w+", text) if _forms(use[0].lower()) & wanted)
    return any(_stands_alone(turn, use) for use in uses)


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
    uses = set(lemmas(before.lower()))
    return not is_term and uses != {"NOUN"} and "ADJ" not in uses
