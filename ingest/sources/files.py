"""Files named in the settings, which are read again only when they change."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from importlib.metadata import version
from pathlib import Path

from graph.errors import InvalidRequestError
from graph.model import Item
from graph.reading.reader import GraphReader
from ingest.document import (
    READER_VERSION,
    Document,
    Entry,
    Failed,
    Inventory,
    Listed,
    Unchanged,
    post_id,
)
from ingest.files.source import FileSource, files_under
from ingest.files.status import depends_on_the_day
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
            yield from (Listed(**each) for each in cursor["lists"])
            return
        items, lists = 0, []
        for entry in self.files.fetch(cursor, graph):
            yield replace(entry, mirrored=True) if isinstance(entry, Inventory) else entry
            if isinstance(entry, Listed):  # what it leads to changes by itself
                lists.append(asdict(entry))
            items += isinstance(entry, Document | Item)
            is_timed = isinstance(entry, Document) and depends_on_the_day(entry)
            if is_timed or isinstance(entry, Failed):
                stamp = None  # its day will come, and a fault is reported until it is mended
        cursor |= {"stamp": stamp, "items": items, "lists": lists}

    def check(self) -> str:
        path = self.files.path
        if not path.exists():
            raise InvalidRequestError("there is no such file or folder; correct sources.files")
        found = list(files_under(path)) if path.is_dir() else [path]
        files = [each for each in found if isinstance(each, Path)]
        closed = [each.where for each in found if isinstance(each, Failed)]
        if closed := closed + [str(file) for file in files if not os.access(file, os.R_OK)]:
            raise InvalidRequestError(f"{closed[0]} cannot be read; check its permissions")
        if not files:
            raise InvalidRequestError("the folder holds no file to read")
        return f"{len(files):,} files can be opened" if path.is_dir() else "the file can be opened"


def _stamp(path: Path) -> str | None:
    with suppress(OSError):
        found = files_under(path) if path.is_dir() else [path]
        states = [_state(each) if isinstance(each, Path) else each for each in found]
        return post_id(ascii((version("segue"), READER_VERSION, states)))
    return None


def _state(file: Path) -> tuple[str, int, int, int]:
    status = file.stat()
    return str(file), status.st_size, status.st_mtime_ns, status.st_ctime_ns
