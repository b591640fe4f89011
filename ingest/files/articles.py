"""One row of a file as a document."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from graph.model import NEWS_KINDS, PostKind
from graph.names import name_key
from ingest.blocks import Body, Cell, left_out, missing_words, paragraphs
from ingest.document import Document, Failed, Skipped
from ingest.files.columns import (
    CONTENT_FIELDS,
    Row,
    field_named,
    fields_of,
    is_blank,
    scalar,
    sources_of,
)
from ingest.files.comments import listed_comments
from ingest.files.dates import dated, parse_date
from ingest.files.extras import extra_cells, extras_body
from ingest.files.genre import genre
from ingest.files.limits import UnreadableError, check_length
from ingest.files.plain import field_body, host_name, plain_line, web_url
from ingest.files.spoken import as_sentences, title_and_punchline
from ingest.files.status import SCHEDULED, is_to_come, why_unpublished
from ingest.files.teasers import CHARS_LEFT, as_headline, as_news

POST_KINDS = {kind.value: kind for kind in PostKind} | {
    **dict.fromkeys(("page", "faq", "guide"), PostKind.REFERENCE),
    "encyclopaedia": PostKind.ENCYCLOPEDIA,
    **dict.fromkeys(
        ("news", "story", "feature", "opinion", "analysis", "review", "interview"), PostKind.ARTICLE
    ),
}
_SAID_WHOLE = (PostKind.FACT, PostKind.THOUGHT, PostKind.JOKE)
_LONGEST_SAID_WHOLE = 10_000
_NEW_WORDS = 0.3  # the share that makes a second text more than a copy of the first


def row_entries(
    row: Row, where: str, day_first: bool | None, body: Body | None = None
) -> Iterator[Document | Failed | Skipped]:
    """The row's document, as yet without a key. A bad date is reported but costs only the date.

    `body` is its text, if that is converted already.
    """
    fields, bad_date = fields_of(row), None
    try:
        moment = parse_date(fields["published"], day_first) if "published" in fields else None
    except UnreadableError as error:
        cause = f"{error} (the post is read without a date)"
        moment, bad_date = None, Failed(where, cause, costs_only_the_date=True)
    unpublished = why_unpublished(row) or (SCHEDULED if is_to_come(moment) else None)
    try:
        for name in CONTENT_FIELDS:
            check_length(scalar(fields.get(name)))
        document = _with_text(dated(_described(fields, where), moment), fields, body)
    except UnreadableError as error:
        yield Skipped(where, unpublished) if unpublished else Failed(where, str(error))
        return
    if bad_date and not unpublished:
        yield bad_date
    yield replace(_with_the_rest(document, row), unpublished=unpublished)


def external_id(fields: dict[str, Any]) -> str | None:
    # A spreadsheet may save the id 12 as 12.0.
    return re.sub(r"^(\d+)\.0$", r"\1", _line(fields, "id") or "") or None


def address_of(fields: dict[str, Any]) -> str | None:
    return web_url(fields.get("url")) or web_url(fields.get("publisher"))


def _line(fields: dict[str, Any], name: str) -> str | None:
    return plain_line(scalar(fields[name])) or None if name in fields else None


def _described(fields: dict[str, Any], where: str) -> Document:
    kind = _kind(_line(fields, "kind"))
    comments, hidden = listed_comments(fields.get("comments"), "a reader")
    return Document(
        key="",
        kind=kind,
        title=_line(fields, "title"),
        external_id=external_id(fields),
        url=address_of(fields),
        publisher=host_name(web_url(fields.get("publisher"))) or _line(fields, "publisher"),
        licence=_line(fields, "licence"),
        category=plain_line(scalar(fields.get("category")).partition("\n")[0]) or None,
        about=_item(_line(fields, "about")) if kind is PostKind.ENCYCLOPEDIA else None,
        comments=comments,
        left_out=hidden,
        where=where,
    )


def _kind(name: str | None) -> PostKind:
    key = name_key(name or "article")
    if kind := POST_KINDS.get(key) or POST_KINDS.get(key.removesuffix("s")):
        return kind
    raise UnreadableError(f"the kind {name!r} is not one of {', '.join(PostKind)}")


def _item(about: str | None) -> str:
    if found := re.search(r"(?:^|/)(Q\d+)$", (about or "").upper()):
        return found[1]
    raise UnreadableError("an encyclopedia row needs a Wikidata id, such as Q42, in 'about'")


def _with_text(document: Document, fields: dict[str, Any], body: Body | None) -> Document:
    if isinstance(fields.get("text"), int | float):
        raise UnreadableError(f"the text is {fields['text']!r}, not words")
    body = Body(left_out=document.left_out) + (body or field_body(scalar(fields.get("text"))))
    summary = field_body(scalar(fields.get("summary")))
    is_whole = bool(body.blocks) and not CHARS_LEFT.search(body.blocks[-1].text[-40:])
    if "kind" not in fields and (body.blocks or summary.blocks):
        is_dated = document.published is not None or _is_filed(document)
        kind = genre(document.title, body if body.blocks else summary, is_dated=is_dated)
        document = replace(document, kind=kind)
    if document.kind in _SAID_WHOLE:
        document = document.with_body(
            Body(paragraphs(_said_whole(document, body.text)), body.left_out)
        )
    elif is_whole:
        document = document.with_body(body)
    elif document.kind not in NEWS_KINDS or not (document.title or body.blocks):
        document = document.with_body(body + summary)
    elif document.kind is PostKind.HEADLINE:
        document = as_headline(document, summary, body)
    else:
        document = as_news(document, body, summary)
    if not (document.title or document.text):
        raise UnreadableError("the row has no title and no text")
    return document


def _with_the_rest(document: Document, row: Row) -> Document:
    """Every other column, unless it only says again what the post has."""
    used = {name for field, name in sources_of(row).items() if field != "summary"}
    if len(used) == len(row):
        return document
    said = " ".join([document.title or "", document.text, *(g.text for g in document.left_out)])

    def is_new(cell: Cell) -> bool:
        if field_named(cell.column) not in CONTENT_FIELDS:
            return not (field_named(cell.column) and is_blank(cell.value))
        new = missing_words(cell.value, said)
        return not is_blank(new) and len(new) > _NEW_WORDS * len(cell.value)

    cells = tuple(filter(is_new, extra_cells(row, used)))
    rest = extras_body(cells)
    if document.kind not in (*NEWS_KINDS, PostKind.REFERENCE):
        rest = Body(left_out=left_out("a column that is not said", rest.text))
    elif document.kind is PostKind.REFERENCE and document.title:
        facts = tuple(cell for cell in cells if field_named(cell.column) not in CONTENT_FIELDS)
        rest = extras_body(cells, Cell("", document.title))
        is_thing = not document.title.endswith("?")
        document = replace(document, columns=facts if is_thing else ())
    return document.with_body(document.body + rest)


def _said_whole(document: Document, text: str) -> str:
    title = document.title or ""
    if len(text) > _LONGEST_SAID_WHOLE:
        raise UnreadableError(
            f"a {document.kind} is said whole, so its limit is {_LONGEST_SAID_WHOLE:,} characters"
        )
    # A joke's title is its set-up if it asks or trails off; otherwise it is only a label.
    if document.kind is PostKind.JOKE and title.endswith(("?", "...", "…", ".", ",", ":")):
        return title_and_punchline(title, text)
    return as_sentences(text or title)


def _is_filed(document: Document) -> bool:
    """Whether it comes as from a publisher's archive, which is as good a sign of news as a date."""
    return bool(document.publisher and (document.category or not document.title))
