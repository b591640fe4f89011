"""Keeping the index of names in step with the graph."""

import threading
from contextlib import suppress
from functools import partial
from pathlib import Path

from graph.apart import computed
from graph.errors import UnavailableError
from graph.reading.reader import GraphReader
from language.linking.build import Tables, build_tables
from language.linking.curated import curated, sayable
from language.linking.index import NameIndex, open_index

QUICK_TO_INDEX = 3_000  # items; about a third of a second


class CurrentIndex:
    """Thread-safe. The index opens on first use."""

    def __init__(self, graph: GraphReader, folder: Path) -> None:
        self._graph = graph
        self._folder = folder
        self._building, self._curating = threading.Lock(), threading.Lock()
        self._delivered: tuple[str, NameIndex] | None = None
        self._curated: tuple[tuple[str, str], NameIndex, NameIndex] | None = None

    @property
    def index(self) -> NameIndex:
        return self._curated[1] if self._curated else self.refresh()

    @property
    def with_blocked(self) -> NameIndex:
        if not self._curated:
            self.refresh()
        assert self._curated
        return self._curated[2]

    def refresh(self, may_go_apart: bool = False) -> NameIndex:
        """Catch up with the graph, however long that takes, and perhaps in another process."""
        with self._building:
            version = self._graph.items_version()
            if not self._delivered or self._delivered[0] != version:
                tables = partial(self._tables, may_go_apart)
                self._delivered = version, open_index(self._folder, version, tables)
        return self._curate()

    def keep_up(self) -> None:
        """For a turn: edits apply at once, but many new items are indexed in the background."""
        if not self._delivered:
            self.refresh()
        elif self._delivered[0] != self._graph.items_version() and not self._building.locked():
            if self._graph.stats()["items"] <= QUICK_TO_INDEX:
                self.refresh()
            else:
                threading.Thread(target=self._refresh_quietly, daemon=True).start()
        self._curate()

    def _refresh_quietly(self) -> None:
        with suppress(UnavailableError):  # the next turn tries again
            self.refresh()

    def _tables(self, may_go_apart: bool) -> Tables:
        items = list(self._graph.all_items())
        apart = may_go_apart and len(items) > QUICK_TO_INDEX
        return computed(apart, build_tables, items, self._graph.item_edges())

    def _curate(self) -> NameIndex:
        with self._curating:
            assert self._delivered
            items, delivered = self._delivered
            version = items, self._graph.names_version()
            if not self._curated or self._curated[0] != version:
                whole = curated(delivered, self._graph)
                self._curated = version, sayable(whole, self._graph), whole
            return self._curated[1]
