"""How kind or harsh some words are, by VADER's lexicon."""

from functools import cache

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

_LONGEST = 400  # characters; VADER's cost grows with the square of the length


def polarity(text: str) -> float:
    """From -1 to 1."""
    return float(_vader().polarity_scores(text[:_LONGEST])["compound"])


@cache
def _vader() -> SentimentIntensityAnalyzer:
    return SentimentIntensityAnalyzer()
