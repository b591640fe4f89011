"""Asking which of several namesakes is meant."""

from collections.abc import Sequence

from dialog.knowledge.grammar import listed, short_description
from dialog.knowledge.values import first_date, values_of
from dialog.planning.move import Move, Priority
from dialog.planning.turn import Turn
from dialog.saving.state import REQUESTS, Ask, Pending, Request
from dialog.speaking.reply import Option, Outcome
from dialog.understanding.types import Intent
from graph.model import OWN, Topic
from graph.names import name_key
from language.linking.kinds import (
    MUSIC,
    WORK,
    Kind,
    head_phrase,
    kind_named,
    kind_of,
    title_qualifier,
)
from language.plain import capitalised

CLARIFY = "clarify"

_NOUNS = {Kind.FILM: "film", Kind.SERIES: "TV series", Kind.BOOK: "book", Kind.GAME: "video game"}
_NOUNS |= {Kind.ALBUM: "album", Kind.SONG: "song", Kind.BAND: "band", Kind.COUNTRY: "country"}
_MAX_WORDS = 8


def clarification(turn: Turn, options: Sequence[Topic], words: str | None = None) -> Move:
    """The turn's request is taken up again once the user has chosen."""
    phrases = [_brief(turn, topic) for topic in options]
    if len(set(phrases)) < len(phrases):
        phrases = [
            phrase if phrases.count(phrase) == 1 else _in_full(topic) or phrase
            for topic, phrase in zip(options, phrases, strict=True)
        ]
    phrases = [
        phrase
        if not topic.is_own or (topic.description and phrases.count(phrase) == 1)
        else _by_its_facts(turn, topic, options) or phrase
        for topic, phrase in zip(options, phrases, strict=True)
    ]
    name = name_key(words or turn.heard.subject or "").removeprefix("the ")
    bears_it = [name_key(topic.label).removeprefix("the ") == name for topic in options]
    same_name = all(bears_it) or len({topic.label for topic in options}) == 1
    spoken = [
        phrase if same_name else _with_name(topic, phrase, bears)
        for topic, phrase, bears in zip(options, phrases, bears_it, strict=True)
    ]
    return Move(
        skill=CLARIFY,
        priority=Priority.CLARIFY,
        text=turn.say("clarify.several", name=options[0].label.removeprefix("The "))
        if same_name
        else "",
        prompt=turn.say("clarify.which", options=listed(spoken, "or")),
        suggestions=(
            *map(capitalised, spoken),
            "Neither" if len(options) == 2 else "None of those",
        ),
        options=tuple(Option(id=t.id, label=t.label, description=t.description) for t in options),
        outcome=Outcome.ASKED,
        pending=Pending(ask=Ask.MEANING, topics=tuple(topic.id for topic in options)),
        request=None if turn.heard.intent in REQUESTS else Request(intent=Intent.TALK_ABOUT),
    )


def _by_its_facts(turn: Turn, topic: Topic, options: Sequence[Topic]) -> str | None:
    """A table's row is told from its namesakes by a cell, if possible one that holds a name."""
    others = {f.words for other in options if other != topic for f in turn.graph.facts(other.id)}
    own = [fact for fact in turn.graph.facts(topic.id) if fact.words not in others]
    fact = min(own, key=lambda f: (not f.object, len(f.words.split()) > _MAX_WORDS), default=None)
    if fact is None:
        return None
    column = fact.statement.property.removeprefix(OWN)
    return turn.say("clarify.whose", column=column, value=fact.words)


def _with_name(topic: Topic, phrase: str, bears_the_name: bool) -> str:
    if kind_of(topic) & Kind.PERSON:
        return f"{topic.label} {phrase}"
    return phrase if bears_the_name else topic.label


def _brief(turn: Turn, topic: Topic) -> str:
    """Such as "the 2009 film", "the Dan Brown novel", "the English novelist and poet"."""
    kind, described = kind_of(topic), short_description(topic) or title_qualifier(topic)
    noun = next((noun for each, noun in _NOUNS.items() if kind & each), None)
    if kind & Kind.SERIES and described[:1].isupper():  # "the British sitcom"
        return f"the {head_phrase(described).replace('sitcom television series', 'sitcom')}"
    if noun and kind & WORK:
        makers = values_of(turn, topic, "P175" if kind & MUSIC else "P50")
        noun = "novel" if noun == "book" and "novel" in described else noun
        return " ".join(
            filter(None, ["the", makers[0].text if makers else year_of(turn, topic), noun])
        )
    if kind & Kind.COUNTRY:
        return "the country"
    if kind & (Kind.REGION | Kind.CITY):
        return _in_full(topic).replace("state of the United States of America", "US state")
    head = head_phrase(described)
    is_bare = " " not in head and not kind_named(head.lower())
    return _in_full(topic) if is_bare or not head else f"the {head}"


def _in_full(topic: Topic) -> str:
    described = short_description(topic) or title_qualifier(topic)
    described = (
        described.removeprefix("a ").removeprefix("an ").removeprefix("the ").partition(",")[0]
    )
    if len(described.split()) > _MAX_WORDS:
        described = head_phrase(described)
    return f"the {described}" if described else "the other one"


def year_of(turn: Turn, topic: Topic) -> str:
    written = (topic.description or title_qualifier(topic))[:4]
    if len(written) == 4 and written.isdigit():
        return written
    date = first_date(turn, topic, "P577", "P580", "P569", "P571")
    return date.text[:4] if date else ""
