"""Turns statements into sentences that carry their sources."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from dialog.knowledge.grammar import (
    agreeing,
    indefinite,
    listed,
    name_of,
    spoken_date,
    spoken_number,
)
from dialog.knowledge.labels import shape_of
from dialog.knowledge.values import Value, first_date, is_borne_out, is_former, is_past, values_of
from dialog.planning.turn import Turn
from dialog.speaking.reply import Answer, Citation, Step
from graph.model import OWN, Fact, Topic
from language.linking.build import GENDERS
from language.linking.kinds import GROUP, WORK, Kind, kind_of
from language.plain import capitalised

# Properties with one true value at a time, whose former values are often left unmarked.
_CHANGING = frozenset({"P6", "P17", "P35", "P36", "P38", "P127", "P159", "P169", "P286", "P1082"})
_CAN_END = _CHANGING | {"P26", "P37", "P54", "P102", "P131", "P451", "P551", "P1376"}
_AMONG_OTHERS = ", among others,"
_TITLES = ("Lady", "Lord", "King", "Queen", "Prince", "Princess", "Saint", "Pope", "Dr.")


@dataclass(frozen=True, slots=True)
class ToldFacts:
    """One or more sentences, and what they rest on."""

    text: str
    sources: tuple[Citation, ...] = ()
    path: tuple[Step, ...] = ()
    keys: tuple[str, ...] = ()  # for `Turn.has_said`
    values: tuple[Value, ...] = ()  # those that the text gives as the answer

    def __add__(self, other: "ToldFacts") -> "ToldFacts":
        return ToldFacts(
            f"{self.text} {other.text}".strip(),
            tuple(dict.fromkeys(self.sources + other.sources)),
            self.path + other.path,
            self.keys + other.keys,
            self.values + other.values,
        )

    @property
    def answer(self) -> tuple[Answer, ...]:
        return tuple(Answer(id=v.topic and v.topic.id, value=v.text) for v in self.values)

    @property
    def topics(self) -> tuple[Topic, ...]:
        return tuple(value.topic for value in self.values if value.topic)


def said_key(topic: Topic, route: str) -> str:
    return f"wikidata:{topic.id}:{route}"


def cite(topic: Topic, quote: str) -> Citation:
    return Citation(
        kind="wikidata",
        external_id=topic.id,
        title=topic.label,
        url=f"https://www.wikidata.org/wiki/{topic.id}",
        publisher="Wikidata",
        licence="CC0",
        quote=quote,
    )


def property_label(turn: Turn, route: str) -> str:
    known = turn.graph.properties().get(route.lstrip("~"))
    return known.label if known else route


def resting_on(
    turn: Turn, text: str, topic: Topic, route: str, values: Sequence[Value]
) -> ToldFacts:
    sources, path = [], []
    for value in values:
        fact = value.fact
        edge = property_label(turn, fact.statement.property)
        sources.append(_source_of(turn, fact, edge))
        end = fact.statement.object_id or fact.words
        path.append(Step(start=fact.subject.id, edge=edge, to=end))
    text = re.sub(r",(?=[.,:])|(?<=[.!?])\.$", "", capitalised(text))
    return ToldFacts(
        text, tuple(dict.fromkeys(sources)), tuple(path), (said_key(topic, route),), tuple(values)
    )


def _source_of(turn: Turn, fact: Fact, edge: str) -> Citation:
    """Wikidata, or the user's own row or page."""
    by = f" ({fact.statement.reviewer})" if fact.statement.reviewer else ""
    stated = f"{fact.subject.label}: {edge}: {fact.words}{by}"
    if not (fact.statement.source and (post := turn.graph.post(fact.statement.source))):
        return cite(fact.subject, stated)
    quotes = (each.quote for each in turn.graph.sentences(post.id) if edge in each.quote.lower())
    return Citation.of(post, next(quotes, stated))


def tell(
    turn: Turn, topic: Topic, route: str, values: Sequence[Value], *, name: str = "", most: int = 5
) -> ToldFacts:
    """Say some values of one property. `name` is what to call the item: "she", "Lennon"."""
    name = name or name_of(topic)
    if route == "P444":
        return _ratings(turn, topic, values[:2], name)
    values, others = _current(topic, route, values)
    said = values[:most]
    ended = route in _CAN_END and all(_has_ended(turn, route, value) for value in said)
    past = ended or is_past(turn, topic)
    forms = {
        "earlier": ended or (route == "P577" and bool(others)),
        "again": name != name_of(topic),
        "several": len(values) > 1,
        "one": True,
    }
    entry, words = _entry(turn, topic, route)
    wordings, objects = turn.phrases.data(entry), _objects(route, said, more=len(values) > most)
    if said[0].is_date and entry.startswith("facts.shape"):
        objects = re.sub(r"\b(?:in|on) ", "", objects)
    text = turn.say(
        next(f"{entry}.{each}" for each in forms if forms[each] and each in wordings),
        subject=name,
        name=name_of(topic),
        objects=objects,
        property=words,
        s="ed" if past else "s",
        **{"is": "was" if past else "is", "has": "" if past else "has "},
    )
    if " include" in text:
        text = text.replace(_AMONG_OTHERS, "")
    told = resting_on(turn, agreeing(text, name, topic), topic, route, said)
    if ended and route in _CHANGING:
        return replace(told, values=())  # a former value is no answer
    if others and route != "P577":
        aside = turn.say("facts.also_listed", objects=_objects(route, others[:3], more=False))
        told += replace(resting_on(turn, aside, topic, route, others[:3]), path=())
    return replace(told, values=tuple(values))


def _has_ended(turn: Turn, route: str, value: Value) -> bool:
    if route not in _CHANGING:
        return value.fact.statement.ended
    return is_former(value) or bool(value.topic and first_date(turn, value.topic, "P570"))


def _current(
    topic: Topic, route: str, values: Sequence[Value]
) -> tuple[Sequence[Value], Sequence[Value]]:
    """The values that may still hold, and those set aside on no more than a description."""
    if route == "P577":  # of several release dates, the first
        return values[:1], values[1:]
    if route in _CAN_END:
        values = [value for value in values if not value.fact.statement.ended] or values
    if route not in _CHANGING:
        return values, ()
    likely = [value for value in values if is_borne_out(topic, value)]
    likely = likely or [value for value in values if not is_former(value)] or list(values)
    return likely, [value for value in values if value not in likely]


def _wording(topic: Topic, route: str) -> str:
    if route == "P136" and kind_of(topic) & WORK:
        return "genre"
    if route == "P175" and kind_of(topic) & Kind.CHARACTER:
        return "played"
    if route == "P571" and not kind_of(topic) & (GROUP | Kind.CITY | Kind.COUNTRY):
        return "begun"
    if kind_of(topic) & Kind.BAND:
        return {"P571": "formed", "P527": "members"}.get(route, route)
    return route


def _entry(turn: Turn, topic: Topic, route: str) -> tuple[str, str]:
    """The phrasebook's entry for a route, and the words of its label that the entry takes."""
    label, wording = property_label(turn, route), _wording(topic, route)
    if wording in turn.phrases.data("facts.say"):
        return f"facts.say.{wording}", label
    shape = shape_of(label if OWN in route else re.sub(r" \(.*", "", label))
    return f"facts.shape.{'~' * route.startswith('~')}{shape.name}", shape.words


def _objects(route: str, values: Sequence[Value], *, more: bool) -> str:
    words = [_object(route, value) for value in values]
    if route in ("P106", "P31"):
        words[0] = indefinite(words[0])
    is_date = values[0].is_date
    return listed(words, "or" if is_date else "and") + (_AMONG_OTHERS if more else "")


def _object(route: str, value: Value) -> str:
    if value.topic is None and value.fact.statement.source:
        return value.text  # a cell's own words: "c. 1890", "£6"
    if value.topic is None:
        return spoken_date(value.text) if value.is_date else spoken_number(value.text)
    if route == "P136":
        return re.sub(r" (?:film|music|television series|video game)$", "", value.text)
    return f"the {value.text}" if route == "P38" else name_of(value.topic)


def _ratings(turn: Turn, topic: Topic, values: Sequence[Value], name: str) -> ToldFacts:
    scores = []
    for value in values:
        score, reviewer = value.text.replace("/", " out of "), value.fact.statement.reviewer
        scores.append(f"{score} on {reviewer}" if reviewer else score)
    text = turn.say("facts.rated", subject=name, scores=listed(scores))
    return resting_on(turn, text, topic, "P444", values)


def short_name(turn: Turn, topic: Topic) -> str:
    """What to call it once it has been named. A person's gender is never guessed aloud."""
    kind = kind_of(topic)
    if topic.is_own and not kind:
        return name_of(topic)  # it may be anything, or anyone
    if not kind & (Kind.PERSON | Kind.CHARACTER):
        return "they" if kind & (Kind.BAND | Kind.TEAM) else "it"
    stated = [value.topic.id for value in values_of(turn, topic, "P21") if value.topic]
    if len(stated) == 1 and stated[0] in GENDERS:
        return "he" if GENDERS[stated[0]] > 0 else "she"
    if "actress" in (topic.description or ""):
        return "she"
    *given, last = topic.label.split()
    has_surname = len(given) == 1 and last[0].isupper() and given[0] not in _TITLES
    # A first word that is no known given name may be the family name, as in Chinese.
    has_surname &= bool(turn.linker.index.gender(topic))
    return last if has_surname and kind & Kind.PERSON else topic.label
