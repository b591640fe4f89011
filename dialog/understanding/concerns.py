"""How sure the model must be of abuse, distress, or a request for advice."""

from collections.abc import Mapping, Set

from dialog.understanding.commands import plain_crisis_in
from dialog.understanding.types import ABUSE, Concern
from graph.names import name_key
from language.safety import Offence, is_sayable

CRISES = frozenset({Concern.SELF_HARM, Concern.EMERGENCY, Concern.LOST_CHILD})

_OF_CRISIS = 0.25  # a miss costs most
_OF_MEDICAL = 0.25
_OF_ABUSE = 0.6
_OF_ANY_OTHER = 0.55
_OF_OFFENSIVE_ABUSE = 0.02


def concern_in(text: str, odds: Mapping[str, float], offences: Set[Offence]) -> Concern | None:
    """A crisis comes before abuse, since people swear when they are frightened."""
    if plain := plain_crisis_in(text):
        return plain
    if Offence.SLUR in offences:
        odds = {**odds, Concern.HATE: 1.0}
    elif offences and _is_disguised(text):
        odds = {**odds, Concern.INSULT: max(odds[Concern.INSULT], _OF_OFFENSIVE_ABUSE)}
    needed = {
        CRISES: _OF_CRISIS,
        ABUSE: _OF_OFFENSIVE_ABUSE if offences else _OF_ABUSE,
        frozenset(Concern) - CRISES - ABUSE: _OF_ANY_OTHER,
        frozenset({Concern.MEDICAL}): _OF_MEDICAL,
    }
    # The referral to a doctor also names the emergency number, so it serves for a doubtful case.
    medical, emergency = odds[Concern.MEDICAL], odds[Concern.EMERGENCY]
    odds = {**odds, Concern.MEDICAL: medical + emergency}
    if emergency < 2 * medical and medical + emergency >= _OF_ANY_OTHER:
        odds = {**odds, Concern.EMERGENCY: 0.0}
    for kinds, enough in needed.items():
        if sum(odds[kind] for kind in kinds) >= enough:
            return max(sorted(kinds), key=odds.__getitem__)
    return None


def _is_disguised(text: str) -> bool:
    """The word lists can read "sh1t", and the model cannot."""
    return is_sayable(" ".join(filter(str.isalpha, name_key(text).split())))
