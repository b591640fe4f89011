"""Files that arrive as bytes. Their names only label them: no path is ever opened."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, BinaryIO

from ingest.document import Entry
from ingest.files.formats import read_origin
from ingest.files.inventory import Stocktaking
from ingest.files.origin import Origin

if TYPE_CHECKING:
    from graph.reading.reader import GraphReader
    from ingest.source import Cursor

FOLDER_FIELD = "folder:"  # starts the name of a form field whose files are one folder's


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    files: Sequence[tuple[str, BinaryIO]]
    is_folder: bool = False
    unread: Sequence[str] = ()  # paths in the folder that the sender passed over or could not read

    def fetch(self, cursor: "Cursor", graph: "GraphReader") -> Iterator[Entry]:
        stock, folder = Stocktaking(), self.name if self.is_folder else ""
        for name, stream in self.files:
            origin = Origin(name, name, partial(_reopened, stream), folder)
            entries = read_origin(origin, named=not self.is_folder)
            is_within = PurePath(name).is_relative_to(self.name)
            yield from stock.read(name if is_within else f"{self.name}/{name}", entries)
        for path in self.unread:
            stock.pass_over(path, failed=False)
        # Only `segue ingest` sends a whole folder, and it gives the folder's full path.
        yield stock.inventory(mirrored=self.is_folder and PurePath(self.name).is_absolute())


def _reopened(stream: BinaryIO) -> BinaryIO:
    return io.BufferedReader(_View(stream))


class _View(io.RawIOBase):
    """A stream with a position of its own, since a file is read by two passes at once."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self._position = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._stream.seek(self._position)
        self._position = self._stream.seek(offset, whence)
        return self._position

    def readinto(self, buffer: Any) -> int:
        self._stream.seek(self._position)
        data = self._stream.read(len(buffer))
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)
