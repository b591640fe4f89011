"""Wikidata N-Triples, loaded into an in-memory store and queried as the endpoint is."""

from collections.abc import Iterator
from functools import partial
from typing import BinaryIO, cast

from pyoxigraph import QuerySolutions, RdfFormat, Store, parse

from graph.errors import InvalidRequestError
from ingest.document import Entry, Failed, Skipped
from ingest.wikidata.items import read_items, read_properties
from ingest.wikidata.sparql import Row, Wikidata, by_number, entity_id

MAX_TRIPLES = 10_000_000
_CHUNK_BYTES = 1 << 20
_BATCH_SIZE = 2000
_BAD_LINES_UNREAD = 100  # this many before any good one mean that it is another format


def triples_entries(stream: BinaryIO, where: str) -> Iterator[Entry]:
    """Every labelled property and item. A statement's object may come later, or never."""
    store = Store()
    yield from _load(store, stream, where)
    wikidata = Wikidata(partial(_select, store), _BATCH_SIZE)
    labelled = filter(None, (entity_id(iri) for (iri,) in wikidata.ask("labelled")))
    ids = sorted(labelled, key=by_number)
    if not ids:
        yield Failed(where, "no Wikidata entity (www.wikidata.org/entity/Q...) has an rdfs:label")
    yield from read_properties(wikidata, [each for each in ids if each.startswith("P")])
    unread = dict.fromkeys(each for each in ids if each.startswith("Q"))
    for item in read_items(wikidata, list(unread)):
        del unread[item.topic.id]
        yield item
    for item_id in unread:
        yield Skipped(f"{where}, {item_id}", "no English label")


def _load(store: Store, stream: BinaryIO, where: str) -> Iterator[Failed]:
    number, bad = 1, 0
    while lines := stream.readlines(_CHUNK_BYTES):
        if number == 1:
            lines[0] = lines[0].removeprefix(b"\xef\xbb\xbf")
        if number + len(lines) > MAX_TRIPLES + 1:
            raise InvalidRequestError(f"{where} has over {MAX_TRIPLES:,} lines; split it by item")
        for failure in _load_lines(store, lines, number, where):
            yield failure
            bad += 1
            if bad > _BAD_LINES_UNREAD and not store:
                raise InvalidRequestError(f"{where} is not N-Triples, which has one triple a line")
        number += len(lines)


def _load_lines(store: Store, lines: list[bytes], number: int, where: str) -> Iterator[Failed]:
    """Load all of the lines or none; on a fault, halve them until the bad ones stand alone."""
    try:
        # Store.load would rename blank nodes, parting a statement that spans two chunks.
        store.extend(list(parse(b"".join(lines), RdfFormat.N_TRIPLES)))
    except SyntaxError as error:
        if len(lines) == 1:
            yield Failed(f"{where}, line {number}", error.msg.split(": ", 1)[-1])
            return
        half = len(lines) // 2
        yield from _load_lines(store, lines[:half], number, where)
        yield from _load_lines(store, lines[half:], number + half, where)


def _select(store: Store, query: str) -> Iterator[Row]:
    for solution in cast(QuerySolutions, store.query(query)):
        yield [getattr(term, "value", None) for term in solution]
