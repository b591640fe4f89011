"""The gist of what users tell of their own lives."""

import re

from dialog.social.gists import SMALLTALK_GISTS, Entry, by_meaning
from dialog.turn import Turn

NEAR_ENOUGH = 0.5
CLEAR_FEELING = 0.3
QUIET_TURNS_AFTER_BAD_NEWS = 2

_PERSONAL = re.compile(
    r"\b(i|im|ive|my|me|we|our|(today|this (week|morning)|^work|^school) (was|has been))\b",
    re.IGNORECASE,
)
_HEDGE = re.compile(
    r"\bi (do not )?(think|thought|mean|guess|know|suppose|assume|see|said|agree)\b"
    r"|\bme (too|neither)|\b(give|tell|show|let|play|sing|order|book|with) me\b"
)
_NEGATED = re.compile(r"\b(not|no|never|dont|didnt|cant|isnt|havent|cannot)\b(?!,)|n['’]t\b")


def is_personal(words: str) -> bool:
    return _PERSONAL.search(_HEDGE.sub("", words)) is not None


def is_negated(words: str) -> bool:
    return _NEGATED.search(words) is not None


def quiet_turns(gist: Entry) -> int:
    return QUIET_TURNS_AFTER_BAD_NEWS if gist.get("sombre") else 0


def tone_of(turn: Turn, words: str) -> int:
    """1 for plainly good news, -1 for bad, and 0 when in doubt."""
    sentiment = turn.heard.sentiment
    if _has_word(turn, "bad_news", words) or sentiment <= -2 * CLEAR_FEELING:
        return -1
    return int(sentiment > 0 and _has_word(turn, "good_mood", words) and not is_negated(words))


def gist_of(turn: Turn, words: str) -> str | None:
    """The entry of smalltalk.toml that the words are an instance of."""
    negated, tone = is_negated(words), tone_of(turn, words)
    least_for_cheer = CLEAR_FEELING if turn.sombre else -CLEAR_FEELING

    def fits(entry: Entry) -> bool:
        # Sentence vectors put "I got the job" beside "I didn't get the job".
        if negated or entry.get("negated"):
            return negated and bool(entry.get("negated"))
        if entry.get("tone", 0) < 0:
            return tone <= 0
        return tone >= 0 and turn.heard.sentiment > least_for_cheer

    return by_meaning(turn, SMALLTALK_GISTS, words, NEAR_ENOUGH, fits)


def _has_word(turn: Turn, entry: str, words: str) -> bool:
    return re.search(rf"\b(?:{turn.phrases.data(f'smalltalk.{entry}')})", words) is not None
