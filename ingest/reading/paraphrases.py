"""Finding the sentences that make a denied claim in other words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ingest.reading.claims import negated, without_names
from language.coreference.names import NAME_RUN
from language.models import Models
from language.words import content_stems, is_title_case

ALIKE = 0.5  # the cosine from which two sentences of one article say much the same
AKIN = 0.35  # and from which one may be what a denial means, if nothing else is
MOST_COMPARED = 2  # claims of one article, as the encoder is costly
SAME_WORDS = 5  # so many shared stems need no encoder
_ENCODED_WORDS = 25


class DeniedClaim(NamedTuple):
    words: str
    rebuttal: int
    is_unplaced: bool = False  # the denial spells it out, and no sentence has those words


def paraphrases(
    texts: Mapping[int, str], claims: Sequence[DeniedClaim], models: Models
) -> dict[int, int]:
    """By place, the rebuttal of each text that repeats one of the claims."""
    found: dict[int, int] = {}
    for claim in claims[:MOST_COMPARED]:
        stems = content_stems(claim.words)
        for place, text in texts.items():
            common = without_names(text)
            shared = common & stems
            if place in found or (negated(text) - negated(claim.words)) & shared:
                continue
            is_repeat = len(shared) >= min(SAME_WORDS, max(3, len(common) / 2))
            is_meant = claim.is_unplaced and place < claim.rebuttal
            least = AKIN if is_meant else ALIKE
            if is_repeat or (
                (len(shared) > 1 or is_meant) and _likeness(text, claim, models) >= least
            ):
                found[place] = claim.rebuttal
    return found


def _likeness(text: str, claim: DeniedClaim, models: Models) -> float:
    one, other = (models.encoder.encode(_matter(each)) for each in (text, claim.words))
    return float(one @ other)


def _matter(text: str) -> str:
    """With their names in, any two sentences about the same people are alike."""
    nameless = text if is_title_case(text) else NAME_RUN.sub("", text[:1].lower() + text[1:])
    return " ".join(nameless.split()[:_ENCODED_WORDS])
