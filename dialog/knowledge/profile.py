"""Answers that take more than one statement: what a thing is, where, and how old."""

import re
from collections.abc import Callable
from dataclasses import replace

from dialog.knowledge.grammar import (
    agreeing,
    indefinite,
    is_countable,
    listed,
    name_of,
    noun_phrase,
    short_description,
    spoken_date,
)
from dialog.knowledge.telling import ToldFacts, cite, resting_on, said_key, short_name, tell
from dialog.knowledge.values import Value, first_date, is_borne_out, is_past, today, values_of
from dialog.planning.turn import Turn
from dialog.posts.retelling import retell
from graph.model import SentenceForm, Topic, chain_of
from language.linking.kinds import SOMEONE, Kind, kind_of, title_qualifier
from language.plain import capitalised

DESCRIPTION = "description"


def description(turn: Turn, topic: Topic, name: str = "", after: str = "") -> ToldFacts | None:
    """One sentence that says what it is. It does not repeat a maker whom `after` has named."""
    if not turn.graph.rule.may_describe(topic.id):
        return None
    if topic.is_own and (opening := _opening_of_its_page(turn, topic)):
        return opening
    name = name or name_of(topic)
    verb = "was" if is_past(turn, topic) else "is"
    if kind_of(topic) & Kind.CONCEPT and name == topic.label.lower() and is_countable(name):
        name = indefinite(name)
    jobs = values_of(turn, topic, "P106")

    def saying(verb: str, what: str) -> str:
        text = turn.say("facts.described", subject=name, verb=verb, what=what)
        return capitalised(agreeing(text, name, topic))

    if described := short_description(topic):
        maker = re.search(r" (?:(?:directed |written )?by|starring) (.+)$", described)
        described = described[: maker.start()] if maker and maker[1] in after else described
        what = noun_phrase(described)
        if verb == "is" and kind_of(topic) & Kind.PERSON:
            verb = _verb_for_office(what, topic.description or "")
        source = cite(topic, f"{topic.label}: {topic.description}")
        named = tuple(job for job in jobs if _is_named_in(job, described))
        return ToldFacts(saying(verb, what), (source,), (), (said_key(topic, DESCRIPTION),), named)
    values = jobs[:2] or [v for v in values_of(turn, topic, "P31") if v.text != "human"][:1]
    if values:
        text = saying(verb, indefinite(listed([value.text for value in values])))
        return replace(resting_on(turn, text, topic, DESCRIPTION, values), values=tuple(jobs[:2]))
    if (qualifier := title_qualifier(topic)) and kind_of(topic):
        text = saying(verb, indefinite(qualifier))
        source = cite(topic, topic.wikipedia_title or "")
        return ToldFacts(text, (source,), (), (said_key(topic, DESCRIPTION),))
    return None


def _opening_of_its_page(turn: Turn, topic: Topic) -> ToldFacts | None:
    """A page before a row, whose cells are then not told again one by one."""
    posts = [post for key in topic.sources if (post := turn.graph.post(key))]
    openings = [
        (post, first) for post in posts for first in chain_of(turn.graph.sentences(post.id))[:1]
    ]
    for post, first in sorted(openings, key=lambda pair: pair[1].form is SentenceForm.ROW):
        if told := retell(turn, post, [first]):
            cells = (f for f in turn.graph.facts(topic.id) if f.words in told.text)
            routes = (DESCRIPTION, *(fact.statement.property for fact in cells))
            keys = (*told.keys, *(said_key(topic, route) for route in routes))
            return ToldFacts(told.text, told.sources, (), keys)
    return None


def _verb_for_office(what: str, description: str) -> str:
    """A living person's description may name an office that they have left."""
    if what.startswith("the ") and re.search(r"\d{4}(?: to | ?[-–] ?)\d{4}", description):
        return "was"
    return "became" if re.match(r"the \d+\w\w ", what) else "is"


def _is_named_in(job: Value, described: str) -> bool:
    """Loosely, so that "footballer" names an association football player."""
    described = described.lower().replace("actress", "actor")
    return any(word[:6] in described for word in job.text.split() if len(word) > 3)


def location(turn: Turn, topic: Topic) -> ToldFacts | None:
    """The nearest place that holds it, then its country or continent."""
    if seat := values_of(turn, topic, "P159"):
        return tell(turn, topic, "P159", seat)
    routes = ("P30",) if kind_of(topic) & Kind.COUNTRY else ("P276", "P131", "P17", "P30")
    places: list[Value] = []
    for route in routes:
        values = values_of(turn, topic, route)
        if values and (len(values) == 1 or is_borne_out(topic, values[0])):
            places += [] if values[0].text in [place.text for place in places] else values[:1]
    if not places:
        return description(turn, topic) if " in " in (topic.description or "") else None
    where = ", in ".join(name_of(place.topic) for place in places[:2] if place.topic)
    verb = "was" if is_past(turn, topic) else "is"
    text = turn.say("facts.located", subject=name_of(topic), verb=verb, where=where)
    return resting_on(turn, text, topic, "location", places[:2])


def origin(turn: Turn, topic: Topic) -> ToldFacts | None:
    """Where a person is from: the birthplace and the citizenship, as far as they are known."""
    told = None
    for route in ("P19", "P27"):
        if values := values_of(turn, topic, route):
            name = short_name(turn, topic) if told else ""
            sentence = tell(turn, topic, route, values, name=name)
            told = told + sentence if told else sentence
    return told


def age(turn: Turn, topic: Topic) -> ToldFacts | None:
    if not kind_of(topic) & SOMEONE:
        start = first_date(turn, topic, "P577", "P571", "P580")
        return tell(turn, topic, start.fact.statement.property, [start]) if start else None
    born = first_date(turn, topic, "P569")
    if born is None:
        return None
    if is_past(turn, topic):
        return age_at_death(turn, topic) or tell(turn, topic, "P569", [born])
    years = _years_between(born.text, today(turn))
    text = turn.say("facts.age", subject=topic.label, years=years, born=spoken_date(born.text))
    return resting_on(turn, text, topic, "P569", [born])


def age_at_death(turn: Turn, topic: Topic) -> ToldFacts | None:
    born, died = first_date(turn, topic, "P569"), first_date(turn, topic, "P570")
    if not born or not died:
        return None
    years = _years_between(born.text, died.text)
    text = turn.say("facts.died_aged", subject=topic.label, years=years, on=spoken_date(died.text))
    return replace(resting_on(turn, text, topic, "P570", [died, born]), values=(died,))


def _years_between(start: str, end: str) -> str:
    """Two figures where the dates are too coarse to say which."""
    years = int(end[:4]) - int(start[:4])
    shared = min(len(start), len(end))
    if shared < len("2000-01-01") and start[4:shared] == end[4:shared]:
        return f"{years - 1} or {years}"
    return str(years - (end[4:shared] < start[4:shared]))


def alive(turn: Turn, topic: Topic) -> ToldFacts | None:
    if died := first_date(turn, topic, "P570"):
        return tell(turn, topic, "P570", [died])
    born = first_date(turn, topic, "P569")
    if born is None or is_past(turn, topic):
        return None
    text = turn.say("facts.alive", subject=topic.label, born=spoken_date(born.text))
    return replace(resting_on(turn, text, topic, "P569", [born]), values=())


COMPOSED: dict[str, Callable[[Turn, Topic], ToldFacts | None]] = {
    each.__name__: each for each in (description, location, origin, age, age_at_death, alive)
}
