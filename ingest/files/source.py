"""The operator's own files and folders as a source."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from ingest.document import Entry, Failed, Skipped
from ingest.files.formats import read_origin
from ingest.files.inventory import Stocktaking
from ingest.files.origin import Origin

if TYPE_CHECKING:
    from graph.reading.reader import GraphReader
    from ingest.source import Cursor

_PASSED_OVER = {
    r"[.~].*|.*~|__\w+__|__MACOSX|Thumbs\.db|desktop\.ini": "a hidden or temporary file",
    r"(?:readme|licen[cs]e|changelog|copying)(?:\.\w+)*": "notes on the folder",
    r"(?:(?:\w+_)?index|manifest|labels|ground_truth)\.(?:jsonl?|[ct]sv)(?:\.gz)?": (
        "an index or labels"
    ),
}


@dataclass(frozen=True, slots=True)
class FileSource:
    path: Path

    @property
    def name(self) -> str:
        return str(self.path.resolve())

    def fetch(self, cursor: "Cursor", graph: "GraphReader") -> Iterator[Entry]:
        stock, root = Stocktaking(), Path(self.name)
        for path, entries in _contents(self.path):
            place = str(root / path.relative_to(self.path))
            if isinstance(entries, Skipped | Failed):
                stock.pass_over(place, failed=isinstance(entries, Failed))
                yield entries
            else:
                yield from stock.read(place, entries)
        yield stock.inventory(mirrored=root.is_dir())


def read_path(path: Path) -> Iterator[Entry]:
    """The entries of a file, or of every file under a folder in order of name."""
    for _, entries in _contents(path):
        yield from [entries] if isinstance(entries, Skipped | Failed) else entries


def _contents(path: Path) -> Iterator[tuple[Path, Iterator[Entry] | Skipped | Failed]]:
    if not path.is_dir():
        yield path, read_origin(_origin(path))
        return
    empty = True
    for found in files_under(path):
        empty = False
        if isinstance(found, Path):
            yield found, read_origin(_origin(found, str(path)), named=False)
        else:
            yield Path(found.where), found
    if empty:
        yield path, Skipped(str(path), "the folder is empty")


def files_under(folder: Path) -> Iterator[Path | Skipped | Failed]:
    """The files to read in a folder, and why each of the others is not."""
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        yield Failed(str(folder), error.strerror or str(error))
        return
    for path in paths:
        if reason := _why_passed_over(path):
            yield Skipped(str(path), reason)
        elif path.is_dir():
            yield from files_under(path)
        else:
            yield path


def _why_passed_over(path: Path) -> str | None:
    if path.is_dir() and path.is_symlink():
        return "a link to another folder"
    if path.is_dir() and path.name.endswith("_files") and _has_page(path):
        return "the pictures and scripts of a saved page"
    if not (path.is_dir() or path.is_file()):
        return "not an ordinary file"
    return next(
        (why for name, why in _PASSED_OVER.items() if re.fullmatch(name, path.name, re.I)), None
    )


def _has_page(folder: Path) -> bool:
    stem = folder.name.removesuffix("_files")
    return any(folder.with_name(stem + ending).is_file() for ending in (".html", ".htm"))


def _origin(path: Path, folder: str = "") -> Origin:
    return Origin(str(path), str(path.resolve()), partial(_open, path), folder)


def _open(path: Path) -> BinaryIO:
    return path.open("rb")
