"""Segue's speed beside its peers', on Linux. A folder given with --keep holds its graphs."""

import json
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from secrets import token_urlsafe
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.speed import routes
from benchmarks.speed.across import across
from benchmarks.speed.clients import (
    TOKEN,
    Client,
    TimedTurn,
    command,
    resident_mb,
    spread,
    turns_per_second,
)
from benchmarks.speed.commands import archive_commands, graph_commands, other_commands
from benchmarks.speed.inputs import Inputs
from benchmarks.speed.pages import pages
from benchmarks.speed.workload import WITH_ARCHIVE_QUESTIONS, WITHOUT_QUESTIONS, Mix, Workload
from language.models import Models
from segue.runtime import Runtime
from segue.settings import Settings
from tests.servers.neo4j import Neo4jServer
from tests.servers.postgres import PostgresServer, find_programs
from tests.servers.segue import serving

PEERS_PYTHON = Path(sys.prefix) / "peers" / "bin" / "python"
COLD_STARTS, CONVERSATIONS_A_START = 5, 5
AT_ONCE = 200
ARTICLES = 1_000
REPEATS = 3

Figures = dict[str, Any]


@dataclass(frozen=True)
class Bench:
    workload: Workload
    inputs: Inputs
    scratch: Path
    peers_python: Path

    def turns(self) -> Figures:
        """Several servers' first 100 turns, and Haystack's BM25 on the same words."""
        figures, turns = self._first_turns(self.inputs.real, COLD_STARTS)
        articles = [row["text"] for row in self.workload.articles]
        peer = self._peer("haystack", articles=articles, queries=[turn.text for turn in turns])
        return figures | {"haystack": spread(peer)}

    def ingest(self) -> Figures:
        """On one core, into a graph that holds Wikidata, so that linking does its whole work."""
        file, items = self.inputs.articles(ARTICLES), self.inputs.items
        one, two = (command(self.inputs.copy(items), "ingest", file, cores=n) for n in (1, 2))
        articles = [json.loads(line)["text"] for line in file.read_text().splitlines()]
        began = time.perf_counter()
        self._peer("pytextrank", articles=articles, parser=str(Models().parser_folder()))
        peer = round(time.perf_counter() - began, 1)
        return {"one_core": asdict(one), "two_cores": asdict(two), "pytextrank_s": peer}

    def throughput(self) -> Figures:
        """Turns a second, each from a cold start."""
        mixes = {"without_questions": WITHOUT_QUESTIONS, "with_questions": WITH_ARCHIVE_QUESTIONS}
        real = self.inputs.real
        return {name: self._at_once(self.inputs.copy(real), mix) for name, mix in mixes.items()}

    def one_article(self) -> Figures:
        """Seconds, start-up included."""
        file, empty = self.inputs.articles(1), self.scratch / "empty"
        empty.mkdir()
        return {
            f"{verb}, {name}": median(
                command(self.inputs.copy(graph), verb, file).seconds for _ in range(REPEATS)
            )
            for name, graph in {"empty": empty, "real": self.inputs.real}.items()
            for verb in ("read", "ingest")
        }

    def archives(self) -> Figures:
        return archive_commands(self.inputs.copy(self.inputs.real))

    def across(self) -> Figures:
        with Runtime(Settings(data_dir=self.inputs.copy(self.inputs.large))) as runtime:
            return across(runtime)

    def interfaces(self) -> Figures:
        """Every command, route and page."""
        commands = other_commands(self.workload, self.scratch)
        return {"other_commands_s": commands} | self._tour(self.inputs.real)

    def large(self) -> Figures:
        figures, _ = self._first_turns(self.inputs.large, 2)
        return figures | self._tour(self.inputs.large)

    def servers(self) -> Figures:
        """On Neo4j with PostgreSQL, which share the cores."""
        backup, folder = self.scratch / "backup.gz", self.scratch / "replica"
        command(self.inputs.copy(self.inputs.real), "backup", backup)
        with TemporaryDirectory() as pg_folder:
            neo4j = Neo4jServer(self.scratch / "neo4j")
            postgres = PostgresServer(find_programs(), Path(pg_folder))
            neo4j.start()
            postgres.start()
            try:
                where = {"neo4j_uri": neo4j.uri, "database_url": postgres.new_database()}
                restored = command(folder, "restore", backup, **where)
                at_once = self._at_once(folder, WITHOUT_QUESTIONS, **where)
                figures, _ = self._first_turns(folder, 1, **where)
                return figures | {"restore_s": restored.seconds, "at_once": at_once}
            finally:
                postgres.stop()
                neo4j.stop()

    def _first_turns(
        self, graph: Path, starts: int, **settings: object
    ) -> tuple[Figures, list[TimedTurn]]:
        turns: list[TimedTurn] = []
        for start in range(starts):
            seeds = range(start * CONVERSATIONS_A_START, (start + 1) * CONVERSATIONS_A_START)
            users = list(map(self.workload.user, seeds))
            with _server(self.inputs.copy(graph), **settings) as (url, figures):
                client = Client(url)
                turns += (turn for user in users for turn in client.converse(user))
        kinds = {kind: [t.ms for t in turns if t.kind == kind] for kind, *_ in sorted(turns)}
        by_kind = {kind: f"{len(ms)}, median {median(ms):.1f} ms" for kind, ms in kinds.items()}
        return figures | spread([turn.ms for turn in turns]) | {"kinds": by_kind}, turns

    def _at_once(self, folder: Path, mix: Mix, **settings: object) -> Figures:
        users = [self.workload.user(10_000 + number, mix) for number in range(AT_ONCE)]
        with _server(folder, **settings) as (url, figures):
            figures["turns_per_s"] = turns_per_second(url, users)
        return figures

    def _tour(self, kept: Path) -> Figures:
        folder = self.inputs.copy(kept)
        figures = {"commands_s": graph_commands(folder, self.inputs.articles(1))}
        public = {"widget__sites": json.dumps([routes.WIDGET_SITE]), "api_key": token_urlsafe()}
        with _server(folder, **public) as (url, _):
            about = routes.subjects(Client(url), self.workload)
            return figures | {
                "channels_ms": routes.channels(Client(url), self.workload),
                "reads_ms": routes.reads(Client(url), about),
                "pages_ms": pages(url, about),
                "edits_ms": routes.edits(Client(url), about),
            }

    def _peer(self, name: str, **given: object) -> Any:
        """On one core."""
        script = ["taskset", "-c", "0", self.peers_python, Path(__file__).with_name("peers.py")]
        printed = subprocess.check_output(
            [*map(str, script), name], input=json.dumps(given), text=True
        )
        return json.loads(printed.splitlines()[-1])


@contextmanager
def _server(folder: Path, **settings: object) -> Iterator[tuple[str, Figures]]:
    began = time.perf_counter()
    with serving(folder, curator_token=TOKEN, **settings) as server:
        Client(server.url).call("GET", "/readyz")
        figures: Figures = {"ready_s": round(time.perf_counter() - began, 1)}
        yield server.url, figures
        figures["serving_mb"] = resident_mb(server.pid)


def main() -> None:
    usual = ("turns", "ingest", "throughput", "one_article", "archives")
    parts = (*usual, "interfaces", "large", "servers", "across")
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=usual)
    parser.add_argument("--keep", type=Path)
    parser.add_argument("--peers-python", type=Path, default=PEERS_PYTHON)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        kept = options.keep or Path(scratch) / "kept"
        kept.mkdir(exist_ok=True)
        workload = Workload(options.data.resolve())
        inputs = Inputs(workload, kept, Path(scratch))
        bench = Bench(workload, inputs, Path(scratch), options.peers_python)
        for part in options.only:
            print(part, json.dumps(getattr(bench, part)(), indent=1), flush=True)


if __name__ == "__main__":
    main()
