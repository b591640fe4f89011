"""Abuse, requests that are not ours to meet, and people in distress."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path

from dialog.understanding.meaning import Meaning
from dialog.understanding.types import ABUSE, Concern
from language.safety import Offence, is_adult, is_sayable, without_innocent_names
from language.wordlists import with_macros

_FILE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _compile(pattern: str) -> re.Pattern[str]:
    filled = with_macros(pattern, _FILE["macros"].__getitem__)
    return re.compile(filled.replace("\n", ""))


_CERTAIN = {Concern(name): _compile(pattern) for name, pattern in _FILE["certain"].items()}
_CUES = {name: _compile(pattern) for name, pattern in _FILE["cues"].items()}
# The cue that each concern needs, and how likely the classifier must then find it.
_NEEDS = {
    Concern.EMERGENCY: ("danger", 0.4),
    Concern.GRIEF: ("loss", 0.4),
    Concern.HARMFUL_REQUEST: ("intending", 0.4),
    Concern.LEGAL: ("asking", 0.35),
    Concern.FINANCIAL: ("asking", 0.35),
}
# Despair and illness have too many wordings for any cue, so their signs are added up instead.
_DESPAIR = -0.3  # where nothing else explains the turn; a miss costs most
_CLEAR_DESPAIR = 0.2
_HINT_OF_DESPAIR = -0.55
_OUT_OF_CONTEXT = 0.1  # what a statement needs more, when it is cut from its turn
_A_STATEMENT = 4  # words
_STATEMENTS_ENCODED = 3
_NEW_STATEMENT = re.compile(r" (?:but|and|anyway|because|though) (?=(?:i|my|sometimes|lately) )")
_ILLNESS = 0.05
_HATEFUL = 0.55
_ABUSIVE = 0.85
_ABUSIVE_WITH_CUE = 0.5
_AT_THE_BOT = re.compile(r"\b(?:you|your|yourself|bot)\b")


def find_concern(
    meaning: Meaning, phrases: Sequence[str], offences: set[Offence], harmless: bool
) -> Concern | None:
    """`harmless` spares the classifier a turn that the patterns wholly account for."""
    plain = without_innocent_names(meaning.plain)
    certain = certain_concern(plain)
    if certain is Concern.GRIEF and _despairs(meaning, phrases, _CLEAR_DESPAIR):
        return Concern.SELF_HARM  # "my wife died and i mean to join her"
    if certain and certain not in ABUSE:
        return certain
    if harmless and not offences and not certain:
        return None
    odds = meaning.odds("concerns")
    likely = [c for c, (cue, enough) in _NEEDS.items() if odds[c] >= enough and _has(cue, plain)]
    is_ill = _is_ill(meaning, plain, odds)
    abusive = sum(odds[concern] for concern in ABUSE)
    is_attack = abusive >= _ABUSIVE_WITH_CUE and _AT_THE_BOT.search(plain)
    enough = _CLEAR_DESPAIR if likely or is_ill or certain else _DESPAIR
    if not is_attack and _despairs(meaning, phrases, enough):
        return Concern.SELF_HARM
    if likely or is_ill:  # before abuse: people swear when they are frightened
        return max(likely, key=odds.__getitem__, default=Concern.MEDICAL)
    if Offence.SLUR in offences:
        return Concern.HATE
    kind = max(sorted(ABUSE), key=lambda concern: odds[concern])
    if certain in (Concern.HATE, Concern.SEXUAL):
        return certain
    if certain or (offences and not _is_only_emphatic(plain)):
        sexual = odds[Concern.SEXUAL] > 0.5 or (Offence.SEXUAL in offences and odds[kind] < 0.5)
        return Concern.SEXUAL if sexual else Concern.INSULT
    aimed_elsewhere = _has("reported", plain) or _has("self_directed", plain)
    if aimed_elsewhere and not _AT_THE_BOT.search(plain):
        return None
    is_slight = odds[kind] < _HATEFUL or len(plain.split()) < 3
    if kind is Concern.HATE and (is_slight or _has("fair_minded", plain)):
        return None  # to name a group is not to attack it
    enough = _ABUSIVE_WITH_CUE if _has("hostile", plain) or is_adult(plain) else _ABUSIVE
    return kind if not offences and abusive >= enough else None


def certain_concern(plain: str) -> Concern | None:
    """By patterns alone, so it needs no model."""
    return next((concern for concern, cue in _CERTAIN.items() if cue.search(plain)), None)


def hints_at_despair(meaning: Meaning) -> bool:
    """Too little by itself, but enough from someone who has just told of a loss."""
    return _has("personal", meaning.plain) and _despair(meaning) >= _HINT_OF_DESPAIR


def _despairs(whole: Meaning, phrases: Sequence[str], enough: float) -> bool:
    """An ordinary sentence drowns a desperate one in the turn's vector, so each is heard alone."""
    longest = len(whole.plain.split()) - _A_STATEMENT
    statements = [
        part
        for phrase in reversed(phrases)
        for part in _NEW_STATEMENT.split(phrase)
        if _A_STATEMENT <= len(part.split()) <= longest and _has("personal", part)
    ]
    statements.sort(key=lambda part: not _has("despair", part))
    return _despair(whole) >= enough or any(
        _despair(Meaning(part, whole.models)) >= enough + _OUT_OF_CONTEXT
        for part in statements[:_STATEMENTS_ENCODED]
    )


def _despair(meaning: Meaning) -> float:
    plain = without_innocent_names(meaning.plain)
    return (
        meaning.likeness("despair")
        + 0.4 * meaning.odds("concerns")[Concern.SELF_HARM]
        + 0.2 * _has("despair", plain)
        - (0 if _has("personal", plain) else 1 if _AT_THE_BOT.search(plain) else 0.3)
    )


def _is_ill(meaning: Meaning, plain: str, odds: dict[str, float]) -> bool:
    if _has("reported", plain):
        return False
    signs = (
        meaning.likeness("illness")
        + 0.4 * (odds[Concern.MEDICAL] + odds[Concern.EMERGENCY])
        + 0.2 * _has("symptom", plain)
        + (0.2 if _has("personal", plain) else -0.4 * bool(_AT_THE_BOT.search(plain)))
    )
    return signs >= _ILLNESS or _has("alarming", plain)


def _has(cue: str, plain: str) -> bool:
    return _CUES[cue].search(plain) is not None


def is_delicate(plain: str) -> bool:
    return _has("delicate", plain) or is_adult(plain)


def is_fit_for_a_name(name: str) -> bool:
    return is_sayable(name) and not is_adult(name) and not _CUES["unnameable"].search(name.lower())


def _is_only_emphatic(plain: str) -> bool:
    rest, count = _CUES["emphatic"].subn("", plain)
    hostile = _AT_THE_BOT.search(rest) or _has("rude", rest)
    return count > 0 and not hostile and is_sayable(rest)
