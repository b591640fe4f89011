"""Reading news: every passage is kept, and a few sentences are chosen to be told."""

from dataclasses import replace

from graph.model import PostKind, SentenceForm
from ingest.document import Document
from ingest.reading.chain import ArticleOpening
from ingest.reading.cohesion import leans_back, presumes, without_connective
from ingest.reading.draft import PostDraft, as_sentence, untagged_names
from ingest.reading.fairness import with_rebuttals
from ingest.reading.passages import passages_of
from ingest.reading.sentences import lines_among
from ingest.reading.summary import summarise
from ingest.reading.telling import tell
from language.coreference.names import NameBook
from language.models import Models

_MOST_UNTOLD_NAMES = 4


def draft_news(document: Document, title: str | None, models: Models) -> PostDraft:
    passages, left_out = passages_of(document.body, title, document.kind)
    placed = lines_among(passages)
    lines = list(placed.values())
    texts = [line.text for line in lines]
    book = NameBook(texts)
    story = ArticleOpening(title, lines)
    chain = tell(story, title, book, models) if lines else []
    told = {step.line.position: (index, step) for index, step in enumerate(chain)}
    summary = {line.position for line in summarise(story)}
    context = story.heard(lines[:1])
    sentences = [as_sentence(passage, place) for place, passage in enumerate(passages)]
    previous: frozenset[str] = frozenset()
    for place, line in placed.items():
        index, step = told.get(line.position, (None, None))
        text = step.text if step else without_connective(line.text)
        leans = leans_back(text) or (line.position > 0 and presumes(text, context, previous))
        previous = line.stems
        sentences[place] = replace(
            sentences[place], in_summary=line.position in summary, step=index
        )
        if sentences[place].form is not SentenceForm.FAQ:  # which is said with its question
            sentences[place] = replace(
                sentences[place],
                text=step.spoken if step else text,
                standalone=not leans,
                teaser=step.teaser if step else None,
                question=step.question if step else None,
            )
    parsed = tuple(step.span for step in chain)
    tagged = " ".join(span.text for span in parsed)
    draft = PostDraft(
        kind=document.kind if lines else PostKind.HEADLINE,
        sentences=tuple(sentences),
        book=book,
        left_out=left_out,
        parsed=parsed,
        to_tag=untagged_names(texts, tagged, book, _MOST_UNTOLD_NAMES),
    )
    return with_rebuttals(draft, placed, title or "", models)
