"""Dates as files write them. A time without a zone is taken as UTC."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from graph.times import DAY
from ingest.document import Document
from ingest.files.limits import UnreadableError

_NUMERIC = re.compile(r"(\d{1,2})[/.-] ?(\d{1,2})[/.-] ?(?:\d{4}|\d{2})(?!\d)")
_NUMBER = re.compile(r"\d+(?:\.\d+)?(?:[eE]\+?\d+)?")
# A weekday however it is spelt, and a zone's name, neither of which changes the day.
_NEEDLESS = re.compile(
    r"^[^\W\d]+\.?, (?=\d\d? [^\W\d])|(?<=[+-]\d{4}) [A-Z]+$|\[?[A-Z]\w+/[A-Z]\w+\]?$"
)
_ZONE_HOURS = {
    "UT": 0, "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8,
    "PDT": -7, "BST": 1, "CET": 1, "CEST": 2, "JST": 9, "AEST": 10, "AEDT": 11, "NZST": 12,
    "NZDT": 13,
}  # fmt: skip
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)


def day_comes_first(values: Iterable[object]) -> bool | None:
    """What a file's dates show of their order; None if they do not, or if they disagree."""
    orders = set()
    for value in values:
        if found := _NUMERIC.match(str(value).strip()):
            first, second = int(found[1]), int(found[2])
            if (first > 12) != (second > 12):
                orders.add(first > 12)
    return orders.pop() if len(orders) == 1 else None


def parse_date(value: object, day_first: bool | None = None) -> datetime:
    """The moment in its writer's zone, or an `UnreadableError` where it would be a guess."""
    text = unicodedata.normalize("NFKC", str(value)).strip()[:80]
    try:
        moment = _from_number(text) if _NUMBER.fullmatch(text) else _from_words(text, day_first)
        moment = moment.replace(tzinfo=moment.tzinfo or UTC)
        moment.astimezone(UTC)  # refuses an impossible zone
    except (ValueError, OverflowError, OSError):
        raise UnreadableError(f"{text!r} is not a whole date; write it as YYYY-MM-DD") from None
    return moment


def moment_or_none(value: object) -> datetime | None:
    """For other people's feeds and pages, which the operator cannot correct."""
    try:
        return parse_date(value) if value else None
    except UnreadableError:
        return None


def date_or_none(value: object) -> int | None:
    moment = moment_or_none(value)
    return int(moment.timestamp()) if moment else None


def dated(document: Document, moment: datetime | None) -> Document:
    if moment is None:
        return document
    offset = int((moment.utcoffset() or timedelta()).total_seconds())
    return replace(document, published=int(moment.timestamp()), utc_offset=offset or None)


def _from_number(text: str) -> datetime:
    number = float(text)
    if 10_000 <= number < 80_000:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * DAY))
    if re.fullmatch(r"(?:1[89]|20)\d{6}(?:\d{6})?", text):
        return datetime.fromisoformat(f"{text[:8]}T{text[8:] or '00'}")
    if number < 1e8:
        raise ValueError(text)
    return datetime.fromtimestamp(number / 1000 if number > 1e11 else number, UTC)


def _from_words(text: str, day_first: bool | None) -> datetime:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        pass
    found = _NUMERIC.match(text)
    if found and day_first is None and 12 >= int(found[1]) != int(found[2]) <= 12:
        raise UnreadableError(
            f"the date {text!r} could be day first or month first; write it as YYYY-MM-DD"
        )
    return _from_any_spelling(text, day_first=bool(found and day_first))


def _from_any_spelling(text: str, day_first: bool) -> datetime:
    from dateutil.parser import parse

    # The parser reads "GMT+2" as POSIX does, two hours west.
    text = re.sub(r"\b(?:GMT|UTC)(?=[+-]\d)", "", _NEEDLESS.sub("", text))
    # It also fills gaps from a default, so a date is whole only if two defaults agree.
    first: datetime
    first, second = (
        parse(text, default=datetime(*default, tzinfo=UTC), dayfirst=day_first, tzinfos=_zone)
        for default in ((2000, 1, 1), (2004, 3, 3))
    )
    if first != second:
        raise ValueError(text)
    return first


def _zone(name: str | None, offset: int | None) -> int:
    return _ZONE_HOURS.get(name or "", 0) * 3600 if offset is None else offset
