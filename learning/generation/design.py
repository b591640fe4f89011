"""The generator's options, and the words and speakers that it knows. No torch is needed here."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal, Self

from graph.errors import InvalidRequestError
from learning.coherence.word_vectors import STOPS, spelled_tokens, tokens
from learning.generation.corpus import ReplyPair

Variant = Literal["seq2seq", "cgate", "xgate"]

PAD, UNKNOWN, END = range(3)
SPECIAL = ("<pad>", "<unknown>", "<end>")
MAX_SPEAKERS = 10_000


@dataclass(frozen=True)
class Design:
    variant: Variant = "xgate"  # the two gated variants are cVAEs
    hidden: int = 512
    words: int = 12_000
    hierarchical: bool = False
    personas: bool = False


@dataclass(frozen=True)
class Vocabulary:
    spellings: tuple[str, ...]  # each word as it is most often written inside a sentence
    speakers: tuple[str, ...]  # the most talkative first, after "" for a stranger

    @classmethod
    def of(cls, pairs: Sequence[ReplyPair], most: int) -> Self:
        counts: Counter[str] = Counter()
        inside: Counter[str] = Counter()
        replies = [pair.reply for pair in pairs]
        only_heard = {text for pair in pairs for text in pair.context}.difference(replies)
        for text in (*replies, *sorted(only_heard)):
            words = spelled_tokens(text)
            counts.update(map(str.lower, words))
            inside.update(w for last, w in pairwise(words) if last not in STOPS)
        usual = {word.lower(): word for word, _ in reversed(inside.most_common())}
        known = (usual.get(word, word) for word, n in counts.most_common(most) if n > 1)
        talkers = Counter(pair.speaker for pair in pairs if pair.speaker).most_common(MAX_SPEAKERS)
        return cls((*SPECIAL, *known), ("", *(name for name, _ in talkers)))

    @cached_property
    def words(self) -> dict[str, int]:
        return {spelling.lower(): number for number, spelling in enumerate(self.spellings)}

    @cached_property
    def speaker_numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.speakers)}

    def persona(self, name: str | None) -> str:
        if name and name not in self.speaker_numbers:
            known = ", ".join(self.speakers[1:6])
            raise InvalidRequestError(f"Nobody in the corpus is called {name!r}. Try: {known}.")
        return name or self.speakers[:2][-1]

    def numbers(self, text: str) -> list[int]:
        return [*(self.words.get(word, UNKNOWN) for word in tokens(text)), END]

    def text(self, numbers: Iterable[int]) -> str:
        text = " ".join(self.spellings[number] for number in numbers if number > END)
        text = re.sub(r" (?=[.,!?])", "", text)
        return re.sub(r"(^|[.!?] )\w", lambda start: start[0].upper(), text)
