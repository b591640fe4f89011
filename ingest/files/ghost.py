"""Ghost's JSON export."""

import json
from collections.abc import Iterator
from contextlib import suppress
from html import escape
from typing import Any
from zoneinfo import ZoneInfo

from ingest.document import Entry, Skipped
from ingest.files.columns import Row, scalar
from ingest.files.dates import moment_or_none
from ingest.files.rows import Record
from language.categories import category_named


def ghost_export(value: Row) -> Row | None:
    """The export's tables, or None if the value is something else."""
    databases = value.get("db")
    export = databases[0] if isinstance(databases, list) and databases else value
    if not (isinstance(export, dict) and isinstance(meta := export.get("meta"), dict)):
        return None
    data = export.get("data")
    return data if "exported_on" in meta and isinstance(data, dict) else None


def ghost_records(data: Row, where: str) -> Iterator[Record | Entry]:
    settings = {scalar(row.get("key")): row.get("value") for row in _table(data, "settings")}
    tags = {scalar(tag.get("id")): scalar(tag.get("name")) for tag in _table(data, "tags")}
    categories = {
        scalar(link.get("post_id")): name
        for link in reversed(_table(data, "posts_tags"))
        if category_named(name := tags.get(scalar(link.get("tag_id")), ""))
    }
    posts = _table(data, "posts")
    if not posts:
        yield Skipped(where, "a Ghost export with no posts")
    for number, post in enumerate(posts, 1):
        row = {
            **{name: post.get(name) for name in ("id", "title", "status", "visibility")},
            "kind": "page" if post.get("type") == "page" or post.get("page") else "article",
            "text": post.get("html") or post.get("plaintext") or _from_editor(post),
            "summary": post.get("custom_excerpt"),
            "published": _in_zone(post.get("published_at"), scalar(settings.get("timezone"))),
            "publisher": settings.get("title"),
            "category": categories.get(scalar(post.get("id"))),
            "private": settings.get("is_private"),
        }
        yield Record(f"{where}, post {number}", row)


def _table(data: Row, name: str) -> list[dict[str, Any]]:
    rows = data.get(name)
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []


def _in_zone(value: object, zone: str) -> object:
    """Ghost writes UTC, and keeps the site's own zone among its settings."""
    with suppress(ValueError, KeyError, OSError, OverflowError):
        if moment := moment_or_none(value):
            return moment.astimezone(ZoneInfo(zone)).isoformat()
    return value


def _from_editor(post: Row) -> str:
    """The words of a post that was exported without its HTML."""
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        return _lexical(json.loads(post["lexical"])["root"])
    return ""


def _lexical(node: dict[str, Any]) -> str:
    inner = escape(scalar(node.get("text"))) + scalar(node.get("html"))
    inner += "".join(_lexical(child) for child in node.get("children", ()))
    tags = {"paragraph": "p", "quote": "p", "listitem": "li", "linebreak": "p"}
    tag = node.get("tag") or tags.get(scalar(node.get("type")))
    if isinstance(style := node.get("format"), int) and style & 4:
        tag = "s"
    return f"<{tag}>{inner}</{tag}>" if tag else inner
