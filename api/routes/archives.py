"""Backups and exports of a running server."""

from collections.abc import Callable, Iterator
from functools import partial
from tempfile import TemporaryFile
from typing import BinaryIO, Literal, cast

from fastapi import APIRouter, Depends
from fastapi.responses import StreamingResponse

from api.access import curator_only
from api.services import Segue
from graph.exporting.archive import write_archive
from graph.exporting.export import WRITERS

router = APIRouter(prefix="/v1", tags=["Backups"], dependencies=[Depends(curator_only)])


@router.get("/backup", response_class=StreamingResponse)
def back_up(segue: Segue) -> StreamingResponse:
    """Everything that Segue stores, for `segue restore`."""
    return _download(partial(write_archive, segue.store, segue.database), "segue-backup.gz")


@router.get("/export", response_class=StreamingResponse)
def export(segue: Segue, format: Literal["jsonl", "graphml"] = "jsonl") -> StreamingResponse:
    """The graph's nodes and edges, for other tools."""
    return _download(partial(WRITERS[format], segue.store), f"segue.{format}")


def _download(write: Callable[[BinaryIO], None], name: str) -> StreamingResponse:
    """Written whole before it is sent, so that a failure is an error and not a short file."""

    def chunks() -> Iterator[bytes]:
        with TemporaryFile() as file:
            write(cast(BinaryIO, file))
            yield str(file.tell()).encode()
            file.seek(0)
            yield from iter(partial(file.read, 1 << 20), b"")

    content = chunks()
    headers = {
        "Content-Length": next(content).decode(),
        "Content-Disposition": f'attachment; filename="{name}"',
    }
    return StreamingResponse(content, headers=headers, media_type="application/octet-stream")
