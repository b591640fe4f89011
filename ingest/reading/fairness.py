"""Marking a post's rebutted claims, so that no headline, chain or summary holds one alone."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from graph.model import SUMMARY_LENGTH, PostKind, Sentence, SentenceForm, chain_of
from ingest.reading.claims import is_claim
from ingest.reading.corrections import corrected
from ingest.reading.draft import PostDraft
from ingest.reading.paraphrases import DeniedClaim, paraphrases
from ingest.reading.rebuttals import LONGEST_PASSAGE, CuedLines, disputes
from ingest.reading.sentences import HEADLINE, StoryLine, headline_line
from language.models import Models

_LABEL = r"(?:(?:the|our) )?(?:{})(?: #?\d+)?\W*(?::|$)"
_CLAIM = re.compile(_LABEL.format("claims?|myths?|rumou?rs?|misconception|what was claimed"), re.I)
_ANSWER = re.compile(
    _LABEL.format(
        r"verdict|rating|ruling|facts?|reality|truth|conclusion|(?:mostly |partly )?false"
        "|misleading|untrue|what we found"
    ),
    re.I,
)


def with_rebuttals(
    draft: PostDraft, placed: Mapping[int, StoryLine], title: str, cued: CuedLines, models: Models
) -> PostDraft:
    """`placed` has the lines of the running text, by their places among the draft's sentences."""
    if not (rebutted := _rebutted(draft, placed, title, cued, models)):
        return draft
    summary = _summary([each.position for each in draft.sentences if each.in_summary], rebutted)
    sentences = tuple(
        replace(
            sentence,
            rebutted_by=rebutted.get(sentence.position),
            teaser=None if sentence.position in rebutted else sentence.teaser,
            in_summary=sentence.position in summary,
        )
        for sentence in draft.sentences
    )
    return replace(draft, sentences=sentences, title_rebutted_by=rebutted.get(HEADLINE))


def _rebutted(
    draft: PostDraft, placed: Mapping[int, StoryLine], title: str, cued: CuedLines, models: Models
) -> dict[int, int]:
    """The place of each claim, with that of the sentence that must be said with it."""
    sentences, is_news = draft.sentences, draft.kind is not PostKind.REFERENCE
    heading = {HEADLINE: title} if title else {}
    quotes = heading | {each.position: each.quote for each in sentences}
    places = {HEADLINE: HEADLINE} | dict(enumerate(placed))
    found = disputes(list(placed.values()), headline_line(title), cued, is_news)
    ties = {places[claim]: places[at] for claim, at in found.ties.items()} | _labelled(sentences)
    opening = [HEADLINE, *(each.position for each in chain_of(sentences)[:1] if is_news)]
    settled = {*ties, *ties.values(), *(places[at] for at in found.fair)}
    claims = [
        DeniedClaim(words, places[at], is_unplaced=places[at] not in ties.values())
        for at, words in found.denied.items()
    ]
    claims += [DeniedClaim(quotes[claim], at) for claim, at in sorted(ties.items())]
    told = heading | {
        each.position: each.text
        for each in sentences
        if claims and (each.step is not None or each.in_summary)
        if each.position in opening or is_claim(each.text)
    }
    ties |= paraphrases({at: told[at] for at in told if at not in settled}, claims, models)
    if title and HEADLINE not in settled and opening[-1] in ties:  # it says the lead in brief
        ties.setdefault(HEADLINE, ties[opening[-1]])
    return ties | corrected(quotes, opening if is_news else [])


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
