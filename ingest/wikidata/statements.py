"""An item's statements: whole where there are statement nodes, else the truthy values."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from graph.model import Statement
from ingest.wikidata.sparql import Row, Wikidata, by_number, entity_id, last_segment
from ingest.wikidata.values import date_value, quantity_value

REVIEW_SCORE = "P444"
Claims = dict[str, list[Statement]]  # by property


def read_statements(wikidata: Wikidata, ids: Sequence[str]) -> dict[str, list[Statement]]:
    """Statements by item. Reviewers are still QIDs, and objects may be redirects."""
    whole: defaultdict[str, Claims] = defaultdict(dict)
    for item, row in wikidata.about("statements", ids):
        claims = whole[item].setdefault(last_segment(row[0]), [])
        if statement := _whole(row):
            claims.append(statement)
    statements = {
        item: [each for claims in whole[item].values() for each in _current(claims)] for item in ids
    }
    for item, (claim, value) in wikidata.about("truthy", ids):
        property_id = last_segment(claim)
        if property_id not in whole[item] and (statement := _statement(property_id, value or "")):
            statements[item].append(statement)
    return statements


def settled(
    statements: Iterable[Statement], redirects: Mapping[str, str], reviewers: Mapping[str, str]
) -> tuple[Statement, ...]:
    """Follow redirects, name the reviewers, and keep each value once, in a fixed order."""
    kept: dict[tuple[str | None, ...], Statement] = {}
    for each in statements:
        if each.object_id and each.object_id in redirects:
            each = replace(each, object_id=redirects[each.object_id])
        if each.reviewer:
            each = replace(each, reviewer=reviewers.get(each.reviewer))
        key = (each.property, each.object_id, each.value, each.reviewer)
        # Somebody who left a team and came back is its player now.
        if key not in kept or _standing(each) > _standing(kept[key]):
            kept[key] = each
    return tuple(sorted(kept.values(), key=_order))


def _whole(row: Row) -> Statement | None:
    claim, value, rank, end, precision, calendar, unit, reviewer = row
    rank = (rank or "").rpartition("#")[2]
    if rank == "DeprecatedRank":
        return None
    statement = _statement(
        last_segment(claim),
        value or "",
        int(precision) if precision and precision.isdecimal() else None,
        entity_id(calendar),
        entity_id(unit),
    )
    return statement and replace(
        statement,
        preferred=rank == "PreferredRank",
        ended=end is not None and not _is_future(end),
        reviewer=entity_id(reviewer) if statement.property == REVIEW_SCORE else None,
    )


def _statement(
    property_id: str,
    text: str,
    precision: int | None = None,
    calendar: str | None = None,
    unit: str | None = None,
) -> Statement | None:
    if entity_id(f"http://www.wikidata.org/entity/{property_id}") is None:
        return None
    if object_id := entity_id(text):
        return Statement(property=property_id, object_id=object_id)
    if property_id == REVIEW_SCORE:
        value: str | None = text.strip()
    else:
        value = date_value(text, precision, calendar) or quantity_value(text, property_id, unit)
    return Statement(property=property_id, value=value) if value else None


def _current(claims: list[Statement]) -> list[Statement]:
    """Of a city's fifty census counts keep the preferred one; other kinds keep every value."""
    best = [each for each in claims if each.preferred and each.value]
    return best if best and best[0].property != REVIEW_SCORE else claims


def _is_future(end: str) -> bool:
    return (date_value(end) or "") > datetime.now(UTC).date().isoformat()


def _standing(statement: Statement) -> tuple[bool, bool]:
    return not statement.ended, statement.preferred


def _order(statement: Statement) -> tuple[object, ...]:
    target = by_number(statement.object_id or "Q0")
    return by_number(statement.property), target, statement.value or "", statement.reviewer or ""
