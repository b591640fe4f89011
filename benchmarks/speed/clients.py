"""Timing Segue from outside: its commands, and its routes over HTTP."""

import json
import os
import statistics
import subprocess
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from http.client import HTTPConnection
from itertools import islice
from pathlib import Path
from typing import Any

from benchmarks.speed.workload import Workload
from tests.servers.segue import COMMAND, environment

TOKEN = "benchmark"
TURNS_A_CONVERSATION = 20


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_mb: int  # summed over its processes, five times a second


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

    def call(self, method: str, path: str, body: object = None) -> Any:
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {TOKEN}"}
        self._connection.request(method, path, json.dumps(body or {}).encode(), headers)
        response = self._connection.getresponse()
        content = response.read()
        if response.status >= 400:
            raise RuntimeError(f"{path}: {content!r}")
        return json.loads(content) if response.headers.get_content_subtype() == "json" else content

    def converse(self, utterances: Iterator[str], turns: int) -> list[float]:
        """Milliseconds for each turn of one conversation."""
        key, times = self.call("POST", "/v1/conversations")["conversation_id"], []
        for number, text in enumerate(islice(utterances, turns), start=1):
            began = time.perf_counter()
            reply = self.call("POST", f"/v1/conversations/{key}/turns", {"text": text})
            times.append(1000 * (time.perf_counter() - began))
            if (reply["conversation_id"], reply["turn"]) != (key, number):
                raise RuntimeError("A turn was lost, or crossed with another conversation's.")
        return times


def mixed_turns(url: str, workload: Workload, seeds: range) -> list[float]:
    client = Client(url)
    return [
        ms for s in seeds for ms in client.converse(workload.utterances(s), TURNS_A_CONVERSATION)
    ]


def early_and_late(url: str, workload: Workload, pairs: int) -> tuple[list[float], list[float]]:
    """Turns 1 to 60, and 471 to 530. What one of a pair says early, the other says late."""
    early, late = [], []
    for pair in range(1, pairs + 1):
        said = list(islice(workload.utterances(-pair), 2 * 530))
        one, other = said[:60], said[60:120]
        for script in (one + said[120:530] + other, other + said[530:940] + one):
            times = Client(url).converse(iter(script), len(script))
            early += times[:60]
            late += times[-60:]
    return early, late


def turns_per_second(url: str, workload: Workload, conversations: int) -> int:
    began = time.perf_counter()
    with ThreadPoolExecutor(conversations) as threads:
        seeds = [range(n, n + 1) for n in range(10_000, 10_000 + conversations)]
        turns = sum(map(len, threads.map(lambda s: mixed_turns(url, workload, s), seeds)))
    return round(turns / (time.perf_counter() - began))


def spread(times: Sequence[float]) -> dict[str, float]:
    p99 = statistics.quantiles(times, n=100)[98]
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
