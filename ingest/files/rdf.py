"""Turtle and JSON-LD files."""

import json
import re
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any
from urllib.parse import quote

from graph.batching import batches
from ingest.document import Entry
from ingest.files import limits
from ingest.files.limits import UnreadableError
from ingest.files.origin import Origin

_SCHEMA_ORG = re.compile(r"https?://schema\.org\b.*")
_SCHEMA_CONTEXT = {"@vocab": "http://schema.org/", "id": "@id", "type": "@type"}
_PER_CHUNK = 10_000


def is_json_ld(head: bytes) -> bool:
    return bool(re.match(rb'[^{]*\{(?:\s*"@(?:graph|id)"|[^{}]*"@context")\s*:', head))


def turtle_entries(origin: Origin) -> Iterator[Entry]:
    return _entries(origin, origin.text(limits.MAX_JSON_BYTES), "Turtle")


def json_ld_entries(origin: Origin) -> Iterator[Entry]:
    try:
        parsed = json.loads(origin.text(limits.MAX_JSON_BYTES), object_hook=_with_local_context)
    except (json.JSONDecodeError, RecursionError) as error:
        raise UnreadableError(f"it is not valid JSON-LD: {error}") from None
    return _entries(origin, json.dumps(parsed), "JSON-LD")


def _with_local_context(node: dict[str, Any]) -> dict[str, Any]:
    """No context is ever fetched. That of schema.org is known."""
    if "@context" not in node:
        return node
    given = node["@context"] if isinstance(node["@context"], list) else [node["@context"]]
    for context in given:
        if isinstance(context, str) and not _SCHEMA_ORG.fullmatch(context):
            raise UnreadableError(
                f"its @context is at {context}, which Segue does not fetch; put it in the file"
            )
    return node | {"@context": [_SCHEMA_CONTEXT if isinstance(c, str) else c for c in given]}


def _entries(origin: Origin, text: str, syntax: str) -> Iterator[Entry]:
    from pyoxigraph import RdfFormat, parse

    from ingest.wikidata.triples import quads_entries

    rdf_format = RdfFormat.TURTLE if syntax == "Turtle" else RdfFormat.JSON_LD
    base = (
        f"file:///{quote(PurePath(origin.name).name, errors='replace')}"  # only for relative IRIs
    )
    try:
        quads = parse(text.encode(errors="replace"), rdf_format, base_iri=base)
        yield from quads_entries(batches(quads, _PER_CHUNK), origin.name, origin.scope)
    except SyntaxError as error:
        raise UnreadableError(f"it is not valid {syntax}: {error.msg}") from None
