"""Ingesting through a running server, by sending it the files' bytes."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from pathlib import Path
from typing import Any, BinaryIO

from pydantic import TypeAdapter

from ingest.document import Failed, Skipped
from ingest.files.source import files_under
from ingest.files.uploads import FOLDER_FIELD, Upload
from ingest.report import SourceReport
from ingest.runs import RunReport
from ingest.sources.configured import is_url
from segue.remote import Server

REPORT = TypeAdapter(RunReport)
SMALL_FILE_BYTES = 1 << 20


def ingest_through(
    server: Server, places: Sequence[str], show: Callable[[RunReport], None]
) -> RunReport:
    urls = [place for place in places if is_url(place)]
    paths = [Path(place).resolve() for place in places if place not in urls]
    left_out: list[tuple[Path, Skipped | Failed]] = []
    with ExitStack() as opened:
        files: list[Any] = [("urls", (None, url)) for url in urls]
        for path in paths:
            field = f"{FOLDER_FIELD}{path}" if path.is_dir() else "files"
            files += [(field, (None, ""))] if path.is_dir() else []  # even an empty one
            for found in files_under(path) if path.is_dir() else [path]:
                content = _content(found, opened) if isinstance(found, Path) else found
                if isinstance(content, Skipped | Failed):
                    left_out.append((path, content))
                    files += [(field, (None, content.where))] if path.is_dir() else []
                else:
                    files.append((field, (str(found), content)))
        report = _post(server, files, show) if files or not places else RunReport("manual", 0)
    for path, entry in left_out:
        _report_on(report, str(path)).note(entry)
    return report


def upload_folder(server: Server, folder: Upload, show: Callable[[RunReport], None]) -> RunReport:
    return _post(server, [(FOLDER_FIELD + folder.name, file) for file in folder.files], show)


def _content(file: Path, opened: ExitStack) -> bytes | BinaryIO | Failed:
    try:
        # A folder may hold more files than a process may have open.
        if file.stat().st_size <= SMALL_FILE_BYTES:
            return file.read_bytes()
        return opened.enter_context(file.open("rb"))
    except OSError as error:
        return Failed(str(file), error.strerror or str(error))


def _post(server: Server, files: list[Any], show: Callable[[RunReport], None]) -> RunReport:
    thread = ThreadPoolExecutor(1)
    answer = thread.submit(server.call, "POST", "/v1/ingest", files=files or None)
    thread.shutdown(wait=False)
    while not wait([answer], 1).done:
        for run in server.call("GET", "/v1/runs", params={"limit": 1})["items"]:
            if run["finished"] is None:
                show(REPORT.validate_python(run))
    return REPORT.validate_python(answer.result())


def _report_on(report: RunReport, name: str) -> SourceReport:
    if all(source.name != name for source in report.sources):
        report.sources.append(SourceReport(name))
    return next(source for source in report.sources if source.name == name)
