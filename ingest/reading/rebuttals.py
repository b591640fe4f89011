"""Finding the claims that an article itself denies or refutes.

An accusation gets the denial of the party that it names. Other claims get only a denial that points
at them or repeats their words, since a denial said after a true sentence misleads as well.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TYPE_CHECKING

from ingest.reading.claims import (
    ALLEGES,
    ATTRIBUTED,
    BLAMES,
    HEARSAY,
    accuses,
    first_name,
    is_said_by,
    names_in,
    negated,
    without_names,
)
from ingest.reading.denials import PROCEEDINGS, WRONGS, Denial, denial_in, may_deny
from ingest.reading.sentences import HEADLINE, StoryLine

if TYPE_CHECKING:
    from spacy.tokens import Span

CuedLines = Mapping[StoryLine, "Span"]  # each with its parse

MOST_PARSED = 40  # sentences of one article
NEARBY = 3  # sentences in which "the claim" looks for what it means
LONGEST_PASSAGE = 12  # sentences of another's words between their introduction and the verdict
FURTHEST = 60  # sentences between a claim and its rebuttal
CURT = 10  # words; so short a denial can only mean the sentence before it
SAME_MATTER = 0.5  # the share of what is denied that a claim must hold

_INTRODUCES = re.compile(
    r"\bas follows\b|\b(?:the following|(?:several|these|\w+ of|two|three|four) (?:\w+ )?claims)\b"
    r"|\b(?:reads?|goes|runs|sa(?:ys?|id)|wr[io]tes?|claim\w*|states?)\b[^:.]{0,30}(?::| this\.)$",
    re.I,
)
_REFUTING = (
    r"\bdebunk|\bhoax|\bmyths?\b|^(?:no,|false|fake:|verdict|rating|our ruling|we rate)"
    r"|\b(?:is|are|was|were) (?:false|fake|misleading|untrue|not true)\b|\bfalse(?:ly)? claim"
)
_FACT_CHECK = re.compile(rf"^\W*fact[ -]?check|\bfact[ -]?check(?:ed)?\W*(?::|$)|{_REFUTING}", re.I)
_RULING = re.compile(
    r"(?:(?:our )?(?:verdict|rating)|our ruling):(?! ?(?:true|correct|guilty|\d))|we rate th", re.I
)
_ANSWERS_ITSELF = re.compile(
    rf"{_REFUTING}|\b(?:den(?:y|ie[sd])|refute[sd]?|not guilty|acquitted|cleared of)\b"
    r"|\b(?:reject|dismiss|dispute)\w* (?:\S+ ){0,3}(?:claim|allegation|report|rumou?r|talk)",
    re.I,
)
_SETS_RIGHT = re.compile(
    r"(?:In (?:fact|reality|truth)|Actually|(?:The )?(?:[Tt]ruth|[Rr]eality|[Ff]acts?)(?: is|:))"
    r"|(?:(?:But|Except) )?(?:[Ii]t|[Ss]?[Hh]e|[Tt]hey|[Tt]hat) (?:\w+n['’]t|\w+ not)\W*$"
)


@dataclass(frozen=True, slots=True)
class Disputes:
    """By the positions of the lines."""

    ties: dict[int, int] = field(default_factory=dict)  # each claim's rebuttal
    denied: dict[int, str] = field(default_factory=dict)  # what each denial spells out, if anything
    fair: frozenset[int] = frozenset()  # lines that hold a denial of their own


def cued_lines(lines: Iterable[StoryLine], title: str, is_news: bool) -> list[StoryLine]:
    """Those that may hold a denial, and so need parsing."""
    cued = (line for line in lines if may_deny(line.text, line.stems))
    return list(islice(cued, MOST_PARSED)) if _may_dispute(title, is_news) else []


def _may_dispute(title: str, is_news: bool) -> bool:
    """In a manual, "the message is false" answers nobody."""
    return is_news or bool(_FACT_CHECK.search(title))


def disputes(
    lines: Sequence[StoryLine], headline: StoryLine | None, cued: CuedLines, is_news: bool
) -> Disputes:
    title = headline.text if headline else ""
    if not _may_dispute(title, is_news):
        return Disputes()
    checks = bool(_FACT_CHECK.search(title))  # a fact check passes on no hearsay unanswered
    denials = {line: denial for line, span in cued.items() if (denial := denial_in(span))}
    rulings = (line for line in lines if _RULING.match(line.text) and line not in denials)
    denials |= dict.fromkeys(rulings, Denial(is_verdict=True))
    checks = checks or any(_FACT_CHECK.match(line.text) and line.length <= CURT for line in denials)
    fair = {line.position for line in denials}
    if headline and (_ANSWERS_ITSELF.search(title) or (checks and negated(title))):
        fair.add(headline.position)
    claims = [line for line in (headline, *lines) if line and line.position not in fair]
    everywhere = _everywhere(lines) if denials else frozenset()
    denials = {line: replace(d, matter=d.matter - everywhere) for line, d in denials.items()}
    meant = {line: list(_denied(line, denial, claims, checks)) for line, denial in denials.items()}
    links = [(claim.position, line.position) for line in meant for claim in meant[line]]
    ties = dict(sorted(links, key=lambda link: -abs(link[0] - link[1])))  # the nearest stays
    verdicts = [line for line, denial in denials.items() if denial.is_verdict]
    ties = _contradicted(claims, lines, ties, verdicts, checks) | ties
    answers = sorted(ties.values(), key=lambda at: at not in fair)
    if checks and headline in claims and answers:
        ties.setdefault(HEADLINE, answers[0])
    ties = _accused(claims, denials, lines) | ties
    denied = {line.position: denial.wording for line, denial in denials.items() if denial.matter}
    return Disputes(ties, denied, frozenset(fair))


def _accused(
    claims: Sequence[StoryLine], denials: dict[StoryLine, Denial], lines: Sequence[StoryLine]
) -> dict[int, int]:
    """Whatever accuses a party gets that party's denial, or the best of them."""
    names = {line: names_in(line) for line in (*claims, *lines)} if denials else {}
    counts = Counter(name for line in lines for name in names.get(line, ()))
    fits: defaultdict[int, list[tuple[tuple[int, ...], int]]] = defaultdict(list)
    for line, denial in denials.items():
        # "He denies it" is said of somebody who was just named, and a lawyer speaks for a client.
        before = map(first_name, reversed(lines[max(0, line.position - NEARBY) : line.position]))
        party = (denial.denier or next(filter(None, before), frozenset())) | names[line]
        is_main = not denial.denier or 2 * max(counts[n] for n in party) >= max(counts.values())
        for claim in claims:
            is_named = bool(party & names[claim])
            # The headline and the lead call the main figure "a former banker".
            is_unnamed = claim.position < 1 or not names[claim] or bool(BLAMES.search(claim.text))
            is_answered = _answers(
                line, denial, claim, is_named, is_named or (is_main and is_unnamed)
            )
            if is_answered and not is_said_by(claim, denial.denier):
                shared = len(without_names(claim.text) & line.stems) // 2
                is_plain = denial.of_blame and line.length <= 2 * CURT
                gap = abs(line.position - claim.position)
                rank = (bool(denial.denier & names[claim]), shared, is_plain, -gap)
                fits[claim.position].append((rank, line.position))
    return {claim: max(each)[1] for claim, each in fits.items()}


def _answers(
    line: StoryLine, denial: Denial, claim: StoryLine, is_named: bool, is_them: bool
) -> bool:
    """`is_named`: the claim names the party that denies. `is_them`: or it may mean them."""
    gap, is_hearsay = line.position - claim.position, bool(HEARSAY.search(claim.text))
    is_passed_on = is_hearsay or bool(ATTRIBUTED.search(claim.narration))
    is_near, is_before = 0 < gap <= NEARBY + 1, 0 < gap <= LONGEST_PASSAGE
    if is_named and (denial.of_blame or denial.matter) and (is_hearsay or accuses(claim)):
        return True
    if denial.of_blame:
        # "A nurse said that he left her alone for hours" has no word of blame in it.
        is_evidence = is_passed_on and (is_before or is_named)
        if (is_them and (is_evidence or accuses(claim))) or (
            is_named and claim.stems & PROCEEDINGS
        ):
            return True
    if denial.points_back and is_near:
        is_meant = (is_them or gap == 1 or not denial.denier) and (is_passed_on or accuses(claim))
        return is_meant or bool(is_named and ALLEGES.search(line.text))
    return is_named and is_passed_on and is_before and bool(denial.points_back or denial.matter)


def _contradicted(
    claims: Sequence[StoryLine],
    lines: Sequence[StoryLine],
    ties: dict[int, int],
    verdicts: Sequence[StoryLine],
    checks: bool,
) -> dict[int, int]:
    """Hearsay and blame that the article answers with no word of denial."""
    opposing = [negated(line.text) for line in lines]
    replies = [
        each for each in lines if opposing[each.position] and ATTRIBUTED.search(each.narration)
    ]
    found: dict[int, int] = {}
    for claim in claims:
        start = claim.position + 1
        later = [line for line in lines[start : start + NEARBY] if line.position not in ties]
        opposed = [line for line in (*later, *replies) if claim.stems & opposing[line.position]]
        may_be_answered = checks or opposed or (later and _SETS_RIGHT.match(later[0].text))
        if claim.position in ties or not may_be_answered:
            continue  # most are spared the costly patterns
        if not (claim.stems & WRONGS or ALLEGES.search(claim.text)):
            continue
        answers = [line for line in later if _contradicts(line, claim, checks)]
        answers += [
            line
            for line in opposed
            if line in replies and _replies(line, opposing[line.position], claim)
        ]
        if checks and HEARSAY.search(claim.text) and not _INTRODUCES.search(claim.text):
            answers += verdicts or [line for line in later if not ALLEGES.search(line.text)]
        if answers:
            found[claim.position] = answers[0].position
    return found


def _replies(line: StoryLine, opposed: frozenset[str], claim: StoryLine) -> bool:
    """ "She said that there was no conflict of interest", anywhere after the claim of one."""
    if line.position <= claim.position or not opposed & claim.stems:
        return False
    shared = (opposed & without_names(claim.text)) - negated(claim.text)
    is_blame = bool(BLAMES.search(claim.text) or HEARSAY.search(claim.text))
    return bool(shared & WRONGS) or (is_blame and len(shared) > 1)


def _everywhere(lines: Sequence[StoryLine]) -> frozenset[str]:
    """Words so common in this article that they tie no two sentences together."""
    counts = Counter(word for line in lines for word in line.stems)
    return frozenset(word for word, count in counts.items() if count > max(5, len(lines) / 5))


def _denied(
    line: StoryLine, denial: Denial, claims: Sequence[StoryLine], checks: bool
) -> Iterator[StoryLine]:
    claims = [claim for claim in claims if abs(claim.position - line.position) <= FURTHEST]
    before = [claim for claim in claims if claim.position < line.position]
    meant = _pointed_at(line, denial, before, checks) if denial.points_back else []
    yield from meant
    for claim in claims:
        is_blamed = claim.stems & denial.matter and _lays_blame(claim, denial.denier)
        if (is_blamed or _states(claim, line, denial)) and claim.text[-1] != "?":
            yield claim


def _lays_blame(claim: StoryLine, denier: frozenset[str]) -> bool:
    """Whether it is somebody else's word on the denier."""
    is_word = ATTRIBUTED.search(claim.narration) or ALLEGES.search(claim.text)
    return bool(is_word and denier & names_in(claim) and not is_said_by(claim, denier))


def _pointed_at(
    line: StoryLine, denial: Denial, before: Sequence[StoryLine], checks: bool
) -> list[StoryLine]:
    """What "these claims" or "it" stands for, nearest first."""
    run = [
        claim
        for back, claim in enumerate(before[: -LONGEST_PASSAGE - 1 : -1], 1)
        if claim.position == line.position - back and (claim.position >= 0 or back == 1)
    ]
    for length, claim in enumerate(run):
        if length and (denial.is_verdict or checks) and _INTRODUCES.search(claim.text):
            return run[:length]
    alleging = [claim for claim in run if ALLEGES.search(claim.text)]
    if alleging and checks:
        return run[: run.index(alleging[-1]) + 1]
    alleging = [claim for claim in alleging if denial.is_verdict or run.index(claim) < NEARBY]
    is_curt = not denial.of_blame and (checks or line.length <= CURT)
    is_said = bool(run) and bool(ATTRIBUTED.search(run[0].text)) and not _speaks(run[0], line)
    meant = [*run[: is_said or (is_curt and not alleging)], *alleging[:1]]
    return [claim for claim in meant if claim.text[-1] != "?"]


def _speaks(line: StoryLine, denial: StoryLine) -> bool:
    """Whether the one who denies is also the first to be named in `line`."""
    return bool(first_name(line) & first_name(denial))


def _states(claim: StoryLine, line: StoryLine, denial: Denial) -> bool:
    """Whether it asserts what the denial spells out."""
    shared = claim.stems & denial.matter
    if line.position == 0 and claim.position <= NEARBY and not _speaks(claim, line):
        # A lead that denies a report is followed by the report.
        is_reported = ALLEGES.search(claim.text) or (claim.position == 1 and shared)
        if is_reported and names_in(claim) & names_in(line) and not negated(claim.text):
            return True
    if not shared or (negated(claim.text) - negated(line.text)) & shared:
        return False
    is_most = len(shared) >= SAME_MATTER * len(denial.matter)
    if claim.position == HEADLINE:
        return is_most or len(shared) > 1
    if len(shared) == 1:
        is_near = 0 < line.position - claim.position <= NEARBY
        return is_most and bool((ALLEGES if is_near else BLAMES).search(claim.text))
    if ALLEGES.search(claim.text):
        return True
    return is_most and (len(shared) > 2 or shared == denial.matter)


def _contradicts(line: StoryLine, claim: StoryLine, checks: bool) -> bool:
    """ "A post claims that he has resigned. He has not resigned." """
    is_hearsay = bool(HEARSAY.search(claim.text))
    if line.position == claim.position + 1 and is_hearsay and _SETS_RIGHT.match(line.text):
        return True
    if not (checks or is_hearsay or line.length <= CURT) or not (opposed := negated(line.text)):
        return False
    opposed = (opposed & without_names(claim.text)) - negated(claim.text)
    is_curt = is_hearsay and line.length <= CURT
    return len(opposed) > (0 if checks or is_curt else 1) and not BLAMES.search(line.text)
