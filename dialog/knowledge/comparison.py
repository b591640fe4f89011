"""Which of two people or works is the older."""

import re
from dataclasses import replace

from dialog.knowledge.answers import Finding
from dialog.knowledge.questions import Reading
from dialog.knowledge.referents import is_reference
from dialog.knowledge.telling import Told, tell
from dialog.knowledge.values import Value, first_date
from dialog.turn import Turn
from graph.names import name_key

_QUESTION = re.compile(
    r"(?:who|which|what)(?: \w+)? (?:is|was|came|came out) (?:born |released |founded )?"
    r"(?P<which>older|younger|newer|first|earlier|later) (?P<one>.+) or (?P<other>.+)"
)


def compare_ages(turn: Turn) -> Finding | None:
    # The whole text, since a comma parts the question from the two names.
    asked = _QUESTION.search(name_key(turn.heard.text).replace("whos ", "who is "))
    if asked is None:
        return None
    one, other = _start_of(turn, asked["one"]), _start_of(turn, asked["other"])
    if not one or not other or one.text.startswith(other.text) or other.text.startswith(one.text):
        return None
    wants_later = asked["which"] in ("younger", "newer", "later")
    dates = sorted((one, other), key=lambda date: date.text, reverse=wants_later)
    winner = dates[0].fact.subject
    told = Told(turn.say("facts.compared", subject=winner.label))
    for date in dates:
        told += tell(turn, date.fact.subject, date.fact.statement.property, [date])
    told = replace(told, values=(Value(dates[0].fact, winner),))
    return Finding(frame=asked[0], subject=winner, route="comparison", told=told)


def _start_of(turn: Turn, words: str) -> Value | None:
    subjects = Reading("", words, is_reference(words)).subjects(turn)
    return first_date(turn, subjects[0][0], "P569", "P577", "P571") if subjects else None
