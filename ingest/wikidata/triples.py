"""Triples, Wikidata's and the user's own."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, parse

from graph.errors import InvalidRequestError
from ingest.document import Entry, Failed, Skipped
from ingest.files.own_triples import OwnTriples, Term, is_wikimedias
from ingest.wikidata.items import NO_LABEL, by_number, to_item, to_property
from ingest.wikidata.rdf import EntityTriples

MAX_TRIPLES = 10_000_000
_WIKIDATA = "http://www.wikidata.org/"
_CHUNK_BYTES = 1 << 20
_BAD_LINES_UNREAD = 100  # this many before any good one mean that it is another format


def triples_entries(stream: BinaryIO, where: str, scope: str | None = None) -> Iterator[Entry]:
    return quads_entries(_quads(stream, where), where, scope or where)


def quads_entries(chunks: Iterable[list[Quad] | Failed], where: str, scope: str) -> Iterator[Entry]:
    """Wikidata's labelled properties and items, and then the user's own things.

    A statement's object may come later, or never.
    """
    triples, own = EntityTriples(), OwnTriples()
    for read in chunks:
        if isinstance(read, Failed):
            yield read
            continue
        for quad in read:
            term, predicate = quad.object, quad.predicate.value
            tag = term.language or term.datatype.value if isinstance(term, Literal) else None
            subject, value = getattr(quad.subject, "value", ""), getattr(term, "value", "")
            triples.add(subject, predicate, value, tag)
            if not subject.startswith(_WIKIDATA) and not is_wikimedias(subject):
                own.add(_term(quad.subject).value, predicate, _term(term))
    things = list(own.documents(where, scope)) if own.has_names else []
    if not (triples.labelled or things):
        yield Failed(where, "nothing in it has a name, such as an rdfs:label")
    entities, redirects = list(triples.entities()), triples.redirects()
    labels = {entity.topic.id: entity.topic.label for entity in entities}
    for entity in entities:
        is_property = entity.topic.id.startswith("P")
        yield to_property(entity) if is_property else to_item(entity, redirects, labels)
    for unnamed in sorted(triples.labelled - labels.keys(), key=by_number):
        yield Skipped(f"{where}, {unnamed}", NO_LABEL)
    yield from things


def _term(term: object) -> Term:
    if isinstance(term, Literal):
        return Term(term.value, is_node=False, language=term.language)
    return Term(term.value if isinstance(term, NamedNode) else str(term), is_node=True)


def _quads(stream: BinaryIO, where: str) -> Iterator[list[Quad] | Failed]:
    number, bad, any_good = 1, 0, False
    while lines := stream.readlines(_CHUNK_BYTES):
        if number == 1:
            lines[0] = lines[0].removeprefix(b"\xef\xbb\xbf")
        if number + len(lines) > MAX_TRIPLES + 1:
            raise InvalidRequestError(f"{where} has over {MAX_TRIPLES:,} lines; split it by item")
        for read in _parsed(lines, number, where):
            yield read
            bad += isinstance(read, Failed)
            any_good = any_good or (isinstance(read, list) and bool(read))
            if bad > _BAD_LINES_UNREAD and not any_good:
                raise InvalidRequestError(f"{where} is not N-Triples, which has one triple a line")
        number += len(lines)


def _parsed(lines: list[bytes], number: int, where: str) -> Iterator[list[Quad] | Failed]:
    """On a fault, halve the lines until the bad ones stand alone."""
    try:
        yield list(parse(b"".join(lines), RdfFormat.N_TRIPLES))
    except SyntaxError as error:
        if len(lines) == 1:
            yield Failed(f"{where}, line {number}", error.msg.split(": ", 1)[-1])
            return
        half = len(lines) // 2
        yield from _parsed(lines[:half], number, where)
        yield from _parsed(lines[half:], number + half, where)
