"""EPUB books: their chapters, in the order of reading."""

import re
from collections.abc import Iterator

from lxml import etree

from ingest.blocks import Body
from ingest.document import Entry
from ingest.files.limits import UnreadableError
from ingest.files.markup import html_body
from ingest.files.origin import Origin
from ingest.files.package import Package, beside, opened
from ingest.files.prose import document_entries

_LOCKS = "META-INF/encryption.xml"
_SELF_CLOSED = re.compile(r"<(?!br\b|hr\b|img\b)(\w+)([^<>]*)/>")  # which HTML would leave open


def epub_entries(origin: Origin) -> Iterator[Entry]:
    with opened(origin, "EPUB") as package:
        index = package.tree("META-INF/container.xml").find(".//{*}rootfile").get("full-path")
        book = package.tree(index)
        sheets = (package.read(name) for name in package.names if name.endswith(".css"))
        styles = b" ".join(sheets).decode(errors="replace")
        names = _chapters(package, book, index)
        chapters = [html_body(_html(package, name), styles) for name in names]
    body = Body(
        tuple(block for chapter in chapters for block in chapter.blocks),
        tuple(part for chapter in chapters for part in chapter.left_out),
    )
    if not body.blocks:
        raise UnreadableError("the book has no text; if its pages are scans, run OCR on them")
    row = {name: book.findtext(f".//{{*}}{name}") for name in ("title", "publisher", "rights")}
    authors = [creator.text for creator in book.iter("{*}creator")]
    yield from document_entries(origin, body, {**row, "author": authors, "kind": "reference"})


def _chapters(package: Package, book: etree._Element, index: str) -> list[str]:
    files = {item.get("id"): beside(index, item.get("href", "")) for item in book.iter("{*}item")}
    listed = dict.fromkeys(files[chapter.get("idref")] for chapter in book.iter("{*}itemref"))
    locks = package.tree(_LOCKS).iter("{*}CipherReference") if _LOCKS in package.names else ()
    if any(beside("", lock.get("URI", "")) in listed for lock in locks):
        raise UnreadableError("the book is locked by DRM; use a copy without it")
    return [name for name in listed if not re.search(r"\.(?:jpe?g|png|gif|svg)$", name, re.I)]


def _html(package: Package, name: str) -> str:
    data = package.read(name)
    text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8")
    return _SELF_CLOSED.sub(r"<\1\2></\1>", text)
