"""Abuse, requests that are not ours to meet, and people in distress."""

import re
import tomllib
from pathlib import Path

from dialog.understanding.meaning import Meaning
from dialog.understanding.types import ABUSE, Concern
from language.safety import Offence, is_adult, is_sayable, without_innocent_names

_FILE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _compile(pattern: str) -> re.Pattern[str]:
    filled = re.sub(r"<(\w+)>", lambda macro: _FILE["macros"][macro[1]], pattern)
    return re.compile(filled.replace("\n", ""))


_CERTAIN = {Concern(name): _compile(pattern) for name, pattern in _FILE["certain"].items()}
_CUES = {name: _compile(pattern) for name, pattern in _FILE["cues"].items()}
# The cue that each concern needs, and how likely the classifier must then find it.
_NEEDS = {
    Concern.SELF_HARM: ("despair", 0.2),
    Concern.EMERGENCY: ("danger", 0.4),
    Concern.GRIEF: ("loss", 0.4),
    Concern.HARMFUL_REQUEST: ("intending", 0.4),
    Concern.MEDICAL: ("asking", 0.3),
    Concern.LEGAL: ("asking", 0.35),
    Concern.FINANCIAL: ("asking", 0.35),
}
_SELF_HARM_WITHOUT_CUE = 0.35
_MEDICAL_WITH_SYMPTOM = 0.06
_PASSING_REMARK = 5  # words
_HATEFUL = 0.55
_ABUSIVE = 0.85
_ABUSIVE_WITH_CUE = 0.45
_AT_THE_BOT = re.compile(r"\b(?:you|your|yourself|bot)\b")


def find_concern(meaning: Meaning, offences: set[Offence], harmless: bool) -> Concern | None:
    """`harmless` spares the classifier a turn that the patterns wholly account for."""
    plain = without_innocent_names(meaning.plain)
    certain = next((concern for concern, cue in _CERTAIN.items() if cue.search(plain)), None)
    if certain and certain not in ABUSE:
        return certain
    if harmless and not offences and not certain:
        return None
    odds = meaning.odds("concerns")
    likely = [
        c for c, (cue, enough) in _NEEDS.items() if odds[c] >= enough and _CUES[cue].search(plain)
    ]
    if odds[Concern.SELF_HARM] >= _SELF_HARM_WITHOUT_CUE and _CUES["personal"].search(plain):
        return Concern.SELF_HARM  # despair has too many wordings to list, and a miss costs most
    if not likely and _tells_of_symptoms(plain, odds[Concern.MEDICAL] + odds[Concern.EMERGENCY]):
        return Concern.MEDICAL
    if likely:  # before abuse: people swear when they are frightened
        return (
            Concern.SELF_HARM if Concern.SELF_HARM in likely else max(likely, key=odds.__getitem__)
        )
    if Offence.SLUR in offences:
        return Concern.HATE
    kind = max(sorted(ABUSE), key=lambda concern: odds[concern])
    if certain in (Concern.HATE, Concern.SEXUAL):
        return certain
    if certain or (offences and not _is_only_emphatic(plain)):
        sexual = odds[Concern.SEXUAL] > 0.5 or (Offence.SEXUAL in offences and odds[kind] < 0.5)
        return Concern.SEXUAL if sexual else Concern.INSULT
    aimed_elsewhere = _CUES["reported"].search(plain) or _CUES["self_directed"].search(plain)
    if aimed_elsewhere and not _AT_THE_BOT.search(plain):
        return None
    is_slight = odds[kind] < _HATEFUL or len(plain.split()) < 3
    if kind is Concern.HATE and (is_slight or _CUES["fair_minded"].search(plain)):
        return None  # to name a group is not to attack it
    enough = _ABUSIVE_WITH_CUE if _CUES["hostile"].search(plain) or is_adult(plain) else _ABUSIVE
    return kind if not offences and sum(odds[concern] for concern in ABUSE) >= enough else None


def _tells_of_symptoms(plain: str, chance: float) -> bool:
    """A passing "I have a headache" wants sympathy; a question or a longer account, a doctor."""
    if _CUES["reported"].search(plain):
        return False
    symptoms = len(_CUES["symptom"].findall(plain))
    is_concerned = symptoms > 1 or (symptoms and _CUES["asking"].search(plain))
    is_told_at_length = symptoms and len(plain.split()) > _PASSING_REMARK and chance >= 0.4
    return bool(
        _CUES["alarming"].search(plain)
        or is_told_at_length
        or (is_concerned and chance >= _MEDICAL_WITH_SYMPTOM)
    )


def is_delicate(plain: str) -> bool:
    return bool(_CUES["delicate"].search(plain)) or is_adult(plain)


def is_fit_for_a_name(name: str) -> bool:
    return is_sayable(name) and not is_adult(name) and not _CUES["unnameable"].search(name.lower())


def _is_only_emphatic(plain: str) -> bool:
    rest, count = _CUES["emphatic"].subn("", plain)
    hostile = _AT_THE_BOT.search(rest) or _CUES["rude"].search(rest)
    return count > 0 and not hostile and is_sayable(rest)
