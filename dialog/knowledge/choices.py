"""Asking which of several namesakes is meant, and understanding the answer."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from dialog.knowledge.grammar import listed, short_description
from dialog.knowledge.values import first_date, values_of
from dialog.move import Move, Priority
from dialog.reply import Option
from dialog.state import Offer
from dialog.turn import Turn
from graph.model import Topic
from graph.names import name_key
from language.linking.index import clues_of
from language.linking.kinds import (
    MUSIC,
    WORK,
    Kind,
    head_phrase,
    kind_named,
    kind_of,
    title_qualifier,
)
from language.linking.naming import describes
from language.linking.words import FUNCTION_WORDS, content_words
from language.plain import capitalised
from language.wordlists import word_set

CLARIFY = "clarify"

_ORDINALS = {
    **dict.fromkeys(["first", "1st", "1", "former"], 0),
    **dict.fromkeys(["second", "2nd", "2", "two"], 1),
    **dict.fromkeys(["third", "3rd", "3", "three"], 2),
    **dict.fromkeys(["last", "latter"], -1),
}
_BY_AGE = {
    **dict.fromkeys(["old", "older", "oldest", "original", "earlier", "classic"], 0),
    **dict.fromkeys(
        ["new", "newer", "newest", "recent", "latest", "later", "remake", "modern"], -1
    ),
}
_ALSO_CALLED = {
    **dict.fromkeys(["us", "usa", "america", "american"], ("american", "united", "us", "usa")),
    **dict.fromkeys(["uk", "british", "english"], ("british", "english", "uk", "england")),
}
_CHATTER = word_set("""
    mean meant want wanted think thinking guess course obviously definitely probably sorry wait
    actually talking talk asking referring tell go take pick choose like directed wrote written made
    starring stars version number option other nope nah thanks thank hmm umm uhh yep sure wrong
    video more instead came said duh haha
""")
_NOUNS = {Kind.FILM: "film", Kind.SERIES: "TV series", Kind.BOOK: "book", Kind.GAME: "video game"}
_NOUNS |= {Kind.ALBUM: "album", Kind.SONG: "song", Kind.BAND: "band", Kind.COUNTRY: "country"}
_MAX_WORDS = 8


def clarification(turn: Turn, options: Sequence[Topic], asked: Mapping[str, Any]) -> Move:
    """`asked` is the request to take up again once the user has chosen."""
    phrases = [_brief(turn, topic) for topic in options]
    if len(set(phrases)) < len(phrases):
        phrases = [
            phrase if phrases.count(phrase) == 1 else _in_full(topic) or phrase
            for topic, phrase in zip(options, phrases, strict=True)
        ]
    name = name_key(asked["name"]).removeprefix("the ")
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
        offer=Offer(skill=CLARIFY, action="choose", data={**asked, "ids": [t.id for t in options]}),
    )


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
            filter(None, ["the", makers[0].text if makers else _year(turn, topic), noun])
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
    described = re.sub(r"^(?:an?|the) ", "", described).partition(",")[0]
    if len(described.split()) > _MAX_WORDS:
        described = head_phrase(described)
    return f"the {described}" if described else "the other one"


def _year(turn: Turn, topic: Topic) -> str:
    if written := re.match(r"\d{4}\b", topic.description or title_qualifier(topic)):
        return written[0]
    date = first_date(turn, topic, "P577", "P580", "P569", "P571")
    return date.text[:4] if date else ""


def pick(turn: Turn, text: str, offered: Sequence[Topic], others: Sequence[Topic]) -> Topic | None:
    """The namesake that an answer describes, if the answer is about nothing else."""
    key = name_key(text)
    refused = re.search(r"\bnot (?:the |that |a )?(\w+)(?: one)?", key)
    words = [
        word
        for word in (key.replace(refused[0], "") if refused else key).split()
        if word in _ALSO_CALLED or not (word in FUNCTION_WORDS or word in _CHATTER)
    ]
    if refused and not words:
        unwanted = pick(turn, refused[1], offered, ())
        return next((topic for topic in offered if unwanted and topic != unwanted), None)
    place = next((_ORDINALS[word] for word in words if word in _ORDINALS), None)
    by_age = next((_BY_AGE[word] for word in words if word in _BY_AGE), None)
    described = [word for word in words if word not in _ORDINALS and word not in _BY_AGE]
    fitting = _best_described(turn, described, [*offered, *others]) if described else list(offered)
    if by_age is not None:
        dated = [(year, topic) for topic in fitting if (year := _year(turn, topic))]
        fitting = [sorted(dated, key=lambda each: each[0])[by_age][1]] if dated else fitting
    elif place is not None:
        return fitting[place] if -len(fitting) <= place < len(fitting) else None
    return fitting[0] if words and fitting else None


def _best_described(turn: Turn, words: Sequence[str], topics: Sequence[Topic]) -> list[Topic]:
    scores = [[_evidence(turn, word, topic) for word in words] for topic in topics]
    # A word that fits none of them shows that the user has moved on: "the film jaws".
    if not topics or not all(map(any, zip(*scores, strict=True))):
        return []
    best = max(map(sum, scores))
    return [topic for topic, score in zip(topics, scores, strict=True) if sum(score) == best]


def _evidence(turn: Turn, word: str, topic: Topic) -> float:
    kind, clues = kind_of(topic), clues_of(topic)
    if word in content_words(topic.label) or word == _year(turn, topic):
        return 2
    if kind_named(word) & Kind.PERSON and kind & Kind.PERSON:
        jobs = " ".join([*clues, *(value.text for value in values_of(turn, topic, "P106"))])
        is_writer = word in ("writer", "author") and bool(clues & {"novelist", "poet", "writer"})
        return 2 if word in clues or is_writer else 1.5 if word in jobs else 1
    if kind_named(word):
        return 2 * bool(kind_named(word) & kind) + (word in clues) / 2
    if describes(word, kind, clues) or not clues.isdisjoint(_ALSO_CALLED.get(word, ())):
        return 2
    related = [fact.object.label for fact in turn.graph.facts(topic.id) if fact.object]
    return word in name_key(" ".join(related)).split()
