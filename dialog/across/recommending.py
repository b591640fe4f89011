"""What is most like something, or best known of its sort, and the reason to suggest it."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from dialog.across.comparing import said_of_both
from dialog.across.connections import is_particular, shared_story
from dialog.knowledge.grammar import name_of
from dialog.knowledge.profile import description
from dialog.knowledge.telling import ToldFacts, short_name, tell
from dialog.knowledge.values import Value, values_of
from dialog.planning.turn import Turn
from graph.across.ties import HUB
from graph.model import Topic
from language.linking.kinds import SCREEN, WORK, Kind, kind_of, types_of
from language.words import singulars

# What makes one thing like another, and how much. A collection's own columns count 1.
TASTE = {"P57": 3, "P50": 3, "P175": 3, "P170": 3, "P178": 2.5, "P136": 2.5, "P921": 2, "P161": 1.5}
TASTE |= dict.fromkeys(("P179", "P135", "P58", "P452", "P106", "P54", "P118", "P123", "P131"), 1)
ENJOYED = WORK | Kind.BAND
GENRE, TYPE = "P136", "P31"
BRIDGES_A_PROPERTY = 4
BRIDGES = 12
USED = 0.6  # what is left of a reason that has been given already
REASONS = 2
CANDIDATES = 30
COMPANIONS_TRIED = 6


class Recommendation(NamedTuple):
    topic: Topic
    reason: ToldFacts


def like(turn: Turn, liked: Topic, wanted: Kind) -> Iterator[Recommendation]:
    """By the makers and genres that they share or, without those, by the stories that they do."""
    shared: defaultdict[str, list[tuple[float, Value]]] = defaultdict(list)
    fame: dict[str, int] = {}
    for weight, value in islice(_bridges(turn, liked), BRIDGES):
        others = turn.graph.ties.having(*_stated(value))
        worth = weight / math.log2(4 + len(others)) * (USED if turn.has_said(_key(value)) else 1)
        fame |= others
        for key in others:
            shared[key].append((worth, value))

    def merit(key: str) -> float:
        return sum(worth for worth, _ in shared[key]) * math.log(10 + fame[key])

    best = sorted(shared, key=lambda key: (-merit(key), key))[:CANDIDATES]
    for other in filter(None, map(turn.graph.topic, best)):
        if other.label != liked.label and _is_of_the_sort(other, liked, wanted):
            values = [value for _, value in sorted(shared[other.id], key=lambda each: -each[0])]
            if (reason := _reason(turn, other, values)).text:
                yield Recommendation(other, reason)
    companions = turn.graph.ties.companions(liked.id)[:COMPANIONS_TRIED]
    for other in filter(None, map(turn.graph.topic, companions)):
        is_fit = is_particular(other) and kind_of(other) == (wanted or kind_of(liked))
        if is_fit and (story := shared_story(turn, liked.id, other.id)):
            opening = turn.say("across.named_together", liked=name_of(liked))
            yield Recommendation(other, ToldFacts(opening) + story)


def best_known(turn: Turn, genre: Topic | None, wanted: Kind) -> Iterator[Recommendation]:
    """Of a genre, or of a kind of work, in this conversation's own order."""
    sorts = [(GENRE, genre.id)] if genre else [(TYPE, qid) for qid in types_of(wanted)[:1]]
    keys = [key for sort in sorts for key in turn.graph.ties.having(*sort)][:CANDIDATES]
    known = list(filter(None, map(turn.graph.topic, keys)))
    famous = [topic for topic in known if kind_of(topic) & (wanted or ENJOYED)]
    famous = famous if famous or wanted else known  # jazz is had by people
    turn.dice("recommending").shuffle(famous)
    noun = genre.label.split()[0] if genre else ""
    for topic in sorted(famous, key=lambda topic: noun not in (topic.description or "")):
        name = short_name(turn, topic)
        told = description(turn, topic, name) or ToldFacts("")
        genres = [value for value in values_of(turn, topic, GENRE) if value.topic == genre]
        if genres and noun not in told.text:
            told += tell(turn, topic, GENRE, genres, name=name)
        if told.text:
            yield Recommendation(topic, replace(told, values=()))


def genre_named(turn: Turn, words: str, wanted: Kind) -> Topic | None:
    """Of the meanings of "comedy" or "horror films", the one that most works have as a genre."""
    names = [words, *singulars(words)[:1]]
    names += [f"{name} {noun}" for name in names for noun in ("film", "music", "fiction")]
    meanings = [t for name in names for t in turn.graph.topics_named(name) if t.label.islower()]

    def fit(genre: Topic) -> tuple[bool, int]:
        famous = list(turn.graph.ties.having(GENRE, genre.id))
        first = filter(None, map(turn.graph.topic, famous[:BRIDGES_A_PROPERTY]))
        return any(kind_of(topic) & (wanted or ENJOYED) for topic in first), len(famous)

    return max((genre for genre in meanings if fit(genre)[1]), key=fit, default=None)


def _bridges(turn: Turn, topic: Topic) -> Iterator[tuple[float, Value]]:
    """Its telling values, each with its weight. One of several tells less."""
    routes = dict.fromkeys(fact.statement.property for fact in turn.graph.facts(topic.id))
    telling = [route for route in routes if route in TASTE or not route.startswith("P")]
    if kind_of(topic) & SCREEN:  # its "performer" only played the music
        telling = [route for route in telling if route != "P175"]
    if kind_of(topic) & Kind.SERIES:  # and each director made only some episodes
        telling = [route for route in telling if route != "P57"]
    for route in sorted(telling, key=lambda route: -TASTE.get(route, 1)):
        values = values_of(turn, topic, route)[:BRIDGES_A_PROPERTY]
        weight = TASTE.get(route, 1) / max(len(values), 1) ** 0.25
        yield from ((weight, value) for value in values if value.topic)


def _reason(turn: Turn, other: Topic, values: list[Value]) -> ToldFacts:
    """The best value of each of the best properties that it shares with what is liked."""
    own = {_key(Value(fact, fact.object)): fact for fact in turn.graph.facts(other.id)}
    by_route: dict[str, Value] = {}
    for value in values:
        is_rare = len(turn.graph.ties.having(*_stated(value))) < HUB  # most films are dramas
        is_new = all(value.topic != each.topic for each in by_route.values())
        if _key(value) in own and is_new and (is_rare or not by_route):
            by_route.setdefault(value.fact.statement.property, value)
    told = ToldFacts("")
    for value in islice(by_route.values(), REASONS):
        name = short_name(turn, other) if told.text else ""
        both = said_of_both(turn, Value(own[_key(value)], value.topic), value, name)
        told += replace(both, keys=(*both.keys, _key(value)), values=())
    return told


def _stated(value: Value) -> tuple[str, str]:
    return value.fact.statement.property, value.fact.statement.object_id or ""


def _key(value: Value) -> str:
    return ":".join(["reason", *_stated(value)])


def _is_of_the_sort(other: Topic, liked: Topic, wanted: Kind) -> bool:
    if other.is_own or liked.is_own:
        return other.is_own and liked.is_own
    if works := wanted & WORK or kind_of(liked) & WORK:
        return bool(kind_of(other) & works)
    return bool(kind_of(other) & kind_of(liked) or set(other.types) & set(liked.types))
