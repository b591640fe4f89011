"""Which wordings of a request want the same answer."""

from collections.abc import Sequence

from dialog.answering.kinds import AnswerKind, kind_asked_for
from language.encoder import SentenceEncoder
from language.words import FUNCTION_WORDS, is_dictionary_word, tokenize
from learning.insights.gaps import post_to_fill

SAME_MEANING = 0.62
NEAREST_TRIED = 3
_UNTELLING = {AnswerKind.OTHER, AnswerKind.WHICH, AnswerKind.MANNER}


def grouped(wordings: Sequence[str], encoder: SentenceEncoder) -> list[list[str]]:
    """Each joins the likest earlier wording that leads a group, so that no group drifts."""
    vectors = encoder.encode_all(wordings)
    groups: dict[int, list[str]] = {}
    for place, (words, cosines) in enumerate(zip(wordings, vectors @ vectors.T, strict=True)):
        nearest = sorted(groups, key=lambda lead: -cosines[lead])[:NEAREST_TRIED]
        tried = ((_sameness(words, wordings[at], cosines[at], encoder), at) for at in nearest)
        sameness, lead = max(tried, default=(0, place))
        groups.setdefault(lead if sameness >= SAME_MEANING else place, []).append(words)
    return list(groups.values())


def _sameness(one: str, other: str, cosine: float, encoder: SentenceEncoder) -> float:
    """Shared words make a near miss look alike, so the words that differ count for half."""
    kinds = {kind_asked_for(words)[0] for words in (one, other)} - _UNTELLING
    if cosine < SAME_MEANING or len(kinds) > 1 or post_to_fill(one)[0] != post_to_fill(other)[0]:
        return 0
    first, second = ({word.key for word in tokenize(t)} - FUNCTION_WORDS for t in (one, other))
    unshared = [sorted(first - second), sorted(second - first)]
    if not all(unshared):
        return cosine
    if not any(all(map(is_dictionary_word, words)) for words in unshared):  # Peru, or Chile
        return 0
    own, theirs = encoder.encode_all([" ".join(words) for words in unshared])
    return float(cosine + own @ theirs) / 2
