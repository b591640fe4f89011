"""Files that are one document each: text and Markdown, and what other formats convert into."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from graph.model import PostKind, SentenceForm
from graph.names import name_key
from ingest.blocks import Block, Body, left_out
from ingest.document import Document, Entry
from ingest.files import limits
from ingest.files.articles import POST_KINDS, row_entries
from ingest.files.columns import Row, column_key, fields_of, scalar
from ingest.files.front_matter import split_front_matter
from ingest.files.keys import address_key
from ingest.files.lines import typed_blocks
from ingest.files.markdown import markdown_body
from ingest.files.origin import Origin, check_decoded
from ingest.files.parts import in_parts
from ingest.files.plain import marked_body
from ingest.files.private import account_of, parted
from ingest.files.status import why_unpublished
from language.wordlists import word_set

_FENCED = re.compile(r"```\w*[ \t]*\n(.*)\n```", re.S)
_UNDERLINE = re.compile(r"(?<=\S)[ \t]*\n[=~-]{3,}[ \t]*$", re.M)
_SENTENCE_END = re.compile(r"(?:[a-z]{2}\.|[,;:])[\"”’']?$")
_LONGEST_TITLE = 25  # words
_SITE_SETTINGS = word_set("""
    layout template type weight order navorder menu sidebarposition sidebarlabel toc aliases alias
    tags keywords cssclass cssclasses params redirectfrom image images cover thumbnail featured
    featuredimage lang language lastmod updated modified math linktitle sitemap robots
    seo noindex sidebar
""")


def prose_entries(origin: Origin, *, markdown: bool) -> Iterator[Entry]:
    text = origin.text(limits.MAX_PAGE_BYTES).strip()
    check_decoded(text)
    limits.check_document(len(text))
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1].strip()
    row, text = split_front_matter(text + "\n")
    if markdown:
        body = markdown_body(text)
    elif re.search(r"</\w+>", text):
        body = marked_body(text)
    else:
        body = Body(typed_blocks(_UNDERLINE.sub("\n", text)))
    yield from document_entries(origin, body, row)


def document_entries(
    origin: Origin, body: Body, row: Row | None = None, *, known_as: str = ""
) -> Iterator[Entry]:
    """A file's one document. `row` has the fields that it states; `known_as` is a spare title."""
    limits.check_document(sum(len(block.text) for block in body.blocks))
    row, private = parted(row or {})
    row, settings = _without_settings(row)
    if why_unpublished(private):
        row = {**row, "private": True}
    body += Body(left_out=account_of(private))
    title, body = _titled(body + settings, scalar(fields_of(row).get("title")))
    for entry in row_entries({**row, "title": title or known_as}, origin.name, None, body):
        if isinstance(entry, Document):
            is_page = entry.kind is PostKind.REFERENCE
            title = entry.title or (origin.label if is_page else "")
            yield from in_parts(keyed_by_file(replace(entry, title=title or None), origin))
        else:
            yield entry


def keyed_by_file(document: Document, origin: Origin) -> Document:
    """A file's one document, which an edit of the file replaces whatever its title becomes."""
    address = address_key(replace(document, columns=()))
    return replace(document, key=address or f"file:{origin.scope}")


def _without_settings(row: Row) -> tuple[dict[str, Any], Body]:
    """The fields that are about the subject, and an account of those that are about the site."""
    kept, gone = {}, []
    for name, value in row.items():
        key = column_key(name)
        is_kind = key != "kind" or column_key(scalar(value)) in POST_KINDS
        if key in _SITE_SETTINGS and not why_unpublished({name: value}):
            gone.append(f"{name} {scalar(value)}")
        else:
            kept[name if is_kind else "sort"] = value
    if any(scalar(row.get(name)) == "page" for name in ("layout", "type")):
        kept.setdefault("kind", "page")
    return kept, Body(left_out=left_out("settings for a site", " ".join(gone)))


def _titled(body: Body, given: str) -> tuple[str, Body]:
    """The title, and the body without the line that is its title."""
    first, rest = next(iter(body.blocks), Block("")), replace(body, blocks=body.blocks[1:])
    if given:
        return given, rest if name_key(first.text) == name_key(given) else body
    if first.form is SentenceForm.HEADING:
        # One of several equal sections does not name the whole, unless they are at the top level.
        peers = (b for b in rest.blocks if b.form is first.form and b.level <= first.level)
        return ("", body) if first.level > 1 and any(peers) else (first.text, rest)
    is_line = first.form is SentenceForm.PROSE and not _SENTENCE_END.search(first.text)
    runs_on = any(block.text[0].islower() for block in rest.blocks[:1])  # as a transcript does
    if is_line and rest.blocks and not runs_on and first.text.count(" ") < _LONGEST_TITLE:
        return first.text, rest
    return "", body
