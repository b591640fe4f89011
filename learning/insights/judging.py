"""Curators say which of two subdialogs went better, and the scores are checked against them."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from sqlalchemy import func, select
from sqlalchemy.exc import IntegrityError

from graph.batching import batches
from graph.errors import InvalidRequestError, NotFoundError
from graph.records.database import Database
from graph.records.tables import judgments
from language.models import Models
from learning.insights.transcripts import ScoredSubdialog, scored
from learning.logs import BATCH, logged, newest_ids
from learning.model_store import ModelStore
from learning.scoring.features import observe
from learning.scoring.measure import Correlation, correlation
from learning.scoring.models import NAME, Scorer

RECENT = 500  # conversations that pairs are drawn from
AT_A_TIME = 25
MOST_OF_ONE = 12  # subdialogs of one conversation
_PAIR = [judgments.c[name] for name in ("first_id", "first_turn", "second_id", "second_turn")]


@dataclass(frozen=True, order=True)
class Place:
    conversation_id: str
    turn: int


@dataclass(frozen=True)
class Pair:
    """From one conversation, or on one topic from two. Show a judge no scores."""

    first: ScoredSubdialog
    second: ScoredSubdialog


@dataclass(frozen=True)
class Agreement:
    """Spearman's rho between the votes for a side and its lead in score, or in length."""

    pairs: int
    overall: Correlation | None
    within: Correlation | None  # both from one conversation
    across: Correlation | None
    length: Correlation | None  # the baseline, over all pairs


def next_pair(database: Database, models: Models, judge: str) -> Pair | None:
    """One that this judge has not judged; the two kinds take turns."""
    ids = newest_ids(database, RECENT, fewest_turns=2)
    with database.transaction() as connection:
        judged = connection.execute(select(*_PAIR).where(judgments.c.judge == judge))
        done = {frozenset([Place(*row[:2]), Place(*row[2:])]) for row in judged}
    dice = random.Random(len(done))
    dice.shuffle(ids)
    for batch in batches(ids, AT_A_TIME):
        parts = _subdialogs(database, models, batch)
        fit = [part for its in parts for part in its[:MOST_OF_ONE] if _is_worth_judging(part)]
        pairs = [
            pair
            for pair in combinations(fit, 2)
            if _is_comparable(*pair) and frozenset(map(_place, pair)) not in done
        ]
        wanted = [pair for pair in pairs if _is_within(*pair) != len(done) % 2]
        if pairs:
            return Pair(*dice.sample(dice.choice(wanted or pairs), 2))
    return None


def record(
    database: Database, models: Models, judge: str, first: Place, second: Place, vote: int
) -> None:
    """`vote` is 1 if the first went better, -1 if the second did, and 0 for neither."""
    if first == second or vote not in (1, 0, -1):
        raise InvalidRequestError("A judgment needs two different subdialogs, and 1, 0 or -1.")
    if second < first:
        first, second, vote = second, first, -vote
    missing = NotFoundError("No subdialog starts at that turn. Its conversation may have expired.")
    known = _by_place(database, models, [first.conversation_id, second.conversation_id])
    if first not in known or second not in known:
        raise missing
    values = (first.conversation_id, first.turn, second.conversation_id, second.turn)
    pair = {column.name: value for column, value in zip(_PAIR, values, strict=True)}
    try:
        with database.transaction() as connection:
            database.upsert(connection, judgments, **pair, judge=judge, vote=vote)
    except IntegrityError:
        raise missing from None


def agreement(database: Database, models: Models) -> Agreement:
    with database.transaction() as connection:
        rows = connection.execute(select(*_PAIR, func.sum(judgments.c.vote)).group_by(*_PAIR)).all()
    known = _by_place(database, models, [key for row in rows for key in (row[0], row[2])])
    sides = ((known.get(Place(*row[:2])), known.get(Place(*row[2:4])), row[4]) for row in rows)
    judged = [(first, second, votes) for first, second, votes in sides if first and second]
    leads = [(a.score - b.score, votes, _is_within(a, b)) for a, b, votes in judged]
    return Agreement(
        pairs=len(judged),
        overall=_spearman([(lead, votes) for lead, votes, _ in leads]),
        within=_spearman([(lead, votes) for lead, votes, within in leads if within]),
        across=_spearman([(lead, votes) for lead, votes, within in leads if not within]),
        length=_spearman([(_length(a) - _length(b), votes) for a, b, votes in judged]),
    )


def _spearman(pairs: Sequence[tuple[float, float]]) -> Correlation | None:
    """Which side is stored first is arbitrary, so ranks are signed, and taken about zero."""
    if not pairs:
        return None
    from scipy.stats import rankdata  # two seconds to import

    both_ways = [*pairs, *((-lead, -votes) for lead, votes in pairs)]
    leads, votes = rankdata(both_ways, axis=0).T
    return correlation(leads, votes, independent=len(pairs))


def _by_place(
    database: Database, models: Models, ids: Sequence[str]
) -> dict[Place, ScoredSubdialog]:
    found = _subdialogs(database, models, sorted(set(ids)))
    return {_place(part): part for its in found for part in its}


def _subdialogs(
    database: Database, models: Models, ids: Sequence[str]
) -> Iterator[Sequence[ScoredSubdialog]]:
    scorer = Scorer(ModelStore(database).load(NAME)[1])
    for batch in batches(ids, BATCH):
        for dialogue in logged(database, batch):
            yield scored(observe(dialogue, models), scorer).subdialogs


def _place(part: ScoredSubdialog) -> Place:
    return Place(part.conversation_id, part.turn)


def _length(part: ScoredSubdialog) -> int:
    return sum(line.speaker == "user" for each in part.microsegments for line in each.lines)


def _is_worth_judging(part: ScoredSubdialog) -> bool:
    return part.turn > 0 and _length(part) > 0


def _is_within(first: ScoredSubdialog, second: ScoredSubdialog) -> bool:
    return first.conversation_id == second.conversation_id


def _is_comparable(first: ScoredSubdialog, second: ScoredSubdialog) -> bool:
    return _is_within(first, second) or (first.topic is not None and first.topic == second.topic)
