"""How two things are alike and how they differ."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from dialog.knowledge.grammar import name_of
from dialog.knowledge.telling import ToldFacts, short_name, tell
from dialog.knowledge.values import Value, values_of
from dialog.planning.turn import Turn
from graph.model import Fact, Topic

# What people compare things by, the most telling first. A collection's own columns follow.
COMPARED = (
    *("P106", "P57", "P50", "P175", "P170", "P178", "P112", "P36", "P577", "P569", "P571", "P136"),
    *("P1082", "P2046", "P19", "P27", "P159", "P17", "P30", "P54", "P102", "P161", "P69", "P37"),
    *("P38", "P452", "P495", "P444"),
)
BEGINNINGS = ("P569", "P577", "P571", "P580")
SIZES = ("P1082", "P2046", "P2048", "P2044")
ALIKE, UNLIKE = 2, 2  # properties in one comparison
VALUES_WEIGHED = 4

_YEAR = re.compile(r"\b\d{4}(?:-\d\d){0,2}\b")
_AMOUNT = re.compile(r"\+?\d+(?:\.\d+)?")


def comparison(turn: Turn, one: Topic, other: Topic, asked: str | None = None) -> ToldFacts:
    """What they share and then where they differ; or only the property `asked` about."""
    alike, unlike = [], []
    for route in [asked] if asked else _compared(turn, one):
        ours = values_of(turn, one, route)
        theirs = {value.text: value for value in values_of(turn, other, route)}
        if shared := [value for value in ours if value.text in theirs]:
            rarest = min(shared[:VALUES_WEIGHED], key=lambda value: _crowd(turn, value))
            alike.append((rarest, theirs[rarest.text]))
        elif ours and theirs:
            unlike.append((ours[0], next(iter(theirs.values()))))
        if alike and len(unlike) >= UNLIKE:
            break
    told = ToldFacts("")
    for value, match in alike[: 1 if unlike else ALIKE]:
        told += said_of_both(turn, match, value, short_name(turn, other) if told.text else "")
    for pair in unlike[:UNLIKE]:
        told += _said(turn, pair[0]) + _said(turn, pair[1])
    return replace(told, values=())


def _crowd(turn: Turn, value: Value) -> int:
    return turn.graph.ties.crowd(value.topic.id) if value.topic else 0


def _said(turn: Turn, value: Value, name: str = "") -> ToldFacts:
    return tell(turn, value.fact.subject, value.fact.statement.property, [value], name=name)


def _compared(turn: Turn, topic: Topic) -> list[str]:
    stated = dict.fromkeys(fact.statement.property for fact in turn.graph.facts(topic.id))
    own = [route for route in stated if not route.startswith("P")]
    return [*(route for route in COMPARED if route in stated), *own]


def said_of_both(turn: Turn, value: Value, match: Value, name: str = "") -> ToldFacts:
    """As in "Like Alien, Blade Runner was directed by Ridley Scott". Then `name` is "it"."""
    subject, other = name_of(value.fact.subject), name_of(match.fact.subject)
    said = _said(turn, value, name)
    if name:
        text = turn.say("across.too", sentence=said.text.removesuffix("."))
    elif not said.text.lower().startswith(subject.lower()):
        text = turn.say("across.the_same", sentence=said.text, other=other)
    else:
        text = turn.say("across.like", sentence=subject + said.text[len(subject) :], other=other)
    return replace(said + _said(turn, match), text=text)


def in_order(turn: Turn, topics: Sequence[Topic], routes: Sequence[str]) -> list[Value]:
    """Their values along the first route that orders them, the least first."""
    for route in routes:
        values = [value for topic in topics for value in values_of(turn, topic, route)[:1]]
        if len(values) == len(topics) and (ordered := _ordered(values)):
            return ordered
    return []


def by_age(turn: Turn, topics: Sequence[Topic], asked: str | None) -> list[Value]:
    """When each began, the oldest first. A film may be compared with a person."""
    if asked and (ordered := in_order(turn, topics, [asked])):
        return ordered
    starts = [
        [value for route in BEGINNINGS for value in values_of(turn, topic, route)]
        + [Value(fact, None) for fact in turn.graph.facts(topic.id) if _is_own_date(fact)]
        for topic in topics
    ]
    return _ordered([values[0] for values in starts]) if all(starts) else []


def _is_own_date(fact: Fact) -> bool:
    statement = fact.statement
    return not statement.property.startswith("P") and bool(_YEAR.search(statement.value or ""))


def _ordered(values: Sequence[Value]) -> list[Value]:
    """Empty if they are neither all dates nor all amounts, or are too coarse to tell apart."""
    if all(_AMOUNT.fullmatch(value.text) for value in values):
        amounts = {float(value.text): value for value in values}
        return [amounts[key] for key in sorted(amounts)] if len(amounts) == len(values) else []
    dates = {found[0]: value for value in values if (found := _YEAR.search(value.text))}
    order = sorted(dates)
    is_clear = len(dates) == len(values) and not any(b.startswith(a) for a, b in pairwise(order))
    return [dates[key] for key in order] if is_clear else []
