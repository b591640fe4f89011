"""Values as stored rows, and back. Neo4j leaves nulls out, so nullable columns use `get`."""

import hashlib
import json
from collections.abc import Hashable
from dataclasses import fields
from functools import cache
from typing import Any, TypeVar, cast

from graph.engines import Row
from graph.model import (
    Comment,
    Mention,
    Post,
    PostKind,
    Sentence,
    Statement,
    Topic,
    TopicKind,
)

T = TypeVar("T")


def short_hash(*things: object) -> str:
    return hashlib.blake2b(ascii(things).encode(), digest_size=10).hexdigest()


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind))


def as_row(value: Any) -> dict[str, Any]:
    return {name: getattr(value, name) for name in _field_names(value.__class__)}


def _without_blanks(value: Any) -> dict[str, Any]:
    return {name: part for name, part in as_row(value).items() if part is not None and part != ()}


to_json = json.JSONEncoder(default=_without_blanks, separators=(",", ":")).encode


def strings(stored: str | None) -> tuple[str, ...]:
    return tuple(json.loads(stored)) if stored and stored != "[]" else ()


def post_from(row: Row) -> Post:
    return Post(
        id=row["id"],
        kind=PostKind(row["kind"]),
        title=row.get("title"),
        source=row["source"],
        external_id=row.get("external_id"),
        url=row.get("url"),
        publisher=row.get("publisher"),
        published=row.get("published"),
        licence=row.get("licence"),
        category=row.get("category"),
        grave=row["grave"],
        story=row.get("story") or row["id"],
        rank=row.get("rank") or 0.0,
    )


def sentence_from(row: Row) -> Sentence:
    return Sentence(
        id=row["key"],
        position=row["position"],
        text=row["text"],
        quote=row.get("quote") or row["text"],
        standalone=row["standalone"],
        in_summary=row["in_summary"],
        step=row.get("step"),
        teaser=row.get("teaser"),
        question=row.get("question"),
        subjects=strings(row["subjects"]),
    )


def comment_from(row: Row) -> Comment:
    return Comment(
        id=row["key"],
        text=row["text"],
        attribution=row["attribution"],
        url=row.get("url"),
        position=row.get("position"),
    )


def topic_from(row: Row) -> Topic:
    return Topic(
        id=row["id"],
        label=row["label"],
        kind=TopicKind(row["kind"]),
        description=row.get("description"),
        aliases=strings(row.get("aliases")),
        types=strings(row.get("types")),
        sitelinks=row.get("sitelinks"),
        wikipedia_title=row.get("wikipedia_title"),
    )


def topic_row(topic: Topic) -> dict[str, Any]:
    return as_row(topic) | {"aliases": to_json(topic.aliases), "types": to_json(topic.types)}


def statements_from(stored: str) -> tuple[Statement, ...]:
    return tuple(Statement(**statement) for statement in json.loads(stored))


def decoded(kind: type[T], stored: str) -> T:
    """The dataclasses that `to_json` wrote."""
    return cast(T, _adapter(cast(Hashable, kind)).validate_python(json.loads(stored)))


@cache
def _adapter(kind: Any) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(kind)


def mentions_from(stored: str) -> tuple[Mention, ...]:
    return tuple(decoded(list[Mention], stored))


def topics_from(stored: str) -> tuple[Topic, ...]:
    return tuple(decoded(list[Topic], stored))
