"""Files named in the settings, which are read again only when they change."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path

from graph.model import Item
from graph.reader import GraphReader
from ingest.document import READER_VERSION, Document, Entry, Failed, Inventory, Unchanged, post_id
from ingest.files.source import FileSource, files_under
from ingest.source import Cursor


@dataclass(frozen=True, slots=True)
class WatchedFiles:
    files: FileSource

    @property
    def name(self) -> str:
        return self.files.name

    def fetch(self, cursor: Cursor, graph: GraphReader) -> Iterator[Entry]:
        stamp = _stamp(self.files.path)
        if stamp and stamp == cursor.get("stamp"):
            yield Unchanged(cursor["items"])
            return
        items = 0
        for entry in self.files.fetch(cursor, graph):
            yield replace(entry, mirrored=True) if isinstance(entry, Inventory) else entry
            items += isinstance(entry, Document | Item)
            if isinstance(entry, Failed):
                stamp = None  # a fault is reported in every run until it is mended
        cursor |= {"stamp": stamp, "items": items}


def _stamp(path: Path) -> str | None:
    with suppress(OSError):
        found = files_under(path) if path.is_dir() else [path]
        states = [_state(each) if isinstance(each, Path) else each for each in found]
        return post_id(ascii((version("segue"), READER_VERSION, states)))
    return None


def _state(file: Path) -> tuple[str, int, int, int]:
    status = file.stat()
    return str(file), status.st_size, status.st_mtime_ns, status.st_ctime_ns
