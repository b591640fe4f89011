"""Context-reply pairs, streamed from a file of conversations and filtered by coherence."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import BaseModel, Field

from graph.errors import InvalidRequestError
from learning.coherence.word_vectors import WordVectors, tokens
from learning.files import read_rows
from learning.generation.metrics import diversity

CONTEXT_TURNS = 3
SAMPLE = 2000  # replies


@dataclass(frozen=True, slots=True)
class ReplyPair:
    context: tuple[str, ...]  # oldest first
    reply: str = ""
    speaker: str = ""
    addressee: str = ""


class Conversation(BaseModel):
    turns: list[str]
    context: list[str] = []  # what came before `turns`; not itself to be learned
    speakers: list[str] = Field([], min_length=2)  # of `turns`, repeating
    topic: str = ""
    split: str = "train"

    def pairs(self) -> Iterator[ReplyPair]:
        said = self.context + self.turns
        who = self.speakers or [f"{self.topic} {side}".strip() for side in "AB"]
        for turn, reply in enumerate(self.turns):
            end = len(self.context) + turn
            if end and tokens(reply):
                context = tuple(said[max(0, end - CONTEXT_TURNS) : end])
                yield ReplyPair(context, reply, who[turn % len(who)], who[(turn - 1) % len(who)])


def read_pairs(file: Path, *, training: bool | None = None) -> Iterator[ReplyPair]:
    """Those of the `train` split, of the other splits, or by default of all."""
    for row in read_rows(file, Conversation):
        if training in (None, row.split == "train"):
            yield from row.pairs()


@dataclass
class Tally:
    """Running figures on a stream of pairs, in constant memory."""

    pairs: int = 0
    total: float = 0
    squares: float = 0
    sample: list[str] = field(default_factory=list)
    dice: random.Random = field(default_factory=lambda: random.Random(0))

    def add(self, reply: str, coherence: float) -> None:
        self.pairs += 1
        self.total += coherence
        self.squares += coherence**2
        if self.pairs <= SAMPLE:
            self.sample.append(reply)
        elif (place := self.dice.randrange(self.pairs)) < SAMPLE:
            self.sample[place] = reply

    @property
    def mean(self) -> float:
        return self.total / max(1, self.pairs)

    @property
    def deviation(self) -> float:
        return float(max(0, self.squares / max(1, self.pairs) - self.mean**2) ** 0.5)

    def figures(self, replies: int) -> dict[str, float]:
        sample = random.Random(0).sample(self.sample, replies)
        return {"pairs": self.pairs, "coh": self.mean, **diversity(sample)}


def filter_pairs(
    read: Callable[[], Iterable[ReplyPair]],
    vectors: WordVectors,
    keep: Callable[[ReplyPair], object],
    deviations: float = 2,
) -> tuple[float, dict[str, dict[str, float]]]:
    """Hand `keep` the pairs above mean + `deviations` sd. Returns that bar, and the figures."""
    before, after = Tally(), Tally()
    for pair in read():
        before.add(pair.reply, vectors.coherence(pair.context, pair.reply))
    bar = before.mean + deviations * before.deviation
    for pair in read():
        if (coherence := vectors.coherence(pair.context, pair.reply)) > bar:
            after.add(pair.reply, coherence)
            keep(pair)
    if not after.pairs:
        raise InvalidRequestError(
            f"None of the {before.pairs:,} pairs is more coherent than {bar:.2f} "
            f"(mean + {deviations:g} sd). Ask for fewer deviations."
        )
    replies = len(after.sample)  # D-n falls as a sample grows, so both are of one size
    return bar, {"before": before.figures(replies), "after": after.figures(replies)}
