"""A lock that many may share or one may hold alone."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Gate:
    """Use `with gate:` to share it. One who waits to be alone goes before later sharers."""

    def __init__(self) -> None:
        self._turn = threading.Condition(threading.Lock())
        self._sharers = 0
        self._closed = False

    def __enter__(self) -> None:
        with self._turn:
            while self._closed:
                self._turn.wait()
            self._sharers += 1

    def __exit__(self, *_: object) -> None:
        with self._turn:
            self._sharers -= 1
            if self._closed:
                self._turn.notify_all()

    @contextmanager
    def alone(self) -> Iterator[None]:
        with self._turn:
            self._turn.wait_for(lambda: not self._closed)
            self._closed = True
        try:
            with self._turn:
                self._turn.wait_for(lambda: not self._sharers)
            yield
        finally:
            with self._turn:
                self._closed = False
                self._turn.notify_all()
