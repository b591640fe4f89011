"""Sums over the digests. `since` is an epoch time; scores and ratings run from 1 to 5."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any, Literal, NamedTuple

import numpy as np
from sqlalchemy import ColumnElement, Float, case, cast, func, select

from graph.records.database import Database
from graph.records.tables import digests, marks
from graph.times import DAY, day_of
from learning.insights.marks import Facet
from learning.scoring.measure import ActCorrelation, act_correlations

USUAL_CONVERSATIONS = 5  # imagined ones of average worth, so that one user cannot make a worst
NEITHER = 3  # the rating that is neither good nor bad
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
    verdict: float | None  # the mean of what users said: their thumbs on it, or else their rating
    score: float  # the mean of its segments' predicted scores
    rating: float | None  # of the whole conversations
    rated: int
    thumbs_up: int
    thumbs_down: int
    skipped: int  # conversations in which it was turned down or called dull
    left: int  # conversations that ended on it
    lost: int  # conversations in which it lost the listener, in any way


class _Totals(NamedTuple):
    key: str
    conversations: int
    verdict: float | None
    score: float
    rating: float | None
    rated: int
    thumbs_up: int
    thumbs_down: int
    skipped: int
    left: int
    lost: int
    verdicts: int

    @property
    def leaning(self) -> int:
        """1 if users liked it, -1 if they did not, and 0 if they did not say."""
        return int(np.sign((self.verdict or NEITHER) - NEITHER))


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
    """The order "leaving" lists only what has lost a listener, the likeliest first."""
    rows = _totals(database, facet, now, since)
    if order == "most":
        rows.sort(key=lambda row: -row.conversations)
    elif order == "leaving":
        usual = sum(row.lost for row in rows) / max(1, sum(row.conversations for row in rows))
        rows = [row for row in rows if row.lost]
        rows.sort(key=lambda row: -_shrunken(row.lost, row.conversations, usual))
    else:
        rows = _best_first(rows)[:: 1 if order == "best" else -1]
    return _labelled(database, facet, rows[:limit])


def ends(
    database: Database, facet: Facet, now: int, since: int, limit: int
) -> tuple[list[Standing], list[Standing]]:
    """The best and the worst. What users liked is never among the worst, nor the reverse."""
    rows = _best_first(_totals(database, facet, now, since))
    leanings = [row.leaning for row in rows]
    middle = leanings.count(1) + (leanings.count(0) + 1) // 2
    best, worst = rows[:middle], rows[middle:][::-1]
    return _labelled(database, facet, best[:limit]), _labelled(database, facet, worst[:limit])


def _best_first(rows: Sequence[_Totals]) -> list[_Totals]:
    """What users liked, then the rest by predicted score, then what users disliked."""
    heard = max(1, sum(row.conversations for row in rows))
    usual = sum(row.score * row.conversations for row in rows) / heard

    def worth(row: _Totals) -> tuple[float, ...]:
        predicted = _shrunken(row.score * row.conversations, row.conversations, usual)
        if row.verdict and row.leaning:
            said = _shrunken(row.verdict * row.verdicts, row.verdicts, NEITHER)
            return row.leaning, said, predicted
        return 0, predicted

    return sorted(rows, key=worth, reverse=True)


def _labelled(database: Database, facet: Facet, rows: Sequence[_Totals]) -> list[Standing]:
    return [Standing(facet, row.key, label(database, facet, row.key), *row[1:-1]) for row in rows]


def engagement(database: Database, now: int) -> dict[str, float]:
    """A factor for the rank of every post told: below 1 if it keeps fewer listeners than usual."""
    rows = _totals(database, Facet.POST, now, 0)
    heard, lost = sum(row.conversations for row in rows), sum(row.lost for row in rows)
    factors = dict.fromkeys((row.key for row in rows), 1.0)
    for row in rows:
        if row.lost >= LOSSES_TO_SINK:
            # Against the other posts; with few of those, against keeping half the listeners.
            usual = _shrunken(
                heard - row.conversations - lost + row.lost, heard - row.conversations, 0.5
            )
            kept = _shrunken(row.conversations - row.lost, row.conversations, usual)
            factors[row.key] = min(1.0, max(DEEPEST, (kept / usual) ** 2))
    return factors


def is_lost(now: int) -> ColumnElement[int]:
    """1 for a mark whose listener was lost. What they said counts before their leaving does."""
    of = marks.c
    return case(
        (of.thumbs_down > of.thumbs_up, 1),
        (of.thumbs_up > of.thumbs_down, 0),
        ((of.skipped > 0) | (of.rating < NEITHER), 1),
        (of.rating > NEITHER, 0),
        (of.left_at <= now, 1),
        else_=0,
    )


def _totals(database: Database, facet: Facet, now: int, since: int) -> list[_Totals]:
    of = marks.c
    thumbs = of.thumbs_up + of.thumbs_down
    verdict = case((thumbs > 0, 1 + 4.0 * of.thumbs_up / thumbs), else_=of.rating)
    left = case((of.left_at <= now, 1), else_=0)
    query = (
        select(of.key, func.count(), *map(_mean, (verdict, of.score, of.rating)))
        .add_columns(func.count(of.rating))
        .add_columns(*map(func.sum, (of.thumbs_up, of.thumbs_down, of.skipped, left, is_lost(now))))
        .add_columns(func.count(verdict))
        .where(of.facet == facet.value, of.started >= since)
        .group_by(of.key)
        .order_by(of.key)
    )
    with database.transaction() as connection:
        return [_Totals(*row) for row in connection.execute(query)]


def label(database: Database, facet: Facet, key: str) -> str:
    query = select(marks.c.label).filter_by(facet=facet.value, key=key)
    with database.transaction() as connection:
        return connection.scalar(query.order_by(marks.c.started.desc()).limit(1)) or key


def _mean(column: Any) -> Any:
    return cast(func.avg(column), Float)


def _shrunken(total: float, count: int, usual: float) -> float:
    return (total + USUAL_CONVERSATIONS * usual) / (count + USUAL_CONVERSATIONS)
