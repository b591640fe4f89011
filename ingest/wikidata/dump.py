"""Wikidata's JSON dumps, which hold one entity a line, and saved replies of its API."""

import json
import re
from collections.abc import Iterator
from typing import Any, BinaryIO

from ingest.document import Entry, Failed, Skipped
from ingest.wikidata.entity_json import MALFORMED, read_entity
from ingest.wikidata.items import ENTITY_ID, NO_LABEL, WikidataEntity, to_item, to_property

MAX_LINE_BYTES = 50_000_000
_BOM = b"\xef\xbb\xbf"


def is_dump(head: bytes) -> bool:
    marks = (
        rb'"id"\s*:\s*"[PQ][0-9]+"',
        rb'"type"\s*:\s*"(?:item|property)"',
        rb'"labels"\s*:\s*\{|"mainsnak"',
    )
    return all(re.search(mark, head) for mark in marks)


def dump_entries(stream: BinaryIO, where: str) -> Iterator[Entry]:
    labels: dict[str, str] = {}
    reviewed: list[WikidataEntity] = []  # these wait for the names of their reviewers
    for place, text in _texts(stream, where):
        try:
            read = [(each["id"], read_entity(each)) for each in _entities_in(json.loads(text))]
        except (ValueError, RecursionError, *MALFORMED):
            yield Failed(place, "cut off, or not a Wikidata entity in JSON")
            continue
        for key, entity in read:
            if not ENTITY_ID.fullmatch(str(key)):
                yield Skipped(place, "neither an item nor a property")
            elif entity is None:
                yield Skipped(place, NO_LABEL)
            elif key.startswith("P"):
                yield to_property(entity)
            else:
                labels[key] = entity.topic.label
                if entity.reviewers:
                    reviewed.append(entity)
                else:
                    yield to_item(entity, {}, {})
    for entity in reviewed:
        yield to_item(entity, {}, labels)


def _texts(stream: BinaryIO, where: str) -> Iterator[tuple[str, bytes]]:
    opening = b""
    for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE_BYTES), b""), 1):
        text = line.removeprefix(_BOM).strip().removesuffix(b",")
        if text in (b"{", b"[{"):  # indented, so that lines mean nothing
            yield where, opening + text + stream.read(MAX_LINE_BYTES)
            return
        if text == b"[":
            opening = text
        elif text not in (b"", b"]"):
            yield f"{where}, line {number}", text


def _entities_in(parsed: Any) -> list[Any]:
    if isinstance(parsed, list):
        return parsed
    return list(parsed["entities"].values()) if "entities" in parsed else [parsed]
