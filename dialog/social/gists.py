"""Telling which entry of a phrase table a remark belongs to."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from dialog.phrasebook import Phrasebook
from dialog.turn import Turn
from language.encoder import Vector
from language.models import Models

Entry = Mapping[str, Any]

PERSONA_ANSWERS = "persona.answers"
SMALLTALK_GISTS = "smalltalk.gists"


def by_pattern(turn: Turn, table: str, words: str) -> str | None:
    """The first entry whose `pattern` is found in the words."""
    for name, entry in turn.phrases.data(table).items():
        if "pattern" in entry and re.search(rf"\b(?:{entry['pattern']})(?!\w)", words):
            return str(name)
    return None


def by_meaning(
    turn: Turn, table: str, words: str, at_least: float, fits: Callable[[Entry], bool] = bool
) -> str | None:
    """The fitting entry with the nearest of all `examples`, if that is near enough.

    Sentence vectors blur "favourite film" with "favourite wine", so an entry may also list
    words of which it `needs` one.
    """
    scores = {
        name: float(
            (_vectors(turn.models, *entry["examples"]) @ turn.models.encoder.encode(words)).max()
        )
        for name, entry in turn.phrases.data(table).items()
        if "examples" in entry
        and re.search(rf"\b(?:{entry.get('needs', '')})", words)
        and fits(entry)
    }
    best: str | None = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] >= at_least else None


def warm_up(phrases: Phrasebook, models: Models) -> None:
    """Encode the examples now. A turn that comes sooner encodes only the few that it needs."""
    for table in (SMALLTALK_GISTS, PERSONA_ANSWERS):
        for entry in phrases.data(table).values():
            _vectors(models, *entry.get("examples", ()))


@cache
def _vectors(models: Models, *examples: str) -> Vector:
    return models.encoder.encode_all(examples)
