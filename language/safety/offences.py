"""Offensive words, however they are spelled."""

import re
import tomllib
import unicodedata
from enum import StrEnum
from pathlib import Path

from graph.names import POSSESSIVE
from language.wordlists import with_macros


class Offence(StrEnum):
    SLUR = "slur"
    SEXUAL = "sexual"
    PROFANITY = "profanity"


LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

_OFFENCES = {
    word: Offence(kind) for kind, words in LISTS["unsayable"].items() for word in words.split()
}


def phrase(name: str) -> re.Pattern[str]:
    return re.compile(with_macros(LISTS["phrases"][name], LISTS["phrases"].get).replace("\n", ""))


_STEMS, _SEXUAL, _INNOCENT = phrase("stems"), phrase("sexual"), phrase("innocent")
_IN_SEXUAL_PHRASES = frozenset({"dick", "off", "blow", "anal"})
_WORD = re.compile(r"[a-z0-9]+")
_LOOKALIKES = str.maketrans("асеіорѕухкυ’", "aceiopsyxku'", "\u200b\u200c\u200d\u2060\ufeff\xad")
_DISGUISE = re.compile(
    r"[a-z][*@$!#01345]+[a-z*$]|[a-z]\*|\$[a-z]|([a-z])\1\1|\b[a-z]\W[a-z]\W[a-z]\b"
)
_SPACED = re.compile(r"\b[a-z](?:[ ._-][a-z]\b){2,}")
_DISGUISED_WORD = re.compile(r"[a-z$][a-z0-9*@$!#]*[a-z0-9*$]")
_SIGNS = str.maketrans("@$!01345#", "asioieas*")


def words_of(text: str) -> list[str]:
    return _WORD.findall(_fold(text))


def classifier_text(text: str) -> str:
    return " ".join(words_of(text))


def without_innocent_names(text: str) -> str:
    """The text in lower case, less such names and idioms as "Moby Dick" and "naked eye"."""
    return _INNOCENT.sub(" ", _fold(text))


def offences_in(text: str) -> set[Offence]:
    return set(_barred(text).values())


def barred_word(text: str) -> str | None:
    """A word that makes the text unsayable, spelled out if it was disguised."""
    return min(_barred(text), default=None)


def is_sayable(text: str) -> bool:
    """Free of slurs, obscenity and swearing."""
    return not _barred(text)


def may_be_part_of_offence(token: str) -> bool:
    """For what stands between two spaces: barred alone, or perhaps with its neighbours."""
    words = words_of(token)
    is_spelt_out = any(
        len(word) == 1 and word not in "ai" for word in words_of(POSSESSIVE.sub("", token))
    )
    return is_spelt_out or not _IN_SEXUAL_PHRASES.isdisjoint(words) or bool(_offences(_fold(token)))


def _fold(text: str) -> str:
    lower = text.lower()
    if lower.isascii():
        return lower
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", lower)).translate(
        _LOOKALIKES
    )


def _barred(text: str) -> dict[str, Offence]:
    folded = _fold(text)
    # Taking out the innocent phrases is the slow part, and most text has no need of it.
    return _offences(folded) and _offences(without_innocent_names(folded))


def _offences(folded: str) -> dict[str, Offence]:
    words = set(_WORD.findall(folded))
    if _DISGUISE.search(folded):
        words.update(_undisguised(folded))
    found = {word: _OFFENCES[word] for word in words & _OFFENCES.keys()}
    if not found and (stem := _STEMS.search(folded.replace("snigger", ""))):
        found[stem[0]] = Offence.PROFANITY
    if words & _IN_SEXUAL_PHRASES and (act := _SEXUAL.search(folded)):
        found[act[0]] = Offence.SEXUAL
    return found


def _undisguised(folded: str) -> list[str]:
    """The listed words that "f u c k", "sh1t", "fuuuck" and "b**ch" may stand for."""
    words = []
    for run in _SPACED.findall(folded):
        letters = run[::2]
        words += [word for word in _OFFENCES if word in (letters, letters[1:], letters[:-1])]
    for typed in set(_DISGUISED_WORD.findall(folded)):
        if sum(map(str.isdigit, typed)) * 2 > len(typed) or re.match(r"\$?\d|\w\d\d", typed):
            continue  # a sum of money, a road or a model number
        word = typed.translate(_SIGNS)
        if ("*" in word and word[1:].rstrip("*") != "") or word.endswith("***"):
            masked = re.compile(word.replace("*", "."))
            words += [listed for listed in _OFFENCES if masked.fullmatch(listed)][:1]
        words += [re.sub(r"(.)\1{2,}", kept, word) for kept in (r"\1", r"\1\1")]
    return words
