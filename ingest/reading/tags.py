"""The categories that a post is filed under."""

from graph.model import Topic
from ingest.reading.vocabulary import CATEGORY_WORDS
from language.categories import CATEGORIES, category_named
from language.words import WORD

_OPENING = 2000  # characters that are looked at
_WORDS_PER_CLUE = 90  # a longer text has more stray clues, so it needs more
_ENTERTAINMENT = {CATEGORIES[label] for label in ("films", "television", "music")}


def tags_for(category: str | None, text: str) -> tuple[Topic, ...]:
    """The source's own category or, failing that, one that the text makes plain."""
    tag = category_named(category or "") or infer_category(text)
    if tag is None:
        return ()
    return (tag, CATEGORIES["entertainment"]) if tag in _ENTERTAINMENT else (tag,)


def infer_category(text: str) -> Topic | None:
    words = WORD.findall(text[:_OPENING].lower())
    distinct = set(words)
    clues = sorted((len(distinct & known), label) for label, known in CATEGORY_WORDS.items())
    (runner_up, _), (best, label) = clues[-2:]
    enough = max(2, 1 + len(words) // _WORDS_PER_CLUE)
    return CATEGORIES[label] if best >= enough and best > 1.5 * runner_up else None
