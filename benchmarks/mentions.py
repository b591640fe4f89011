"""How well the names of a post are linked: python -m benchmarks.mentions DATA"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import typer

from graph.model import Mention, PostKind, Reading, TopicKind
from graph.names import name_key
from ingest.document import Document
from ingest.reading.reader import read_documents
from language.linking.index import NameIndex
from language.linking.mentions import link_mentions
from language.models import Models
from training.linking_rows import is_held_back, load_index, without_tail
from training.rows import Row, read_rows

SETS = ("news-fair", "msnbc")


def read_paragraphs(data: Path) -> list[tuple[Row, Reading]]:
    """Those that name things outside the graph too, since such names must stay unlinked."""
    rows = [row for row in read_rows(data / "wikidata/linking.jsonl.gz") if row["set"] in SETS]
    documents = [Document(key=row["id"], text=row["text"], kind=PostKind.FACT) for row in rows]
    results = zip(rows, read_documents(documents, Models()), strict=True)
    return [(row, result) for row, result in results if isinstance(result, Reading)]


def judged(index: NameIndex, row: Row, reading: Reading) -> Iterator[tuple[Mention, set[str]]]:
    """Each linked name that the labels cover, with the items of the graph that it stands for."""
    labels: dict[str, set[str]] = defaultdict(set)
    for label in row["mentions"]:
        words = without_tail(row["text"][label["start"] : label["end"]])
        if not label.get("optional"):
            labels[name_key(words).removeprefix("the ")].add(label["qid"])
    for mention in link_mentions(index, reading.post, reading.mentions):
        key = name_key(mention.text).removeprefix("the ")
        if mention.role != "phrase" and key in labels:
            yield mention, labels[key] & index.rows.keys()


def report(name: str, index: NameIndex, paragraphs: list[tuple[Row, Reading]]) -> None:
    counts: Counter[str] = Counter()
    for row, reading in paragraphs:
        for mention, items in judged(index, row, reading):
            topic = mention.topic
            found = topic.id if topic and topic.kind is TopicKind.ITEM else None
            counts.update(known=bool(items), unknown=not items, found=bool(found))
            counts.update(right=found in items, fused=bool(found and not items))
    print(
        f"{name:10} {counts['known']} names with an item  P {counts['right'] / counts['found']:.3f}"
        f"  R {counts['right'] / counts['known']:.3f}"
        f"  F1 {2 * counts['right'] / (counts['found'] + counts['known']):.3f}"
        f"  {counts['unknown']} without, {counts['fused'] / counts['unknown']:.1%} of them linked"
    )


def main(data: Path) -> None:
    index = load_index(data)
    unseen = [pair for pair in read_paragraphs(data) if is_held_back(pair[0])]
    for name in SETS:
        report(name, index, [pair for pair in unseen if pair[0]["set"] == name])


if __name__ == "__main__":
    typer.run(main)
