"""One row of a file as a document."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from graph.model import PostKind
from graph.names import name_key
from ingest.document import Document, Failed
from ingest.files.columns import CONTENT_FIELDS, Row, field_named, fields_of, scalar
from ingest.files.comments import listed_comments
from ingest.files.dates import parse_date
from ingest.files.limits import UnreadableError, check_length
from ingest.files.plain import field_text, host_name, plain_line, web_url
from ingest.files.spoken import as_sentences, title_and_punchline
from ingest.files.teasers import CHARS_LEFT, as_headline, as_news

_KINDS = {kind.value: kind for kind in PostKind} | {
    "encyclopaedia": PostKind.ENCYCLOPEDIA,
    **dict.fromkeys(
        ("news", "story", "feature", "opinion", "analysis", "review", "interview"), PostKind.ARTICLE
    ),
}
_SAID_WHOLE = (PostKind.FACT, PostKind.THOUGHT, PostKind.JOKE)
_LONGEST_SAID_WHOLE = 10_000
_LONG_PROSE = 40  # words


def row_entries(row: Row, where: str, day_first: bool | None) -> Iterator[Document | Failed]:
    """The row's document, as yet without a key. A bad date is reported but costs only the date."""
    fields = fields_of(row)
    try:
        for name in CONTENT_FIELDS:
            check_length(scalar(fields.get(name)))
        document = _with_text(_described(fields, where), fields, row)
    except UnreadableError as error:
        yield Failed(where, str(error))
        return
    try:
        if "published" in fields:
            document = replace(document, published=parse_date(fields["published"], day_first))
    except UnreadableError as error:
        yield Failed(where, f"{error} (the post is read without a date)")
    yield document


def address_of(fields: dict[str, Any]) -> str | None:
    return web_url(fields.get("url")) or web_url(fields.get("publisher"))


def _line(fields: dict[str, Any], name: str) -> str | None:
    return plain_line(scalar(fields[name])) or None if name in fields else None


def _described(fields: dict[str, Any], where: str) -> Document:
    kind = _kind(_line(fields, "kind"))
    return Document(
        key="",
        kind=kind,
        title=_line(fields, "title"),
        # A spreadsheet may save the id 12 as 12.0.
        external_id=re.sub(r"^(\d+)\.0$", r"\1", _line(fields, "id") or "") or None,
        url=address_of(fields),
        publisher=host_name(web_url(fields.get("publisher"))) or _line(fields, "publisher"),
        licence=_line(fields, "licence"),
        category=plain_line(scalar(fields.get("category")).partition("\n")[0]) or None,
        about=_item(_line(fields, "about")) if kind is PostKind.ENCYCLOPEDIA else None,
        comments=listed_comments(fields.get("comments"), "a reader"),
        where=where,
    )


def _kind(name: str | None) -> PostKind:
    key = name_key(name or "article")
    if kind := _KINDS.get(key) or _KINDS.get(key.removesuffix("s")):
        return kind
    raise UnreadableError(f"the kind {name!r} is not one of {', '.join(PostKind)}")


def _item(about: str | None) -> str:
    if found := re.search(r"(?:^|/)(Q\d+)$", (about or "").upper()):
        return found[1]
    raise UnreadableError("an encyclopedia row needs a Wikidata id, such as Q42, in 'about'")


def _with_text(document: Document, fields: dict[str, Any], row: Row) -> Document:
    if isinstance(fields.get("text"), int | float):
        raise UnreadableError(f"the text is {fields['text']!r}, not words")
    text = field_text(scalar(fields.get("text")))
    if not text:
        _refuse_unnamed_text(row)
    if document.kind in _SAID_WHOLE:
        document = replace(document, text=_said_whole(document, text))
    elif text and not CHARS_LEFT.search(text[-40:]):
        document = replace(document, text=text)
    else:
        summary = field_text(scalar(fields.get("summary")))
        if document.kind is PostKind.ENCYCLOPEDIA or not (document.title or text):
            document = replace(document, text=summary)
        elif document.kind is PostKind.HEADLINE:
            document = as_headline(document, summary, text)
        else:
            document = as_news(document, text, summary)
    if not (document.title or document.text):
        raise UnreadableError("the row has no title and no text")
    return document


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


def _refuse_unnamed_text(row: Row) -> None:
    """Keeping only the headline of a row whose story is in an unknown column would lose it."""
    if any(field_named(name) == "text" for name in row):
        return
    for name, value in row.items():
        if not field_named(name) and len(scalar(value).split()) >= _LONG_PROSE:
            raise UnreadableError(f"there is no text column; if it is {name!r}, rename it 'text'")
