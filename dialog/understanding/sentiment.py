"""How a turn feels, from -1 to 1."""

import re

from dialog.understanding.meaning import Meaning
from dialog.understanding.types import Concern, Intent
from language.polarity import polarity

GOOD_NEWS, BAD_NEWS = "good_news", "bad_news"  # labels of the intent classifier

_TELLS_MOOD = re.compile(r"(?:i am|i feel|not|pretty|good|fine|great|bad)\b.*\byou(?:rself)?$")
_CLEAR = 0.6


def sentiment_of(meaning: Meaning, intent: Intent, concern: Concern | None) -> float:
    if concern or intent in (Intent.DISLIKE, Intent.COMPLAINT, Intent.BAN_TOPIC):
        return -_CLEAR
    if intent in (Intent.LIKE, Intent.PRAISE, Intent.THANKS):
        return _CLEAR
    if intent is Intent.STATEMENT:
        # "i got the job" has no cheerful word in it.
        odds = meaning.odds("intents")
        if abs(lean := odds[GOOD_NEWS] - odds[BAD_NEWS]) > 0.25:
            return _CLEAR if lean > 0 else -_CLEAR
    if intent in (Intent.STATEMENT, Intent.REACT, Intent.YES, Intent.NO) or _TELLS_MOOD.match(
        meaning.plain
    ):
        return polarity(meaning.plain)
    return 0.0  # the words of a request say nothing of the user's mood
