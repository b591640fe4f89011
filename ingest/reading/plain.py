"""Reading posts that are told in their own order: facts, thoughts, jokes and encyclopedia leads."""

from collections.abc import Sequence
from itertools import accumulate

from graph.model import SUMMARY_LENGTH, PostKind, Sentence
from ingest.document import Document
from ingest.reading.cleaning import for_speech, paragraphs_of, without_pronunciation
from ingest.reading.cohesion import leans_back
from ingest.reading.draft import Draft
from ingest.reading.sentences import split_sentences
from language.coreference.names import NameBook
from language.safety import is_sayable

_TAGGED = 400  # characters at the start, in which topics are looked for


def draft_plain(document: Document) -> Draft:
    paragraphs = paragraphs_of(document.text) or paragraphs_of(document.title or "")
    quotes = [sentence for paragraph in paragraphs for sentence in split_sentences(paragraph)]
    if document.kind is PostKind.ENCYCLOPEDIA:
        spoken = [(quote, without_pronunciation(quote)) for quote in quotes if is_sayable(quote)]
    else:
        spoken = [(quote, quote) for quote in quotes]
    spoken = [(quote, for_speech(text)) for quote, text in spoken]
    spoken = [(quote, text) for quote, text in spoken if any(map(str.isalnum, text))]
    sentences = tuple(
        Sentence(
            id="",
            position=position,
            text=text,
            quote=quote,
            standalone=position == 0
            or (document.kind is PostKind.ENCYCLOPEDIA and not leans_back(text)),
            in_summary=position < SUMMARY_LENGTH,
            step=position,
        )
        for position, (quote, text) in enumerate(spoken)
    )
    texts = [sentence.text for sentence in sentences]
    return Draft(
        kind=document.kind, sentences=sentences, book=NameBook(texts), to_tag=_opening(texts)
    )


def _opening(texts: Sequence[str]) -> tuple[str, ...]:
    starts = accumulate(map(len, texts), initial=0)
    return tuple(text for text, start in zip(texts, starts, strict=False) if start < _TAGGED)
