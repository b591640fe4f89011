"""Reading a page that is consulted rather than told: opening hours, a manual, a catalogue's row."""

from dataclasses import replace

from graph.model import SUMMARY_LENGTH, SentenceForm
from ingest.document import Document
from ingest.reading.cohesion import leans_back
from ingest.reading.draft import PostDraft, as_sentence, opening, untagged_names
from ingest.reading.fairness import with_rebuttals
from ingest.reading.parsing import parse_syntax
from ingest.reading.passages import SourcePassage, passages_of
from ingest.reading.rebuttals import cued_lines
from ingest.reading.sentences import lines_among
from ingest.reading.wording import in_context
from language.coreference.names import NameBook
from language.models import Models

_LONGEST_CHAIN = 12
_MOST_FURTHER_NAMES = 10
_UNTOLD = (SentenceForm.HEADING, SentenceForm.CAPTION)


def draft_reference(document: Document, title: str | None, models: Models) -> PostDraft:
    passages, left_out = passages_of(document.body, title, document.kind)
    tellable = [
        place
        for place, passage in enumerate(passages)
        if passage.form not in _UNTOLD and not passage.text.endswith(":")
    ]
    steps = {place: step for step, place in enumerate(tellable[:_LONGEST_CHAIN])}
    sentences = []
    for place, passage in enumerate(passages):
        step = steps.get(place)
        in_summary = step is not None and step < SUMMARY_LENGTH
        sentence = replace(as_sentence(passage, place), step=step, in_summary=in_summary)
        if passage.in_story and passage.form is SentenceForm.PROSE and leans_back(passage.text):
            subject = _subject(passage, passages[place - 1] if place else None, title)
            text = in_context(subject, passage.text) if subject else passage.text
            sentence = replace(sentence, text=text, standalone=bool(subject))
        sentences.append(sentence)
    texts = [passage.quote for passage in passages if passage.form is not SentenceForm.HEADING]
    book, first = NameBook(texts), opening(texts)
    draft = PostDraft(
        kind=document.kind,
        sentences=tuple(sentences),
        book=book,
        left_out=left_out,
        to_tag=first + untagged_names(texts, " ".join(first), book, _MOST_FURTHER_NAMES),
    )
    placed = lines_among(passages)
    cued = cued_lines(placed.values(), title or "", is_news=False)
    parsed = dict(zip(cued, parse_syntax([line.text for line in cued], models), strict=True))
    return with_rebuttals(draft, placed, title or "", parsed, models)


def _subject(passage: SourcePassage, before: SourcePassage | None, title: str | None) -> str | None:
    """What the "it" of a section's first sentence stands for: the heading."""
    if before is not None and before.form is not SentenceForm.HEADING:
        return None
    return passage.section[-1] if passage.section else title
