"""What the classifiers make of a turn. They share one sentence vector, made when first needed."""

from dataclasses import dataclass
from pathlib import Path

from dialog.understanding.likeness import load_likeness
from language.linear import load_classifier
from language.models import Models

WEIGHTS = Path(__file__).parent / "weights"


@dataclass(frozen=True, slots=True)
class Meaning:
    plain: str  # the whole turn, in plain spelling
    models: Models

    def odds(self, classifier: str) -> dict[str, float]:
        vector = self.models.encoder.encode(self.plain)  # the encoder remembers it
        return load_classifier(WEIGHTS / f"{classifier}.npz").probabilities(self.plain, vector)

    def likeliest(self, classifier: str) -> tuple[str, float]:
        return max(self.odds(classifier).items(), key=lambda pair: pair[1])

    def likeness(self, kind: str) -> float:
        return load_likeness(WEIGHTS / f"{kind}.npz").margin(self.models.encoder.encode(self.plain))
