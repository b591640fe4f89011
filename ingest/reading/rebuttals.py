"""Finding the claims that an article itself denies, refutes or corrects."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ingest.reading.denials import Denial, denial_in, may_deny, name_stems
from ingest.reading.parsing import parse_syntax
from ingest.reading.sentences import Line
from ingest.reading.words import WORD, content_stems
from language.coreference.names import NAME_RUN
from language.coreference.vocabulary import FUNCTION_WORDS
from language.models import Models

MOST_PARSED = 40  # sentences of one article
NEARBY = 3  # sentences in which "the claim" looks for what it means
LONGEST_PASSAGE = 12  # sentences of another's words between their introduction and the verdict
FURTHEST = 60  # sentences between a claim and its rebuttal
CURT = 10  # words; so short a denial can only mean the sentence before it
SAME_MATTER = 0.5  # the share of what is denied that a claim must hold

_HEARSAY = r"claim\w*|alleg\w+|rumou?r\w*|purport\w+|supposedly|viral|circulat\w+|myth|shared"
_IS_HEARSAY = re.compile(rf"\b(?:{_HEARSAY})\b", re.I)
# What lays blame, as against what only speaks of "the allegations".
_BLAMES = re.compile(
    r"\b(?:alleg(?:e|es|ed|ing|edly)|accus(?:e|es|ed|ing)|charged with|indicted|suspected of"
    r"|blam(?:e|es|ed|ing)|on trial|prosecutors? sa(?:y|ys|id)"
    r"|(?:allegations?|accusations?|charges?|counts?|claims) (?:of|that|s?he|they|including))\b"
)
_ALLEGES = re.compile(
    rf"\b(?:{_HEARSAY}|accus\w+|charge[ds]|indict\w+|blam\w+|on trial|counts? of|suspect\w*"
    r"|report(?:s|ed|edly)?|speculat\w+|suggest\w+|assert\w+|su(?:ed|ing)"
    r"|lawsuit|(?:post|message|meme|tweet|caption|video|email|headline)s? (?:\w+ ){0,5}?"
    r"(?:sa(?:ys?|id)|shows?|reads?|warns?|states?))\b",
    re.I,
)
_ATTRIBUTED = re.compile(
    r"\b(?:sa(?:id|ys?)|told|according to|believes?|insist\w*|argu\w+|wrote|admitted|revealed)\b"
)
_INTRODUCES = re.compile(
    r"\bas follows\b|\b(?:the following|(?:several|these|\w+ of|two|three|four) (?:\w+ )?claims)\b"
    r"|\b(?:reads?|goes|runs|sa(?:ys?|id)|wr[io]tes?|claim\w*|states?)\b[^:.]{0,30}(?::| this\.)$",
    re.I,
)
_FACT_CHECK = re.compile(
    r"^\W*fact[ -]?check|\bfact[ -]?check(?:ed)?\W*(?::|$)|\bdebunk|\bhoax|\bmyths?\b"
    r"|^(?:no,|false|fake:|verdict|rating|we rate)"
    r"|\b(?:is|are|was|were) (?:false|fake|misleading|untrue|not true)\b|\bfalse(?:ly)? claim",
    re.I,
)
_SETS_RIGHT = re.compile(
    r"(?:In (?:fact|reality|truth)|Actually|(?:The )?(?:[Tt]ruth|[Rr]eality|[Ff]acts?)(?: is|:))"
    r"|(?:(?:But|Except) )?(?:[Ii]t|[Ss]?[Hh]e|[Tt]hey|[Tt]hat) (?:\w+n['’]t|\w+ not)\W*$"
)
_CORRECTS = re.compile(
    r"^\W*(?:corrections?|clarification|erratum|corrected|retraction)\b[^:]{0,30}[:—–-]"
    r"|\b(?:earlier|previous|original|initial) version of (?:this|the) "
    r"(?:story|article|post|report)|\bthis (?:story|article|post|piece|report) (?:\w+ ){0,3}"
    r"(?:corrected|to correct|misstated|(?:originally|wrongly|incorrectly) \w+)"
    r"|^we (?:wrongly|incorrectly|mistakenly|erroneously|misstated)\b",
    re.I,
)
_MENDED = re.compile(r"\b(?:version|originally|corrected|updated|misstated|misspelled)\b")
_WRONG_PART = re.compile(r"\b(?:not|rather than|instead of|said|stated|gave)\b((?:[^.;]|\.\d)*)")
_NEGATED = re.compile(r"(?:\b(?:not|never|[Nn]o)|n['’]t)((?: [\w-]+){1,3})")
_NUMBER = re.compile(r"\d(?:[\d,.]*\d)?")


def rebuttals(
    placed: Mapping[int, Line], title: str | None, models: Models, is_news: bool = True
) -> dict[int, int]:
    """The place of each such claim, with that of the sentence that must be said with it."""
    lines, places = list(placed.values()), list(placed)
    corrections = [line for line in lines if _CORRECTS.search(line.text)]
    body = [line for line in lines if line not in corrections]
    checks = bool(_FACT_CHECK.search(title or ""))
    # In a manual, "access is denied" and "the message is false" answer nobody.
    found = _denied_claims(body, checks, models) if is_news or checks else {}
    for correction in corrections:
        found |= {line.position: correction.position for line in _corrected(correction, body)}
    return {places[claim]: places[rebuttal] for claim, rebuttal in found.items()}


def _denied_claims(lines: Sequence[Line], checks: bool, models: Models) -> dict[int, int]:
    """`checks` says that the article is a fact check, which passes on no hearsay unanswered."""
    cued = [line for line in lines if may_deny(line.text, line.stems)][:MOST_PARSED]
    readings = map(denial_in, parse_syntax([line.text for line in cued], models))
    denials = {line: denial for line, denial in zip(cued, readings, strict=True) if denial}
    checks = checks or any(_FACT_CHECK.match(line.text) and line.length <= CURT for line in denials)
    claims = [line for line in lines if line not in denials]
    everywhere = _everywhere(lines) if denials else frozenset()
    links = [
        (claim.position, line.position)
        for line, denial in denials.items()
        for claim in _denied(
            line, replace(denial, matter=denial.matter - everywhere), claims, checks
        )
    ]
    found = dict(sorted(links, key=lambda link: -abs(link[0] - link[1])))  # the nearest stays
    verdicts = [line for line, denial in denials.items() if denial.is_verdict]
    for at, claim in enumerate(lines):
        if claim.position in found or claim in denials or not _ALLEGES.search(claim.text):
            continue
        later = [line for line in lines[at + 1 : at + 1 + NEARBY] if line.position not in found]
        answers = [line for line in later if _contradicts(line, claim, checks)]
        if checks and _IS_HEARSAY.search(claim.text) and not _INTRODUCES.search(claim.text):
            answers += verdicts or [line for line in later if not _ALLEGES.search(line.text)]
        if answers:
            found[claim.position] = answers[0].position
    return found


def _everywhere(lines: Sequence[Line]) -> frozenset[str]:
    """Words so common in this article that they tie no two sentences together."""
    counts = Counter(word for line in lines for word in line.stems)
    return frozenset(word for word, count in counts.items() if count > max(5, len(lines) / 5))


def _denied(line: Line, denial: Denial, claims: Sequence[Line], checks: bool) -> Iterator[Line]:
    claims = [claim for claim in claims if abs(claim.position - line.position) <= FURTHEST]
    before = [claim for claim in claims if claim.position < line.position]
    meant = _pointed_at(line, denial, before, checks) if denial.points_back else []
    yield from meant
    nearest = (_first_name(each) for each in (line, *before[-1:]) if denial.of_blame)
    denier = denial.denier or next(filter(None, nearest), frozenset())
    for claim in claims:
        is_blamed = denier & _names(claim) and _lays_blame(claim, denial, denier)
        repeats = _ALLEGES if checks else _BLAMES
        is_repeated = meant and _repeats(claim, meant) and repeats.search(claim.text)
        if (is_blamed or is_repeated or _states(claim, line, denial)) and claim.text[-1] != "?":
            yield claim


def _lays_blame(claim: Line, denial: Denial, denier: frozenset[str]) -> bool:
    """Whether a sentence that names the denier is somebody else's word on what they deny."""
    is_another = not denier & _first_name(claim)
    is_anothers_word = is_another and _ATTRIBUTED.search(claim.narration)
    is_hearsay = _BLAMES.search(claim.narration) or (is_another and _IS_HEARSAY.search(claim.text))
    if denial.of_blame:
        return bool(is_hearsay or (is_anothers_word and claim.position < NEARBY))
    if claim.stems & denial.matter:
        return bool(is_hearsay or is_anothers_word)
    return bool(is_hearsay and is_another and not denial.is_verdict)


def _pointed_at(line: Line, denial: Denial, before: Sequence[Line], checks: bool) -> list[Line]:
    """What "these claims" or "it" stands for, nearest first."""
    run = [
        claim
        for back, claim in enumerate(before[: -LONGEST_PASSAGE - 1 : -1], 1)
        if claim.position == line.position - back
    ]
    for length, claim in enumerate(run):
        if length and (denial.is_verdict or checks) and _INTRODUCES.search(claim.text):
            return run[:length]
    alleging = [claim for claim in run[: None if checks else NEARBY] if _ALLEGES.search(claim.text)]
    if alleging and checks:
        return run[: run.index(alleging[-1]) + 1]
    is_curt = not denial.of_blame and (checks or line.length <= CURT)
    is_said = bool(run) and bool(_ATTRIBUTED.search(run[0].text)) and not _speaks(run[0], line)
    meant = [*run[: is_said or (is_curt and not alleging)], *alleging[:1]]
    return [claim for claim in meant if claim.text[-1] != "?"]


def _names(line: Line) -> frozenset[str]:
    return name_stems(" ".join(NAME_RUN.findall(line.text)).split())


def _first_name(line: Line) -> frozenset[str]:
    names = (name_stems(name.split()) for name in NAME_RUN.findall(line.narration))
    return next(filter(None, names), frozenset())


def _speaks(line: Line, denial: Line) -> bool:
    """Whether the one who denies is also the first to be named in `line`."""
    return bool(_first_name(line) & _first_name(denial))


def _states(claim: Line, line: Line, denial: Denial) -> bool:
    """Whether it asserts what the denial spells out."""
    shared = claim.stems & denial.matter
    if line.position == 0 and claim.position <= NEARBY and not _speaks(claim, line):
        # A lead that denies a report is followed by the report.
        is_reported = _IS_HEARSAY.search(claim.text) or (claim.position == 1 and shared)
        if is_reported and _names(claim) & _names(line) and not _negated(claim):
            return True
    if not shared or (_negated(claim) - _negated(line)) & shared:
        return False
    is_most = len(shared) >= SAME_MATTER * len(denial.matter)
    if len(shared) == 1:
        is_near = 0 < line.position - claim.position <= NEARBY
        return shared == denial.matter and bool(
            (_ALLEGES if is_near else _BLAMES).search(claim.text)
        )
    if _ALLEGES.search(claim.text):
        return is_most or len(shared) > 2
    return is_most and (len(shared) > 2 or shared == denial.matter)


def _negated(line: Line) -> frozenset[str]:
    return content_stems(" ".join(_NEGATED.findall(line.text)))


def _without_names(line: Line) -> frozenset[str]:
    return content_stems(NAME_RUN.sub("", line.text))


def _repeats(line: Line, claims: Sequence[Line]) -> bool:
    return any(
        len(_without_names(line) & claim.stems) >= min(4, max(2, len(claim.stems) / 2))
        for claim in claims
    )


def _contradicts(line: Line, claim: Line, checks: bool) -> bool:
    """ "A post claims that he has resigned. He has not resigned." """
    is_next = line.position == claim.position + 1
    is_hearsay = bool(_IS_HEARSAY.search(claim.text))
    if is_next and is_hearsay and _SETS_RIGHT.match(line.text):
        return True
    opposed = (_negated(line) & _without_names(claim)) - _negated(claim)
    is_curt = is_hearsay and line.length <= CURT
    is_plain = len(opposed) > (0 if checks or is_curt else 1) and not _BLAMES.search(line.text)
    return is_plain and (checks or is_hearsay or line.length <= CURT)


def _corrected(correction: Line, body: Sequence[Line]) -> list[Line]:
    """The sentences that still hold what a correction puts right."""
    words = correction.text.partition(":")[2] or correction.text
    matter, wrong = content_stems(words), " ".join(_WRONG_PART.findall(words))
    alike = [line for line in body if len(line.stems & matter) > 1]
    if mistakes := _figures(wrong):
        return [line for line in alike if mistakes & _figures(line.text)]
    if _MENDED.search(words):  # of the wrong words, none may be left
        old = set(WORD.findall(wrong.lower())) - FUNCTION_WORDS
        return [line for line in alike if old and old <= set(WORD.findall(line.text.lower()))]
    most = max((len(line.stems & matter) for line in alike), default=0)
    return [line for line in alike if len(line.stems & matter) == most]


def _figures(text: str) -> set[str]:
    return set(_NUMBER.findall(text))
