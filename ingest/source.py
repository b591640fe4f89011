"""The one interface behind which every source stands."""

from collections.abc import Iterator
from typing import Any, Protocol

from graph.reading.reader import GraphReader
from ingest.document import Entry

Cursor = dict[str, Any]


class Source(Protocol):
    @property
    def name(self) -> str:
        """Unique, stable from run to run, and free of secrets."""

    def fetch(self, cursor: Cursor, graph: GraphReader) -> Iterator[Entry]:
        """Yield what is new, and note in `cursor` where to resume.

        The cursor must fit JSON, and is kept only once everything yielded is stored. A bad item is
        a `Failed` entry; a source that cannot go on raises `SegueError`.
        """
