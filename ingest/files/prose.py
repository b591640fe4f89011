"""Text and Markdown files, each of which is one post."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from graph.model import NEWS_KINDS
from ingest.document import Document, Entry
from ingest.files import limits
from ingest.files.articles import row_entries
from ingest.files.columns import fields_of
from ingest.files.front_matter import split_front_matter
from ingest.files.keys import url_key
from ingest.files.origin import Origin, check_decoded
from ingest.files.plain import markdown_text

_FENCED = re.compile(r"```\w*[ \t]*\n(.*)\n```", re.S)
_HEADING = re.compile(r"#{1,6} +(.+)|(.+)\n[=-]{3,}[ \t]*$", re.M)
_NOT_PROSE = re.compile(
    r"<!--[^<>]*-->"
    r"|^!\[[^\[\]\n]*\]\([^()\n]*\)[ \t]*$"  # a picture, which may stand above the heading
    r"|^\[\^\w+\]:.*|\[\^\w+\]"  # footnotes
    r"|\{\{[^{}]*\}\}|\{%[^{}]*%\}",  # site generators' template tags
    re.M,
)
_LONGEST_TITLE = 25  # words
_WRAP_WIDTHS = range(40, 121)


def prose_entries(origin: Origin, *, markdown: bool) -> Iterator[Entry]:
    text = origin.text(limits.MAX_PAGE_BYTES).strip()
    check_decoded(text)
    limits.check_length(text)
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1].strip()
    row, text = split_front_matter(text + "\n")
    if markdown:
        text = _NOT_PROSE.sub("", text)
    title, text = _title(text.strip(), fields_of(row).get("title"))
    body = markdown_text(text) if markdown else _unwrapped(text)
    row = {**row, "title": title and markdown_text(f"# {title}"), "text": body}
    for entry in row_entries(row, origin.name, day_first=None):
        yield keyed_by_file(entry, origin) if isinstance(entry, Document) else entry


def keyed_by_file(document: Document, origin: Origin) -> Document:
    """A file's one document, which an edit of the file replaces whatever its title becomes."""
    address = url_key(document.url) if document.kind in NEWS_KINDS else None
    return replace(document, key=address or f"file:{origin.scope}")


def _title(text: str, given: Any) -> tuple[Any, str]:
    if heading := _HEADING.match(text):
        return given or heading[1] or heading[2], text[heading.end() :]
    first, _, rest = text.partition("\n")
    first = first.strip()
    stands_apart = not rest.partition("\n")[0].strip() or not _is_wrapped(text.split("\n\n")[0])
    is_sentence = re.search(r"(?:[a-z]{2}\.|[,;:])[\"”’']?$", first)
    if given or not rest or is_sentence or not stands_apart or len(first.split()) > _LONGEST_TITLE:
        return given, text
    return first, rest


def _is_wrapped(paragraph: str) -> bool:
    """Whether each line ends only because the next word would not have fitted."""
    lines = [line.rstrip() for line in paragraph.strip().splitlines()]
    width = max(map(len, lines), default=0)
    return width in _WRAP_WIDTHS and all(
        len(line) + len(following.split()[0]) + 12 > width
        for line, following in pairwise(lines)
        if following
    )


def _unwrapped(text: str) -> str:
    paragraphs = re.split(r"\n\s*\n", text)
    joined = "\n".join(p.replace("\n", " ") if _is_wrapped(p) else p for p in paragraphs)
    return re.sub(r"(?<![.!?\n])\n(?=[a-z])", " ", joined)
