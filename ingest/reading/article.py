"""Reading news: every passage is kept, and a few sentences are chosen to be told."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from graph.model import LeftOut, PostKind, SentenceForm
from ingest.document import Document
from ingest.reading.chain import ArticleOpening
from ingest.reading.cohesion import leans_back, presumes, without_connective
from ingest.reading.draft import PostDraft, as_sentence, untagged_names
from ingest.reading.fairness import with_rebuttals
from ingest.reading.passages import SourcePassage, passages_of
from ingest.reading.rebuttals import cued_lines
from ingest.reading.sentences import StoryLine, lines_among
from ingest.reading.summary import summarise
from ingest.reading.telling import PlannedChain, tell
from language.coreference.names import NameBook
from language.models import Models

if TYPE_CHECKING:
    from spacy.tokens import Span

_MOST_UNTOLD_NAMES = 4


@dataclass(frozen=True, slots=True)
class PlannedArticle:
    """It waits for its chain to be parsed, which is much faster in one batch with others'."""

    kind: PostKind
    title: str | None
    passages: Sequence[SourcePassage]
    left_out: tuple[LeftOut, ...]
    placed: Mapping[int, StoryLine]
    story: ArticleOpening
    plan: PlannedChain
    cued: Sequence[StoryLine]  # they may hold denials

    @classmethod
    def of(cls, document: Document, title: str | None) -> Self:
        passages, left_out = passages_of(document.body, title, document.kind)
        placed = lines_among(passages)
        story = ArticleOpening(title, list(placed.values()))
        plan, cued = PlannedChain.of(story), cued_lines(placed.values(), title or "", is_news=True)
        return cls(document.kind, title, passages, left_out, placed, story, plan, cued)

    @property
    def to_parse(self) -> list[str]:
        return [self.story.texts[at] for at in self.plan.to_parse]


def draft_news(
    article: PlannedArticle, spans: Sequence["Span"], cued: Sequence["Span"], models: Models
) -> PostDraft:
    """`spans` are the sentences that the article has `to_parse`, and `cued` are its cued lines."""
    story, placed, title = article.story, article.placed, article.title
    lines = list(placed.values())
    texts = [line.text for line in lines]
    book = NameBook(texts)
    chain = tell(story, article.plan, spans, title, book)
    told = {step.line.position: (index, step) for index, step in enumerate(chain)}
    summary = {line.position for line in summarise(story)}
    context = story.heard(lines[:1])
    sentences = [as_sentence(passage, place) for place, passage in enumerate(article.passages)]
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
        kind=article.kind if lines else PostKind.HEADLINE,
        sentences=tuple(sentences),
        book=book,
        left_out=article.left_out,
        parsed=parsed,
        to_tag=untagged_names(texts, tagged, book, _MOST_UNTOLD_NAMES),
    )
    cues = dict(zip(article.cued, cued, strict=True))
    return with_rebuttals(draft, placed, title or "", cues, models)
