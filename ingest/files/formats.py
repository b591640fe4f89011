"""Telling which format a file is in, and reading it."""

import io
import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import astuple
from functools import partial
from importlib import import_module
from pathlib import PurePath

from ingest.document import Document, Entry, Failed, Skipped
from ingest.files import limits
from ingest.files.csv_rows import csv_entries, looks_like_table
from ingest.files.feed import NOT_A_FEED, feed_entries
from ingest.files.json_rows import json_records
from ingest.files.limits import UnreadableError, UnrecognisedError
from ingest.files.link_lists import listed_links
from ingest.files.origin import NOT_UTF8, Origin
from ingest.files.page import page_document
from ingest.files.parts import in_parts
from ingest.files.private import why_set_apart
from ingest.files.prose import keyed_by_file, prose_entries
from ingest.files.rdf import is_json_ld, json_ld_entries, turtle_entries
from ingest.files.rows import table_entries
from ingest.files.wordpress import wordpress_records
from ingest.wikidata.dump import dump_entries, is_dump

Format = Callable[[Origin], Iterator[Entry]]


def _feed(origin: Origin) -> Iterator[Entry]:
    if b"//wordpress.org/export/" in origin.head():
        yield from table_entries(origin, wordpress_records)
        return
    data = origin.read(limits.MAX_PAGE_BYTES)
    for entry in feed_entries(data, origin.name, scope=origin.scope):
        if entry != Failed(origin.name, NOT_A_FEED):
            yield entry
        elif (links := listed_links(data, origin.name)) and any(astuple(links)[1:]):
            yield links
        else:
            raise UnrecognisedError("it lists no addresses" if links else NOT_A_FEED)


def _page(origin: Origin) -> Iterator[Entry]:
    html = origin.read(limits.MAX_PAGE_BYTES)
    if html.startswith((b"---", b"+++")):  # a page that a site generator has yet to build
        yield from _text(origin)
        return
    entry = page_document(html, None, origin.name)
    yield from in_parts(keyed_by_file(entry, origin)) if isinstance(entry, Document) else [entry]


def _triples(origin: Origin) -> Iterator[Entry]:
    from ingest.wikidata.triples import triples_entries

    with origin.open() as stream:
        yield from triples_entries(stream, origin.name, origin.scope)


def _wikidata_dump(origin: Origin) -> Iterator[Entry]:
    with origin.open() as stream:
        yield from dump_entries(stream, origin.name)


def _imported(module: str, function: str) -> Format:
    """A format whose library is loaded only once there is such a file."""
    return lambda origin: getattr(import_module(f"ingest.files.{module}"), function)(origin)


_pdf = _imported("pdf", "pdf_entries")
_BINARY = {
    _pdf: ".pdf",
    _imported("word", "word_entries"): ".docx .docm",
    _imported("workbook", "workbook_entries"): ".xlsx .xlsm",
    _imported("slides", "slides_entries"): ".pptx .pptm .ppsx",
    _imported("epub", "epub_entries"): ".epub",
}
_json = partial(table_entries, read=json_records)
_text = partial(prose_entries, markdown=False)
_EXTENSIONS: dict[Format, str] = {
    _json: ".json .jsonl .ndjson .jl",
    csv_entries: ".csv .tsv .tab",
    _text: ".txt .text",
    partial(prose_entries, markdown=True): ".md .markdown .mdx",
    _page: ".html .htm .xhtml",
    _feed: ".xml .rss .atom .rdf .opml .wxr",
    _triples: ".nt .ntriples",
    turtle_entries: ".ttl .turtle",
    json_ld_entries: ".jsonld",
    **_BINARY,
}
_BY_EXTENSION = {
    ending: read for read, endings in _EXTENSIONS.items() for ending in endings.split()
}
_PROLOGUE = rb"(?:\s|<\?[^>]*>|<!--.*?-->|<!DOCTYPE (?:rss|rdf)[^>]*>)*+"
# For files saved under a name that says little.
_BY_OPENING: dict[bytes, Format] = {
    rb"%PDF-\d": _pdf,
    _PROLOGUE + rb"<(?:rss|feed|rdf:RDF|opml|urlset|sitemapindex)\b": _feed,
    _PROLOGUE + rb"<(?:!doctype html|html)\b": _page,
    rb"\s*(?:\[\s*)?\{\s*\"[^\"\n]*\"\s*:": _json,
    rb"<http[^>\s]+> <http": _triples,
    rb"\s*@(?:prefix|base) ": turtle_entries,
}
_ADVICE = {
    ".xls .xlsb .ods .numbers": "a workbook in a format that is not read; save it as .xlsx or CSV",
    ".doc .odt .rtf .pages": "a document in a format that is not read; save it as .docx or PDF",
    ".ppt .odp .key": "a presentation in a format that is not read; save it as .pptx or PDF",
    ".zip .tar .tgz .zst .xz .7z": "an archive, and only gzip and bzip2 are read; unpack it first",
}


def _format_of(origin: Origin) -> Format:
    extension = PurePath(re.sub(r"\.(?:gz|bz2)$", "", origin.name.lower())).suffix
    for extensions, advice in _ADVICE.items():
        if extension in extensions.split():
            raise UnrecognisedError(f"the file is {advice}")
    head = origin.head().removeprefix(b"\xef\xbb\xbf")
    if not head.strip():
        raise UnreadableError("the file is empty" if len(head) < 1000 else "the file begins blank")
    read = _BY_EXTENSION.get(extension)
    if read in (None, _text, _page):
        openings = _BY_OPENING.items()
        read = next((r for opening, r in openings if re.match(opening, head, re.I | re.S)), read)
    if read in _BINARY:
        return read
    is_utf16 = head[:2] in (b"\xff\xfe", b"\xfe\xff")
    letters = head[2:].replace(b"\0", b"") if is_utf16 else head
    if read is _json and is_dump(letters):
        if is_utf16:
            raise UnreadableError("it is a Wikidata dump in UTF-16; save it as UTF-8")
        return _wikidata_dump
    if read is _json and extension in ("", ".json") and is_json_ld(letters):
        return json_ld_entries
    if read in (None, _text) and (is_utf16 or 0 not in head) and looks_like_table(origin):
        read = csv_entries
    if read is None:
        raise UnrecognisedError(
            "its name and contents are not those of a format that is read, such as text (.txt), "
            "Markdown (.md), HTML, PDF, DOCX, XLSX, CSV, JSON or RSS"
        )
    if read not in (_feed, _page) and head.count(0) > len(head) / 4 and not is_utf16:
        raise UnreadableError(NOT_UTF8)
    return read


def _why_set_apart(origin: Origin) -> str | None:
    """Of the folders above the one that was named, only Jekyll's for drafts is sure to count."""
    parent = PurePath(origin.name).parent
    is_within = origin.folder and parent.is_relative_to(origin.folder)
    below = parent.relative_to(origin.folder).parts if is_within else ()
    names = (name for name in parent.parts if name in below or name == "_drafts")
    return next(filter(None, (why_set_apart("folder", name) for name in names)), None)


def read_origin(origin: Origin, *, named: bool = True) -> Iterator[Entry]:
    """A file's entries. One that holds no posts fails if it was named, and else is passed over."""
    set_apart = _why_set_apart(origin)
    try:
        for entry in _format_of(origin)(origin):
            if isinstance(entry, Document) and (why := entry.unpublished or set_apart):
                entry = entry.withheld(why)
            yield entry
    except UnrecognisedError as error:
        yield Failed(origin.name, str(error)) if named else Skipped(origin.name, str(error))
    except UnicodeError:
        yield Failed(origin.name, NOT_UTF8)
    except (EOFError, zlib.error) as error:
        yield Failed(origin.name, f"the packed file is damaged or cut off: {error}")
    except limits.READ_ERRORS as error:
        yield Failed(origin.name, getattr(error, "strerror", None) or str(error))


def read_bytes(name: str, data: bytes, *, named: bool = True) -> Iterator[Entry]:
    """An uploaded file. Under its resolved path, it gives the same keys as it does from disk."""
    return read_origin(Origin(name, name, partial(io.BytesIO, data)), named=named)
