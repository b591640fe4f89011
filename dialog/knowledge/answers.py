"""Answers a factual question from the statements in the graph, or says why it cannot."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from dialog.knowledge.fitting import fits, of_gender, present_partner, still_wanted, yes_or_no
from dialog.knowledge.profile import COMPOSED, DESCRIPTION, description
from dialog.knowledge.questions import QuestionReading, readings
from dialog.knowledge.referents import gender_named, is_reference
from dialog.knowledge.relations import (
    SLOT,
    WH_WORDS,
    Match,
    Relation,
    is_limiting,
    is_padding,
    property_named,
    relation_of,
    relations_in,
    role_in,
    suits,
)
from dialog.knowledge.telling import ToldFacts, tell
from dialog.knowledge.values import Value, values_of
from dialog.planning.turn import Turn
from graph.model import Fact, Statement, Topic, TopicKind
from graph.names import POSSESSIVE, name_key
from language.linking.index import clues_of
from language.linking.kinds import GROUP, SOMEONE, WORK, Kind, kind_named, kind_of
from language.linking.naming import describes, is_everyday_word
from language.words import FUNCTION_WORDS, content_words

IN_THE_RUNNING = 0.2  # of the likeliest subject's weight
TOO_CLOSE_TO_CALL = 0.6
OUT_OF_THE_QUESTION = 0.003
WORDS_AFTER = 3  # of a subject, among which one may limit it

_MAKERS = ("P50", "P57", "P175")
_CREDIT = re.compile(r"\b(?:novel|books?|play|story|film|album|song|directed|written) by ([^,(;]+)")
_UPBRINGING = re.compile(r"\b(?:raised|gr[eo]w(?:ing)? up)\b")
_PARTNERS = ("P26", "P451")
_PRESENT = re.compile(r"(?:is|does) ")
_POLAR = re.compile(r"(?:is|was|are|were|did|does|do|has) ")

Subjects = Sequence[tuple[Topic, float]]


@dataclass(frozen=True, slots=True, kw_only=True)
class FactualAnswer:
    """A question that was understood. Without `told`, the graph lacks the fact."""

    frame: str = ""
    name: str = ""  # the user's words for the subject
    subject: Topic
    route: str
    told: ToldFacts | None = None
    options: tuple[Topic, ...] = ()  # namesakes with different answers
    is_reference: bool = False  # the subject was "it" or "the film"
    is_exact: bool = True  # every word of the question is accounted for
    is_spent: bool = False  # others were asked for, and all have been told
    limits: frozenset[str] = frozenset()  # words by which the question asks for something else


def find_fact(turn: Turn, request: str) -> FactualAnswer | None:
    unanswered = described = None
    lacking = ""
    for reading in readings(turn, request):
        # If "jaws 3" has no director here, "jaws" must not stand in for it.
        if reading.key and reading.key != lacking and reading.key in lacking:
            continue
        finding = _through_role(turn, reading) or _directly(turn, reading)
        if finding is None:
            continue
        if finding.told is None:
            unanswered, lacking = unanswered or finding, lacking or reading.key
        elif finding.route != DESCRIPTION or reading.is_reference:
            return finding
        elif _is_describable(turn, finding):  # "what is the capital of peru" might be a name, too
            described = described or finding
    return described or (unanswered and _by_description(turn, unanswered)) or unanswered


def find_by_relation(turn: Turn) -> FactualAnswer | None:
    """By the frame's relation and subject, in a wording that `relations.toml` does not know."""
    heard, topic = turn.heard, turn.heard.topic
    if topic is None or heard.relation is None:
        return None
    name, subjects = heard.subject or "", [(each, 1.0) for each in (topic, *heard.rivals)]
    is_named = bool(heard.links) and not is_reference(name_key(name))
    route = heard.relation if suits(turn, topic, heard.relation) else f"~{heard.relation}"
    finding = _by_relation(turn, "", Match(relation_of(route.removeprefix("~~")), ()), subjects)
    if finding is None or heard.settled:
        return finding
    limits = _limits(heard.request, name if is_named else "", topic)
    return replace(finding, name=name, is_reference=not is_named, is_exact=False, limits=limits)


def _limits(request: str, name: str, topic: Topic) -> frozenset[str]:
    """The first capital of France is not its capital, nor is Tom Hanks's dog Tom Hanks."""
    own = set(name_key(" ".join([topic.label, *topic.aliases])).split())
    extra = [word for word in content_words(POSSESSIVE.sub("", name)) if word not in own]
    words = name_key(request).split()
    places = [at for at, word in enumerate(words) if word in own - FUNCTION_WORDS] or [len(words)]
    # Only the question's own clause counts, and not "my teacher asked" before it.
    opening = max((at for at in range(places[0]) if words[at] in WH_WORDS), default=0)
    around = [word for word in words[opening : places[-1] + 1 + WORDS_AFTER] if word not in own]
    owner, of = ["", "", *words[: places[0]]][-2:]  # "the remake of Jaws"
    is_owned = of == "of" and not relations_in(f"what is the {owner} of {SLOT}")
    return frozenset(
        [*_unexplained(topic, extra), *filter(is_limiting, around), *[owner] * is_owned]
    )


def _by_description(turn: Turn, finding: FactualAnswer) -> FactualAnswer | None:
    """No statement names the author, but "a novel by Yann Martel" does."""
    told = description(turn, finding.subject) if finding.route in _MAKERS else None
    credit = _CREDIT.search(told.text.removesuffix(".")) if told else None
    is_film = bool(credit and credit[0].startswith(("film", "directed")))
    if not told or not credit or is_film != (finding.route == "P57"):
        return None
    maker = next((t for t in turn.graph.topics_named(credit[1]) if t.kind is TopicKind.ITEM), None)
    statement = Statement(property=finding.route, value=credit[1])
    value = Value(Fact(subject=finding.subject, statement=statement), maker)
    return replace(finding, told=replace(told, values=(value,)))


def _is_describable(turn: Turn, finding: FactualAnswer) -> bool:
    """Not the office for "who is the pope", nor a film for "what is a black hole"."""
    kind = kind_of(finding.subject)
    if is_everyday_word(finding.name, finding.subject, turn.linker.index.fame(finding.subject)):
        return finding.subject.id in turn.state.recent_topics
    if re.search(rf"\ban? {SLOT}", finding.frame):
        return not kind & (WORK | SOMEONE | GROUP)
    is_office = "Q5" not in finding.subject.types and " of " in finding.subject.label
    return not finding.frame.startswith("who") or (bool(kind & (SOMEONE | GROUP)) and not is_office)


def _directly(turn: Turn, reading: QuestionReading) -> FactualAnswer | None:
    matches = _matches(turn, reading.frame)
    if reading.is_reference:  # in "what do they speak in Peru" the stray word is the subject
        matches = [replace(each, relation=replace(each.relation, plain=False)) for each in matches]
    if not matches:
        return None
    finding = _best(turn, reading.frame, matches, reading.subjects(turn))
    return finding and replace(finding, name=reading.words, is_reference=reading.is_reference)


def _matches(turn: Turn, frame: str) -> list[Match]:
    matches = list(relations_in(frame))
    if all(match.rest for match in matches):
        matches += filter(None, [property_named(frame, turn.graph.properties().values())])
    return matches


def _through_role(turn: Turn, reading: QuestionReading) -> FactualAnswer | None:
    """The question "when was his wife born" is about the wife."""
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


def holder_of_role(
    turn: Turn, subjects: Subjects, noun: str, routes: Sequence[str]
) -> ToldFacts | None:
    """Who "the director" or "the wife" of the likeliest subject that can have one is."""
    for topic, weight in subjects:
        for route in routes if weight >= IN_THE_RUNNING * subjects[0][1] else ():
            values = of_gender(turn, values_of(turn, topic, route), [noun])
            if values and values[0].topic:
                return tell(turn, topic, route, values)
    return None


def _best(
    turn: Turn, frame: str, matches: Sequence[Match], subjects: Subjects
) -> FactualAnswer | None:
    unanswered = None
    for match in matches:
        finding = _by_relation(turn, frame, match, subjects)
        if finding and finding.told:
            return finding
        unanswered = unanswered or finding
        if finding and finding.subject == subjects[0][0]:
            subjects = subjects[:1]  # a looser relation must not turn to a namesake
    return unanswered


def _by_relation(turn: Turn, frame: str, match: Match, subjects: Subjects) -> FactualAnswer | None:
    fitting = [(topic, weight) for topic, weight in subjects if _suits(turn, topic, match.relation)]
    if not fitting or fitting[0][1] < OUT_OF_THE_QUESTION * subjects[0][1]:
        return None
    best, top = fitting[0]
    likely = [each for each in fitting if each[1] >= top * _share_needed(each[0], best)]
    for route in match.relation.routes:
        answers = [
            (topic, weight, told)
            for topic, weight in likely
            if route == "P50" or weight >= IN_THE_RUNNING * top
            if (told := _answer(turn, topic, route, frame, match))
        ]
        if answers:
            subject, _, told = answers[0]
            finding = FactualAnswer(frame=frame, subject=subject, route=route, told=told)
            return replace(finding, options=_options(answers))
    if _unexplained(best, match.rest) or not match.relation.ask:
        return None
    routes = match.relation.routes
    known = [v for route in routes if route not in COMPOSED for v in values_of(turn, best, route)]
    is_spent = bool(known) and not still_wanted(turn, known)
    return FactualAnswer(frame=frame, subject=best, route=routes[0], is_spent=is_spent)


def _share_needed(topic: Topic, best: Topic) -> float:
    """A lesser namesake may answer for another kind of thing, never for its own."""
    if kind_of(topic) == kind_of(best):
        return TOO_CLOSE_TO_CALL
    is_book_of_it = kind_of(topic) & Kind.BOOK and topic.label == best.label
    return 0 if is_book_of_it else IN_THE_RUNNING


def _options(answers: Sequence[tuple[Topic, float, ToldFacts]]) -> tuple[Topic, ...]:
    """Namesakes that are about as likely as each other and have different answers."""
    subject, top, told = answers[0]
    rivals = [
        topic
        for topic, weight, other in answers[1:3]
        if weight >= TOO_CLOSE_TO_CALL * top
        and other.text != told.text
        and not (told.values and other.answer == told.answer)
        and not kind_of(topic) & kind_of(subject) & Kind.COUNTRY
    ]
    return (subject, *rivals) if rivals else ()


def _suits(turn: Turn, topic: Topic, relation: Relation) -> bool:
    """Whether it is the kind of thing that the question can be asked of."""
    kind = kind_of(topic)
    if not relation.of or not kind or kind & relation.of:
        return True
    return any(fact.statement.property in relation.routes for fact in turn.graph.facts(topic.id))


def _unexplained(topic: Topic, rest: Sequence[str]) -> list[str]:
    """The words that do not describe the subject, and so must describe the answer."""
    kind, clues = kind_of(topic) or WORK, clues_of(topic)
    return [word for word in rest if not describes(word, kind, clues)]


def _answer(turn: Turn, topic: Topic, route: str, frame: str, match: Match) -> ToldFacts | None:
    wanted = _unexplained(topic, match.rest)
    if route in COMPOSED:
        return None if wanted else COMPOSED[route](turn, topic)
    values = of_gender(turn, values_of(turn, topic, route), frame.split())
    values = still_wanted(turn, values)
    wanted = [word for word in wanted if word == "actress" or not gender_named([word])]
    fitting = [value for value in values if all(fits(word, value) for word in wanted)]
    most = 5 if route.startswith("~") else 7
    if route in _PARTNERS and values and _PRESENT.match(frame):
        return present_partner(turn, topic, route, values, wanted)
    if _POLAR.match(frame) and values and (fitting or not route.startswith("~")):
        return yes_or_no(
            turn, tell(turn, topic, route, fitting or values, most=most), wanted, fitting
        )
    # "what country was he born in" is fairly answered with a city.
    is_loose = all(kind_named(word) and word in frame.split()[:3] for word in wanted)
    if not fitting and not route.startswith("~"):
        fitting = values if is_loose or (match.relation.plain and is_padding(wanted, frame)) else []
    told = tell(turn, topic, route, fitting, most=most) if fitting else None
    if told and route == "P19" and _UPBRINGING.search(frame):
        return ToldFacts(turn.say("facts.only_birthplace")) + told
    return told
