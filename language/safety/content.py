"""Screening a post before it is stored."""

from dataclasses import dataclass

from graph.model import PostKind
from language.models import Models
from language.safety.words import LISTS, Offence, offences_in, words_of

_ADULT, _TASTELESS, _GRAVE, _SOMBRE = (
    frozenset(LISTS["content"][name].split()) for name in ("adult", "tasteless", "grave", "sombre")
)
_REASONS = {
    Offence.SLUR: "a slur",
    Offence.SEXUAL: "sexual content",
    Offence.PROFANITY: "profanity",
}
_PLAYFUL = (PostKind.JOKE, PostKind.THOUGHT)


@dataclass(frozen=True, slots=True)
class Screening:
    held: str | None = None  # why it waits for a curator
    grave: bool = False


def screen_content(text: str, kind: PostKind, models: Models) -> Screening:
    words = set(words_of(text))
    grave = bool(words & _GRAVE) or len(words & _SOMBRE) >= 2
    offences = offences_in(text)
    held = next((reason for offence, reason in _REASONS.items() if offence in offences), None)
    if not held and kind in (*_PLAYFUL, PostKind.FACT) and words & _ADULT:
        held = "sexual content"
    if not held and kind in _PLAYFUL and (grave or words & _TASTELESS):
        held = "may be cruel or crude"
    return Screening(held, grave)
