"""How a property or a column with no sentence of its own is worded: by the shape of its label."""

from typing import NamedTuple

from dialog.knowledge.grammar import is_past_form
from language.wordlists import word_set
from language.words import Usage, singulars, usage

_PREPOSITIONS = word_set("about as at by for from in into of on to under with within")


class Shape(NamedTuple):
    name: str  # an entry of `[shape]` in facts.toml
    words: str  # the part of the label that the sentence uses


def shape_of(label: str) -> Shape:
    """Any label that is not plainly one of the others is quoted, which is always grammatical."""
    words = label.split()
    if not words or not all(word.replace("-", "").isalpha() for word in words):
        return Shape("quoted", label)
    if words[0] == "has" and len(words) > 1 and not _PREPOSITIONS & {*words}:
        words = words[1:]
    first, last = words[0], words[-1]
    links = [at for at, word in enumerate(words) if word in _PREPOSITIONS]
    if last == "by" and is_past_form(first) and len(words) == 2:
        return Shape("deed", " ".join(words))  # "killed by"
    is_state = is_past_form(first) or usage(first) == Usage.ADJ
    if links[:1] == [1] and is_state and (len(words) == 2 or first == "located"):
        return Shape("state", " ".join(words[:2]))  # "published in", "located on street"
    if links in ([], [1]) and _is_present_tense(first) and (links or len(words) == 1):
        return Shape("verb", " ".join(words[:2]))  # "depicts", "applies to jurisdiction"
    if {"is", "has"} & {*words} or (len(words) > 1 and _is_present_tense(first)):
        return Shape("quoted", label)  # a clause: "subject has role", "cites work"
    if links == [len(words) - 1] and last == "of" and len(words) > 1 and _is_noun(words[-2]):
        return Shape("role", " ".join(words))  # "student of"
    head = words[links[0] - 1] if links else last
    if links[:1] == [0] or last in _PREPOSITIONS or not _is_noun(head) or is_past_form(first):
        return Shape("quoted", label)
    is_plural = head != "series" and any(usage(word) & Usage.NOUN for word in singulars(head))
    return Shape("nouns" if is_plural else "noun", " ".join(words))


def _is_present_tense(word: str) -> bool:
    return word.endswith("s") and word != "is" and usage(word) == Usage.VERB


def _is_noun(word: str) -> bool:
    """The dictionary lacks rare nouns, and few other words."""
    uses = usage(word)
    return bool(uses & Usage.NOUN or (not uses and len(word) > 3)) and not is_past_form(word)
