"""Every command's time, start-up included."""

import json
from pathlib import Path

from benchmarks.speed.clients import command
from benchmarks.speed.workload import Workload
from training.rows import read_rows

ROWS = 300  # for training and evaluating, which never open the graph


def graph_commands(folder: Path, article: Path) -> dict[str, float]:
    """Seconds for those that open the graph, apart from the archives."""
    runs: dict[str, list[object]] = {
        "stats": ["stats"],
        "ask": ["ask", "who directed jurassic park"],
        "chat, to the greeting": ["chat"],
        "mcp, to the end of its input": ["mcp"],
        "read one article": ["read", article],
        "ingest one article": ["ingest", article],
        "ingest it again": ["ingest", article],
    }
    return {name: command(folder, *arguments).seconds for name, arguments in runs.items()}


def archive_commands(folder: Path) -> dict[str, float]:
    backup = folder / "backup.gz"
    return {
        "export": command(folder, "export").seconds,
        "backup": command(folder, "backup", backup).seconds,
        "restore": command(folder / "restored", "restore", backup).seconds,
    }


def other_commands(workload: Workload, scratch: Path) -> dict[str, float]:
    """Seconds for those that do not depend on the graph."""
    folder, dialog = scratch / "no-graph", workload.data / "dialog"
    starter = scratch / "starter.toml"  # as segue.toml, it would set later servers crawling
    rated = _some_rows(dialog / "rated.jsonl.gz", scratch)
    judged = _some_rows(dialog / "judged_responses.jsonl.gz", scratch)
    files = {"ranker": rated, "scorer": rated, "coherence": judged}
    return {
        "--help": command(folder, "--help").seconds,
        "init": command(folder, "init", config=starter).seconds,
    } | {
        f"{verb} {what}": command(folder, verb, what, file).seconds
        for what, file in files.items()
        for verb in ("evaluate", "train")
    }


def _some_rows(file: Path, scratch: Path) -> Path:
    rows, sample = list(read_rows(file)), scratch / file.stem
    sample.write_text("".join(json.dumps(row) + "\n" for row in rows[:: len(rows) // ROWS][:ROWS]))
    return sample
