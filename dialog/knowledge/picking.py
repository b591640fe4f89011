"""Which namesake the answer to a clarification describes."""

import re
from collections.abc import Sequence

from dialog.knowledge.choices import year_of
from dialog.knowledge.values import values_of
from dialog.turn import Turn
from graph.model import Topic
from graph.names import name_key
from language.linking.index import clues_of
from language.linking.kinds import (
    Kind,
    kind_named,
    kind_of,
)
from language.linking.naming import describes
from language.linking.words import FUNCTION_WORDS, content_words
from language.wordlists import word_set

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
    **dict.fromkeys(["ship", "boat", "vessel"], ("ship", "liner", "warship", "battleship")),
    **dict.fromkeys(["car", "cars", "vehicle"], ("car", "automobile", "automotive", "vehicle")),
    **dict.fromkeys(["plane", "airplane", "aeroplane"], ("aircraft", "airliner", "jet")),
    **dict.fromkeys(["animal", "creature"], ("animal", "species", "genus", "mammal", "bird")),
    **dict.fromkeys(["metal", "chemical"], ("metal", "element", "chemical")),
    **dict.fromkeys(["food", "dish"], ("food", "dish", "fruit", "vegetable")),
}
_CHATTER = word_set("""
    mean meant want wanted think thinking guess course obviously definitely probably sorry wait
    actually talking talk asking referring tell go take pick choose like directed wrote written made
    starring stars version number option other nope nah thanks thank hmm umm uhh yep sure wrong
    video more instead came said duh haha
""")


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
        dated = [(year, topic) for topic in fitting if (year := year_of(turn, topic))]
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
    if word in content_words(topic.label) or word == year_of(turn, topic):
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
