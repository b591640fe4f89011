"""How two things are alike and how they differ, and what is most like one of them."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from dialog.knowledge.grammar import name_of
from dialog.knowledge.telling import ToldFacts, tell
from dialog.knowledge.values import Value, values_of
from dialog.planning.turn import Turn
from graph.model import Fact, Topic
from language.linking.kinds import SCREEN, WORK, kind_of

# What people compare things by, the most telling first. A collection's own columns follow.
COMPARED: tuple[str, ...] = (
    "P106",
    "P57",
    "P50",
    "P175",
    "P170",
    "P178",
    "P112",
    "P36",
    "P577",
    "P569",
    "P571",
)
COMPARED += ("P136", "P1082", "P2046", "P19", "P27", "P159", "P17", "P30", "P54", "P102", "P161")
COMPARED += ("P69", "P166", "P37", "P38", "P452", "P495", "P444")
BEGINNINGS = ("P569", "P577", "P571", "P580")
SIZES = ("P1082", "P2046", "P2048", "P2044")
# What makes one thing like another, and how much. A collection's own columns count 1.
TASTE = {"P57": 3, "P50": 3, "P175": 3, "P170": 3, "P178": 2.5, "P136": 2.5, "P179": 2, "P135": 2}
TASTE |= dict.fromkeys(("P161", "P58", "P921", "P452", "P106", "P54", "P118", "P123", "P131"), 1)
ALIKE, UNLIKE = 2, 2  # properties in one comparison
BRIDGES_A_PROPERTY = 4
BRIDGES = 14
SHORTLIST = 8

_YEAR = re.compile(r"\b\d{4}(?:-\d\d){0,2}\b")
_AMOUNT = re.compile(r"\+?\d+(?:\.\d+)?")


def comparison(turn: Turn, one: Topic, other: Topic, asked: str | None = None) -> ToldFacts:
    """What they share and then where they differ; or only the property `asked` about."""
    alike, unlike = [], []
    for route in [asked] if asked else _compared(turn, one):
        ours = values_of(turn, one, route)
        theirs = {value.text: value for value in values_of(turn, other, route)}
        if shared := [value for value in ours if value.text in theirs]:
            rarest = min(shared[:BRIDGES_A_PROPERTY], key=lambda value: _crowd(turn, value))
            alike.append((rarest, theirs[rarest.text]))
        elif ours and theirs:
            unlike.append((ours[0], next(iter(theirs.values()))))
        if alike and len(unlike) >= UNLIKE:
            break
    told = ToldFacts("")
    for value, match in alike[: 1 if unlike else ALIKE]:
        told += _both(turn, match, value, is_first=not told.text)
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


def _both(turn: Turn, value: Value, match: Value, is_first: bool) -> ToldFacts:
    """As in "Like Alien, Blade Runner was directed by Ridley Scott"."""
    subject, other = name_of(value.fact.subject), name_of(match.fact.subject)
    said = _said(turn, value)
    if not is_first or not said.text.lower().startswith(subject.lower()):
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


class Recommendation(NamedTuple):
    topic: Topic
    reason: ToldFacts


def recommendations(turn: Turn, liked: Topic) -> Iterator[Recommendation]:
    """Things of the same sort that share its makers, genres and the like, the best first."""
    scores: defaultdict[str, float] = defaultdict(float)
    worth: dict[tuple[str, str], float] = {}
    for route, bridge in _bridges(turn, liked):
        ties = [t for t in turn.graph.ties.pointing_at(bridge.id) if t.route == f"~{route}"]
        worth[route, bridge.id] = TASTE.get(route, 1) / math.log2(2 + len(ties)) ** 0.5
        for tie in ties:
            scores[tie.end] += worth[route, bridge.id]
    best = sorted(scores, key=lambda key: (-scores[key], key))
    others = (topic for key in best[: 4 * SHORTLIST] if (topic := turn.graph.topic(key)))
    fit = [topic for topic in others if topic.label != liked.label and _same_sort(topic, liked)]

    def merit(topic: Topic) -> float:
        return scores[topic.id] * math.log(10 + turn.linker.index.fame(topic))

    for topic in sorted(fit, key=merit, reverse=True):
        shared = [
            (worth[key], fact)
            for fact in turn.graph.facts(topic.id)
            if (key := (fact.statement.property, fact.statement.object_id or "")) in worth
        ]
        if shared:
            _, fact = max(shared, key=lambda each: each[0])
            match = next(
                Value(each, each.object)
                for each in turn.graph.facts(liked.id)
                if each.statement.property == fact.statement.property and each.object == fact.object
            )
            reason = _both(turn, Value(fact, fact.object), match, is_first=True)
            yield Recommendation(topic, replace(reason, values=()))


def _bridges(turn: Turn, topic: Topic) -> list[tuple[str, Topic]]:
    routes = dict.fromkeys(fact.statement.property for fact in turn.graph.facts(topic.id))
    telling = [route for route in routes if route in TASTE or not route.startswith("P")]
    if kind_of(topic) & SCREEN:  # its "performer" only played the music
        telling = [route for route in telling if route != "P175"]
    return [
        (route, value.topic)
        for route in sorted(telling, key=lambda route: -TASTE.get(route, 1))
        for value in values_of(turn, topic, route)[:BRIDGES_A_PROPERTY]
        if value.topic
    ][:BRIDGES]


def _same_sort(one: Topic, other: Topic) -> bool:
    if one.is_own or other.is_own:
        return one.is_own and other.is_own
    if kind_of(other) & WORK:
        return bool(kind_of(one) & kind_of(other) & WORK)
    return bool(kind_of(one) & kind_of(other) or set(one.types) & set(other.types))
