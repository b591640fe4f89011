"""toxic-bert's opinion of a text. It needs the `neural` extra."""

from functools import cache
from typing import Any

from graph.errors import UnavailableError

MODEL = "unitary/toxic-bert"


def toxicity(text: str) -> float:
    """The likeliest of its six kinds of toxicity, from 0 to 1."""
    return float(_pipeline()(text, truncation=True, function_to_apply="sigmoid")[0]["score"])


@cache
def _pipeline() -> Any:
    try:
        from transformers import pipeline

        return pipeline("text-classification", model=MODEL, device="cpu")
    except (ImportError, OSError) as error:
        raise UnavailableError(
            f"Could not load {MODEL} ({error}). Install the `neural` extra and check the "
            "network connection, or turn models.neural off."
        ) from error
