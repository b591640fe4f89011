"""Trained models, kept in SQL so that every replica serves the same one."""

import io
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import bindparam, delete, func, insert, select

from graph.errors import ConflictError
from graph.records.database import Database
from graph.records.tables import trained_models

Weights = Mapping[str, NDArray[Any]]

SHIPPED = "shipped"
SHIPPED_FOLDER = Path(__file__).parent / "weights"

_TOP = (
    select(trained_models)
    .where(trained_models.c.name == bindparam("name"))
    .order_by(trained_models.c.id.desc())
    .limit(1)
)
_TOP_VERSION = _TOP.with_only_columns(trained_models.c.version)


class ModelStore:
    """A stack of models for each name. The top one is in use; beneath them is the shipped one."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def version(self, name: str) -> str:
        with self._database.transaction() as connection:
            return connection.scalar(_TOP_VERSION, {"name": name}) or SHIPPED

    def load(self, name: str) -> tuple[str, Weights]:
        """The version in use, and its weights."""
        with self._database.transaction() as connection:
            row = connection.execute(_TOP, {"name": name}).first()
        return (row.version, _unpacked(row.weights)) if row else (SHIPPED, shipped(name))

    def put(self, name: str, weights: Weights, now: int) -> str:
        data = packed(weights)
        version = f"{weights['kind']}-{zlib.crc32(data):08x}"
        row = {"name": name, "version": version, "trained": now, "weights": data}
        with self._database.transaction() as connection:
            # Not a sequence, which a restored backup would leave behind the stored ids.
            last = connection.scalar(select(func.max(trained_models.c.id))) or 0
            connection.execute(insert(trained_models), row | {"id": last + 1})
        return version

    def restore(self, name: str) -> str:
        """Discard the model in use for the one that it replaced, and return that one's version."""
        with self._database.transaction() as connection:
            key = connection.scalar(_TOP.with_only_columns(trained_models.c.id), {"name": name})
            if key is None:
                raise ConflictError(f"The shipped {name} is in use; there is no earlier one.")
            connection.execute(delete(trained_models).filter_by(id=key))
        return self.version(name)


def shipped(name: str) -> Weights:
    return _unpacked((SHIPPED_FOLDER / f"{name}.npz").read_bytes())


def packed(weights: Weights) -> bytes:
    buffer = io.BytesIO()
    np.savez_compressed(buffer, allow_pickle=False, **weights)
    return buffer.getvalue()


def _unpacked(data: bytes) -> Weights:
    with np.load(io.BytesIO(data)) as stored:
        return dict(stored)
