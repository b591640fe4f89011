"""Files that arrive as bytes. Their names only label them: no path is ever opened."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, BinaryIO, cast

from ingest.document import Entry
from ingest.files.formats import read_origin
from ingest.files.origin import Origin

if TYPE_CHECKING:
    from graph.reader import GraphReader

    from ingest.source import Cursor

FOLDER_FIELD = "folder:"  # starts the name of a form field whose files are one folder's


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    files: Sequence[tuple[str, BinaryIO]]
    is_folder: bool = False

    def fetch(self, cursor: "Cursor", graph: "GraphReader") -> Iterator[Entry]:
        for name, stream in self.files:
            origin = Origin(name, name, partial(_kept_open, stream))
            yield from read_origin(origin, named=not self.is_folder)


def _kept_open(stream: BinaryIO) -> BinaryIO:
    """A reader may open its file more than once, and closes it each time."""
    return cast(BinaryIO, nullcontext(stream))
