"""Marking a post's rebutted claims, so that no chain, summary or teaser holds one alone."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from graph.model import SUMMARY_LENGTH, Sentence, SentenceForm
from ingest.reading.rebuttals import LONGEST_PASSAGE

_LABEL = r"(?:(?:the|our) )?(?:{})(?: #?\d+)?\W*(?::|$)"
_CLAIM = re.compile(_LABEL.format("claims?|myths?|rumou?rs?|misconception|what was claimed"), re.I)
_ANSWER = re.compile(
    _LABEL.format(
        r"verdict|rating|ruling|facts?|reality|truth|conclusion|(?:mostly |partly )?false"
        "|misleading|untrue|what we found"
    ),
    re.I,
)


def with_rebuttals(sentences: Sequence[Sentence], found: Mapping[int, int]) -> tuple[Sentence, ...]:
    """`found` gives the rebuttal of each claim by position, as the running text has them."""
    rebutted = {**found, **_labelled(sentences)}
    summary = _summary([each.position for each in sentences if each.in_summary], rebutted)
    return tuple(
        replace(
            sentence,
            rebutted_by=rebutted.get(sentence.position),
            teaser=None if sentence.position in rebutted else sentence.teaser,
            in_summary=sentence.position in summary,
        )
        if rebutted
        else sentence
        for sentence in sentences
    )


def _labelled(sentences: Sequence[Sentence]) -> dict[int, int]:
    """What stands under "Claim" or "Myth" is answered by what next stands under "Verdict"."""
    found: dict[int, int] = {}
    claims: list[int] = []
    for sentence in sentences:
        heading = sentence.section[-1] if sentence.section else ""
        is_heading = sentence.form is SentenceForm.HEADING
        if is_heading and not re.search("false|misleading|untrue", sentence.quote, re.I):
            continue  # "Verdict" says nothing yet
        if claims and (_ANSWER.match(sentence.quote) or _ANSWER.match(heading)):
            near = (claim for claim in claims if sentence.position - claim <= LONGEST_PASSAGE)
            found |= dict.fromkeys(near, sentence.position)
            claims = []
        elif _CLAIM.match(sentence.quote) or _CLAIM.match(heading):
            claims.append(sentence.position)
    return found


def _summary(chosen: Sequence[int], rebutted: Mapping[int, int]) -> set[int]:
    """A later sentence makes room for an earlier one's rebuttal."""
    kept: set[int] = set()
    for at in chosen:
        company = {at}
        while at in rebutted and rebutted[at] not in company:
            company.add(at := rebutted[at])
        if not kept or len(kept | company) <= SUMMARY_LENGTH:
            kept |= company
    return kept
