"""The gist of what users tell of their own lives."""

from collections.abc import Mapping
from typing import Any

from dialog.planning.turn import Turn
from graph.model import TopicKind
from graph.names import plain_topic
from language.words import FUNCTION_WORDS, is_dictionary_word

Entry = Mapping[str, Any]

CLEAR_FEELING = 0.5
CLEAR_JOY = 0.7  # misplaced cheer hurts more than misplaced sympathy
LONGEST_ECHO = 3  # words
_SAID_BACK_AS = {"my": "your", "our": "your", "a": "the", "an": "the", "the": "the"}


def gist_of(turn: Turn) -> Entry:
    """Its entry in smalltalk.toml, unless the turn sounds too unhappy for what that says."""
    gist: Entry = turn.phrases.data("smalltalk.gists").get(turn.heard.about_user, {})
    least = -1 if gist.get("tone", 0) < 0 else gist.get("least_sentiment", -CLEAR_FEELING)
    return gist if turn.heard.sentiment >= least else {}


def tone_of(turn: Turn) -> int:
    """1 for plainly good news, -1 for bad, and 0 when in doubt."""
    sentiment = turn.heard.sentiment
    return int(gist_of(turn).get("tone", (sentiment >= CLEAR_JOY) - (sentiment <= -CLEAR_FEELING)))


def subject_to_echo(turn: Turn) -> str:
    """The subject as the bot would say it, if it is a few harmless dictionary words."""
    first, *rest = (turn.heard.subject or "it").split()
    nouns = rest if first in _SAID_BACK_AS else [first, *rest]
    is_plain = all(is_dictionary_word(word) and word not in FUNCTION_WORDS for word in nouns)
    echo = " ".join([_SAID_BACK_AS.get(first, first), *rest])
    is_fit = is_plain and 0 < len(nouns) <= LONGEST_ECHO and may_be_said_back(turn, echo)
    return echo if is_fit and may_be_liked(turn, echo) else ""


def may_be_said_back(turn: Turn, words: str) -> bool:
    return turn.graph.rule.may_call_user(words) and not turn.graph.rule.is_blocked_name(words)


def may_be_liked(turn: Turn, words: str) -> bool:
    return turn.graph.rule.may_say_liked(plain_topic(words, TopicKind.PHRASE))
