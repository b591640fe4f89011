"""Telling, without a parse, whether a sentence passes on a claim or lays blame, and on whom."""

import re

from ingest.reading.denials import PROCEEDINGS, WRONGS, name_stems
from ingest.reading.sentences import StoryLine
from language.coreference.names import NAME_RUN
from language.words import content_stems

_HEARSAY = (
    r"claim\w*|alleg\w+|rumou?r\w*|purport\w+|supposedly|viral|circulat\w+|myth|shared"
    r"|(?:are|been|were) sharing|spread(?:ing)? (?:online|widely|on social)"
    r"|(?:is|are|was|were) said to|c[ao]me forward|sources? (?:sa|told|close)\w*|familiar with"
)
_POSTED = (
    r"(?:post|message|meme|tweet|caption|video|email|headline)s? (?:\w+ ){0,5}?"
    r"(?:sa(?:ys?|id)|shows?|reads?|warns?|states?)"
    r"|(?:says|reads) (?:one|an?|another|the) (?:\w+ )?(?:post|message|meme|tweet|caption)"
)
HEARSAY = re.compile(rf"\b(?:{_HEARSAY}|{_POSTED})\b", re.I)
# What lays blame, as against what only speaks of "the allegations".
BLAMES = re.compile(
    r"\b(?:alleg(?:e|es|ed|ing|edly)|accus(?:e|es|ed|ing)|charged with|indicted|suspected of"
    r"|blam(?:e|es|ed|ing)|on trial|[Pp]rosecutors? sa(?:y|ys|id)"
    r"|lied|lying (?:to|about|under oath)"
    r"|under investigation|(?:investigating|looking into) whether|proceedings against"
    r"|(?:allegations?|accusations?|charges?|counts?|claims)"
    r" (?:of|against|that|s?he|they|including))\b"
)
ALLEGES = re.compile(
    rf"\b(?:{_HEARSAY}|accus\w+|charge[ds]|indict\w+|blam\w+|on trial|counts? of|suspect\w*"
    rf"|report(?:s|ed|edly)?|speculat\w+|suggest\w+|assert\w+|su(?:ed|ing)|lawsuit|{_POSTED})\b",
    re.I,
)
ATTRIBUTED = re.compile(
    r"\b(?:sa(?:id|ys?|ying)|told|according to|believes?|insist\w*|maintain(?:s|ed)|argu\w+|wrote"
    r"|admitted|revealed|testified|ruled|concluded"
    r"|(?:court|jury|jurors|inquiry|tribunal) (?:ha\w+ )?heard)\b"
)
_SPEAKER_WORDS = 4  # before "said"
_NEGATED = re.compile(r"(?:\b(?:not|never|[Nn]o)|n['’]t)((?: [\w-]+){1,4})")


def accuses(line: StoryLine) -> bool:
    is_a_case = line.position < 1 and line.stems & PROCEEDINGS
    return bool(is_a_case or line.stems & WRONGS or BLAMES.search(line.text))


def is_claim(text: str) -> bool:
    """Whether it passes on hearsay, or speaks of a wrong."""
    return bool(HEARSAY.search(text) or BLAMES.search(text) or WRONGS & content_stems(text))


def is_said_by(line: StoryLine, party: frozenset[str]) -> bool:
    """Whether it is their own word, and so nothing that they deny."""
    if not (said := ATTRIBUTED.search(line.narration)):
        return False
    before = line.narration[: said.start()]
    speaker = before.rstrip(", ").rpartition(",")[2].split()[-_SPEAKER_WORDS:]
    is_theirs = party & name_stems(word for word in speaker if word[0].isupper())
    return bool(is_theirs) and not ALLEGES.search(before)


def names_in(line: StoryLine) -> frozenset[str]:
    return name_stems(" ".join(NAME_RUN.findall(line.text)).split())


def first_name(line: StoryLine) -> frozenset[str]:
    names = (name_stems(name.split()) for name in NAME_RUN.findall(line.narration))
    return next(filter(None, names), frozenset())


def without_names(text: str) -> frozenset[str]:
    return content_stems(NAME_RUN.sub("", text))


def negated(text: str) -> frozenset[str]:
    if not any(hint in text for hint in ("no", "No", "never", "'t", "’t")):  # quicker
        return frozenset()
    return content_stems(" ".join(_NEGATED.findall(text)))
