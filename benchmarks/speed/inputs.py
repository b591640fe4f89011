"""The graphs and files that are timed on, each built when first wanted."""

import json
import shutil
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from benchmarks.speed.clients import command
from benchmarks.speed.growth import grow
from benchmarks.speed.workload import Workload

LARGE_POSTS = 100_000


@dataclass(frozen=True)
class Inputs:
    workload: Workload
    kept: Path
    scratch: Path

    @cached_property
    def items(self) -> Path:
        triples = self.workload.data / "wikidata" / "wikidata.nt.gz"
        return self._built("items", None, lambda new: command(new, "ingest", triples))

    @cached_property
    def real(self) -> Path:
        data = self.workload.data
        replies = sorted([*data.glob("newsapi/everything_*"), *data.glob("newsapi/top_*")])
        files = [*self.workload.news_files, data / "reddit" / "posts.jsonl.gz", data / "feeds"]
        return self._built("real", self.items, lambda f: command(f, "ingest", *files, *replies))

    @cached_property
    def large(self) -> Path:
        return self._built("large", self.real, lambda new: grow(new, LARGE_POSTS))

    def _built(self, name: str, base: Path | None, build: Callable[[Path], object]) -> Path:
        folder = self.kept / name
        if not folder.exists():
            new = self.copy(base) if base else self.scratch / name
            print(f"Built {name}: {build(new)}", file=sys.stderr, flush=True)
            command(new, "chat")  # which makes the passages' vectors
            shutil.move(new, folder)
        return folder

    def copy(self, folder: Path) -> Path:
        return Path(shutil.copytree(folder, self.scratch / f"copy-{time.monotonic_ns()}"))

    def articles(self, count: int) -> Path:
        """Evenly drawn, under ids that are new to every graph."""
        step = len(self.workload.articles) / count
        rows = (self.workload.articles[int((at + 0.5) * step)] for at in range(count))
        file = self.scratch / f"{count}.jsonl"
        renamed = (row | {"id": f"new-{row['id']}", "url": None} for row in rows)
        file.write_text("".join(json.dumps(row) + "\n" for row in renamed))
        return file
