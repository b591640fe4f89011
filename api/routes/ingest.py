"""Putting content in, and seeing how the runs went."""

from collections import defaultdict
from typing import Annotated, Any, BinaryIO

from fastapi import APIRouter, Depends, Query, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel
from starlette.datastructures import FormData

from api.access import curator_only
from api.services import Segue, Services
from graph.errors import InvalidRequestError
from graph.model import Mention, Post
from ingest.files.uploads import FOLDER_FIELD, Upload
from ingest.source import Source
from ingest.sources.config import web_address
from ingest.sources.configured import source_for

MAX_FILES = 100_000

router = APIRouter(prefix="/v1", tags=["Ingest"], dependencies=[Depends(curator_only)])

_FORM = {
    "type": "object",
    "properties": {
        "files": {"type": "array", "items": {"type": "string", "format": "binary"}},
        "urls": {"type": "array", "items": {"type": "string"}},
    },
}


class Mentions(BaseModel):
    post: Post
    mentions: list[Mention]


@router.post(
    "/ingest",
    openapi_extra={"requestBody": {"content": {"multipart/form-data": {"schema": _FORM}}}},
)
async def ingest(segue: Segue, request: Request) -> dict[str, Any]:
    """Ingests uploaded files and feed URLs, or with no body the configured sources.

    Answers with the run's report once it has finished.
    """
    async with request.form(max_files=MAX_FILES, max_fields=MAX_FILES) as form:
        if (
            not form
            and "content-type" in request.headers
            and "form" not in request.headers["content-type"]
        ):
            raise InvalidRequestError(
                "Send the files as multipart/form-data, in the field `files`."
            )
        report = await run_in_threadpool(segue.job.run, sources_in(segue, form) or None)
    return report.as_json()


@router.get("/runs")
def list_runs(segue: Segue, limit: Annotated[int, Query(ge=1, le=100)] = 10) -> dict[str, Any]:
    """The latest runs, newest first. One without `finished` is under way."""
    runs = [run.as_json() for run in segue.job.history(limit)]
    return {"items": runs, "next_run": segue.schedule.next_run}


@router.get("/stats")
def count_contents(segue: Segue) -> dict[str, int]:
    segue.store.reader.refresh()
    return segue.store.reader.stats()


@router.post("/link", include_in_schema=False)
def link_mentions(segue: Segue, named: Mentions) -> list[Mention]:
    """For `segue read`, which cannot open the graph while a server holds it."""
    return segue.linker.link_mentions(named.post, named.mentions)


def sources_in(segue: Services, form: FormData) -> list[Source]:
    sources: list[Source] = []
    folders: dict[str, list[tuple[str, BinaryIO]]] = defaultdict(list)
    unread: dict[str, list[str]] = defaultdict(list)
    for field, value in form.multi_items():
        if isinstance(value, str) and field.startswith(FOLDER_FIELD):
            folder = field.removeprefix(FOLDER_FIELD)
            folders.setdefault(folder, [])
            unread[folder] += filter(None, [value])
            continue
        if isinstance(value, str):
            if field != "urls":
                raise InvalidRequestError("Expected files in `files` and feed URLs in `urls`.")
            sources.append(source_for(_feed_url(value), segue.job.config))
            continue
        file = (value.filename or "upload", value.file)
        if field.startswith(FOLDER_FIELD):
            folders[field.removeprefix(FOLDER_FIELD)].append(file)
        else:
            sources.append(Upload(file[0], [file]))
    return sources + [Upload(name, files, True, unread[name]) for name, files in folders.items()]


def _feed_url(given: str) -> str:
    """Never a path: no route reads a file that a client names."""
    try:
        return web_address(given)
    except ValueError as error:
        raise InvalidRequestError(f"urls: {error}") from None
