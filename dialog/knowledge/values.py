"""The values that an item has along a property, best first."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from dialog.planning.turn import Turn
from graph.model import Fact, Topic
from graph.times import day_of
from language.linking.kinds import SOMEONE, WORK, Kind, kind_of

OLDEST_AGE = 110
GUESSED_FAME = 1.4
ACTOR = r"[Aa]ct(?:or|ress)|comedian|entertainer"

# A statement is often stored at one end only.
_MIRRORS = {
    "P26": ("P26",),
    "P451": ("P451",),
    "P3373": ("P3373",),
    "P36": ("P1376",),
    "P1376": ("P36",),
    "P40": ("P22", "P25"),
    "P155": ("P156",),
    "P156": ("P155",),
    "P527": ("P463", "P361"),
}
_BYGONE = re.compile(r"^(?:former|historical|defunct|obsolete|ancient)\b|[-–] ?\d{3,4}\)", re.I)
_ANCIENT = re.compile(r"\b(?:BCE?|[Aa]ncient|Roman (?!Catholic)\w+|Greek \w+|[Pp]haraoh)\b")
_CAPITAL = re.compile(r"capital\b[^,;]*")
_DATE = re.compile(r"\d{4}(?:-\d\d){0,2}")
DATE_PROPERTIES = frozenset(
    {"P569", "P570", "P571", "P575", "P576", "P577", "P580", "P582", "P585", "P1191", "P1619"}
    | {"P2031", "P2032"}
)


@dataclass(frozen=True, slots=True)
class Value:
    fact: Fact
    topic: Topic | None  # the far end, if it is an item

    @property
    def text(self) -> str:
        return self.topic.label if self.topic else self.fact.words

    @property
    def is_date(self) -> bool:
        is_dated = self.fact.statement.property in DATE_PROPERTIES or "-" in self.text[1:]
        is_typed = not (self.topic or self.fact.statement.source)  # a cell is only words
        return is_typed and is_dated and bool(_DATE.fullmatch(self.text))


def values_of(turn: Turn, topic: Topic, route: str) -> list[Value]:
    """`route` is a property, or ~ and a property for the items that point at `topic`."""
    if route == "band":
        joined = [*values_of(turn, topic, "P463"), *values_of(turn, topic, "P361")]
        joined += values_of(turn, topic, "~P527")
        return _distinct([v for v in joined if v.topic and kind_of(v.topic) & Kind.BAND])
    if route.startswith("~"):
        return _typical_first(topic, route, _distinct(_pointing_at(turn, topic, route[1:])))
    values = [
        Value(fact, fact.object)
        for fact in turn.graph.facts(topic.id)
        if fact.statement.property == route and (fact.object or fact.statement.value)
    ]
    if not values:
        values = [v for each in _MIRRORS.get(route, ()) for v in _pointing_at(turn, topic, each)]
    values = [value for value in values if not value.topic or value.topic.id != topic.id]
    if route != "P444":  # a preferred score is only one reviewer's latest
        values = [value for value in values if value.fact.statement.preferred] or values
    if topic.is_own:
        return _distinct(values)  # in the order that its source gives
    if values and values[0].is_date:
        return _dates(values)

    def standing(value: Value) -> tuple[bool, bool, bool, float]:
        other = value.topic or topic
        is_named, is_cameo = is_borne_out(topic, value), False
        if route == "P161":  # a film's description names its director, who may have a walk-on
            is_star = is_named and value.text in (topic.description or "").partition("starring")[2]
            is_actor = re.search(ACTOR, other.description or "actor")
            is_named, is_cameo = is_star, not is_star and (is_named or not is_actor)
        return value.fact.statement.ended, is_cameo, not is_named, -_renown(turn, other)

    return sorted(_distinct(values), key=standing)


def _renown(turn: Turn, topic: Topic) -> float:
    """A guess from statements runs low, and would put a star behind any bit player with a count."""
    return turn.linker.index.fame(topic) * (GUESSED_FAME if topic.sitelinks is None else 1)


def _pointing_at(turn: Turn, topic: Topic, property_id: str) -> list[Value]:
    return [Value(fact, fact.subject) for fact in turn.graph.facts_about(topic.id, property_id)]


def _typical_first(topic: Topic, route: str, values: list[Value]) -> list[Value]:
    """Leonardo composed a little, but he is nobody's idea of a composer."""
    if route not in ("~P106", "~P136", "~P1303", "~P641"):
        return values
    noun = _bare_noun(topic.label)

    def words_before_it(value: Value) -> int:
        before, found, _ = ((value.topic and value.topic.description) or "").partition(noun)
        return max(len(before.split()), 2 if route == "~P136" else 1) if found else 99

    return sorted(values, key=words_before_it)


def _bare_noun(label: str) -> str:
    return label.removesuffix(" music").removesuffix(" film").lower()


def _distinct(values: Sequence[Value]) -> list[Value]:
    seen: dict[tuple[str, str | None], Value] = {}
    for value in values:
        seen.setdefault((value.text, value.fact.statement.reviewer), value)
    return list(seen.values())


def _dates(values: Sequence[Value]) -> list[Value]:
    """Earliest first, without a year that another value gives to the day."""
    texts = [value.text for value in values]
    exact = [v for v in values if not any(text.startswith(f"{v.text}-") for text in texts)]
    return sorted(_distinct(exact), key=lambda value: value.text)


def is_borne_out(topic: Topic, value: Value) -> bool:
    """Descriptions are kept up to date, so one that repeats a statement shows it still holds."""
    if value.topic is None:
        return False
    if value.fact.statement.property in ("P36", "P1376"):
        roles = _CAPITAL.findall((value.topic.description or "").lower())
        name = topic.label.lower()
        is_its = any(f" of {name}" in role or f" of the {name}" in role for role in roles)
        return is_its and not is_former(value)
    noun, described = _bare_noun(value.text), (topic.description or "").lower()
    # Compiling a pattern for every value would cost more than the rest of an answer.
    return noun in described and re.search(rf"\b{re.escape(noun)}\b", described) is not None


def is_former(value: Value) -> bool:
    described = (value.topic and value.topic.description) or ""
    return value.fact.statement.ended or bool(_BYGONE.search(described))


def first_date(turn: Turn, topic: Topic, *properties: str) -> Value | None:
    dates = (value for each in properties for value in values_of(turn, topic, each))
    return next((value for value in dates if value.is_date), None)


def today(turn: Turn) -> str:
    return day_of(turn.now).isoformat()


def is_past(turn: Turn, topic: Topic) -> bool:
    """Dead, dissolved or over, so that it takes "was"."""
    kind = kind_of(topic)
    if kind & (WORK | Kind.CHARACTER | Kind.CONCEPT | Kind.CITY):
        return False
    description = topic.description or ""
    if not kind & SOMEONE:
        ending = ("P582", "P585") if kind & Kind.EVENT else ("P582",)
        return bool(first_date(turn, topic, "P576", *ending) or _BYGONE.match(description))
    if first_date(turn, topic, "P570"):
        return True
    born = first_date(turn, topic, "P569")
    if born and int(today(turn)[:4]) - int(born.text[:4]) > OLDEST_AGE:
        return True
    # Years in brackets may be a term of office, unless they are long ago or a whole life.
    years = re.search(r"\b(\d{3,4}) ?[-–] ?(\d{3,4})\b", description)
    if years and (int(years[2]) - int(years[1]) > 45 or int(years[2]) < 1950):
        return True
    return not born and bool(_ANCIENT.search(description))
