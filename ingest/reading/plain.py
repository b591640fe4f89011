"""Reading posts that are told in their own order: facts, thoughts, jokes and encyclopedia leads."""

from graph.model import SUMMARY_LENGTH, PostKind, Sentence
from ingest.blocks import left_out
from ingest.document import Document
from ingest.reading.cleaning import for_speech, paragraphs_of, without_pronunciation
from ingest.reading.cohesion import leans_back
from ingest.reading.draft import PostDraft, opening
from ingest.reading.splitting import split_sentences
from language.coreference.names import NameBook
from language.safety import is_sayable


def draft_plain(document: Document) -> PostDraft:
    paragraphs = paragraphs_of(document.text) or paragraphs_of(document.title or "")
    quotes = [sentence for paragraph in paragraphs for sentence in split_sentences(paragraph)]
    unsayable = ""
    if document.kind is PostKind.ENCYCLOPEDIA:
        unsayable = " ".join(quote for quote in quotes if not is_sayable(quote))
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
    return PostDraft(
        kind=document.kind,
        sentences=sentences,
        book=NameBook(texts),
        to_tag=opening(texts),
        left_out=(*document.left_out, *left_out("offensive language", unsayable)),
    )
