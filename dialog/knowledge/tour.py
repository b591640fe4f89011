"""What is worth saying about an item unasked, and where to go from it."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from dialog.knowledge.grammar import name_of
from dialog.knowledge.profile import DESCRIPTION
from dialog.knowledge.telling import said_key
from dialog.knowledge.values import ACTOR, Value, is_borne_out, is_former, values_of
from dialog.planning.move import Move
from dialog.planning.turn import Turn
from dialog.saving.state import Ask, Pending
from graph.model import Topic, TopicKind
from language.linking.kinds import MUSIC, SCREEN, WORK, Kind, kind_of
from language.safety import is_sayable

# Only what is listed is volunteered: not religion, ethnicity, illness or cause of death.
_ROUTES = {
    Kind.PERSON: "band ~P175 ~P57 ~P50 ~P161 P800 P54 P39 P19 P166 P569 P1303 P69 P737 ~P86 P570",
    Kind.CHARACTER: "P170 P1441 P175",
    SCREEN: "P444 P57 P170 P161 P166 P86 P144 P840 P915 P449 P2437 P577 P156",
    Kind.BOOK | Kind.PLAY: "P444 P50 P577 P166 P840 P136 P156 P86",
    MUSIC: "P444 P175 P577 P136 P166 P264",
    Kind.GAME: "P444 P178 P577 P136 P400 P86 P166",
    Kind.BAND: "P527 P740 P571 ~P175 P136 P166 P737 P138",
    Kind.TEAM: "P571 P115 ~P54 P118",
    Kind.COMPANY | Kind.INSTITUTION: "P112 P571 P159 ~P178 ~P272 ~P69 ~P264 P138",
    Kind.COUNTRY | Kind.REGION: "P36 P37 P1082 P85 P206 P610 ~P840 ~P915 P138",
    Kind.CITY: "P1082 P206 ~P19 ~P740 ~P840 P571 ~P159 ~P915 P138",
    Kind.SITE: "P84 P571 P131 P138 P403",
    Kind.EVENT: "P580 P582 P276 P1346",
    Kind.CONCEPT: "~P136 ~P1303 P61 P138",
}
_OTHER_ROUTES = "P170 P112 P178 P571 P577 P138"
_ONE_AT_A_TIME = frozenset({"P19", "P36", "P159", "P569", "P570", "P571", "P580", "P582", "P1082"})
# Archive footage makes a politician a "cast member", and a role makes an actor a "performer".
_CALLINGS = {
    "~P161": ACTOR,
    "P39": r"politic|[Pp]resident|[Mm]inister|[Ss]enator|[Gg]overnor|statesman",
    "~P175": r"sing|music|rap|band|group|duo|DJ|guitar|pian",
}
_GRIM = re.compile(
    r"nazi|hitler|murder|killer|terroris|dictator|porn|erotic|criminal|genocide|holocaust|rapist"
    r"|sex offender|massacre|raspberry|supremacis|hate group",
    re.I,
)


def is_pleasant(turn: Turn, value: Value) -> bool:
    """Fit to be brought up unasked."""
    topic = value.topic
    if topic is None:
        return True
    return not turn.is_unwanted(topic) and not _is_grim(topic) and is_sayable(topic.label)


def _is_grim(topic: Topic) -> bool:
    # A work's title may be anything: To Kill a Mockingbird, The Great Dictator.
    title = "" if kind_of(topic) & WORK else topic.label
    return _GRIM.search(f"{title} {topic.description}") is not None


def untold(
    turn: Turn, topic: Topic, also_said: Collection[str] = ()
) -> Iterator[tuple[str, list[Value]]]:
    """Routes with their values, the most telling first."""
    kind = kind_of(topic)
    routes = next((each for kinds, each in _ROUTES.items() if kind & kinds), _OTHER_ROUTES)
    for route in _own_routes(turn, topic) if topic.is_own else routes.split():
        key = said_key(topic, route)
        if not turn.has_said(key) and key not in also_said:
            values = fit_to_volunteer(turn, topic, route)
            if values and not _is_in_description(topic, values[0]):
                yield route, values


def _own_routes(turn: Turn, topic: Topic) -> list[str]:
    """Every column of its row, then those of the rows that name it."""
    columns = [fact.statement.property for fact in turn.graph.facts(topic.id)]
    columns += [f"~{fact.statement.property}" for fact in turn.graph.facts_pointing_at(topic.id)]
    return list(dict.fromkeys(columns))


def fit_to_volunteer(turn: Turn, topic: Topic, route: str) -> list[Value]:
    if _is_grim(topic):
        return []
    if route in _CALLINGS and not re.search(_CALLINGS[route], topic.description or ""):
        return []
    values = values_of(turn, topic, route)
    if route == "P36":
        capitals = [
            v for v in values if v.topic and "capital" in (v.topic.description or "capital")
        ]
        values = [value for value in values if is_borne_out(topic, value)] or capitals
    if route in _ONE_AT_A_TIME and values and (len(values) > 1 or is_former(values[0])):
        return []  # the sources disagree, which makes poor conversation
    dull = (topic.label, "voice")  # an album named for its singer, whose instrument is the voice
    if route == "P39":  # "chairperson" and "board member" tell nothing
        values = [value for value in values if not value.text.islower()]
    if route == "P166":  # an order, and each of its classes
        values = [v for v in values if not any(v.text.startswith(f"{o.text} ") for o in values)]
    return [value for value in values if value.text not in dull and is_pleasant(turn, value)]


def _is_in_description(topic: Topic, value: Value) -> bool:
    told = value.text[:4] if value.is_date else value.text
    return told.lower() in (topic.description or "").lower()


def has_more(turn: Turn, topic: Topic, also_said: Collection[str] = ()) -> bool:
    if topic.kind is not TopicKind.ITEM:
        return False
    key = said_key(topic, DESCRIPTION)
    is_new = bool(topic.description) and not turn.has_said(key) and key not in also_said
    return is_new or any(untold(turn, topic, also_said))


def inviting(turn: Turn, move: Move, topic: Topic, phrase: str | None) -> Move:
    """The move, with an offer of more on `topic` that "yes" or "tell me more" takes up."""
    return replace(
        move,
        prompt=turn.say(phrase, subject=name_of(topic)) if phrase else "",
        suggestions=tuple(turn.phrases.data("ontology.suggestions")),
        pending=Pending(ask=Ask.MORE_FACTS, topics=(topic.id,)),
    )
