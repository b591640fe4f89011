"""Which of a statement's values a question wants, and whether they bear out its claim."""

from collections.abc import Sequence
from dataclasses import replace

from dialog.knowledge.referents import gender_named
from dialog.knowledge.telling import ToldFacts, tell
from dialog.knowledge.values import Value, is_past
from dialog.planning.turn import Turn
from graph.model import Topic
from graph.names import name_key
from language.linking.index import clues_of
from language.linking.kinds import NO_KIND, Kind, kind_named, kind_of
from language.linking.naming import describes
from language.words import content_words, usage

_MUSICIANS = {"artist", "musician", "singer", "rapper", "instrumentalist", "guitarist", "composer"}


def present_partner(
    turn: Turn, topic: Topic, route: str, values: Sequence[Value], wanted: Sequence[str]
) -> ToldFacts | None:
    """A former spouse is told of, but is not the answer to "is he married"."""
    told = tell(turn, topic, route, values)
    lasting = [
        value
        for value in told.values
        if not value.fact.statement.ended and not (value.topic and is_past(turn, value.topic))
    ]
    if len(lasting) != 1 and not is_past(turn, topic):
        return replace(told, values=())
    fitting = [value for value in told.values if all(fits(word, value) for word in wanted)]
    return yes_or_no(turn, told, wanted, fitting) if wanted else told


def still_wanted(turn: Turn, values: list[Value]) -> list[Value]:
    """For "what else did she direct", those that have not just been spoken of."""
    if {"else", "other"}.isdisjoint(name_key(turn.heard.request).split()):
        return values
    return [v for v in values if not v.topic or v.topic.id not in turn.state.recent_topics]


def yes_or_no(
    turn: Turn, told: ToldFacts, wanted: Sequence[str], fitting: Sequence[Value]
) -> ToldFacts | None:
    """The graph is partial, so a claim that it lacks is never flatly denied."""
    if fitting:
        return ToldFacts(turn.say("facts.yes")) + told if wanted else told
    claimed = " ".join(wanted)
    meanings = turn.linker.index.meanings(claimed)
    if not claimed.isdigit() and (not meanings or all(map(usage, wanted))):
        return None
    # Being born in Ulm does not deny being born in Germany.
    clashes = not meanings or any(meanings[0].kind & kind_of(topic) for topic in told.topics)
    return ToldFacts(turn.say("facts.not_so")) + told if clashes else told


def fits(word: str, value: Value) -> bool:
    if value.topic is None:
        return value.text.startswith(word)
    kind, words = kind_of(value.topic), clues_of(value.topic).union(content_words(value.text))
    if word.removesuffix("s") in _MUSICIANS:
        return bool(kind & Kind.BAND or _MUSICIANS & words)
    is_occupation = kind_named(word) & Kind.PERSON and word != "person"
    return describes(word, NO_KIND if is_occupation else kind, words)


def of_gender(turn: Turn, values: Sequence[Value], words: Sequence[str]) -> list[Value]:
    """A mother or a daughter is not just any parent or child."""
    gender = gender_named(words)
    index = turn.linker.index
    must_be_sure = (gender and len(values) > 4) or {"female", "male"}.intersection(words)
    least = 1 if must_be_sure else 0
    return [v for v in values if not v.topic or index.gender(v.topic) * gender >= least]
