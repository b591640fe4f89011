"""Sums over the digests. `since` is an epoch time; scores and ratings run from 1 to 5."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal, NamedTuple

import numpy as np
from sqlalchemy import Float, case, cast, func, select

from dialog.learning.insights.marks import Facet
from dialog.learning.scoring.measure import ActCorrelation, act_correlations
from graph.records.database import Database
from graph.records.tables import digests, marks
from graph.times import DAY, day_of

USUAL_CONVERSATIONS = 5  # imagined ones of average worth, so that one user cannot make a worst
LOSSES_TO_SINK = 3
DEEPEST = 0.05

Order = Literal["best", "worst", "most", "leaving"]


@dataclass(frozen=True)
class Day:
    day: date  # in UTC
    conversations: int
    rated: int
    rating: float | None
    length: float  # user turns
    score: float
    coherence: float | None  # of the bot's replies, from 0 to 1


@dataclass(frozen=True)
class Standing:
    """How the conversations went in which a topic, source, skill, post, gap or act came up."""

    facet: Facet
    key: str  # a topic's or post's id, for the edit that would help
    label: str
    conversations: int
    score: float  # the mean of its segments' scores, drawn towards the usual if there are few
    rating: float | None  # of the whole conversations
    skipped: int  # conversations in which it was turned down or called dull
    left: int  # conversations that ended on it


class _Totals(NamedTuple):
    key: str
    heard: int
    score: float
    rating: float | None
    skipped: int
    left: int
    lost: int  # skipped or left


def days(database: Database, since: int = 0) -> list[Day]:
    each = select(digests, (digests.c.started // DAY).label("day")).subquery()
    query = (
        select(each.c.day, func.count(), func.count(each.c.rating))
        .add_columns(*(_mean(each.c[name]) for name in ("rating", "length", "score", "coherence")))
        .where(each.c.started >= since)
        .group_by(each.c.day)
        .order_by(each.c.day)
    )
    with database.transaction() as connection:
        rows = connection.execute(query).all()
    return [Day(day_of(day * DAY), *rest) for day, *rest in rows]


def acts(database: Database, since: int = 0) -> list[ActCorrelation]:
    query = select(digests.c.acts, digests.c.length, digests.c.rating).where(
        digests.c.started >= since, digests.c.rating.is_not(None)
    )
    with database.transaction() as connection:
        rows = connection.execute(query).all()
    counts = np.array(" ".join(row.acts for row in rows).split(), int)
    return act_correlations(counts, [row.length for row in rows], [row.rating for row in rows])


def standings(
    database: Database, facet: Facet, order: Order, now: int, since: int = 0, limit: int = 10
) -> list[Standing]:
    """The order "leaving" lists only what somebody left on or skipped, the likeliest first."""
    rows = _totals(database, facet, now, since)
    heard = max(1, sum(row.heard for row in rows))
    usual_score = sum(row.score * row.heard for row in rows) / heard
    usual_loss = sum(row.lost for row in rows) / heard

    def score(row: _Totals) -> float:
        return _shrunken(row.score * row.heard, row.heard, usual_score)

    keys: dict[Order, Callable[[_Totals], float]] = {
        "best": lambda row: -score(row),
        "worst": score,
        "most": lambda row: -row.heard,
        "leaving": lambda row: -_shrunken(row.lost, row.heard, usual_loss),
    }
    listed = [row for row in rows if row.lost or order != "leaving"]
    return [
        Standing(
            facet=facet,
            key=row.key,
            label=_label(database, facet, row.key),
            conversations=row.heard,
            score=score(row),
            rating=row.rating,
            skipped=row.skipped,
            left=row.left,
        )
        for row in sorted(listed, key=lambda row: (keys[order](row), row.key))[:limit]
    ]


def engagement(database: Database, now: int) -> dict[str, float]:
    """A factor for the rank of every post told: below 1 if it keeps fewer listeners than usual."""
    rows = _totals(database, Facet.POST, now, 0)
    heard, lost = sum(row.heard for row in rows), sum(row.lost for row in rows)
    factors = dict.fromkeys((row.key for row in rows), 1.0)
    for row in rows:
        if row.lost >= LOSSES_TO_SINK:
            # Against the other posts; with few of those, against keeping half the listeners.
            usual = _shrunken(heard - row.heard - lost + row.lost, heard - row.heard, 0.5)
            kept = _shrunken(row.heard - row.lost, row.heard, usual)
            factors[row.key] = min(1.0, max(DEEPEST, (kept / usual) ** 2))
    return factors


def _totals(database: Database, facet: Facet, now: int, since: int) -> list[_Totals]:
    left = marks.c.left_at <= now
    query = (
        select(
            marks.c.key,
            func.count(),
            _mean(marks.c.score),
            _mean(marks.c.rating),
            func.sum(marks.c.skipped),
            func.sum(case((left, 1), else_=0)),
            func.sum(case((left, 1), else_=marks.c.skipped)),
        )
        .where(marks.c.facet == facet.value, marks.c.started >= since)
        .group_by(marks.c.key)
    )
    with database.transaction() as connection:
        return [_Totals(*row) for row in connection.execute(query)]


def _label(database: Database, facet: Facet, key: str) -> str:
    query = select(marks.c.label).filter_by(facet=facet.value, key=key)
    with database.transaction() as connection:
        return connection.scalar(query.order_by(marks.c.started.desc()).limit(1)) or key


def _mean(column: Any) -> Any:
    return cast(func.avg(column), Float)


def _shrunken(total: float, count: int, usual: float) -> float:
    return (total + USUAL_CONVERSATIONS * usual) / (count + USUAL_CONVERSATIONS)
