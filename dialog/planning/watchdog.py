"""Keeps a skill that hangs from taking the turn with it."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from dialog.planning import incidents
from dialog.planning.move import Move
from graph.errors import UnavailableError

T = TypeVar("T")

REST_SECONDS = 60


class Attempt:
    """One try at a turn. It notes which skill is running, for the watchdog to see."""

    def __init__(self, skipped: set[str]) -> None:
        self.running: tuple[str, float] | None = None
        self.lost_graph = False
        self._skipped = skipped

    def poll(self, skill: str, propose: Callable[..., Iterable[Move]], *args: object) -> list[Move]:
        if skill in self._skipped:
            return []
        self.running = (skill, time.monotonic())
        try:
            return list(propose(*args))
        except Exception as error:
            self.lost_graph |= isinstance(error, UnavailableError)
            self._skipped.add(skill)
            incidents.record(skill, "failed", error)
            return []
        finally:
            self.running = None


class Watchdog:
    """Python cannot interrupt a call, so a stuck attempt is left behind and another begun."""

    def __init__(self, seconds_per_skill: float) -> None:
        self._limit = seconds_per_skill
        self._threads = ThreadPoolExecutor(64, "turn")
        self._resting_until: dict[str, float] = {}

    def run(self, decide: Callable[[Attempt], T]) -> T:
        while True:
            resting = tuple(self._resting_until.items())
            attempt = Attempt({skill for skill, until in resting if until > time.monotonic()})
            result = self._threads.submit(decide, attempt)
            while not wait([result], self._limit / 4).done:
                running = attempt.running
                if running and time.monotonic() - running[1] > self._limit:
                    incidents.record(running[0], "overran")
                    self._resting_until[running[0]] = time.monotonic() + REST_SECONDS
                    result.add_done_callback(self._waker(running[0]))
                    break
            else:
                return result.result()

    def _waker(self, skill: str) -> Callable[[object], object]:
        return lambda _: self._resting_until.pop(skill, None)
