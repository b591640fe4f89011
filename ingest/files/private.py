"""Columns, sheets and folders whose names say that they are not for the public."""

import re
from functools import lru_cache

from graph.model import LeftOut
from ingest.blocks import left_out
from ingest.files.columns import Row, column_key, column_words
from language.wordlists import word_set

_COLUMN = re.compile(
    r"\b(?:internal|confidential|secret|private (?:notes?|comments?)|staff only"
    r"|not for (?:the )?public(?:ation)?|do not publish)\b"
)
_PLACES = word_set("draft drafts unpublished embargoed private internal confidential trash")


def why_set_apart(what: str, name: str) -> str | None:
    """`what` is a folder or a sheet."""
    return f"in a {what} named “{name}”" if column_key(name) in _PLACES else None


def parted(row: Row) -> tuple[Row, Row]:
    """Its public fields, at any depth, and the others."""
    private: dict[str, object] = {}

    def public(value: object) -> object:
        if isinstance(value, list):
            return list(map(public, value))
        return public_fields(value) if isinstance(value, dict) else value

    def public_fields(fields: Row) -> Row:
        own = {name: each for name, each in fields.items() if _is_private(name)}
        private.update(own)
        return {name: public(each) for name, each in fields.items() if name not in own}

    return public_fields(row), private


@lru_cache(maxsize=4096)
def _is_private(column: str) -> bool:
    return bool(_COLUMN.search(column_words(column)))


def account_of(private: Row) -> tuple[LeftOut, ...]:
    words = " ".join(str(value) for value in private.values() if value is not None)
    return left_out("a column marked as internal", words, private=True)
