"""Undoing Title Case, in which every word looks like a name."""

import re

from language.coreference.names import given_names, ordinary_surnames
from language.wordlists import word_set
from language.words import PROSE_FUNCTION_WORDS, WORD, is_title_case, lemmas

_INSIDE_SENTENCE = re.compile(r"(?<=[\w,;] )[^\W_]+")
# Dictionary words that in a headline nearly always name somebody or something.
_USUALLY_NAMES = word_set("""
    trump bush pence sanders china turkey japan chile jersey wales apple google amazon ford shell
    twitter uber congress senate pentagon fed yahoo oracle mars jupiter pope tory tories labour
""")
_NAME_OPENERS = word_set("new north south east west united white supreme middle saint great")
_NAME_CLOSERS = word_set("house court states kingdom nations east city island islands")


def sentence_case(title: str, body: str) -> str:
    """Lower the ordinary words of a Title Case headline, going by how `body` writes them."""
    if not is_title_case(title):
        return title
    written: dict[str, str] = {}
    for word in _INSIDE_SENTENCE.findall(body):
        if word.islower() or word.lower() not in written:
            written[word.lower()] = word
    words = WORD.findall(title.title() if title.isupper() else title)
    cased = [written.get(word.lower()) or _guess(word) for word in words]
    rest = body[1:].replace(title, "")
    for index in range(len(words) - 1):
        first, second = words[index : index + 2]
        is_attested = first.lower() not in PROSE_FUNCTION_WORDS and f"{first} {second}" in rest
        if is_attested or _is_one_name(first, second, written):
            cased[index : index + 2] = first, second
    cased[0] = words[0]
    replacements = iter(cased)
    return WORD.sub(lambda match: next(replacements, match.group()), title)


def _is_one_name(first: str, second: str, written: dict[str, str]) -> bool:
    """ "New Zealand", or a person with a word for a name: "Emma Stone", "Bill Nye"."""
    if first.lower() in _NAME_OPENERS:
        return _ends_name(second.lower())
    if first.lower() in PROSE_FUNCTION_WORDS or any(
        word.lower() in written for word in (first, second)
    ):
        return False
    if second in ordinary_surnames():
        return first in given_names() or (not lemmas(first.lower()) and not second.endswith("s"))
    return first in given_names() and _guess(second) == second


def _ends_name(word: str) -> bool:
    return word in _NAME_CLOSERS or not (word in PROSE_FUNCTION_WORDS or lemmas(word))


def _guess(word: str) -> str:
    lower = word.lower()
    if not word.istitle() or lower in _USUALLY_NAMES:
        return word
    return lower if lower in PROSE_FUNCTION_WORDS or lemmas(lower) else word
