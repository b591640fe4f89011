"""Choosing the next sentence of a story, by logistic regression over features that need no parse."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ingest.reading.cohesion import leans_back, loose_pronoun, presumes, without_connective
from ingest.reading.sentences import Line
from ingest.reading.words import content_stems
from language.coreference.names import NAME_RUN

WEIGHTS_FILE = Path(__file__).parent / "weights" / "chain.json"
FEATURES = (
    "distance",
    "textrank",
    "position",
    "length",
    "overlong",
    "recurring",
    "centrality",
    "fresh_centrality",
    "introduces",
    "overlap",
    "lead_overlap",
    "quoted",
    "numbers",
    "names",
    "leans_back",
    "opens_paragraph",
    "attributed",
)
CHAIN_LENGTH = 7
HORIZON = 60  # sentences; a chain never reaches further into an article
_WINDOW = 4  # how many sentences compete for each place
_DAMPING = 0.85
_SHORTEST, _LONGEST = 7, 55  # words
_RESTATES = 0.7  # the share of a sentence's words already heard in one other
_PERSONAL = re.compile(r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur|me|us|[Yy]ou|[Yy]our|[Ll]et['’]s)\b|\?")
_UNSPEAKABLE = re.compile(r"[|{}<>=\\^~_]|^[(\[a-z](?![A-Z])|:$")
_ATTRIBUTION = re.compile(r"\b(?:said|says?|told|according to)\b")


class Story:
    """An article's opening sentences, with what the choice among them needs."""

    def __init__(self, title: str | None, lines: Sequence[Line]) -> None:
        self.lines = lines[:HORIZON]
        self.headline = content_stems(title or "")
        self.texts = [without_connective(line.text) for line in self.lines]
        self._spread = Counter(stem for line in self.lines for stem in line.stems)
        self._textrank = _textrank(self.lines)
        self._written: list[frozenset[str]] = [frozenset()]
        for line in self.lines:
            self._written.append(self._written[-1] | line.stems)

    def heard(self, chain: Sequence[Line]) -> frozenset[str]:
        return self.headline.union(*(line.stems for line in chain))

    def features(self, chain: Sequence[Line], line: Line) -> list[float]:
        """The values of FEATURES for saying `line` after `chain`."""
        heard, size = self.heard(chain), len(line.stems) or 1
        last = chain[-1].position if chain else -1
        weight = {stem: math.log(self._spread[stem]) for stem in sorted(line.stems)}
        written = self._written[line.position]
        return [
            1 / (line.position - last),
            self._textrank[line.position],
            math.log1p(line.position),
            math.log(line.length),
            max(0, line.length - 30) / 10,
            sum(value > 0 for value in weight.values()) / size,
            sum(weight.values()) / size,
            math.sqrt(sum(value for stem, value in weight.items() if stem not in heard)),
            math.sqrt(sum(value for stem, value in weight.items() if stem not in written)),
            len(line.stems & heard) / size,
            len(line.stems & (self.headline | self.lines[0].stems)) / size,
            1 - len(line.narration) / len(line.text),
            any(map(str.isdigit, line.text)),
            math.log1p(len(NAME_RUN.findall(line.narration, 1))),
            leans_back(self.texts[line.position]),
            line.opens_paragraph,
            bool(_ATTRIBUTION.search(line.narration)),
        ]

    def score(self, chain: Sequence[Line], line: Line) -> float:
        return float(np.dot(_weights(), self.features(chain, line)))

    def follows(self, chain: Sequence[Line], line: Line, text: str) -> bool:
        """Whether `line`, worded as `text`, can be understood straight after `chain`."""
        if line.position == (chain[-1].position + 1 if chain else 0):
            return bool(chain) or not leans_back(text)
        written = self._written[line.position]
        return not leans_back(text) and not presumes(text, self.heard(chain), written)

    def plan(self) -> list[Line]:
        """The chain, trusting that the parse will put a name to a "he" or "she"."""
        chain = self._grow([line for line in self.lines if is_tellable(line)])
        if len(chain) < 3:  # a column, or a very short piece: its own voice is all there is
            chain = self._grow([line for line in self.lines if not line.mid_quotation])
        return chain

    def _grow(self, lines: Sequence[Line]) -> list[Line]:
        chain: list[Line] = []
        while len(chain) < CHAIN_LENGTH:
            options = self._options(chain, lines)
            window = [
                line for _, line in zip(range(_WINDOW if chain else 1), options, strict=False)
            ]
            if not window:
                break
            # Skipping ahead in a short article would leave too little to tell.
            left = sum(line.position >= window[0].position for line in lines)
            room = max(1, left - (CHAIN_LENGTH - len(chain)) + 1) if len(chain) > 2 else _WINDOW
            chain.append(max(window[:room], key=lambda line: self.score(chain, line)))
        return chain

    def _options(self, chain: Sequence[Line], lines: Sequence[Line]) -> Iterator[Line]:
        for line in lines:
            if (chain and line.position <= chain[-1].position) or self._restates(chain, line):
                continue
            nameable = chain and loose_pronoun(line.narration) in ("he", "she", "his", "her")
            if self.follows(chain, line, self.texts[line.position]) or (
                nameable and self._may_name(line)
            ):
                yield line

    def _may_name(self, line: Line) -> bool:
        before = self.lines[line.position - 1].narration
        return not leans_back(before) and 0 < len(NAME_RUN.findall(before)) <= 3

    def _restates(self, chain: Sequence[Line], line: Line) -> bool:
        if len(line.stems - self.heard(chain)) < min(3, len(line.stems)):
            return True
        return any(
            len(line.stems & said) >= _RESTATES * len(line.stems)
            for said in (self.headline, *(other.stems for other in chain))
        )


def is_tellable(line: Line) -> bool:
    """Whether the bot can say it in its own voice: whole, impersonal and of a bearable length."""
    return (
        _SHORTEST - 3 * (line.position == 0) <= line.length <= _LONGEST + 20 * (line.position == 0)
        and not line.mid_quotation
        and line.text.rstrip("\"”’')")[-1:] in ".!?"
        and not _PERSONAL.search(line.narration)
        and not _UNSPEAKABLE.search(line.text)
    )


def _textrank(lines: Sequence[Line]) -> NDArray[np.float64]:
    """TextRank with a mean of 1, solved directly: building a networkx graph would cost far more."""
    count = len(lines)
    shared = np.array([[len(a.stems & b.stems) for b in lines] for a in lines], dtype=float)
    sizes = np.log([len(line.stems) + 2 for line in lines])
    similarity = shared.reshape(count, count) / np.add.outer(sizes, sizes)
    np.fill_diagonal(similarity, 0)
    walk = similarity / np.maximum(similarity.sum(axis=0), 1e-9)
    return np.linalg.solve(np.eye(count) - _DAMPING * walk, np.full(count, 1 - _DAMPING))


@cache
def _weights() -> list[float]:
    weights = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return [weights[name] for name in FEATURES]
