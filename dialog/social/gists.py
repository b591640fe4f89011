"""Telling which entry of a phrase table a remark belongs to."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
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
    names, vectors = _examples(turn.phrases, turn.models, table)
    entries = turn.phrases.data(table)
    scores = vectors @ turn.models.encoder.encode(words)
    for row in (-scores).argsort(kind="stable"):
        if scores[row] < at_least:
            break
        entry = entries[names[row]]
        if fits(entry) and re.search(rf"\b(?:{entry.get('needs', '')})", words):
            return names[int(row)]
    return None


def warm_up(phrases: Phrasebook, models: Models) -> None:
    """Encode the examples now, so that no user waits for it."""
    for table in (PERSONA_ANSWERS, SMALLTALK_GISTS):
        _examples(phrases, models, table)


@lru_cache(maxsize=8)
def _examples(phrases: Phrasebook, models: Models, table: str) -> tuple[list[str], Vector]:
    entries = phrases.data(table).items()
    rows = [(name, example) for name, entry in entries for example in entry.get("examples", ())]
    return [name for name, _ in rows], models.encoder.encode_all([text for _, text in rows])
