"""Running sources so that one's failure, delay or bug costs the others nothing."""

import logging
import threading
import time
import traceback
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace

from graph.errors import SegueError
from graph.reading.reader import GraphReader
from ingest.document import Entry, Failed, Listed
from ingest.source import Cursor, Source
from ingest.sources.config import SourceSecrets
from ingest.sources.errors import BusyError
from ingest.sources.remote import UNFINISHED, ledger

_log = logging.getLogger(__name__)


def unexpected(error: Exception) -> str:
    return f"an unexpected {type(error).__name__}; the log has the details"


def respect_pause(cursor: Cursor) -> None:
    if (until := ledger(cursor).get("not_before", 0)) > time.time():
        raise BusyError("the service asked for a pause in an earlier run", until)


class Fetch:
    """One source's entries, read as they are stored. Its error is kept, never raised."""

    def __init__(self, source: Source, cursor: Cursor, graph: GraphReader, secrets: SourceSecrets):
        self.source = source
        self.error: str | None = None
        self.failures = 0
        self.lists: list[Listed] = []  # for the job to follow
        self._start = deepcopy(cursor)
        self._cursor = cursor
        self._graph = graph
        self._secrets = secrets

    def cursor(self, *, stored: bool) -> Cursor:
        """Where to resume: where this run started, unless all of its entries were stored."""
        return self._cursor if stored else self._start | {"ledger": ledger(self._cursor)}

    def entries(self) -> Iterator[Entry]:
        scrub = self._secrets.scrub
        try:
            respect_pause(self._cursor)
            for entry in self.source.fetch(self._cursor, self._graph):
                if isinstance(entry, Failed):
                    self.failures += 1
                    entry = replace(entry, cause=scrub(entry.cause))
                if isinstance(entry, Listed):
                    self.lists.append(entry)
                else:
                    yield entry
        except SegueError as error:
            self.error = scrub(str(error))
            if isinstance(error, BusyError):
                ledger(self._cursor)["not_before"] = error.until
        except Exception as error:
            _log.error("Source %s broke:\n%s", self.source.name, scrub(traceback.format_exc()))
            self.error = unexpected(error)


class BackgroundFetch(Fetch):
    """A remote source's entries, gathered by a thread so that storing never waits for a server."""

    def start(self, seconds: float, wake: threading.Event, spent: float) -> None:
        """`spent` of its `seconds` went on earlier rounds of this run."""
        self.spent = spent
        self.gathered: list[Entry] = []
        self._seconds = seconds
        self._deadline = time.monotonic() + seconds - spent
        self._ended = False
        self._abandoned = False
        # A daemon, because nothing can end a thread that hangs.
        threading.Thread(target=self._gather, args=(wake,), daemon=True).start()

    @property
    def ready(self) -> bool:
        """The grace lets a source that is still yielding stop where its cursor is right."""
        grace = min(self._seconds / 4, 300)
        return self._ended or time.monotonic() > self._deadline + grace

    def abandon(self) -> None:
        self._abandoned = True

    def cursor(self, *, stored: bool) -> Cursor:
        return super().cursor(stored=stored and not self._abandoned)

    def entries(self) -> Iterator[Entry]:
        if not self._ended:
            self.abandon()
            self.error = self._too_slow()
        return iter(self.gathered.copy())

    def _gather(self, wake: threading.Event) -> None:
        for entry in super().entries():
            self.gathered.append(entry)
            if self._abandoned or time.monotonic() > self._deadline:
                self.error = self._too_slow()
                break
        self.spent = self._seconds - (self._deadline - time.monotonic())
        self._ended = True
        wake.set()

    def _too_slow(self) -> str:
        return (
            f"{UNFINISHED} {self._seconds / 60:g} minutes (sources.deadline_minutes); "
            "what it gave is stored, and the next run goes on"
        )
