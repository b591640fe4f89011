"""Timing Segue from outside: its commands, and its routes over HTTP."""

import json
import os
import statistics
import subprocess
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.speed.workload import User
from tests.servers.segue import COMMAND, environment

TOKEN = "benchmark"
TURNS_A_CONVERSATION = 20


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_mb: int  # summed over its processes, five times a second


class TimedTurn(NamedTuple):
    kind: str
    text: str
    ms: float


def command(folder: Path, *arguments: object, cores: int | None = None, **settings: object) -> Cost:
    pinned = ["taskset", "-c", f"0-{cores - 1}"] if cores else []
    began = time.perf_counter()
    process = subprocess.Popen(
        [*pinned, *COMMAND, *map(str, arguments)],
        env=environment(folder, **settings),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    peak_mb = 0
    with ThreadPoolExecutor(1) as thread:
        ended = thread.submit(process.wait)
        while not wait([ended], 0.2).done:
            peak_mb = max(peak_mb, resident_mb(process.pid))
    if process.returncode:
        raise RuntimeError(f"segue {arguments} failed")
    return Cost(round(time.perf_counter() - began, 2), peak_mb)


class Client:
    """The standard library's, on one connection: richer clients cost as much as a turn."""

    def __init__(self, url: str) -> None:
        self._connection = HTTPConnection(url.removeprefix("http://"))

    def call(self, method: str, path: str, body: object = None, **headers: str) -> Any:
        headers |= {"Content-Type": "application/json", "Authorization": f"Bearer {TOKEN}"}
        self._connection.request(method, path, json.dumps(body or {}).encode(), headers)
        response = self._connection.getresponse()
        content = response.read()
        if response.status >= 400:
            raise RuntimeError(f"{path}: {content!r}")
        return json.loads(content) if response.headers.get_content_subtype() == "json" else content

    def converse(self, user: User) -> list[TimedTurn]:
        reply, turns = self.call("POST", "/v1/conversations", {"seed": user.seed}), []
        key = reply["conversation_id"]
        for number in range(1, TURNS_A_CONVERSATION + 1):
            kind, text = user.after(reply)
            began = time.perf_counter()
            reply = self.call("POST", f"/v1/conversations/{key}/turns", {"text": text})
            turns.append(TimedTurn(kind, text, 1000 * (time.perf_counter() - began)))
            if (reply["conversation_id"], reply["turn"]) != (key, number):
                raise RuntimeError("A turn was lost, or crossed with another conversation's.")
        return turns


def turns_per_second(url: str, users: Sequence[User]) -> int:
    """With all of them talking at once."""
    began = time.perf_counter()
    with ThreadPoolExecutor(len(users)) as threads:
        turns = sum(map(len, threads.map(lambda user: Client(url).converse(user), users)))
    return round(turns / (time.perf_counter() - began))


def spread(times: Sequence[float]) -> dict[str, float]:
    p99 = statistics.quantiles(times, n=100, method="inclusive")[98]
    return {"median_ms": round(statistics.median(times), 2), "p99_ms": round(p99, 1)}


def resident_mb(pid: int) -> int:
    """With all of its descendants'."""
    try:
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        lists = [file.read_text() for file in Path(f"/proc/{pid}/task").glob("*/children")]
    except OSError:  # it has just ended
        return 0
    children = map(int, " ".join(lists).split())
    return (pages * os.sysconf("SC_PAGE_SIZE") >> 20) + sum(map(resident_mb, children))
