"""Entity linking F1 on held-back rows: python -m benchmarks.linking DATA"""

import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import typer

from dialog.understanding.understand import understand
from language.linking import Link
from language.linking.index import NameIndex
from language.linking.running_text import find_links
from language.models import Models
from training.linking_rows import gold_links, is_fitted, is_ignored, load_index, trimmed
from training.rows import Row, read_rows


def heard_links(index: NameIndex, text: str) -> Sequence[Link]:
    """Those of the frame, which is what a conversation and `/v1/understand` use."""
    return understand(
        text, models=Models(), link=lambda words, marked: find_links(index, words, (), marked)
    ).links


def measure(index: NameIndex, rows: list[Row]) -> dict[str, Counter[str]]:
    """Counts for each set. A link is right only if both its span and its item are."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        gold = gold_links(row)
        links = {(link.start, link.end, link.topic.id) for link in heard_links(index, row["text"])}
        found = {link for link in links if link in gold or not is_ignored(row, *link)}
        counts[row["set"]].update(rows=1, right=len(found & gold), found=len(found), gold=len(gold))
        counts[row["set"]].update(trimmed=len(trimmed(row, found) & trimmed(row, gold)))
    return counts


def report(counts: dict[str, Counter[str]]) -> None:
    for name, count in counts.items():
        precision = count["right"] / max(count["found"], 1)
        recall = count["right"] / count["gold"]
        mean = (count["found"] + count["gold"]) / 2
        print(
            f"{name:10} {count['rows']:5} rows  P {precision:.2f}  R {recall:.2f}  "
            f"F1 {count['right'] / mean:.3f}  F1 with trimmed spans {count['trimmed'] / mean:.3f}"
        )


def main(data: Path) -> None:
    index = load_index(data)
    rows = read_rows(data / "wikidata/linking.jsonl.gz")
    unseen = [row for row in rows if row["in_subset"] and not is_fitted(row)]
    counts = measure(index, unseen)
    report({**counts, "questions": counts["webqsp"] + counts["mintaka"]})
    questions = [row["text"] for row in unseen if row["set"] == "webqsp"]
    started = time.process_time()
    for question in questions:
        find_links(index, question)
    print(f"{(time.process_time() - started) / len(questions) * 1000:.2f} ms a question, warm")


if __name__ == "__main__":
    typer.run(main)
