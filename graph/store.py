"""Opening a graph, on either engine."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from graph.curation.catalog import Catalog
from graph.curation.curator import Curator
from graph.engines import Engine
from graph.reading.reader import GraphReader
from graph.searching.index import SearchIndex
from graph.storing.changes import Changes, check_format
from graph.storing.former_versions import FormerVersions
from graph.storing.writer import GraphWriter
from graph.vetting.screen import Screen

Clock = Callable[[], float]


class GraphStore:
    def __init__(
        self,
        engine: Engine,
        index_dir: Path | None,
        screen: Screen | None,
        approved_only: bool,
        clock: Clock,
    ) -> None:
        with ExitStack() as opened:
            opened.callback(engine.close)
            check_format(engine)
            folder = index_dir or Path(opened.enter_context(TemporaryDirectory(prefix="segue-")))
            self.engine = engine
            self.index = SearchIndex(engine, folder)
            opened.callback(self.index.close)
            screen = screen or _default_screen()
            self.reader = GraphReader(engine, self.index, screen, clock, approved_only)
            self.changes = Changes(engine, clock, after=self.reader.reload)
            self.writer = GraphWriter(self.changes, self.index)
            self.curator = Curator(self.changes, self.reader, self.index)
            self.former_versions = FormerVersions(self.changes, self.index)
            self.catalog = Catalog(self.reader, self.index)
            self.index.keep_up(self.reader.snapshot.meta)
            self._opened = opened.pop_all()

    def compact_if_worthwhile(self) -> bool:
        """Rebuild the embedded engine's file if churn has bloated it. Neo4j reuses its space."""
        return self.engine.compact_if_worthwhile()

    def close(self) -> None:
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _default_screen() -> Screen:
    """The graph's one import from above: whoever opens it must not hear unscreened words."""
    from language.models import Models
    from language.safety.screen import WordScreen

    return WordScreen(Models())


def open_embedded(
    folder: Path,
    *,
    screen: Screen | None = None,
    approved_only: bool = False,
    clock: Clock = time.time,
) -> GraphStore:
    """Raises FolderInUseError if another process has the folder open."""
    from graph.engines.ladybug_library import load_ladybug

    load_ladybug()
    from graph.engines.embedded import EmbeddedEngine

    return GraphStore(EmbeddedEngine(folder), folder / "search", screen, approved_only, clock)


def open_neo4j(
    uri: str,
    user: str = "neo4j",
    password: str | None = None,
    database: str | None = None,
    *,
    index_dir: Path | None = None,
    screen: Screen | None = None,
    approved_only: bool = False,
    clock: Clock = time.time,
) -> GraphStore:
    """`index_dir` keeps the search index between starts; without it, each start builds one."""
    from graph.engines.neo4j import Neo4jEngine

    return GraphStore(
        Neo4jEngine(uri, user, password, database), index_dir, screen, approved_only, clock
    )
