"""A kernel classifier over sentence vectors, for kinds of turn that no one plane sets apart."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from language.encoder import Vector

_STEPS = 400  # the vectors are stored as bytes, and their parts are rarely beyond 0.3


@dataclass(frozen=True)
class Likeness:
    """A support vector machine with a Gaussian kernel whose gamma is 1."""

    examples: Vector
    weights: Vector
    bias: float

    def margin(self, vector: Vector) -> float:
        """About 1 for a clear case, and -1 or less for a turn that is clearly none."""
        return float(np.exp(2 * (self.examples @ vector) - 2) @ self.weights) + self.bias

    def save(self, path: Path) -> None:
        examples = np.round(self.examples * _STEPS).clip(-127, 127).astype(np.int8)
        np.savez_compressed(path, examples=examples, weights=self.weights, bias=self.bias)


@cache
def load_likeness(path: Path) -> Likeness:
    with np.load(path) as stored:
        examples = stored["examples"].astype(np.float32)
        examples /= np.linalg.norm(examples, axis=1, keepdims=True)
        return Likeness(examples, stored["weights"], float(stored["bias"]))
