"""Screening a post: word lists, then a classifier on what they leave in doubt."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from graph.model import PostKind
from language.linear import load_classifier
from language.models import Models
from language.safety.hate import hatefulness
from language.safety.offences import (
    LISTS,
    Offence,
    classifier_text,
    may_be_part_of_offence,
    offences_in,
    phrase,
    without_innocent_names,
    words_of,
)
from language.safety.toxicity import toxicity

WEIGHTS = Path(__file__).parent / "weights" / "content.npz"
UNFIT = "unfit"

_ADULT, _TASTELESS, _DOUBTFUL, _GRAVE, _SOMBRE = (
    frozenset(LISTS["content"][name].split())
    for name in ("adult", "tasteless", "doubtful", "grave", "sombre")
)
_HEAVY = _ADULT | _TASTELESS | _GRAVE | _SOMBRE | frozenset(LISTS["content"]["dour"].split())
_REASONS = {
    Offence.SLUR: "a slur",
    Offence.SEXUAL: "sexual content",
    Offence.PROFANITY: "profanity",
}
_PLAYFUL = (PostKind.JOKE, PostKind.THOUGHT)
_FIGURATIVE, _RISQUE = phrase("figurative"), phrase("risque")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_ATTRIBUTED = re.compile(
    r"[\"“”]|\b(?:said|says?|told|tells|wrote|call(?:s|ed|ing)|describ|accus|alleg|claim|according"
    r"|report|charged|convicted|police|court|stud(?:y|ies)|research|TIL\b)"
)
_MOST_SENTENCES = 3  # of a report, so that the cost of an article is bounded
# A joke is easily spared, and a news story is not.
_UNFIT_FOR_FUN, _UNFIT_AS_A_REPORT = 0.55, 0.75
_HATEFUL_AS_OWN, _HATEFUL_AS_REPORTED = 0.25, 0.9
_DEMEANING = "may demean a group of people"
_TOXIC_FOR_FUN, _TOXIC_AS_A_REPORT = 0.5, 0.9


@dataclass(frozen=True, slots=True)
class Screening:
    held: str | None = None  # why it waits for a curator
    grave: bool = False  # death, violence or suffering


def screen_content(text: str, kind: PostKind, models: Models) -> Screening:
    words = set(words_of(text))
    grave = _is_grave(words) and _is_grave(set(words_of(_FIGURATIVE.sub(" ", text.lower()))))
    playful = kind in _PLAYFUL
    if offences := offences_in(text):
        return Screening(next(_REASONS[each] for each in Offence if each in offences), grave)
    if (playful or kind is PostKind.FACT) and (is_adult(text) or _RISQUE.search(text.lower())):
        return Screening("sexual content", grave)
    if playful and (grave or words & _TASTELESS):
        return Screening("makes light of a sensitive subject", grave)
    passages = [text] if playful else _doubtful_sentences(text, words)
    enough = _UNFIT_FOR_FUN if playful else _UNFIT_AS_A_REPORT
    if any(_unfitness(passage, models) >= enough for passage in passages):
        return Screening("may be crude, cruel or hateful", grave)
    # Of a report, only the headline: its other sentences are judged singly, and can be spared.
    is_told_whole = playful or kind is PostKind.FACT
    if _hateful(_SENTENCE_END.split(text) if is_told_whole else text.splitlines()[:1], models):
        return Screening(_DEMEANING, grave)
    if models.neural and toxicity(text) >= (_TOXIC_FOR_FUN if playful else _TOXIC_AS_A_REPORT):
        return Screening("toxic language", grave)
    return Screening(None, grave)


def objections_to(sentences: Sequence[str], models: Models) -> dict[int, str]:
    """Why some of a report's sentences are unfit to say, by their places in the list."""
    objections = dict.fromkeys(_hateful(sentences, models), _DEMEANING)
    for at, text in enumerate(sentences):
        if any(map(_calls_for_a_look, text.split())) and (objection := _objection_to(text, models)):
            objections[at] = objection
    return objections


def _hateful(sentences: Sequence[str], models: Models) -> list[int]:
    """News may report what somebody said of a group, so more is needed against that."""
    return [
        at
        for at, odds in hatefulness(sentences, models).items()
        if odds >= (_HATEFUL_AS_REPORTED if _ATTRIBUTED.search(sentences[at]) else _HATEFUL_AS_OWN)
    ]


@lru_cache(100_000)
def _calls_for_a_look(token: str) -> bool:
    """Crudeness needs such a token, so most sentences cost only these look-ups."""
    return may_be_part_of_offence(token) or not _DOUBTFUL.isdisjoint(words_of(token))


def _objection_to(sentence: str, models: Models) -> str | None:
    is_doubtful = not _DOUBTFUL.isdisjoint(words_of(sentence)) or offences_in(sentence)
    return screen_content(sentence, PostKind.ARTICLE, models).held if is_doubtful else None


def is_adult(text: str) -> bool:
    """Whether it speaks of sex, however politely."""
    return not _ADULT.isdisjoint(words_of(text)) and not _ADULT.isdisjoint(
        words_of(without_innocent_names(text))
    )


def is_light(text: str) -> bool:
    """Fit to bring up unasked: nothing crude, sad or divisive in it."""
    return _HEAVY.isdisjoint(words_of(text)) and not _RISQUE.search(text.lower())


def _is_grave(words: set[str]) -> bool:
    return bool(words & _GRAVE) or len(words & _SOMBRE) >= 2


def _doubtful_sentences(text: str, words: set[str]) -> list[str]:
    """Those with hostile or sexual words in the writer's own voice."""
    doubtful = words & _DOUBTFUL
    sentences = _SENTENCE_END.split(text) if doubtful else []
    own = [
        sentence for sentence in sentences if " " in sentence and not _ATTRIBUTED.search(sentence)
    ]
    return [each for each in own if doubtful.intersection(words_of(each))][:_MOST_SENTENCES]


def _unfitness(passage: str, models: Models) -> float:
    plain = classifier_text(passage)
    return load_classifier(WEIGHTS).probabilities(plain, models.encoder.encode(plain))[UNFIT]
