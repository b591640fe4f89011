"""Answers a factual question from the statements in the graph, or says why it cannot."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from dialog.knowledge.profile import COMPOSED, DESCRIPTION
from dialog.knowledge.questions import Reading, readings
from dialog.knowledge.referents import gender_named
from dialog.knowledge.relations import Match, property_named, relations_in, role_in
from dialog.knowledge.telling import Told, tell
from dialog.knowledge.values import Value, values_of
from dialog.turn import Turn
from graph.model import Topic
from language.linking.index import clues_of
from language.linking.kinds import kind_named, kind_of
from language.linking.naming import describes
from language.linking.words import content_words, usage

IN_THE_RUNNING = 0.2  # of the likeliest subject's weight
TOO_CLOSE_TO_CALL = 0.6

_POLAR = re.compile(r"(?:is|was|are|were|did|does|do|has) ")

Subjects = Sequence[tuple[Topic, float]]


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """A question that was understood. Without `told` or `options`, the graph lacks the fact."""

    frame: str
    name: str = ""  # the user's words for the subject
    subject: Topic
    route: str
    told: Told | None = None
    options: tuple[Topic, ...] = ()  # namesakes with different answers
    vague: bool = False


def find_fact(turn: Turn, request: str) -> Finding | None:
    unanswered = None
    for reading in readings(turn, request):
        finding = _through_role(turn, reading) or _directly(turn, reading)
        if finding and (finding.told or finding.options):
            # "jaws 3" has no director here, and "jaws" must not stand in for it.
            if unanswered is None or unanswered.name in reading.words or reading.is_reference:
                return finding
        unanswered = unanswered or finding
    return unanswered


def _directly(turn: Turn, reading: Reading) -> Finding | None:
    matches = _matches(turn, reading.frame)
    if not matches:
        return None
    finding = _best(turn, reading.frame, matches, reading.subjects(turn))
    return finding and replace(
        finding, name=reading.words, vague=finding.vague and reading.is_reference
    )


def _matches(turn: Turn, frame: str) -> list[Match]:
    matches = list(relations_in(frame))
    if all(match.rest for match in matches):
        matches += filter(None, [property_named(frame, turn.graph.properties().values())])
    return matches


def _through_role(turn: Turn, reading: Reading) -> Finding | None:
    """ "when was his wife born" is a question about the wife."""
    role = role_in(reading.frame)
    if role is None:
        return None
    frame, noun, routes = role
    matches = [match for match in _matches(turn, frame) if DESCRIPTION not in match.relation.routes]
    link = holder_of_role(turn, reading.subjects(turn), noun, routes) if matches else None
    if link is None:
        return None
    finding = _best(turn, frame, matches, [(topic, 1.0) for topic in link.topics[:1]])
    if finding and finding.told:
        return replace(finding, told=replace(link, values=()) + finding.told)
    return finding


def holder_of_role(turn: Turn, subjects: Subjects, noun: str, routes: Sequence[str]) -> Told | None:
    """Who "the director" or "the wife" of the likeliest subject that can have one is."""
    for topic, weight in subjects:
        for route in routes if weight >= IN_THE_RUNNING * subjects[0][1] else ():
            values = _of_gender(turn, values_of(turn, topic, route), [noun])
            if values and values[0].topic:
                return tell(turn, topic, route, values)
    return None


def _best(turn: Turn, frame: str, matches: Sequence[Match], subjects: Subjects) -> Finding | None:
    unanswered = None
    for match in matches:
        finding = _by_relation(turn, frame, match, subjects)
        if finding and (finding.told or finding.options):
            return finding
        unanswered = unanswered or finding
    return unanswered


def _by_relation(turn: Turn, frame: str, match: Match, subjects: Subjects) -> Finding | None:
    relation = match.relation
    fitting = [
        (topic, weight)
        for topic, weight in subjects
        if not relation.of or kind_of(topic) & relation.of or _has_any(turn, topic, relation.routes)
    ]
    if not fitting:
        return None
    likely = [
        (topic, weight) for topic, weight in fitting if weight >= IN_THE_RUNNING * fitting[0][1]
    ]
    for route in relation.routes:
        answers = [
            (topic, weight, told)
            for topic, weight in likely
            # A lesser namesake may answer for another kind of thing, never for its own.
            if weight >= TOO_CLOSE_TO_CALL * likely[0][1] or kind_of(topic) != kind_of(likely[0][0])
            if (told := _answer(turn, topic, route, frame, match.rest))
        ]
        if answers:
            subject, weight, told = answers[0]
            close = tuple(
                topic
                for topic, other, its in answers
                if other >= TOO_CLOSE_TO_CALL * weight
                and (topic is subject or its.text != told.text)
            )
            options = close[:3] if len(close) > 1 else ()
            return Finding(
                frame=frame,
                subject=subject,
                route=route,
                told=told,
                options=options,
                vague=relation.vague,
            )
    if _unexplained(fitting[0][0], match.rest):
        return None
    return Finding(frame=frame, subject=fitting[0][0], route=relation.routes[0])


def _has_any(turn: Turn, topic: Topic, routes: Sequence[str]) -> bool:
    if kind_of(topic):
        return any(fact.statement.property in routes for fact in turn.graph.facts(topic.id))
    return True


def _unexplained(topic: Topic, rest: Sequence[str]) -> list[str]:
    return [word for word in rest if not describes(word, kind_of(topic), clues_of(topic))]


def _answer(turn: Turn, topic: Topic, route: str, frame: str, rest: Sequence[str]) -> Told | None:
    wanted = _unexplained(topic, rest)
    if route in COMPOSED:
        return None if wanted else COMPOSED[route](turn, topic)
    values = _of_gender(turn, values_of(turn, topic, route), frame.split())
    wanted = [word for word in wanted if not gender_named([word])]
    fitting = [value for value in values if all(_fits(word, value) for word in wanted)]
    most = 3 if route.startswith("~") else 5
    if _POLAR.match(frame) and values:
        return _yes_or_no(
            turn, tell(turn, topic, route, fitting or values, most=most), wanted, fitting
        )
    # "what country was he born in" is fairly answered with a city.
    if not fitting and all(kind_named(word) and word in frame.split()[:3] for word in wanted):
        fitting = [] if route.startswith("~") else values
    return tell(turn, topic, route, fitting, most=most) if fitting else None


def _yes_or_no(
    turn: Turn, told: Told, wanted: Sequence[str], fitting: Sequence[Value]
) -> Told | None:
    """The graph is partial, so a claim that it lacks is never flatly denied."""
    if fitting:
        return Told(turn.say("facts.yes")) + told if wanted else told
    claimed = " ".join(wanted)
    is_name = claimed.isdigit() or (
        turn.linker.index.meanings(claimed) and not all(map(usage, wanted))
    )
    return Told(turn.say("facts.not_so")) + told if is_name else None


def _fits(word: str, value: Value) -> bool:
    if value.topic is None:
        return value.text.startswith(word)
    words = clues_of(value.topic).union(content_words(value.topic.label))
    return describes(word, kind_of(value.topic), words)


def _of_gender(turn: Turn, values: Sequence[Value], words: Sequence[str]) -> list[Value]:
    """A mother or a daughter is not just any parent or child."""
    gender = gender_named(words)
    index = turn.linker.index
    return [v for v in values if not v.topic or index.gender(v.topic) * gender >= 0]
