"""Dates and quantities as Wikidata writes them, reduced to what is really known."""

import re
from datetime import date
from decimal import Decimal, InvalidOperation

_YEAR, _MONTH, _DAY = 9, 10, 11  # wikibase:timePrecision
_JULIAN = "Q1985786"
_DURATION = "P2047"
_NO_UNIT = (None, "Q199")
_SECONDS_IN = {"Q11574": 1, "Q7727": 60, "Q25235": 3600}
_DATE = re.compile(r"\+?([0-9]{4})-(0[0-9]|1[0-2])-([0-2][0-9]|3[01])")


def date_value(text: str, precision: int | None = None, calendar: str | None = None) -> str | None:
    """A date in ISO form to its precision; None if it is BCE or vaguer than a year."""
    found = _DATE.match(text)
    if not found:
        return None
    year, month, day = (int(part) for part in found.groups())
    if precision is None:  # RDF pads an unknown month or day with 01, so a 01 proves nothing
        precision = _DAY if day > 1 else _MONTH if month > 1 else _YEAR
    precision = min(precision, _YEAR if not month else _DAY if day else _MONTH)
    if precision < _YEAR or year == 0:
        return None
    if precision >= _DAY and calendar == _JULIAN:
        year, month, day = _to_julian(year, month, day)
    return "-".join((f"{year:04}", f"{month:02}", f"{day:02}")[: precision - _YEAR + 1])


def quantity_value(text: str, property_id: str, unit: str | None = None) -> str | None:
    """A count, or a duration in minutes; None for a number that would mislead without its unit."""
    try:
        amount = Decimal(text)
    except InvalidOperation:
        return None
    if not amount.is_finite() or abs(amount.adjusted()) > 20:
        return None
    if property_id == _DURATION and unit in _SECONDS_IN:
        amount = round(amount * _SECONDS_IN[unit] / 60, 1)
    elif unit not in _NO_UNIT:
        return None
    return f"{amount.normalize():f}"


def _to_julian(year: int, month: int, day: int) -> tuple[int, int, int]:
    """Undo the RDF export's conversion to Gregorian, giving the date that history books use."""
    days = date(year, month, 1).toordinal() + day + 306  # since 1 March of year 0, Julian
    years, rest = divmod(4 * days + 3, 1461)
    months, rest = divmod(5 * (rest // 4) + 2, 153)
    return years + months // 10, (months + 2) % 12 + 1, rest // 5 + 1
