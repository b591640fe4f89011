"""A question as retrieval sees it: its telling words, and the sort of answer that it expects."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from sentencex import segment

from dialog.answering.kinds import NAMED, AnswerKind, kind_asked_for
from graph.model import Sentence
from graph.searching.fields import plain_words, stem
from language.words import FUNCTION_WORDS, is_dictionary_word, zipf

MOST_TERMS = 32
COMMONPLACE = 6.5  # zipf; a word this common says nothing of what is asked
RAREST = 2.5
AS_SCENE = 0.5
SCENE_WORDS = 5

_ASIDE = re.compile(r"\b(?:happen(?:s|ed|ing)?|else|exactly|any(?:one|body|thing))\b")
_REFERS_BACK = re.compile(
    r"\b(?:he|she|it|its|they|him|her|them|his|their|these|those)\b|\b(?:that|this|there|one)$"
)
_NEGATION = re.compile(r"\b(?:not|no|never|cannot|(?:is|was|were|do|does|did|has|have|wo)nt)\b")
_ORDINALS = frozenset({"first", "second", "third", "fourth", "fifth"})
_OPEN = re.compile(r"\b(?:wh(?:at|ich|o|om|ose|en|ere|y)s?|hows?)\b")
_POLAR = re.compile(
    r"(?:is|are|was|were|do|does|did|has|have|had|can|could|will|would|should|may|must)(?:nt)? "
)


@dataclass(frozen=True, slots=True)
class Question:
    text: str  # as the models read it
    kind: AnswerKind
    sought: Mapping[str, float]  # stems to search for, which the index weighs by their rarity
    terms: Mapping[str, float]  # stems, and how much each says
    names: frozenset[str]  # the stems of names and numbers, which nothing can paraphrase
    is_bare: bool  # it names only the sort of answer: "why", "who said that"
    is_open: bool  # it has a question word
    is_yes_no: bool
    refers_back: bool
    asks_who_did_not: bool

    def is_at_odds_with(self, passage: str) -> bool:
        """The reranker hardly notices "not", or "second" in place of "first"."""
        own, theirs = _ORDINALS & self.terms.keys(), _ORDINALS & terms_in(passage)
        is_another = bool(own and theirs) and own.isdisjoint(theirs)
        return is_another or (self.asks_who_did_not and not _is_negated(passage))


def read_question(text: str) -> Question:
    scene, asks = _parted(text)
    words = plain_words(asks)
    kind, asking = kind_asked_for(words)
    setting, told = telling_words(scene)[-MOST_TERMS:], telling_words(asks)[:MOST_TERMS]
    emphasis = dict.fromkeys(setting, AS_SCENE) | dict.fromkeys(told, 1.0)
    return Question(
        text=f"{' '.join(asks.split()[-MOST_TERMS:])} {rarest_words(setting, SCENE_WORDS)}".strip(),
        kind=kind,
        sought={stem(word): share for word, share in emphasis.items()},
        terms={stem(word): share * _telling(word) for word, share in emphasis.items()},
        names=frozenset(stem(word) for word in emphasis if not is_dictionary_word(word)),
        is_bare=emphasis.keys() <= set(asking),
        is_open=bool(_OPEN.search(words)),
        is_yes_no=bool(_POLAR.match(words)) and not _OPEN.search(words),
        asks_who_did_not=kind in NAMED and _is_negated(asks),
        refers_back=not setting and bool(_REFERS_BACK.search(words)),
    )


def _parted(text: str) -> tuple[str, str]:
    """What only sets the scene, and the last sentence that asks."""
    sentences = [each.strip() for each in segment("en", text)] or [""]
    asks = next((each for each in reversed(sentences) if each.endswith("?")), sentences[-1])
    return " ".join(each for each in sentences if each is not asks), asks


def _is_negated(text: str) -> bool:
    return bool(_NEGATION.search(plain_words(text)))


def _telling(word: str) -> float:
    return max(COMMONPLACE - max(zipf(word), RAREST), 0.1)


def rarest_words(words: Iterable[str], count: int) -> str:
    """In the order given."""
    distinct = list(dict.fromkeys(words))
    kept = sorted(distinct, key=zipf)[:count]
    return " ".join(word for word in distinct if word in kept)


def telling_words(text: str) -> list[str]:
    words = _ASIDE.sub("", plain_words(text)).split()
    return [word for word in words if word not in FUNCTION_WORDS]


@lru_cache(maxsize=20_000)
def terms_in(text: str) -> frozenset[str]:
    return frozenset(map(stem, telling_words(text)))


def terms_in_post(sentences: Iterable[Sentence]) -> frozenset[str]:
    return _terms_in_long(" ".join(sentence.text for sentence in sentences))


@lru_cache(maxsize=256)
def _terms_in_long(text: str) -> frozenset[str]:
    return frozenset(map(stem, set(plain_words(text).split())))
