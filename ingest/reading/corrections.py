"""Finding the sentences that still hold what an article's own correction puts right."""

import re
from collections.abc import Iterator, Mapping

from language.words import content_stems

_PIECE = r"(?:story|article|post|piece|report)"
_HINT = re.compile(
    r"orrect|ORRECT|larif|rrat|etract|ETRACT|version|misst|wrongly|mistak|erron|originally|withdr"
)
_CORRECTS = re.compile(
    r"^\W*(?:corrections?|clarification|erratum|corrected|retraction)\b[^:]{0,30}[:—–-]"
    rf"|\b(?:earlier|previous|original|initial) version(?: of (?:this|the) {_PIECE}| \w+ly| sa| st)"
    rf"|\bthis {_PIECE} (?:\w+ ){{0,3}}"
    r"(?:corrected|to correct|misstated|(?:originally|wrongly|incorrectly) \w+)"
    r"|\bwe (?:wrongly|incorrectly|mistakenly|erroneously|misstated)\b",
    re.I,
)
_RETRACTS = re.compile(
    rf"^\W*retraction\b|\b(?:this|our) {_PIECE} (?:has been|was|is) (?:\w+ )?(?:retracted|withdr)"
    rf"|\b(?:retract|withdr[ae]w)\w* this {_PIECE}",
    re.I,
)
_MENDED = re.compile(r"\b(?:version|originally|corrected|updated|amended|misstated|misspelled)\b")
_WRONG_PART = re.compile(
    r"\b(?:not|rather than|instead of|said|stated|reported|gave)\b((?:[^.;]|\.\d)*)"
)
_NUMBER = re.compile(r"(?<![\w-])\d(?:[\d,.]*\d)?")


def corrected(texts: Mapping[int, str], opening: list[int]) -> dict[int, int]:
    """By place, each text's correction. One that fits none of them goes with the `opening`."""
    notes = [
        place
        for place, text in texts.items()
        if place >= 0 and _HINT.search(text) and (_CORRECTS.search(text) or _RETRACTS.search(text))
    ]
    body = {place: text for place, text in texts.items() if place not in notes}
    found: dict[int, int] = {}
    for note in notes:
        mistaken = list(body if _RETRACTS.search(texts[note]) else _mistaken(texts[note], body))
        if not mistaken and not _MENDED.search(texts[note]):
            mistaken = [place for place in opening if place in body]
        found |= dict.fromkeys(mistaken, note)
    return found


def _mistaken(correction: str, body: Mapping[int, str]) -> Iterator[int]:
    words = correction.partition(":")[2] or correction
    matter, wrong = content_stems(words), " ".join(_WRONG_PART.findall(words))
    shared = {place: len(content_stems(text) & matter) for place, text in body.items()}
    mistakes = _figures(wrong)
    old = content_stems(wrong)
    most = max([2, *shared.values()])
    for place, text in body.items():
        if mistakes:
            holds_it = shared[place] > (place >= 0) and bool(mistakes & _figures(text))
        else:  # in a text that was mended, none of the wrong words may be left
            holds_it = shared[place] > 1 and bool(old) and old <= content_stems(text)
            holds_it |= shared[place] == most and not _MENDED.search(words)
        if holds_it:
            yield place


def _figures(text: str) -> set[str]:
    return set(_NUMBER.findall(text))
