"""Surnames and acronyms, traced to the full names that a text gives them. Needs no parse."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import combinations
from pathlib import Path

from language.coreference.vocabulary import (
    CALENDAR_WORDS,
    FEMALE_TITLES,
    HONORIFICS,
    MALE_TITLES,
    PERSON_NOUNS,
    TITLES,
)
from language.words import PROSE_FUNCTION_WORDS

GIVEN_NAMES_FILE = Path(__file__).parent / "weights" / "given_names.json"
SURNAMES_FILE = GIVEN_NAMES_FILE.with_name("surnames.json")

_CAPITALISED = r"(?:(?:[A-Z]\.)+|(?:al-|el-|O['’])?[A-ZÀ-ÞĀ-Ž]\w*(?:-[A-ZÀ-Þa-z]\w*)*)"
_PARTICLES = r"(?:(?:van|von|der|den|de|del|da|di|du|la|le|bin|ibn) )*"
NAME = rf"{_CAPITALISED}(?: {_PARTICLES}{_CAPITALISED})*"
NAME_RUN = re.compile(rf"(?<![\w'’-]){NAME}")
_CAPITAL_WORD = re.compile(r"[A-Z][a-z]+")
_LONG_NAME = re.compile(r"[A-Z][a-z]+(?:(?: (?:of|for|and|on|the|&))* [A-Z][a-z]+)+")
_MOST_INITIALS = 8
_SURE_TITLES = HONORIFICS | {"dr", "president", "sen", "senator", "gov", "rep", "minister", "judge"}
_NOT_NAMES = (PROSE_FUNCTION_WORDS | CALENDAR_WORDS) - {"will", "don", "us", "may", "jan"}
_SENTENCE_ADVERB = re.compile(r"\w{4,}(?:ing|ed|ally|ely|tly|gly)")
_LONGEST_PERSONAL_NAME = 3  # capitalised words
_EVERYDAY_ACRONYMS = {
    "US": "United States",
    "USA": "United States",
    "UK": "United Kingdom",
    "UN": "United Nations",
    "EU": "European Union",
}


@cache
def given_names() -> dict[str, str]:
    """The pronoun, "he" or "she", that nearly always goes with each given name."""
    lists = json.loads(GIVEN_NAMES_FILE.read_text(encoding="utf-8"))
    return {name: pronoun for pronoun, names in lists.items() for name in names.split()}


@cache
def ordinary_surnames() -> frozenset[str]:
    """The surnames that are dictionary words too: "Cook", "Stone", "Gates"."""
    return frozenset(json.loads(SURNAMES_FILE.read_text(encoding="utf-8")).split())


def without_titles(name: str) -> str:
    """ "Senate Majority Leader Ann Lee" becomes "Ann Lee". "Stephen King" stays whole."""
    words = name.split()
    for index in range(len(words) - 2, -1, -1):
        word = words[index].lower().rstrip(".")
        if word in TITLES and words[index + 1] not in ("Jr", "Jr.", "of"):
            return " ".join(words[index + 1 :])
    is_described = len(words) > 2 and words[0].lower() in PERSON_NOUNS  # "Striker Tom Day"
    return " ".join(words[1:]) if is_described else name


def name_runs(sentence: str) -> Iterator[tuple[int, str]]:
    """Each run of capitalised words with its offset, less the ordinary words that open it."""
    for match in NAME_RUN.finditer(sentence):
        start, words = match.start(), match.group().split()
        while words and (
            words[0].lower() in _NOT_NAMES or (start == 0 and _SENTENCE_ADVERB.fullmatch(words[0]))
        ):
            start += len(words.pop(0)) + 1
        while words and words[-1].lower() in CALENDAR_WORDS - {"may"}:
            words.pop()
        if words:
            yield start, " ".join(words)


def _from_given_name(name: str) -> str:
    """Drop what comes before a known given name: "Scotland Ann Lee"."""
    words = name.split()
    starts = [at for at, word in enumerate(words[:-1]) if word in given_names()]
    return " ".join(words[starts[0] :]) if starts else name


class NameBook:
    """The full forms of the short names in one text."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self.runs = [list(name_runs(sentence)) for sentence in sentences]
        self._text = "\n".join(sentences)
        self._ending_in: dict[str, list[str]] = defaultdict(list)
        self._titles: dict[str, set[str]] = defaultdict(set)
        self._shared: set[str] = set()  # "President Lee" came first, so "Ann Lee" is another
        in_office: set[str] = set()
        for runs in self.runs:
            for _, run in runs:
                name = without_titles(run)
                last = name.rpartition(" ")[2]
                if "President " in run and name == last and not self._ending_in[last]:
                    in_office.add(last)
                elif last in in_office and name != last and "President " not in run:
                    self._shared.add(last)
                self._ending_in[last].append(_from_given_name(name))
                self._titles[last].update(run.removesuffix(name).lower().replace(".", "").split())

    def is_shared(self, surname: str) -> bool:
        """Whether it stands for somebody other than the one whose full name is given."""
        return surname in self._shared

    def is_person(self, surname: str) -> bool:
        """Whether the text gives it a given name, or a title such as "Mrs"."""
        given = (self.full_name(surname) or "").partition(" ")[0]
        titled = self._titles.get(surname, set()) & (TITLES if given else _SURE_TITLES)
        if titled or given not in given_names():
            return bool(titled)
        return f"the {surname}" not in self._text or f"{surname} said" in self._text

    def pronoun_for(self, name: str) -> str | None:
        """ "He" or "she" in lower case, where a title or the given name says which."""
        titles = self._titles.get(name.rpartition(" ")[2], set())
        male, female = bool(titles & MALE_TITLES), bool(titles & FEMALE_TITLES)
        if male != female:
            return "he" if male else "she"
        full = name if " " in name else self.full_name(name) or ""
        return given_names().get(full.partition(" ")[0])

    def full_name(self, surname: str) -> str | None:
        """The one name that ends in `surname`; None where a family shares it."""
        names = self._ending_in.get(surname.rpartition(" ")[2], [])
        longer = [name for name in names if name.endswith(f" {surname}")]
        if not longer or surname in self._shared:
            return None
        name = min(longer, key=len)
        first = name.split()[0]
        if not all(first in other.split() for other in longer):
            return None
        if sum(word[0].isupper() for word in name.split()) > _LONGEST_PERSONAL_NAME:
            return None
        return name

    def spelled_out(self, acronym: str) -> str | None:
        """The name in the text whose initials are `acronym`."""
        letters = acronym.replace(".", "")
        if len(letters) < 2 or not letters.isupper():
            return None
        if letters in _EVERYDAY_ACRONYMS:
            return _EVERYDAY_ACRONYMS[letters]
        # Two letters match too much by chance, so the text has to define them.
        if len(letters) == 2 and f"({acronym})" not in self._text:
            return None
        return self._by_initials.get(letters)

    @cached_property
    def _by_initials(self) -> dict[str, str]:
        names: dict[str, str] = {}
        for phrase in _LONG_NAME.findall(self._text):
            words = list(_CAPITAL_WORD.finditer(phrase))[:_MOST_INITIALS]
            for first, last in combinations(range(len(words)), 2):
                initials = "".join(word.group()[0] for word in words[first : last + 1])
                names.setdefault(initials, phrase[words[first].start() : words[last].end()])
        return names
