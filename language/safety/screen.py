"""The word lists and classifiers, as the rule of what may be said asks them."""

from collections.abc import Sequence
from functools import lru_cache

from graph.model import Topic
from graph.vetting.screen import Screen
from language.models import Models
from language.safety.content import objections_to
from language.safety.echoes import is_fit_for_a_name, is_fit_to_like
from language.safety.offences import barred_word
from language.words import FUNCTION_WORDS, usage

_barred_word = lru_cache(50_000)(barred_word)  # titles and labels come up again after each edit


class WordScreen(Screen):
    def __init__(self, models: Models) -> None:
        self._models = models
        self._objections = lru_cache(2_000)(objections_to)

    def warm_up(self) -> None:
        self.objections(["These foreigners are all stupid and should be thrown out."])

    def barred_word(self, text: str) -> str | None:
        return _barred_word(text)

    def objections(self, sentences: Sequence[str]) -> dict[int, str]:
        return self._objections(tuple(sentences), self._models)

    def is_fit_to_like(self, topic: Topic) -> bool:
        return is_fit_to_like(topic, self._models)

    def is_fit_for_a_name(self, name: str) -> bool:
        return is_fit_for_a_name(name)

    def is_ordinary_word(self, word: str) -> bool:
        return word in FUNCTION_WORDS or bool(usage(word))
