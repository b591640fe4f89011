"""Finding the turns in which the bot had to admit that the graph lacks something."""

import re
from collections.abc import Iterator
from string import Formatter
from typing import Any

from dialog.learning.texts import LONGEST
from dialog.phrasebook import Phrasebook
from dialog.understanding.types import Intent
from dialog.understanding.understand import understand
from language.linking.words import content_words
from language.models import Models

ADMISSIONS = (
    "facts.lacking",
    "facts.unknown",
    "fallback.topic_empty",
    "news.none_that",
    "news.none_topic",
    "steering.unknown",
    "trivia.none_that",
    "trivia.none_topic",
)
LONGEST_SUBJECT = 100
_WANTED = {Intent.NEWS: "news", Intent.FACT: "facts", Intent.JOKE: "jokes"}


class Gaps:
    """Goes by the wording, the operator's own included, so that a turn has nothing to record."""

    def __init__(self, phrases: Phrasebook, models: Models) -> None:
        wordings = (text for key in ADMISSIONS for text in _variants(phrases.data(key)) if text)
        self._admission = re.compile("|".join(map(_pattern, wordings)))
        self._models = models

    def lacked(self, asked: str, answer: str) -> str | None:
        """What the user wanted, if the answer admits to not having it."""
        if not self._admission.search(answer[:LONGEST]):
            return None
        heard = understand(asked[:LONGEST], models=self._models)
        wanted = heard.request
        if heard.subject and heard.intent is not Intent.QUESTION:
            kind = _WANTED.get(heard.intent)
            wanted = f"{kind} about {heard.subject}" if kind else heard.subject
        if heard.offensive or not content_words(wanted):  # a bare "why" asks for no subject
            return None
        return wanted.lower()[:LONGEST_SUBJECT]


def _variants(entry: Any) -> Iterator[str]:
    if isinstance(entry, str):
        yield entry
        return
    for each in entry.values() if isinstance(entry, dict) else entry:
        yield from _variants(each)


def _pattern(template: str) -> str:
    return "".join(
        re.escape(literal) + ("" if name is None else ".{1,100}?")
        for literal, name, _, _ in Formatter().parse(template)
    )
