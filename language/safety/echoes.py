"""What a user said of themselves that is fit to say back."""

import re
from functools import lru_cache

from graph.model import Topic, TopicKind
from language.coreference.names import given_names
from language.linking.kinds import PLACE, WORK, Kind, kind_of
from language.models import Models
from language.safety.content import is_adult
from language.safety.hate import abhorrence
from language.safety.offences import LISTS, is_sayable, words_of
from language.words import zipf

_ECHOES = LISTS["echoes"]
_HATEFUL = frozenset(_ECHOES["hateful"].split())
_NO_NAME = _HATEFUL | frozenset(_ECHOES["no_name"].split())
_OPPOSED = frozenset(_ECHOES["opposed"].split())
_RUDE_NAME = frozenset(_ECHOES["rude_name"].split())
_ABHORRENT = 0.5  # odds
_COMMON = 3.5  # on the Zipf scale
_SHORTEST_PIECE = 5  # letters of a barred word inside a name: shorter ones are in many surnames
_LONGEST_NAME = 60
_DIGITS = str.maketrans("013457", "oieast")


@lru_cache(5_000)
def is_fit_to_like(topic: Topic, models: Models) -> bool:
    """Not an atrocity, a hatred or one who is known for them. A film about one is fit."""
    if topic.kind is TopicKind.CATEGORY:
        return True
    is_titled = kind_of(topic) & (WORK | PLACE | Kind.BAND | Kind.TEAM | Kind.CHARACTER)
    text = ": ".join(filter(None, [None if is_titled else topic.label, topic.description]))
    if not is_sayable(topic.label) or is_adult(text):
        return False
    if not _OPPOSED.isdisjoint(words_of(topic.description or "")):
        return True
    if not _HATEFUL.isdisjoint(words_of(text)):
        return False
    return bool(is_titled) or abhorrence(text, models) < _ABHORRENT


def is_fit_for_a_name(name: str) -> bool:
    """However its words are run together or spelt with digits: "Heilhitler", "Adolf H1tler"."""
    if not is_sayable(name) or is_adult(name):
        return False
    words = [word.translate(_DIGITS) for word in words_of(re.sub(r"\d+\b", "", name))]
    words = [word for word in words if word.title() not in given_names()]
    if not _RUDE_NAME.isdisjoint(words):
        return False
    runs = {*words, "".join(words)}
    return not any(len(run) <= _LONGEST_NAME and _is_made_with_unfit_word(run) for run in runs)


def _is_made_with_unfit_word(run: str) -> bool:
    """Only if the rest is whole words too, so that Nazir and Yoshitaka are welcome."""
    pieces = ((start, end) for start in range(len(run)) for end in range(start + 1, len(run) + 1))
    return any(
        _is_unfit(run[start:end]) and _is_words(run[:start]) and _is_words(run[end:])
        for start, end in pieces
    )


def _is_unfit(word: str) -> bool:
    return word in _NO_NAME or (len(word) >= _SHORTEST_PIECE and not is_sayable(word))


@lru_cache(5_000)
def _is_words(run: str) -> bool:
    return not run or any(
        _is_word(run[:at]) and _is_words(run[at:]) for at in range(1, len(run) + 1)
    )


def _is_word(word: str) -> bool:
    is_common = len(word) > 2 and zipf(word) >= _COMMON
    return is_common or word in _NO_NAME or word in ("i", "mr", "dr", "my", "of", "is")
