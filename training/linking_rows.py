"""The labelled rows for entity linking: which are fitted to, and what their right links are."""

import gzip
import re
import zlib
from pathlib import Path

from graph.model import Topic
from language.linking.build import build_tables
from language.linking.index import NameIndex
from training.rows import Row, read_rows

Found = tuple[int, int, str]  # start, end, QID

FITTED_SETS = ("webqsp", "mintaka", "conel2", "tweeki")  # their licences allow it
_TAIL = re.compile(r"(?:['’]s)?\W*$")


def is_held_back(row: Row) -> bool:
    return zlib.crc32(row["id"].encode()) % 2 == 1


def is_fitted(row: Row) -> bool:
    return row["set"] in FITTED_SETS and not is_held_back(row)


def load_index(data: Path) -> NameIndex:
    topics = [
        Topic(
            id=row["qid"],
            label=row["label"],
            description=row["description"],
            aliases=tuple(row["aliases"] or ()),
            types=tuple(row["types"] or ()),
            sitelinks=row["popularity"]["sitelinks"],
            wikipedia_title=row["wikipedia_title"],
        )
        for row in read_rows(data / "wikidata/entities.jsonl.gz")
    ]
    with gzip.open(data / "wikidata/statements.tsv.gz", "rt", encoding="utf-8") as lines:
        fields = (line.split("\t") for line in lines)
        edges = [(start, prop, end) for start, prop, end, kind, _ in fields if kind == "item"]
    return NameIndex(build_tables(topics, edges))


def gold_links(row: Row) -> set[Found]:
    return {(each["start"], each["end"], each["qid"]) for each in row["mentions"] if _counts(each)}


def without_tail(words: str) -> str:
    return _TAIL.sub("", words)


def trimmed(row: Row, links: set[Found]) -> set[Found]:
    """Without a trailing possessive or punctuation, which the labels include only sometimes."""
    text = row["text"]
    return {(start, start + len(without_tail(text[start:end])), qid) for start, end, qid in links}


def is_ignored(row: Row, start: int, end: int, qid: str) -> bool:
    """Neither right nor wrong: the labels leave this span or this item open."""
    return qid in row.get("other_qids", ()) or any(
        not _counts(each) and start < each["end"] and each["start"] < end
        for each in row["mentions"]
    )


def _counts(mention: Row) -> bool:
    return not (mention.get("optional") or mention.get("nil"))
