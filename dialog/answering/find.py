"""Finds the sentence of a story that answers a question about it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dialog.answering.follow_ups import follow_up
from dialog.answering.kinds import Kind, Question, read_question
from dialog.answering.retrieval import Table, features, holds_answer, matches, weights
from dialog.answering.spans import answer_span
from dialog.answering.terms import terms
from graph.model import Sentence
from language.models import Models

NEARNESS = 1.0  # what it adds to a sentence's score to be the last one said
SURE_COVERAGE = 0.6
_WHO_IS = re.compile(r"\bwho(?:s| is| was| are| were)\b(?!.* \w+ed\b)")
_LAST_PHRASE = re.compile(r"\b(?:of|in|on|from) (?:the )?(\w+(?: \w+)?)$")
_LOOSE_KINDS = (Kind.OTHER, Kind.MANNER, Kind.PERSON, Kind.PLACE)


@dataclass(frozen=True, slots=True)
class Found:
    sentence: Sentence
    sure: bool  # False: say it with a hedge
    span: str | None = None  # the answering words of `sentence.text`, with the neural models


def find_answer(
    question: str, sentences: Sequence[Sentence], last_said: Sentence | None, models: Models
) -> Found | None:
    """The best of a story's `sentences`, given in order; None if the story does not say."""
    if not sentences:
        return None
    asked = read_question(question)
    ids = [sentence.id for sentence in sentences]
    here = ids.index(last_said.id) if last_said and last_said.id in ids else None
    if asked.terms:
        answer = _retrieve(asked, sentences, here)
    else:
        answer = follow_up(asked, sentences, here or 0)
    if answer is None:
        return None
    sentence, sure = answer
    span = answer_span(question, sentence.text) if models.neural and sure else None
    return Found(sentence, sure, span)


def _retrieve(
    question: Question, sentences: Sequence[Sentence], here: int | None
) -> tuple[Sentence, bool] | None:
    for sentence in sentences:
        if sentence.question and read_question(sentence.question).words == question.words:
            return sentence, True
    matched = matches(question, sentences)
    if _is_about_something_else(question, matched):
        return None
    whole = np.flatnonzero(matched.min(axis=1) == 1)
    if len(whole) and len(question.terms) <= 2 and _WHO_IS.search(question.words):
        return sentences[whole[0]], True  # a story introduces somebody at the first mention
    scores = features(question, sentences, matched) @ weights()
    if here is not None:
        scores += NEARNESS / (1 + abs(np.arange(len(sentences)) - here))
        scores[here] -= 2 * NEARNESS * (question.kind is Kind.SPEECH)  # they want more than that
    best = int(np.where(matched.any(axis=1), scores, -np.inf).argmax())
    fits = question.kind in _LOOSE_KINDS or holds_answer(question, sentences[best])
    if not fits and len(question.terms) <= 2:
        # "How old is the pilot": naming the pilot is no answer, but a neighbour may be.
        return follow_up(question, sentences, best)
    covered = matched[best].mean() >= SURE_COVERAGE
    return sentences[best], bool(fits and covered and matched.any(axis=0).mean() > 0.75)


def _is_about_something_else(question: Question, matched: Table) -> bool:
    """Whether too little of the question is in the story, or in any one place of it."""
    known = matched.any(axis=0)
    together = int((matched > 0).sum(axis=1).max())
    if known.all():
        return together == 1 and len(known) > 2
    if together <= 1:
        return not (together and question.refers_back and len(known) == 2)
    missing = {term for term, found in zip(question.terms, known, strict=True) if not found}
    setting = _LAST_PHRASE.search(question.words)
    elsewhere = setting is not None and bool(missing.intersection(terms(setting[1])))
    return together == 2 and (elsewhere or known.mean() <= 0.5)
