"""Surnames and acronyms, traced to the full names that a text gives them. Needs no parse."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from language.coreference.vocabulary import CALENDAR_WORDS, FUNCTION_WORDS, TITLES

_CAPITALISED = r"(?:(?:[A-Z]\.)+|(?:al-|el-|O['’])?[A-ZÀ-ÞĀ-Ž]\w*(?:-[A-ZÀ-Þa-z]\w*)*)"
_PARTICLES = r"(?:(?:van|von|der|den|de|del|da|di|du|la|le|bin|ibn) )*"
NAME = rf"{_CAPITALISED}(?: {_PARTICLES}{_CAPITALISED})*"
NAME_RUN = re.compile(rf"(?<![\w'’-]){NAME}")
_BRACKETED_ACRONYM = re.compile(r"(?: \(|, or |, known as (?:the )?)([A-Z][A-Za-z&]{1,7})[),.]")
_NOT_NAMES = (FUNCTION_WORDS | CALENDAR_WORDS) - {"will", "don", "us", "may", "jan"}
_SENTENCE_ADVERB = re.compile(r"\w{4,}(?:ing|ed|ally|ely|tly|gly)")
_LONGEST_PERSONAL_NAME = 3  # capitalised words


def without_titles(name: str) -> str:
    """ "Senate Majority Leader Ann Lee" becomes "Ann Lee". "Stephen King" stays whole."""
    words = name.split()
    for index in range(len(words) - 2, -1, -1):
        word = words[index].lower().rstrip(".")
        if word in TITLES and words[index + 1] not in ("Jr", "Jr.", "of"):
            return " ".join(words[index + 1 :])
    return name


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


class NameBook:
    """The full forms of the short names in one text."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self.runs = [list(name_runs(sentence)) for sentence in sentences]
        self._text = "\n".join(sentences)
        self._ending_in: dict[str, list[str]] = defaultdict(list)
        for runs in self.runs:
            for _, run in runs:
                name = without_titles(run)
                self._ending_in[name.rpartition(" ")[2]].append(name)

    def full_name(self, surname: str) -> str | None:
        """The one name that ends in `surname`; None where a family shares it."""
        names = self._ending_in.get(surname.rpartition(" ")[2], [])
        longer = [name for name in names if name.endswith(f" {surname}")]
        if not longer:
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
        # Two letters match too much by chance, so the text has to define them.
        if len(letters) == 2 and acronym not in _BRACKETED_ACRONYM.findall(self._text):
            return None
        pattern = r"[a-z]+(?:,? (?:of|for|and|on|the|&))*[ -]".join(map(re.escape, letters))
        match = re.search(rf"\b{pattern}[a-z]+", self._text)
        return match.group() if match else None
