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
    SentenceForm,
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


def without_blanks(value: Any) -> dict[str, Any]:
    return {name: part for name, part in as_row(value).items() if part is not None and part != ()}


to_json = json.JSONEncoder(default=without_blanks, separators=(",", ":")).encode


def strings(stored: str | None) -> tuple[str, ...]:
    return tuple(json.loads(stored)) if stored and stored != "[]" else ()


def _stored_fields(kind: type, row: Row) -> dict[str, Any]:
    """A null column leaves its field at the default."""
    return {name: value for name in _field_names(kind) if (value := row.get(name)) is not None}


def post_from(row: Row) -> Post:
    values = _stored_fields(Post, row)
    values.update(kind=PostKind(row["kind"]), story=row.get("story") or row["id"])
    return Post(**values)


def sentence_from(row: Row) -> Sentence:
    values = _stored_fields(Sentence, row)
    values.update(
        id=row["key"],
        quote=row.get("quote") or row["text"],
        form=SentenceForm(row.get("form") or SentenceForm.PROSE),
        section=strings(row.get("section")),
        subjects=strings(row["subjects"]),
    )
    return Sentence(**values)


def sentence_row(sentence: Sentence) -> dict[str, Any]:
    return as_row(sentence) | {
        "key": sentence.id,
        "quote": None if sentence.quote == sentence.text else sentence.quote,
        "section": to_json(sentence.section) if sentence.section else None,
    }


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
        sources=strings(row.get("sources")),
    )


def topic_row(topic: Topic) -> dict[str, Any]:
    lists = {"aliases": to_json(topic.aliases), "types": to_json(topic.types)}
    return as_row(topic) | lists | {"sources": to_json(topic.sources) if topic.sources else None}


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
