"""Noting what a folder or file holds while it is read."""

from collections.abc import Iterator
from dataclasses import replace

from graph.errors import SegueError
from ingest.document import Document, Entry, Failed, Inventory, Listed


class Stocktaking:
    def __init__(self) -> None:
        self._files: dict[str, bool] = {}
        self._unread: list[str] = []

    def read(self, file: str, entries: Iterator[Entry]) -> Iterator[Entry]:
        """The file's entries, with each document marked as the file's."""
        failed: set[str] = set()
        is_whole = True
        try:
            for entry in entries:
                if isinstance(entry, Document):
                    failed.discard(entry.where)  # a bad date costs only the date
                    is_whole = is_whole and not entry.in_feed
                    entry = replace(entry, file=file)
                elif isinstance(entry, Failed):
                    failed.add(entry.where)
                elif isinstance(entry, Listed):
                    is_whole = False
                yield entry
        except SegueError as error:  # the other files are still to be read
            is_whole = False
            yield Failed(file, str(error).removeprefix(f"{file} "))
        self._files[file] = is_whole and not failed

    def pass_over(self, path: str, *, failed: bool) -> None:
        if failed:
            self._files[path] = False
        else:
            self._unread.append(path)

    def inventory(self, *, mirrored: bool) -> Inventory:
        return Inventory(self._files, tuple(self._unread), mirrored)
