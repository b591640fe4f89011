"""Every speed figure, on Linux. A folder given with --keep holds the graphs between runs."""

import json
import shutil
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.speed.clients import (
    TOKEN,
    Client,
    command,
    mixed_turns,
    resident_mb,
    spread,
    turns_per_second,
)
from benchmarks.speed.growth import grow
from benchmarks.speed.workload import Workload
from language.models import Models
from tests.servers.neo4j import Neo4jServer
from tests.servers.postgres import PostgresServer, find_programs
from tests.servers.segue import serving

PEERS_PYTHON = Path(sys.prefix) / "peers" / "bin" / "python"
LARGE_POSTS = 100_000
ROUTES = ("posts?q=election", "topics?q=uni", "topics/Q30", "topics/Q30/neighbourhood", "stats")

Figures = dict[str, Any]


@dataclass(frozen=True)
class Bench:
    workload: Workload
    kept: Path
    scratch: Path

    def peers(self) -> Figures:
        given = {
            "articles": [row["text"] for row in self.workload.articles],
            "queries": list(islice(self.workload.utterances(0), 200)),
            "parser": str(Models().parser_folder()),
        }
        script = [PEERS_PYTHON, Path(__file__).with_name("peers.py")]
        printed = subprocess.check_output(script, input=json.dumps(given), text=True)
        return dict(json.loads(printed.splitlines()[-1]))

    def ingest(self) -> Figures:
        """Into a graph that holds Wikidata, so that linking does its whole work."""
        files, count = self.workload.news_files, len(self.workload.articles)
        tenth = self._articles(count // 10, "")
        one = command(self._copy(self._items), "ingest", *files, cores=1)
        small = command(self._copy(self._items), "ingest", tenth, cores=1)
        both = self._copy(self._items)
        two = command(both, "ingest", *files, cores=2)
        again = command(both, "ingest", *files)
        return {
            "articles_per_s_one_core": round(count / one.seconds, 1),
            "articles_per_s_one_core_a_tenth": round(count // 10 / small.seconds, 1),
            "articles_per_s_two_cores": round(count / two.seconds, 1),
            "nothing_new_s": again.seconds,
        }

    def turns(self) -> Figures:
        folder = self._copy(self._real)
        with self._server(folder) as (url, figures):
            long = [Client(url).converse(self.workload.utterances(-s), 530) for s in range(1, 7)]
            figures["early"] = spread([ms for times in long for ms in times[:60]])
            figures["near_turn_500"] = spread([ms for times in long for ms in times[-60:]])
            figures["turns_per_s_200_at_once"] = turns_per_second(url, self.workload, 200)
            with ThreadPoolExecutor(1) as thread:
                ingest = thread.submit(command, folder, "ingest", self._articles(500, "new-"))
                during: list[float] = []
                while not ingest.done():
                    during += mixed_turns(url, self.workload, range(len(during), len(during) + 1))
            figures["during_an_ingest"] = spread(during)
        return figures

    def commands(self) -> Figures:
        folder, backup = self._copy(self._real), self.scratch / "backup.gz"
        one_article = self._articles(1, "")
        runs: list[list[object]] = [
            ["--help"],
            ["stats"],
            ["read", one_article],
            ["export"],
            ["backup", backup],
        ]
        figures = {f"{run[0]}_s": command(folder, *run).seconds for run in runs}
        return figures | {
            "restore_s": command(self.scratch / "restored", "restore", backup).seconds
        }

    def servers(self) -> Figures:
        backup = self.scratch / "backup.gz"
        if not backup.exists():
            command(self._copy(self._real), "backup", backup)
        with TemporaryDirectory() as pg_folder:
            neo4j = Neo4jServer(self.scratch / "neo4j")
            postgres = PostgresServer(find_programs(), Path(pg_folder))
            neo4j.start()
            postgres.start()
            try:
                where = {"neo4j_uri": neo4j.uri, "database_url": postgres.new_database()}
                restored = command(self.scratch / "replica", "restore", backup, **where)
                with self._server(self.scratch / "replica", **where) as (_, figures):
                    return figures | {"restore_s": restored.seconds}
            finally:
                postgres.stop()
                neo4j.stop()

    def large(self) -> Figures:
        folder, articles = self._copy(self._large), self._articles(500, "new-")
        with self._server(folder) as (_, figures):
            pass
        figures["adding_500"] = asdict(command(folder, "ingest", articles))
        figures["adding_500_to_no_posts"] = asdict(
            command(self._copy(self._items), "ingest", articles)
        )
        return figures

    @contextmanager
    def _server(self, folder: Path, **settings: object) -> Iterator[tuple[str, Figures]]:
        began = time.perf_counter()
        with serving(folder, curator_token=TOKEN, **settings) as server:
            client = Client(server.url)
            client.call("GET", "/readyz")
            figures: Figures = {"ready_s": round(time.perf_counter() - began, 1)}
            mixed_turns(server.url, self.workload, range(5000, 5010))
            figures["turn"] = spread(mixed_turns(server.url, self.workload, range(100)))
            for route in ROUTES:
                began = time.perf_counter()
                client.call("GET", f"/v1/{route}")
                figures[f"{route}_ms"] = round(1000 * (time.perf_counter() - began))
            figures["serving_mb"] = resident_mb(server.pid)
            yield server.url, figures

    @cached_property
    def _items(self) -> Path:
        triples = self.workload.data / "wikidata" / "wikidata.nt.gz"
        return self._built("items", None, lambda new: command(new, "ingest", triples))

    @cached_property
    def _real(self) -> Path:
        data = self.workload.data
        replies = sorted([*data.glob("newsapi/everything_*"), *data.glob("newsapi/top_*")])
        files = [*self.workload.news_files, data / "reddit" / "posts.jsonl.gz", data / "feeds"]
        return self._built("real", self._items, lambda f: command(f, "ingest", *files, *replies))

    @cached_property
    def _large(self) -> Path:
        return self._built("large", self._real, lambda new: grow(new, LARGE_POSTS))

    def _built(self, name: str, base: Path | None, build: Callable[[Path], object]) -> Path:
        folder = self.kept / name
        if not folder.exists():
            new = self._copy(base) if base else self.scratch / name
            print(f"Built {name}: {build(new)}", file=sys.stderr, flush=True)
            shutil.move(new, folder)
        return folder

    def _copy(self, folder: Path) -> Path:
        return Path(shutil.copytree(folder, self.scratch / f"copy-{time.monotonic_ns()}"))

    def _articles(self, count: int, prefix: str) -> Path:
        """Evenly drawn. With a prefix on their ids, they are new to a graph that has them."""
        rows = self.workload.articles[:: len(self.workload.articles) // count][:count]
        rows = [row | {"id": prefix + row["id"], "url": None} for row in rows]
        file = self.scratch / f"{prefix}{count}.jsonl"
        file.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return file


def main() -> None:
    parts = ("peers", "ingest", "turns", "commands", "servers", "large")
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        kept = options.keep or Path(scratch) / "kept"
        kept.mkdir(exist_ok=True)
        bench = Bench(Workload(options.data.resolve()), kept, Path(scratch))
        for part in options.only:
            print(part, json.dumps(getattr(bench, part)(), indent=1), flush=True)


if __name__ == "__main__":
    main()
