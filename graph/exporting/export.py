"""The graph for other tools: what is stored, as sources gave it, without Segue's bookkeeping."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, BinaryIO

from pydantic_core import to_json

from graph.engines import Row
from graph.exporting.backup import dump
from graph.reading.overlay import Aspect
from graph.reading.snapshot import Snapshot
from graph.reading.stored import StoredPost, stored_post
from graph.store import GraphStore
from graph.storing import schema
from graph.storing.rows import comment_from
from graph.vetting.rule import Reason, Silence

_NODES = (schema.POST, schema.TOPIC, schema.NAME, schema.SENTENCE, schema.QUESTION, schema.COMMENT)
_EXPORTED = {
    table.name: table
    for table in schema.TABLES.values()
    if all(end in _NODES for end in table.ends or (table,))
}
_BOOKKEEPING = {"table", "id", "start", "end", "version", "digest", "revision", "own", "fame"}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def elements(store: GraphStore) -> Iterator[dict[str, Any]]:
    """Nodes, then edges. A node's id is "Table:key"; one that may not be said has `silent`."""
    store.reader.refresh()
    snapshot = store.reader.snapshot
    why_silent = _Silences(snapshot).of
    for row in dump(store, _EXPORTED.values()):
        if table := _EXPORTED.get(row["table"]):
            values = {column: value for column, value in row.items() if column not in _BOOKKEEPING}
            if silence := why_silent(table, row):
                values["silent"] = str(silence.reason)
            if table is schema.TOPIC and (
                into := snapshot.overlay.get(Aspect.MERGED_TOPIC, row["id"])
            ):
                values["merged_into"] = f"Topic:{into}"
            if table.ends:
                start, end = table.ends
                place = {"start": f"{start.name}:{row['start']}", "end": f"{end.name}:{row['end']}"}
            else:
                place = {"id": f"{table.name}:{row['id']}"}
            yield {"type": table.name, **place, **values}


class _Silences:
    """The rule's word on rows that come posts first. A post's parts are silent with it."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._posts: dict[str, Silence] = {}
        self._sentences_of = lru_cache(1_000)(self._silent_sentences)

    def of(self, table: schema.Table, row: Row) -> Silence | None:
        snapshot, rule = self._snapshot, self._snapshot.rule
        if table is schema.POST:
            if silence := rule.why_silent(StoredPost(snapshot.engine, row)):
                self._posts[row["id"]] = silence
            return silence
        if table is schema.TOPIC and row["id"] in snapshot.overlay.blocked_topics:
            return Silence(Reason.BLOCKED_TOPIC)
        if table not in (schema.SENTENCE, schema.QUESTION, schema.COMMENT):
            return None
        post_id = row["id"].rpartition("/")[0]
        if post_id in self._posts or table is schema.QUESTION:
            return self._posts.get(post_id)
        if table is schema.COMMENT:
            return rule.why_comment_silent(post_id, comment_from(row))
        is_suspect = post_id in snapshot.overlay.reworded or "rebutted_by" in row
        if is_suspect or rule.screen.objections([row["text"]]):  # spares reading each post again
            return self._sentences_of(post_id).get(row["key"])
        return None

    def _silent_sentences(self, post_id: str) -> dict[str, Silence]:
        post = stored_post(self._snapshot.engine, post_id)
        return self._snapshot.rule.why_sentences_silent(post) if post else {}


def write_jsonl(store: GraphStore, output: BinaryIO) -> None:
    for element in elements(store):
        output.write(to_json(element) + b"\n")


def write_graphml(store: GraphStore, output: BinaryIO) -> None:
    """Streamed, because networkx would hold the whole graph in memory."""
    from lxml.etree import xmlfile

    kinds: dict[str, type] = {"type": str, "silent": str, "merged_into": str}
    kinds |= {
        k: v for t in _EXPORTED.values() for k, v in t.columns.items() if k not in _BOOKKEEPING
    }
    types = {str: "string", int: "long", float: "double", bool: "boolean"}
    with xmlfile(output, encoding="utf-8") as xml:
        xml.write_declaration()
        with xml.element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns"):
            for name, kind in kinds.items():
                key = {"id": name, "for": "all", "attr.name": name, "attr.type": types[kind]}
                with xml.element("key", key):
                    pass
            with xml.element("graph", edgedefault="directed"):
                for element in elements(store):
                    _write_element(xml, {name: _text(value) for name, value in element.items()})


def _write_element(xml: Any, values: dict[str, str]) -> None:
    if "id" in values:
        opened = xml.element("node", id=values.pop("id"))
    else:
        opened = xml.element("edge", source=values.pop("start"), target=values.pop("end"))
    with opened:
        for name, value in values.items():
            with xml.element("data", key=name):
                xml.write(value)
    xml.write("\n")


def _text(value: object) -> str:
    return _NOT_IN_XML.sub("", value) if isinstance(value, str) else to_json(value).decode()


WRITERS = {"jsonl": write_jsonl, "graphml": write_graphml}
