"""The turns that understanding is tested on, and so must never be trained on."""

import json
import zlib
from pathlib import Path

from graph.names import name_key
from training.rows import Row, read_rows

HELD_OUT = Path(__file__).parents[1] / "benchmarks" / "held_out" / "frames.jsonl"


def is_held_back(row: Row) -> bool:
    """A fifth of Circa's questions, with all of their answers."""
    return zlib.crc32(row["question"].encode()) % 5 == 0


def held_out_rows() -> list[Row]:
    return list(map(json.loads, HELD_OUT.read_text(encoding="utf-8").splitlines()))


def turns_under_test(data: Path | None) -> set[str]:
    """By their `name_key`. Without the data folder, only the project's own."""
    texts = [row["text"] for row in held_out_rows()]
    if data:
        for name in ("requests", "abuse", "acts"):
            rows = read_rows(data / f"dialog/{name}.jsonl.gz")
            texts += [r["text"] for r in rows if r["split"] == "dev" and r["set"] != "swda"]
        texts += [row["question"] for row in read_rows(data / "wikidata/questions.jsonl.gz")]
    # Everybody says "no" and "thank you", so a test cannot have such turns to itself.
    return {key for key in map(name_key, texts) if key.count(" ") >= 2}
