"""The fine-tuned MiniLM: odds for each field of the frame, and the spans of a text."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from language.linear import sigmoid
from language.minilm import Vector
from language.models import Models

if TYPE_CHECKING:
    from tokenizers import Encoding

WEIGHTS = Path(__file__).parent / "weights" / "frame.npz"
MAX_TOKENS = 96
NONE = "none"  # each head's label for an empty field
ACTS, SPANS, REQUEST = "acts", "spans", "request"  # the heads that do not choose one label a turn

_PROMPT_WORDS = 16
_FOR_A_NAME = 1.5  # log odds; safe to add, as a name counts only in a turn that gives one
_FOR_A_SUBJECT = 1.5  # likewise, in a turn whose act is nothing without one
_ON_A_SUBJECT = ("talk_about", "like", "dislike")
_APOSTROPHES = str.maketrans("’‘`´", "''''")


class FrameSpan(NamedTuple):
    field: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Prediction:
    odds: Mapping[str, Mapping[str, float]]  # by head, then by label
    spans: tuple[FrameSpan, ...]
    request: FrameSpan

    def likeliest(self, head: str) -> str:
        return max(self.odds[head], key=self.odds[head].__getitem__)


def model_input(text: str, prompt: str) -> tuple[str, str]:
    """The text keeps its length, so that the tokens' offsets count in what the user gave."""
    ending = " ".join(prompt.split()[-_PROMPT_WORDS:])
    return text.translate(_APOSTROPHES), ending.translate(_APOSTROPHES)


def word_starts(tokens: "Encoding") -> list[int]:
    """The first token of each word that the user said, which carries the word's labels."""
    words = zip(tokens.sequence_ids, tokens.word_ids, strict=True)
    firsts = {word: at for at, (side, word) in reversed(list(enumerate(words))) if side == 0}
    return sorted(firsts.values())


class FrameNetwork:
    def __init__(self, models: Models, weights: Path) -> None:
        with np.load(weights) as stored:
            arrays = dict(stored)
        self._labels = {
            name.removeprefix("labels."): arrays.pop(name).tolist()
            for name in list(arrays)
            if name.startswith("labels.")
        }
        tensors = {name: values.astype(np.float32) for name, values in arrays.items()}
        self._heads = {
            head: (tensors[f"heads.{head}.weight"].T.copy(), tensors[f"heads.{head}.bias"])
            for head in self._labels
        }
        self._encoder = models.adapted("frame", weights, MAX_TOKENS)

    def predict(self, text: str, prompt: str) -> list[Prediction]:
        """One for each stretch of the text that the model can take in at once."""
        tokenizer = self._encoder.tokenizer
        tokens = tokenizer.encode(*model_input(text, prompt))
        windows = [tokens, *tokens.overflowing]
        return [self._predict(window) for window in windows if 0 in window.sequence_ids]

    def _predict(self, tokens: "Encoding") -> Prediction:
        said = tokens.sequence_ids.count(0)
        states = self._encoder.states(tokens, first=1 + said)
        turn = np.concatenate([states[0], states[1:].mean(axis=0)])
        odds = {
            head: dict(zip(labels, self._odds(head, turn).tolist(), strict=True))
            for head, labels in self._labels.items()
            if head not in (SPANS, REQUEST)
        }
        starts = word_starts(tokens)
        last_tokens = [*(start - 1 for start in starts[1:]), said]
        words = [
            (tokens.offsets[first][0], tokens.offsets[last][1])
            for first, last in zip(starts, last_tokens, strict=True)
        ]
        needs_a_subject = max(odds["act"], key=odds["act"].__getitem__) in _ON_A_SUBJECT
        expected = {"user_name": _FOR_A_NAME, "subject": _FOR_A_SUBJECT * needs_a_subject}
        bias = np.array([expected.get(label, 0) for label in self._labels[SPANS]], np.float32)
        spans = self._spans(words, self._odds(SPANS, states[starts], bias))
        first, last = _likeliest_run(self._odds(REQUEST, states[starts])[:, 1])
        return Prediction(odds, tuple(spans), FrameSpan(REQUEST, words[first][0], words[last][1]))

    def _odds(self, head: str, features: Vector, added: Vector | float = 0) -> Vector:
        weight, bias = self._heads[head]
        scores: Vector = features @ weight + bias + added
        if head == ACTS:
            chances: Vector = sigmoid(scores)
            return chances
        odds: Vector = np.exp(scores - scores.max(axis=-1, keepdims=True))
        odds /= odds.sum(axis=-1, keepdims=True)
        return odds

    def _spans(self, words: list[tuple[int, int]], odds: Vector) -> Iterator[FrameSpan]:
        runs = groupby(range(len(words)), key=odds.argmax(axis=1).__getitem__)
        for label, places in ((label, list(run)) for label, run in runs):
            field = self._labels[SPANS][label]
            # Only exclusions come in lists. Elsewhere a gap is a doubtful word inside one name.
            is_listed = field == "exclusion"
            first, last = (places[0], places[-1]) if is_listed else _likeliest_run(odds[:, label])
            if field != NONE:
                yield FrameSpan(field, words[first][0], words[last][1])


@cache
def load_network(models: Models, weights: Path = WEIGHTS) -> FrameNetwork:
    return FrameNetwork(models, weights)


def _likeliest_run(odds: Vector) -> tuple[int, int]:
    """The first and last of the consecutive words that together most surely belong."""
    sums = np.concatenate([[0], np.cumsum(odds - 0.5)])
    last = int(np.argmax(sums[1:] - np.minimum.accumulate(sums[:-1])))
    return int(np.argmin(sums[: last + 1])), last
