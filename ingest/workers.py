"""Reading documents in other processes, so that all cores work and turns go on meanwhile."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

from graph.memory import collect_seldom
from graph.model import Reading
from ingest.document import Document, Failed, Skipped
from language.models import Models

Result = Reading | Skipped | Failed

NICENESS = 3  # turns go first, yet a busy machine does not starve the ingest


class Workers:
    """Started on first use. With a `count` of 0, reading stays in this process."""

    def __init__(self, models: Models, count: int) -> None:
        self.count = count
        self._models = models
        self._pool: Executor | None = None

    def read(self, documents: Sequence[Document]) -> Future[list[Result]]:
        if self._pool is None:
            self._models.fetch()
            self._pool = self._start()
        return self._pool.submit(_read, documents, self._models)

    def stop(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(cancel_futures=True)

    def _start(self) -> Executor:
        if not self.count:
            return ThreadPoolExecutor(1)
        return ProcessPoolExecutor(self.count, multiprocessing.get_context("spawn"), _become_worker)


def _become_worker() -> None:
    from threadpoolctl import threadpool_limits

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    threadpool_limits(1)
    collect_seldom()
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _read(documents: Sequence[Document], models: Models) -> list[Result]:
    from ingest.reading.reader import read_documents

    return list(read_documents(documents, models))
