"""What the rule needs to know about words. `language.safety.WordScreen` knows it."""

from collections.abc import Sequence

from graph.model import Topic


class Screen:
    """This one objects to nothing, which suits a graph that is opened only to be copied."""

    def warm_up(self) -> None:
        """Load now what the first doubtful sentence would wait for."""

    def barred_word(self, text: str) -> str | None:
        """A word in the text that is never said, whoever wrote or approved it."""
        return None

    def objections(self, sentences: Sequence[str]) -> dict[int, str]:
        """Why some sentences of a report are unfit to say, by their places in the list."""
        return {}

    def is_fit_to_like(self, topic: Topic) -> bool:
        return True

    def is_fit_for_a_name(self, name: str) -> bool:
        return True

    def is_ordinary_word(self, word: str) -> bool:
        """Whether a dictionary has this lower-case word, so that it need not be a name."""
        return False
