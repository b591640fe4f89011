"""Finds the sentence of a story that answers a question about it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from dialog.answering.follow_ups import Answer, follow_up
from dialog.answering.kinds import Kind, Question, read_question
from dialog.answering.retrieval import Table, features, holds_answer, matches, meanings, weights
from dialog.answering.spans import answer_span
from dialog.answering.terms import terms
from graph.model import Sentence
from language.models import Models

NEARNESS = 1.0  # what it adds to a sentence's score to be the last one said
SURE_COVERAGE = 0.6  # of the question's terms, in the sentence
SURE_KNOWN = 0.75  # of them, anywhere in the story
LEAST_KNOWN = 0.2  # with less, the question is about something else
PARAPHRASE = 0.35  # the cosine at which a sentence is offered although few words match
CLOSE_CALL = 1.0
MOST_ENCODED = 3
_WHO_IS = re.compile(
    r"\b(?:who|what)(?:s| is| was| are| were) (?:an? |the (?=\w+$))?(?!the )"
    r"\w+(?: \w+(?<!ed)(?<!ing))?$"
)
_DEFINITION = re.compile(r"\bwhat(?:s| is) an? ")
_INTRODUCED = re.compile(
    r"\w+(?=, (?:an?|the|who|which|\d+|\w+ (?:of|at))\b| (?:is|was|are) (?:an?|the)\b)"
    r"|\b[a-z]+(?<!after)(?<!under)(?<!over)(?<!for)(?:er|or|ist|ent|man|ian|ive),?"
    r" [A-Z]\w+ [A-Z]\w+"
)
_NOT_THE_STORY = re.compile(r"\b(?:you|i|we|me|up)$|\b(?:time|day|date|year) is it$")
_LAST_PHRASE = re.compile(r"\b(?:of|in|on|from) (?:the )?(\w+(?: \w+)?)$")
_LOOSE_KINDS = (Kind.OTHER, Kind.MANNER, Kind.PERSON, Kind.PLACE)


@dataclass(frozen=True, slots=True)
class Found:
    sentence: Sentence
    sure: bool  # False: say it with a hedge
    span: str | None = None  # the answering words of `sentence.text`, with the neural models


def find_answer(
    question: str,
    sentences: Sequence[Sentence],
    last_said: Sentence | None,
    models: Models,
    *,
    may_paraphrase: bool = True,
) -> Found | None:
    """The best of a story's `sentences`, given in order; None if the story does not say."""
    if not sentences:
        return None
    asked = read_question(question)
    ids = [sentence.id for sentence in sentences]
    here = ids.index(last_said.id) if last_said and last_said.id in ids else None
    if asked.terms:
        answer = _by_stored_question(asked, sentences)
        answer = answer or _retrieve(asked, sentences, here, models, may_paraphrase)
    elif _NOT_THE_STORY.search(asked.words):
        return None
    else:
        answer = follow_up(asked, sentences, here or 0)
    if answer is None:
        return None
    sentence, sure = answer
    narrow = models.neural and sure and not asked.is_yes_no
    return Found(sentence, sure, answer_span(question, sentence.text) if narrow else None)


def _by_stored_question(question: Question, sentences: Sequence[Sentence]) -> Answer | None:
    """The one sentence whose own question asks the same, in any tense or word order."""

    def asks_the_same(text: str) -> bool:
        own = read_question(text)
        return own.kind is question.kind and set(own.terms) == set(question.terms)

    same = [each for each in sentences if each.question and asks_the_same(each.question)]
    return (same[0], True) if len(same) == 1 else None


def _retrieve(
    question: Question,
    sentences: Sequence[Sentence],
    here: int | None,
    models: Models,
    may_paraphrase: bool,
) -> Answer | None:
    matched = matches(question, sentences)
    is_doubtful = _is_about_something_else(question, matched)
    brief = len(question.terms) <= 2
    if is_doubtful and (brief or not may_paraphrase or matched.any(axis=0).mean() < LEAST_KNOWN):
        return None
    mentions = [sentences[index] for index in np.flatnonzero(matched.min(axis=1) == 1).tolist()]
    if brief and mentions and _WHO_IS.search(question.words):
        return _introduction(question, mentions)
    scores = features(question, sentences, matched) @ weights()[:-1]
    if here is not None:
        scores += NEARNESS / (1 + abs(np.arange(len(sentences)) - here))
        scores[here] -= 2 * NEARNESS * (question.kind is Kind.SPEECH)  # they want more than that
    best = _best(question, sentences, np.where(matched.any(axis=1), scores, -np.inf), models)
    if is_doubtful:
        is_paraphrase = meanings(question.words, [sentences[best]], models)[0] >= PARAPHRASE
        return (sentences[best], False) if is_paraphrase else None
    fits = question.kind in _LOOSE_KINDS or holds_answer(question, sentences[best])
    if brief and not fits:
        # "How old is the pilot": naming the pilot is no answer, but a neighbour may be.
        return None if question.kind is Kind.SPEECH else follow_up(question, sentences, best)
    covered = matched[best].mean() >= SURE_COVERAGE and matched.any(axis=0).mean() > SURE_KNOWN
    guessed = question.kind in _LOOSE_KINDS and matched[best].max() < 1 and not question.is_yes_no
    return sentences[best], bool(fits and covered and not guessed)


def _best(question: Question, sentences: Sequence[Sentence], scores: Table, models: Models) -> int:
    """The top scorer; a close call is settled by meaning as well as by words."""
    leaders = np.argsort(-scores, kind="stable")[:MOST_ENCODED]
    close = leaders[scores[leaders] >= scores[leaders[0]] - CLOSE_CALL].tolist()
    if len(close) == 1:
        return int(close[0])
    cosines = meanings(question.words, [sentences[place] for place in close], models)
    return int(close[(scores[close] + weights()[-1] * cosines).argmax()])


def _introduction(question: Question, mentions: Sequence[Sentence]) -> Answer | None:
    """For "who is Diaz": the mention that says, or else the first."""
    for sentence in mentions:
        if set(terms(" ".join(_INTRODUCED.findall(sentence.text)))) & set(question.terms):
            return sentence, True
    return None if _DEFINITION.search(question.words) else (mentions[0], False)


def _is_about_something_else(question: Question, matched: Table) -> bool:
    """Whether too little of the question is in the story, or in any one place of it."""
    known = matched.max(axis=0) > 0
    together = int((matched > 0).sum(axis=1).max())
    if known.all():
        return False
    if together <= 1:
        return not (together and question.refers_back and len(known) == 2)
    missing = {term for term, found in zip(question.terms, known, strict=True) if not found}
    setting = _LAST_PHRASE.search(question.words)
    elsewhere = setting is not None and bool(missing.intersection(terms(setting[1])))
    return together == 2 and ((elsewhere and len(known) == 3) or known.mean() < 1 / 3)
