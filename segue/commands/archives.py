"""`segue backup`, `segue restore` and `segue export`."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from graph.errors import SegueError
from graph.exporting.archive import restore_archive, write_archive
from graph.exporting.export import WRITERS
from segue.remote import running_server
from segue.runtime import Runtime, usable_cores
from segue.settings import load_settings


def backup(file: Path) -> None:
    with Runtime(load_settings()) as runtime, _replacing(file) as output:
        if server := running_server(runtime):
            server.download("/v1/backup", output)
        else:
            write_archive(runtime.store, runtime.database, output)
    print(f"Backed up to {file}.")


def restore(file: Path) -> None:
    with file.open("rb") as source, Runtime(load_settings()) as runtime:
        if running_server(runtime):
            raise SegueError("A server is using this data folder. Stop it before you restore.")
        restore_archive(runtime.store, runtime.database, source)
        runtime.store.reader.reload()
        runtime.linker.refresh(may_go_apart=usable_cores() > 1)  # while posts are being indexed
        runtime.store.index.catch_up(runtime.store.reader.snapshot.meta)
        print(f"Restored {runtime.store.reader.stats()['posts']:,} posts from {file}.")


def export(file: Path | None, format: str | None) -> None:
    format = format or ("graphml" if file and file.suffix.lower() == ".graphml" else "jsonl")
    with Runtime(load_settings()) as runtime, _replacing(file) as output:
        if server := running_server(runtime):
            server.download(f"/v1/export?format={format}", output)
        else:
            WRITERS[format](runtime.store, output)


@contextmanager
def _replacing(file: Path | None) -> Iterator[BinaryIO]:
    """An older file of that name survives until the new one is whole. None is standard output."""
    if file is None:
        yield sys.stdout.buffer
        return
    if not file.parent.is_dir() or (file.exists() and not file.is_file()):
        raise SegueError(f"{file} must name an ordinary file in a folder that exists.")
    with TemporaryDirectory(dir=file.parent, prefix=".segue-") as scratch:
        new = Path(scratch) / file.name
        new.touch(mode=0o600)  # a backup holds what users said
        with new.open("wb") as output:
            yield output
            output.flush()
            os.fsync(output.fileno())
        new.replace(file)
