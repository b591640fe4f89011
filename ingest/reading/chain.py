"""Choosing a story's next sentence, by logistic regression on features that need no parse."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import islice
from operator import attrgetter
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ingest.reading.cohesion import (
    leans_back,
    loose_pronoun,
    opens_cold,
    presumes,
    without_connective,
)
from ingest.reading.sentences import StoryLine
from language.coreference.names import NAME_RUN
from language.words import content_stems, stem

WEIGHTS_FILE = Path(__file__).parent / "weights" / "chain.json"
FEATURES = (
    "distance",
    "textrank",
    "position",
    "length",
    "words",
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
_IMPERSONAL = 0.6  # the share of sentences without "I" or "you" in a plain report
_LOST = 10  # sentences; after a longer jump the thread is lost
_DAMPING = 0.85
_SHORTEST, _LONGEST = 7, 55  # words
_COMFORTABLE = 38  # words
_PER_SKIPPED, _PER_UNEXPLAINED, _PER_EXTRA_WORD, _FOR_LEANING = 0.08, 0.25, 0.04, 0.3
_RESTATES = 0.66  # the share of a sentence's words already heard in one other
_PERSONAL = re.compile(r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur|me|us|[Yy]ou|[Yy]our|[Ll]et['’]s)\b")
_UNSPEAKABLE = re.compile(r"[|{}<>@#=\\^~_]|^[(\[]|^[a-z](?![A-Z])|:$|\b\w[-*]{2,}\w")
_SHOP_TALK = re.compile(
    r"\b(?:for|to|not) comment\b|\bthis (?:article|story|column|post|list|guide|video)\b"
    r"|\b(?:see|shown|listed|video|chart) (?:below|above)\b|^Here(?:['’]s| is| are)\b"
)
# "The letter", "Mr Lee": what the writer expects the reader to know already.
_KNOWN_THING = re.compile(r"(?:\b[Tt]he (?=[a-z])|\bM(?:r|rs|s)\.? |^(?=\w+(?:['’]s)? [a-z]))(\w+)")
_ATTRIBUTION = re.compile(r"\b(?:said|says?|told|according to)\b")


class ArticleOpening:
    """An article's opening sentences, with what the choice among them needs."""

    def __init__(self, title: str | None, lines: Sequence[StoryLine]) -> None:
        self.lines = lines[:HORIZON]
        self.headline = content_stems(title or "")
        self.texts = [without_connective(line.text) for line in self.lines]
        self._spread = Counter(word for line in self.lines for word in line.stems)
        self._textrank = _textrank(self.lines)
        self._written: list[frozenset[str]] = [frozenset()]
        for line in self.lines:
            self._written.append(self._written[-1] | line.stems)

    def heard(self, chain: Sequence[StoryLine]) -> frozenset[str]:
        return self.headline.union(*(line.stems for line in chain))

    def features(self, chain: Sequence[StoryLine], line: StoryLine) -> list[float]:
        """The values of FEATURES for saying `line` after `chain`."""
        heard, size = self.heard(chain), len(line.stems) or 1
        last = chain[-1].position if chain else -1
        weight = {word: math.log(self._spread[word]) for word in sorted(line.stems)}
        written = self._written[line.position]
        return [
            1 / (line.position - last),
            self._textrank[line.position],
            math.log1p(line.position),
            math.log(line.length),
            line.length / 10,
            sum(value > 0 for value in weight.values()) / size,
            sum(weight.values()) / size,
            math.sqrt(sum(value for word, value in weight.items() if word not in heard)),
            math.sqrt(sum(value for word, value in weight.items() if word not in written)),
            len(line.stems & heard) / size,
            len(line.stems & (self.headline | self.lines[0].stems)) / size,
            1 - len(line.narration) / len(line.text),
            any(map(str.isdigit, line.text)),
            math.log1p(len(NAME_RUN.findall(line.narration, 1))),
            leans_back(self.texts[line.position]),
            line.opens_paragraph,
            bool(_ATTRIBUTION.search(line.narration)),
        ]

    def score(self, chain: Sequence[StoryLine], line: StoryLine) -> float:
        """The model's score, less costs to a listener that written highlights cannot teach."""
        skipped = line.position - (chain[-1].position + 1 if chain else 0)
        return (
            float(learned_weights("chain") @ self.features(chain, line))
            - _PER_SKIPPED * skipped
            - _PER_UNEXPLAINED * self.unexplained(chain, line)
            - _PER_EXTRA_WORD * max(0, line.length - _COMFORTABLE)
            - _FOR_LEANING * leans_back(self.texts[line.position])
        )

    def unexplained(self, chain: Sequence[StoryLine], line: StoryLine) -> int:
        """How many things it takes as known that only a skipped sentence introduced."""
        taken_as_known = {stem(word.lower()) for word in _KNOWN_THING.findall(line.narration)}
        return len((taken_as_known & self._written[line.position]) - self.heard(chain))

    def follows(self, chain: Sequence[StoryLine], line: StoryLine, text: str) -> bool:
        """Whether `line`, worded as `text`, can be understood straight after `chain`."""
        if line.position == (chain[-1].position + 1 if chain else 0):
            return bool(chain) or not self.headline or len(self.lines) < 5 or opens_cold(text)
        written = self._written[line.position]
        return not leans_back(text) and not presumes(text, self.heard(chain), written)

    @cached_property
    def tellable(self) -> list[StoryLine]:
        fit = [line for line in self.lines if _is_tellable(line)]
        reported = [line for line in fit if not _PERSONAL.search(line.narration)]
        # A piece written in the first person makes no sense without those sentences.
        chosen = reported if len(reported) > _IMPERSONAL * len(fit) else fit
        return (
            chosen if self.headline else [*self.lines[:1], *filter(attrgetter("position"), chosen)]
        )

    def opening(self) -> list[StoryLine]:
        """The first sentence that can open a telling, if there is one."""
        able = (line for line in self.tellable if self.follows([], line, self.texts[line.position]))
        return list(islice(able, 1))

    def plan(self) -> list[StoryLine]:
        """The chain, trusting that the parse will put a name to a "he" or "she"."""
        chain = self._grow(self.tellable)
        if len(chain) < 3 and len(self.lines) < CHAIN_LENGTH:
            chain = self._grow([line for line in self.lines if not line.mid_quotation])
        return chain or [line for line in self.lines[:1] if line.stems - self.headline]

    def _grow(self, lines: Sequence[StoryLine]) -> list[StoryLine]:
        chain: list[StoryLine] = []
        length = len(lines) if len(lines) <= CHAIN_LENGTH + 1 else CHAIN_LENGTH
        while len(chain) < length:
            window = list(islice(self._options(chain, lines), _WINDOW))
            if not window or (len(chain) > 3 and window[0].position > chain[-1].position + _LOST):
                break
            if not chain:  # the earliest that takes least as known; the lead takes nothing
                chain.append(min(window, key=lambda line: self.unexplained([], line)))
                continue
            # Skipping ahead in a short article would leave too little to tell.
            left = sum(line.position >= window[0].position for line in lines)
            room = max(1, left - (length - len(chain)) + 1)
            chain.append(max(window[:room], key=lambda line: self.score(chain, line)))
        return chain

    def _options(
        self, chain: Sequence[StoryLine], lines: Sequence[StoryLine]
    ) -> Iterator[StoryLine]:
        for line in lines:
            if (chain and line.position <= chain[-1].position) or self.restates(chain, line):
                continue
            nameable = chain and loose_pronoun(line.narration) in ("he", "she", "his", "her")
            if self.follows(chain, line, self.texts[line.position]) or (
                nameable and self._may_name(line)
            ):
                yield line

    def _may_name(self, line: StoryLine) -> bool:
        before = self.lines[line.position - 1].narration
        return not leans_back(before) and bool(NAME_RUN.search(before, 1))

    def restates(self, chain: Sequence[StoryLine], line: StoryLine) -> bool:
        if len(line.stems - self.heard(chain)) < min(3, len(line.stems)):
            return True
        return any(
            len(line.stems & said) >= _RESTATES * len(line.stems)
            for said in (self.headline, *(other.stems for other in chain))
        )


def _is_tellable(line: StoryLine) -> bool:
    """Whether it is a whole statement, about the story, of a bearable length."""
    return (
        _SHORTEST - 3 * (line.position == 0) <= line.length <= _LONGEST + 20 * (line.position == 0)
        and not line.mid_quotation
        and line.text.rstrip("\"”’')")[-1:] in ".!?"
        and "?" not in line.narration
        and not _SHOP_TALK.search(line.narration)
        and not _UNSPEAKABLE.search(line.text)
    )


def _textrank(lines: Sequence[StoryLine]) -> NDArray[np.float64]:
    """TextRank with a mean of 1, solved directly: building a networkx graph would cost far more."""
    count = len(lines)
    shared = np.array([[len(a.stems & b.stems) for b in lines] for a in lines], dtype=float)
    sizes = np.log([len(line.stems) + 2 for line in lines])
    similarity = shared.reshape(count, count) / np.add.outer(sizes, sizes)
    np.fill_diagonal(similarity, 0)
    walk = similarity / np.maximum(similarity.sum(axis=0), 1e-9)
    return np.linalg.solve(np.eye(count) - _DAMPING * walk, np.full(count, 1 - _DAMPING))


@cache
def learned_weights(task: str) -> NDArray[np.float64]:
    """The coefficient of each of FEATURES, for "chain" or "summary"."""
    weights = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))[task]
    return np.array([weights[name] for name in FEATURES])
