"""The change counter, which every write moves in its own transaction."""

import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

from graph.engines import Engine, Row, Session, Transaction
from graph.errors import FormatError
from graph.storing.schema import FORMAT, META

Counter = Literal["version", "posts", "names", "items", "edits"]


def read_meta(session: Session) -> Row:
    meta: Row = session.run("reading.meta")[0][0]
    return meta


def check_format(engine: Engine) -> None:
    """Mark a new or older graph with this version's format, and refuse a newer one.

    Format 1 lacks only tables and columns, which the engine has added by now.
    """
    if not engine.run("reading.meta"):
        with engine.transaction() as transaction:
            transaction.run("writing.create_meta", format=FORMAT, identity=uuid.uuid4().hex)
    if (found := read_meta(engine)["format"]) > FORMAT:
        raise FormatError(
            f"The stored graph has format {found}, and this version of Segue reads format "
            f"{FORMAT} or older. Upgrade Segue."
        )
    if found < FORMAT:
        with engine.transaction() as transaction:
            transaction.update(META, [{"id": "graph", "format": FORMAT}])


class Change:
    """One write transaction. Each counter holds the version at which its part last changed."""

    def __init__(self, transaction: Transaction, now: int) -> None:
        self.graph = transaction
        self.now = now
        self.meta: Row = transaction.run("writing.lock")[0][0]
        self.version: int = self.meta["version"] + 1
        self.new_meta: dict[str, object] = {}

    def touch(self, *counters: Counter) -> None:
        self.new_meta.update(dict.fromkeys(("version", *counters), self.version))


class Changes:
    def __init__(
        self, engine: Engine, clock: Callable[[], float], after: Callable[[], None]
    ) -> None:
        self.engine = engine
        self._clock = clock
        self._after = after

    @contextmanager
    def begin(self) -> Iterator[Change]:
        with self.engine.transaction() as transaction:
            change = Change(transaction, int(self._clock()))
            yield change
            if change.new_meta:
                transaction.update(META, [{"id": "graph", **change.new_meta}])
        if change.new_meta:
            self._after()
