"""Every speed figure, on Linux. A folder given with --keep holds the graphs between runs."""

import json
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.speed import routes
from benchmarks.speed.clients import (
    TOKEN,
    Client,
    command,
    early_and_late,
    mixed_turns,
    resident_mb,
    spread,
    turns_per_second,
)
from benchmarks.speed.commands import archive_commands, graph_commands, other_commands
from benchmarks.speed.inputs import Inputs
from benchmarks.speed.pages import pages
from benchmarks.speed.workload import Workload
from language.models import Models
from tests.servers.neo4j import Neo4jServer
from tests.servers.postgres import PostgresServer, find_programs
from tests.servers.segue import serving

PEERS_PYTHON = Path(sys.prefix) / "peers" / "bin" / "python"

Figures = dict[str, Any]


@dataclass(frozen=True)
class Bench:
    workload: Workload
    inputs: Inputs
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
        tenth = self.inputs.articles(count // 10, "")
        one = command(self.inputs.copy(self.inputs.items), "ingest", *files, cores=1)
        small = command(self.inputs.copy(self.inputs.items), "ingest", tenth, cores=1)
        both = self.inputs.copy(self.inputs.items)
        two = command(both, "ingest", *files, cores=2)
        again = command(both, "ingest", *files)
        return {
            "articles_per_s_one_core": round(count / one.seconds, 1),
            "articles_per_s_one_core_a_tenth": round(count // 10 / small.seconds, 1),
            "articles_per_s_two_cores": round(count / two.seconds, 1),
            "nothing_new_s": again.seconds,
        }

    def turns(self) -> Figures:
        folder = self.inputs.copy(self.inputs.real)
        with self._server(folder) as (url, figures):
            early, late = early_and_late(url, self.workload, pairs=6)
            figures |= {"early": spread(early), "near_turn_500": spread(late)}
            figures["turns_per_s_200_at_once"] = turns_per_second(url, self.workload, 200)
            with ThreadPoolExecutor(1) as thread:
                ingest = thread.submit(command, folder, "ingest", self.inputs.articles(500, "new-"))
                during: list[float] = []
                while not ingest.done():
                    during += mixed_turns(url, self.workload, range(len(during), len(during) + 1))
            figures["during_an_ingest"] = spread(during)
        return figures

    def servers(self) -> Figures:
        backup = self.scratch / "backup.gz"
        command(self.inputs.copy(self.inputs.real), "backup", backup)
        with TemporaryDirectory() as pg_folder:
            neo4j = Neo4jServer(self.scratch / "neo4j")
            postgres = PostgresServer(find_programs(), Path(pg_folder))
            neo4j.start()
            postgres.start()
            try:
                where = {"neo4j_uri": neo4j.uri, "database_url": postgres.new_database()}
                restored = command(self.scratch / "replica", "restore", backup, **where)
                with self._server(self.scratch / "replica", **where) as (url, figures):
                    figures["turns_per_s_200_at_once"] = turns_per_second(url, self.workload, 200)
                    about = routes.subjects(Client(url), self.workload)
                    reads = routes.reads(Client(url), about)
                    return figures | {"restore_s": restored.seconds, "reads_ms": reads}
            finally:
                postgres.stop()
                neo4j.stop()

    def large(self) -> Figures:
        folder, articles = self.inputs.copy(self.inputs.large), self.inputs.articles(500, "new-")
        with self._server(folder) as (_, figures):
            pass
        figures["adding_500"] = asdict(command(folder, "ingest", articles))
        figures["adding_500_to_no_posts"] = asdict(
            command(self.inputs.copy(self.inputs.items), "ingest", articles)
        )
        return figures

    def interfaces(self) -> Figures:
        """Every command, route and page."""
        return {
            "commands_s": other_commands(self.workload, self.scratch),
            "real": self._tour(self.inputs.real),
            "large": self._tour(self.inputs.large),
        }

    def archives(self) -> Figures:
        graphs = {"real": self.inputs.real, "large": self.inputs.large}
        return {name: archive_commands(self.inputs.copy(kept)) for name, kept in graphs.items()}

    def _tour(self, kept: Path) -> Figures:
        folder = self.inputs.copy(kept)
        figures = {"commands_s": graph_commands(folder, self.workload, self.scratch)}
        with serving(folder, curator_token=TOKEN) as server:
            about = routes.subjects(Client(server.url), self.workload)
            return figures | {
                "reads_ms": routes.reads(Client(server.url), about),
                "pages_ms": pages(server.url, about),
                "edits_ms": routes.edits(Client(server.url), about),
            }

    @contextmanager
    def _server(self, folder: Path, **settings: object) -> Iterator[tuple[str, Figures]]:
        began = time.perf_counter()
        with serving(folder, curator_token=TOKEN, **settings) as server:
            client = Client(server.url)
            client.call("GET", "/readyz")
            figures: Figures = {"ready_s": round(time.perf_counter() - began, 1)}
            mixed_turns(server.url, self.workload, range(5000, 5010))
            figures["turn"] = spread(mixed_turns(server.url, self.workload, range(100)))
            figures["serving_mb"] = resident_mb(server.pid)
            yield server.url, figures


def main() -> None:
    parts = ("ingest", "peers", "turns", "large", "servers", "interfaces", "archives")
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        kept = options.keep or Path(scratch) / "kept"
        kept.mkdir(exist_ok=True)
        workload = Workload(options.data.resolve())
        bench = Bench(workload, Inputs(workload, kept, Path(scratch)), Path(scratch))
        for part in options.only:
            print(part, json.dumps(getattr(bench, part)(), indent=1), flush=True)


if __name__ == "__main__":
    main()
