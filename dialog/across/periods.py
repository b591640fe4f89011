"""The days that a time expression covers, such as "last week" or "since March 2019"."""

import calendar
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from graph.times import DAY
from language.words import NUMBER_WORDS, near_spellings, usage

Days = tuple[date, date]  # the first and the last

_MONTHS = {name.lower(): number for number, name in enumerate(calendar.month_name) if name}
_MONTHS |= {name[:3]: number for name, number in _MONTHS.items()} | {"sept": 9}
_WEEKDAYS = {name.lower(): number for number, name in enumerate(calendar.day_name)}
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
_UNITS = {
    "hour": relativedelta(hours=1),
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "fortnight": relativedelta(weeks=2),
    "month": relativedelta(months=1),
    "year": relativedelta(years=1),
    "decade": relativedelta(years=10),
}
_COUNTS = NUMBER_WORDS | {"couple": 2, "few": 4, "several": 5}
_TODAY = {"today", "tonight", "morning", "afternoon", "evening"}
_KNOWN = [*_MONTHS, *_WEEKDAYS, *_SEASONS, *_UNITS, *_TODAY, "yesterday", "weekend", "since"]
_WORD = re.compile(r"\d+0s|\d+|[a-z]+")


@dataclass(frozen=True, slots=True)
class Period:
    first: date | None
    last: date | None

    @property
    def since(self) -> int | None:
        return calendar.timegm(self.first.timetuple()) if self.first else None

    @property
    def until(self) -> int | None:
        return calendar.timegm(self.last.timetuple()) + DAY - 1 if self.last else None

    def wording(self) -> tuple[str, dict[str, str]]:
        """The name of the phrase that says it, and that phrase's values."""
        first, last = self.first, self.last
        if first is None or last is None:
            day = first or (last or date.max) + timedelta(1)
            return "since" if first else "before", {"day": _spoken(day)}
        if (first, last) == _whole("year", first):
            return "within", {"period": str(first.year)}
        if (first, last) == _whole("month", first):
            return "within", {"period": f"{first:%B} {first.year}"}
        return "on" if first == last else "between", {"day": _spoken(first), "last": _spoken(last)}


def _spoken(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"


def period_of(expression: str, today: date) -> Period | None:
    """None if it names no days, as "lately" does."""
    words = [_respelt(word) for word in _WORD.findall(expression.lower().replace("'", ""))]
    with suppress(ValueError, OverflowError):  # 31 June; a million years ago
        return _bounded(words, today)
    return None


def _bounded(words: Sequence[str], today: date) -> Period | None:
    for at, word in enumerate(words):
        if word in ("and", "to", "until", "till", "through") and (
            end := _days(words[at + 1 :], today)
        ):
            # In "from March to May 2019", the start takes the year of the end.
            if start := _days(words[:at], min(end[1], today) if _year(words) else today):
                return Period(min(start[0], end[0]), max(start[1], end[1]))
            return Period(None, end[1])
    if not (days := _days(words, today)):
        return None
    if "since" in words or "onwards" in words:
        return Period(days[0], None)
    if "after" in words:
        return Period(days[1] + timedelta(1), None)
    if "before" in words and words[-1] != "yesterday":
        return Period(None, days[0] - timedelta(1))
    return Period(*days)


def _days(words: Sequence[str], today: date) -> Days | None:
    if days := _on_the_calendar(words, today):
        return days
    if "yesterday" in words or "night" in words or "overnight" in words:
        day = today - timedelta(2 if {"day", "before"} <= set(words) else 1)
        return day, day if "yesterday" in words else today
    if "weekend" in words or not _WEEKDAYS.keys().isdisjoint(words):
        weekday = _first(_WEEKDAYS, words, calendar.SATURDAY)
        day = today - timedelta((today.weekday() - weekday) % 7 or 7 * ("last" in words))
        return day, day + timedelta("weekend" in words)
    if unit := next((w.removesuffix("s") for w in words if w.removesuffix("s") in _UNITS), None):
        return _counted_back(words, unit, today)
    return None if _TODAY.isdisjoint(words) else (today, today)


def _on_the_calendar(words: Sequence[str], today: date) -> Days | None:
    if decade := next((int(word[:-1]) for word in words if word.endswith("0s")), None):
        start = decade if decade > 99 else today.year - (today.year - decade) % 100
        return _months(date(start, 1, 1), 120)
    year = _year(words) or (today.year - ("last" in words) if "year" in words else None)
    small = [int(word) for word in words if word.isdigit() and len(word) <= 2]
    month, season = _first(_MONTHS, words, 0), _first(_SEASONS, words, 0)
    if not month and len(words[0] if words else "") == 4 and words[0].isdigit() and small:
        month, *small = small  # 2019-09-14
    if not month and not season:
        return _part(words, date(year, 1, 1)) if year and _year(words) else None
    day = small[0] if small and month else 0
    first = date(year or today.year, month or season, day or 1)
    days = (first, first) if day else _months(first, 1 if month else 3)
    if not year and days["last" in words] > today:  # the last one that has begun, or ended
        return days[0] - _UNITS["year"], days[1] - _UNITS["year"]
    return days


def _part(words: Sequence[str], new_year: date) -> Days:
    for third, names in enumerate(({"early", "start", "beginning"}, {"mid"}, {"late", "end"})):
        if not names.isdisjoint(words):
            return _months(new_year + relativedelta(months=4 * third), 4)
    return _months(new_year, 12)


def _counted_back(words: Sequence[str], unit: str, today: date) -> Days:
    count = next((int(word) for word in words if word.isdigit()), _first(_COUNTS, words, 0))
    step = _UNITS[unit]
    if "ago" in words or "back" in words:
        return _whole(unit, today - step * (count or 1))
    if "last" in words and not count and "the" not in words:
        first, last = _whole(unit, today - step)
        # "Last week" may be the week before this one, or the seven days before today.
        return first, today - timedelta(1) if unit == "week" else last
    if count or unit == "week" or {"last", "past"} & set(words):
        return today - step * (count or 1), today
    return _whole(unit, today)


def _whole(unit: str, day: date) -> Days:
    if unit == "week":
        monday = day - timedelta(day.weekday())
        return monday, monday + timedelta(6)
    if unit == "month":
        return _months(day.replace(day=1), 1)
    return _months(date(day.year, 1, 1), 12) if unit == "year" else (day, day)


def _months(first: date, count: int) -> Days:
    return first, first + relativedelta(months=count, days=-1)


def _year(words: Sequence[str]) -> int | None:
    for at, word in enumerate(words):
        if len(word) == 4 and word.isdigit():
            return int(word)
        if word in ("twenty", "thousand"):  # as a speech recogniser writes it
            rest = sum(_COUNTS.get(each, 0) for each in words[at + 1 :])
            if rest >= (10 if word == "twenty" else 1):
                return 2000 + rest
    return None


def _first(table: dict[str, int], words: Iterable[str], otherwise: int) -> int:
    return next((table[word] for word in words if word in table), otherwise)


def _respelt(word: str) -> str:
    if len(word) < 5 or usage(word) or not word.isalpha():
        return word
    return next(iter(near_spellings(word, _KNOWN, slips=1 + (len(word) > 7))), word)
