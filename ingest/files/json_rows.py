"""JSON Lines and JSON files: rows, and saved replies of NewsAPI and Reddit."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ingest.document import Entry, Failed, Skipped
from ingest.files import limits
from ingest.files.columns import CONTENT_FIELDS, fields_of, scalar, sources_of
from ingest.files.faq import as_faq
from ingest.files.feed import is_json_feed, json_feed_entries
from ingest.files.ghost import ghost_export, ghost_records
from ingest.files.limits import UnreadableError
from ingest.files.listings import is_listing, is_listing_of_replies, listing_entries, thread_entries
from ingest.files.newsapi import is_newsapi_reply, newsapi_entries
from ingest.files.origin import Origin, check_decoded, check_row
from ingest.files.rows import Record
from ingest.files.status import why_unpublished
from language.categories import category_named

_DECODER = json.JSONDecoder(strict=False)
_BETWEEN_VALUES = re.compile(r"(?:[\s,\ufeff]+|(?://|#|```)[^\n]*)*+")
_TOO_DEEP = f"nested deeper than the limit of {limits.MAX_NESTING} levels"
_WRAPPERS = ("articles", "items", "posts", "stories", "results", "data", "docs", "documents",
             "entries", "records", "rows", "news", "response", "faq", "faqs",
             "questions")  # fmt: skip


def json_records(origin: Origin) -> Iterator[Record | Entry]:
    if not _has_a_value_a_line(origin):
        yield from _records_in(origin.text(limits.MAX_JSON_BYTES), origin, 1)
        return
    for number, line in enumerate(origin.lines(), 1):
        try:
            check_row(line)
        except UnreadableError as error:
            yield Failed(f"{origin.name}, line {number}", str(error))
        else:
            yield from _records_in(line.rstrip(), origin, number)


def _has_a_value_a_line(origin: Origin) -> bool:
    lines = (line.strip() for line in origin.lines() if _skip(line, 0) < len(line))
    first, second = next(lines, ""), next(lines, "")
    return first[:1] == "{" and "}" in (first[-1], second[-1:]) and first[-1] not in "[{,"


def _skip(text: str, position: int) -> int:
    found = _BETWEEN_VALUES.match(text, position)
    return found.end() if found else position


def _records_in(text: str, origin: Origin, line: int) -> Iterator[Record | Entry]:
    """Each value of the text, or of its outer array, so that a bad one costs only itself."""
    position, counted, in_array = 0, 0, False
    listing: Any = None  # a Reddit comments reply is two listings, the post's and the comments'
    where = name = origin.name
    while (position := _skip(text, position)) < len(text):
        if text[position] == ("]" if in_array else "["):
            position, in_array = position + 1, not in_array
            continue
        line, counted = line + text.count("\n", counted, position), position
        where = f"{name}, line {line}"
        try:
            value, position = _decode(text, position)
        except UnreadableError as error:
            yield Failed(where, str(error))
            position = _next_object(text, position)
            in_array = in_array and position < len(text)
            continue
        if listing and is_listing_of_replies(value):
            yield from thread_entries(listing, value, name)
            listing = None
            continue
        if listing:
            yield from listing_entries(listing, name)
        listing = value if is_listing(value) else None
        if not listing:
            yield from _unwrapped(value, where, origin.scope)
    if listing:
        yield from listing_entries(listing, name)
    if in_array:
        yield Failed(where, "the file ends before its closing ']', so it may be cut off")


def _decode(text: str, start: int) -> tuple[Any, int]:
    try:
        value, end = _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        lines_on = text.count("\n", start, error.pos)
        place = f"line {error.lineno}, column" if lines_on else "column"
        cause = error.msg.removesuffix(" at")
        raise UnreadableError(f"not valid JSON: {cause} at {place} {error.colno}") from None
    except RecursionError:
        raise UnreadableError(_TOO_DEEP) from None
    except ValueError:
        raise UnreadableError("not valid JSON: a number is too long") from None
    check_decoded(text[start:end])
    if isinstance(value, dict | list) and _is_too_deep(value):
        raise UnreadableError(_TOO_DEEP)
    return value, end


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(limits.MAX_NESTING):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
        if not level:
            return False
    return True


def _next_object(text: str, start: int) -> int:
    """Where the next value begins, going by the indent of the one that could not be read."""
    line_start = text.rfind("\n", 0, start) + 1
    indent = text[line_start:start] if text[line_start:start].isspace() else ""
    found = text.find(f"\n{indent}{{", start)
    return found if found >= 0 else len(text)


def _unwrapped(value: Any, where: str, scope: str, depth: int = 0) -> Iterator[Record | Entry]:
    if not isinstance(value, dict):
        yield Failed(where, f"expected an object with a title or text, not {value!r:.40}")
    elif is_newsapi_reply(value):
        yield from newsapi_entries(value, where)
    elif is_json_feed(value):
        yield from json_feed_entries(value, where, scope)
    elif (export := ghost_export(value)) is not None:
        yield from ghost_records(export, where)
    elif "error" in value and value.keys() <= {"error", "message", "reason", "explanation"}:
        cause = " ".join(scalar(value[key]) for key in sorted(value))
        yield Failed(where, f"a saved error reply, with no posts: {cause:.200}")
    elif value.keys() == {"json"}:
        yield Skipped(where, "a Reddit comment without its thread")
    elif value.get("kind") in ("t1", "t3") and isinstance(value.get("data"), dict):
        yield Record(where, value["data"])
    elif depth < 3 and (inner := _wrapped(value)) is not None:
        for label, row in inner:
            if isinstance(row, Skipped):
                yield Skipped(f"{where}{label}", row.reason)
                continue
            yield from _unwrapped(row, f"{where}{label}", scope, depth + 1)
    else:
        yield Record(where, value)


def _wrapped(value: dict[str, Any]) -> list[tuple[str, Any]] | None:
    """The rows inside an object such as {"articles": [...]}, or None if it is itself a row."""
    if value and all(name.rstrip().endswith("?") for name in value):
        return _numbered([{"question": name, "answer": each} for name, each in value.items()])
    fields = fields_of(as_faq(value))
    if isinstance(fields.get("text"), str):
        return None
    if rows := _from_columns(value) if fields else _keyed_rows(value):
        return _numbered(rows)
    lists = {
        name: inner
        for name, inner in value.items()
        if isinstance(inner, list) and any(isinstance(row, dict) for row in inner)
    }
    wrappers = {name: inner for name, inner in value.items() if name.lower() in _WRAPPERS}
    is_row = any(name not in lists for name in sources_of(as_faq(value)).values())
    if lists and (not is_row or lists.keys() & wrappers.keys()):
        return _from_lists(lists)
    if [] in wrappers.values():
        return []
    nested = wrappers if fields else wrappers or _holding_lists(value)
    inners = [(name, inner) for name, inner in nested.items() if isinstance(inner, dict)]
    labelled = [(f", {name}" if len(inners) > 1 else "", inner) for name, inner in inners]
    return labelled if labelled and "title" not in fields else None


def _holding_lists(value: dict[str, Any]) -> dict[str, Any]:
    def holds_list(inner: Any) -> bool:
        return isinstance(inner, dict) and any(map(_has_posts, inner.values()))

    return {name: inner for name, inner in value.items() if holds_list(inner)}


def _has_posts(rows: Any) -> bool:
    return isinstance(rows, list) and any(
        isinstance(row, dict) and fields_of(as_faq(row)).keys() & {"title", "text"} for row in rows
    )


def _from_lists(lists: dict[str, list[Any]]) -> list[tuple[str, Any]]:
    """The rows of every list. Beside lists of posts, one of authors or tags is passed over."""
    of_posts = [name for name, rows in lists.items() if _has_posts(rows)] or list(lists)
    found: list[tuple[str, Any]] = []
    for name, rows in lists.items():
        if name not in of_posts:
            found.append((f", {name}", Skipped(name, "a list that holds no posts")))
            continue
        given = {"category": name} if category_named(name) else {}
        given |= {"status": name} if why_unpublished({"status": name}) else {}
        rows = [given | row if isinstance(row, dict) else row for row in rows]
        place = f", {name}" if len(lists) > 1 else ""
        found += [(place + label, row) for label, row in _numbered(rows)]
    return found


def _numbered(rows: list[Any]) -> list[tuple[str, Any]]:
    return [(f", item {number}", row) for number, row in enumerate(rows, 1)]


def _from_columns(value: dict[str, Any]) -> list[dict[str, Any]]:
    """The rows of a table that is written column by column, as pandas does by default."""
    numbered = {
        name: each
        for name, each in value.items()
        if isinstance(each, dict) and all(map(str.isdecimal, each))
    }
    if CONTENT_FIELDS & fields_of(numbered).keys():
        numbers = dict.fromkeys(number for each in numbered.values() for number in each)
        return [{name: each.get(number) for name, each in numbered.items()} for number in numbers]
    if not CONTENT_FIELDS & fields_of(value).keys():
        return []
    columns = list(value.values())
    # One list alone, or lists of unlike lengths, are the paragraphs of a single post.
    lengths = {len(each) if isinstance(each, list) else 0 for each in columns}
    if len(columns) > 1 and len(lengths) == 1 and min(lengths) > 1:
        return [dict(zip(value, cells, strict=True)) for cells in zip(*columns, strict=True)]
    return []


def _keyed_rows(value: dict[str, Any]) -> list[dict[str, Any]]:
    """The rows of an object that holds each under its id."""
    rows = list(value.items())
    are_posts = all(
        isinstance(row, dict) and isinstance(fields_of(as_faq(row)).get("text"), str)
        for _, row in rows
    )
    return [{"id": key, **row} for key, row in rows] if are_posts and len(rows) > 1 else []
