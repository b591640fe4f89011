"""What the job needs to know about a source that calls a server."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import cached_property

from graph.reading.reader import GraphReader
from ingest.document import Entry
from ingest.source import Cursor

TOO_OLD = "older than sources.keep_days"
GONE = "its page is gone"
UNFINISHED = "not finished after"


class Stage(IntEnum):
    """Each stage works from what the ones before it stored."""

    NEWS = 0
    DISCUSSION = 1
    NAMES = 2
    ENCYCLOPEDIA = 3


class RemoteSource(ABC):
    """A `Source` that is fetched in a thread of its own, against a deadline.

    It notes an entry in the cursor only after yielding it, so it can be stopped at any yield.
    """

    name: str
    stage = Stage.NEWS
    # Set as a fetch ends, to be fetched again in this run once every stage has had its turn.
    has_more = False

    @cached_property
    def notes(self) -> Counter[str]:
        """What the report should say of items that were stored all the same."""
        return Counter()

    @abstractmethod
    def fetch(self, cursor: Cursor, graph: GraphReader) -> Iterator[Entry]: ...

    def check(self) -> str:
        """Make the least call that shows the source to work, and say what it found, or raise."""
        return "not tried"


def ledger(cursor: Cursor) -> Cursor:
    """The part of a cursor that is kept even if storing fails: calls spent, pauses, duties."""
    kept: Cursor = cursor.setdefault("ledger", {})
    return kept


def left_today(allowance: int, asked: Mapping[str, int], now: int) -> int:
    """A day is 20 hours here, so that last night's calls never count against tonight."""
    return max(allowance - sum(at > now - 20 * 3600 for at in asked.values()), 0)


def recent(cursor: Cursor, key: str, since: float) -> dict[str, int]:
    """The cursor's table of when each thing was last fetched, less what is due again."""
    table: dict[str, int] = {name: at for name, at in cursor.get(key, {}).items() if at > since}
    cursor[key] = table
    return table
