"""The wait between calls to one host, shared by every source of a run."""

import threading
import time
from email.utils import mktime_tz, parsedate_tz

import requests

from graph.times import DAY
from ingest.sources.errors import BusyError

LONGEST_WAIT = 120


class Pace:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._next: dict[str, float] = {}

    def take_turn(self, host: str, interval: float) -> None:
        while True:
            with self._lock:
                now = time.time()
                until = self._next.get(host, now)
                if until <= now:
                    self._next[host] = now + interval
                    return
            if until - now > LONGEST_WAIT:
                raise BusyError(f"{host} limits the rate of calls", until)
            time.sleep(until - now)

    def hold(self, host: str, seconds: float) -> None:
        with self._lock:
            self._next[host] = max(self._next.get(host, 0), time.time() + seconds)


def retry_after(response: requests.Response) -> float | None:
    """The seconds that a reply asks for, as a number or a date; at most a week."""
    header = response.headers.get("Retry-After", "").strip()
    if header.isdecimal():
        return min(float(header), 7 * DAY)
    if (date := parsedate_tz(header)) and date[0] < 9999:
        return min(max(mktime_tz(date) - time.time(), 0), 7 * DAY)
    return None
