"""Moves from one item to another along a fact, saying what joins them."""

from collections.abc import Iterator
from dataclasses import replace

from dialog.knowledge.grammar import name_of
from dialog.knowledge.profile import DESCRIPTION
from dialog.knowledge.telling import ToldFacts, resting_on, said_key
from dialog.knowledge.tour import fit_to_volunteer, is_pleasant
from dialog.knowledge.values import Value, values_of
from dialog.planning.turn import Turn
from graph.model import Topic
from language.linking.kinds import MUSIC, WORK, kind_of

_SHARED = ("P57", "P50", "P175", "P178", "P170", "P161", "P86", "P136")  # another work of the same
_DIRECT = "band ~P57 ~P50 ~P175 ~P161 ~P178 P527 P54 P112 P737 P36 ~P19 ~P740 ~P136"
_DIRECT += " P50 P57 P170 P178 P19"
_BRIDGES_TRIED = 3


def hops(turn: Turn, topic: Topic) -> Iterator[tuple[Topic, ToldFacts]]:
    """Items not yet spoken of, each with the sentence that leads to it. The best come first."""
    if kind_of(topic) & WORK:
        for route in (each for each in _SHARED if each != "P175" or kind_of(topic) & MUSIC):
            for bridge in values_of(turn, topic, route)[:_BRIDGES_TRIED]:
                yield from _across(turn, topic, route, bridge)
    for route in _DIRECT.split():
        for value in fit_to_volunteer(turn, topic, route):
            if value.topic and _is_new(turn, topic, value):
                names = {"subject": name_of(topic), "other": name_of(value.topic)}
                text = turn.say(f"ontology.direct.{route}", **names)
                yield value.topic, resting_on(turn, text, topic, route, [value])


def _across(
    turn: Turn, topic: Topic, route: str, bridge: Value
) -> Iterator[tuple[Topic, ToldFacts]]:
    if bridge.topic is None or not is_pleasant(turn, bridge):
        return
    for value in values_of(turn, bridge.topic, f"~{route}"):
        if value.topic and kind_of(value.topic) & kind_of(topic) and _is_new(turn, topic, value):
            names = {"subject": topic.label, "bridge": bridge.text, "other": value.text}
            text = turn.say(f"ontology.shared.{route}", **names)
            told = resting_on(turn, text, value.topic, route, [value, bridge])
            yield value.topic, replace(told, path=told.path[::-1])


def _is_new(turn: Turn, topic: Topic, value: Value) -> bool:
    other = value.topic
    return (
        other is not None
        and other.label != topic.label
        and bool(other.description)
        and other.id not in turn.state.recent_topics[:1]
        and not turn.has_said(said_key(other, DESCRIPTION))
        and is_pleasant(turn, value)
    )
