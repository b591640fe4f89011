"""Documents in, readings out. Nothing here touches the graph, so it runs in worker processes."""

import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, TypeVar, TypeVarTuple

from graph.errors import SegueError
from graph.model import NEWS_KINDS, Post, PostKind, Reading, SentenceForm, Topic
from ingest.blocks import left_out
from ingest.document import Document, Failed, Skipped
from ingest.reading.article import PlannedArticle, draft_news
from ingest.reading.casing import sentence_case
from ingest.reading.cleaning import clean_title, publisher_keys, tidy
from ingest.reading.comments import place_comments
from ingest.reading.draft import PostDraft, with_ids
from ingest.reading.english import is_english
from ingest.reading.mentions import find_mentions
from ingest.reading.parsing import parse, parse_syntax, tag
from ingest.reading.placeholders import is_placeholder
from ingest.reading.plain import draft_plain
from ingest.reading.reference import draft_reference
from ingest.reading.sentences import narration
from ingest.reading.tags import tags_for
from ingest.reading.things import with_thing
from language.models import Models
from language.safety import screen_content

if TYPE_CHECKING:
    from spacy.tokens import Span

T = TypeVar("T")
Given = TypeVarTuple("Given")

MAX_TEXT = 500_000  # characters: a short book
MAX_TITLE = 2_000
_MOST_TAGGED = 1_000  # characters of any one text
_NAMES_AUTHOR = re.compile(
    r"\bCC[ -]BY\b|creative ?commons\W+(?:attribution|org/licenses/by)", re.I
)

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Opened:
    """A document that is fit to be read."""

    document: Document
    title: str | None
    article: PlannedArticle | None  # for news


@dataclass(frozen=True, slots=True)
class _Pending:
    """A document that waits for its remaining words to be tagged, in one batch with the others."""

    document: Document
    title: str | None
    draft: PostDraft
    headline: str  # the title as running text; empty where the title only repeats the text

    @property
    def to_tag(self) -> list[str]:
        texts = (self.headline, *self.draft.to_tag)
        return [sentence_case(text[:_MOST_TAGGED], "") for text in texts if text]


def read_documents(
    documents: Sequence[Document], models: Models
) -> list[Reading | Skipped | Failed]:
    """One result for each document, in order. Mentions are not linked yet."""
    together = _safely(documents[0], _read_together, documents, models) if documents else []
    if not isinstance(together, Failed):
        return together
    if len(documents) == 1:
        return [together]
    # A text that breaks the parser must not fail the others in its batch.
    return [result for document in documents for result in read_documents([document], models)]


def _read_together(
    documents: Sequence[Document], models: Models
) -> list[Reading | Skipped | Failed]:
    opened = [_safely(document, _open, document) for document in documents]
    articles = [item.article if isinstance(item, _Opened) else None for item in opened]
    chains = _in_one_batch(parse, [each.to_parse if each else [] for each in articles], models)
    cued = [[line.text for line in each.cued] if each else [] for each in articles]
    started = [
        _safely(item.document, _draft, item, chain, cues, models)
        if isinstance(item, _Opened)
        else item
        for item, chain, cues in zip(
            opened, chains, _in_one_batch(parse_syntax, cued, models), strict=True
        )
    ]
    tagged = _in_one_batch(
        tag, [s.to_tag if isinstance(s, _Pending) else [] for s in started], models
    )
    return [
        _finish(item, spans, models) if isinstance(item, _Pending) else item
        for item, spans in zip(started, tagged, strict=True)
    ]


def _in_one_batch(
    analyse: Callable[[Sequence[str], Models], list["Span"]],
    lists: Sequence[Sequence[str]],
    models: Models,
) -> list[list["Span"]]:
    texts = [text for texts in lists for text in texts]
    spans = iter(analyse(texts, models) if texts else ())
    return [list(islice(spans, len(texts))) for texts in lists]


def _safely(document: Document, step: Callable[[*Given], T], *given: *Given) -> T | Failed:
    try:
        return step(*given)
    except SegueError:
        raise  # a missing model is no fault of this document
    except Exception as error:
        logger.exception("Could not read %s", document.where)
        return Failed(document.where, f"could not be read ({type(error).__name__}: {error})")


def _open(document: Document) -> _Opened | Skipped | Failed:
    if document.unpublished:
        return Skipped(document.where, document.unpublished)
    for part, size, limit in (
        ("text", len(document.text), MAX_TEXT),
        ("title", len(document.title or ""), MAX_TITLE),
    ):
        if size > limit:
            return Failed(
                document.where, f"its {part} has {size:,} characters; the limit is {limit:,}"
            )
    is_news = document.kind in NEWS_KINDS
    publishers = publisher_keys(document.publisher, document.url)
    title = (
        clean_title(document.title, publishers) if is_news else tidy(document.title or "") or None
    )
    is_reference = document.kind is PostKind.REFERENCE
    if not (
        _reads_as_english(document) if is_reference else is_english(title or "", document.text)
    ):
        return Skipped(document.where, "not English")
    return _Opened(document, title, PlannedArticle.of(document, title) if is_news else None)


def _draft(
    opened: _Opened, chain: Sequence["Span"], cued: Sequence["Span"], models: Models
) -> _Pending | Skipped:
    document, title = opened.document, opened.title
    is_reference = document.kind is PostKind.REFERENCE
    if opened.article:
        draft = draft_news(opened.article, chain, cued, models)
    else:
        draft = draft_reference(document, title, models) if is_reference else draft_plain(document)
    is_titled = bool(opened.article) or is_reference
    if not draft.sentences and not (is_titled and title):
        return Skipped(document.where, "no readable text")
    headline = sentence_case(title, _body(draft)) if title and is_titled else ""
    return _Pending(document, title, draft, headline)


def _reads_as_english(page: Document) -> bool:
    """Only its prose can tell: an English catalogue is full of foreign names and titles."""
    blocks = page.body.blocks
    return is_english("", " ".join(b.text for b in blocks if b.form is SentenceForm.PROSE))


def _finish(pending: _Pending, tagged: Sequence["Span"], models: Models) -> Reading:
    document, title, draft = pending.document, pending.title, pending.draft
    body = _body(draft)
    spoken = [sentence.text for sentence in draft.sentences if sentence.step is not None]
    heading = (title or "") if draft.kind is PostKind.REFERENCE else pending.headline
    screening = screen_content("\n".join([heading, *spoken]).strip(), draft.kind, models)
    mentions = find_mentions(
        [*draft.parsed, *tagged],
        headline=pending.headline,
        narration=[narration(sentence.text) for sentence in draft.sentences],
        body=body,
        book=draft.book,
        publishers=publisher_keys(document.publisher, document.url),
    )
    comments = place_comments(document.comments, title, draft.sentences)
    placed = {comment.id for comment in comments}
    unsayable = " ".join(each.text for each in document.comments if each.id not in placed)
    reading = Reading(
        post=Post(
            id=document.post_id,
            kind=draft.kind,
            title=title,
            title_rebutted_by=draft.title_rebutted_by,
            external_id=document.external_id,
            url=document.url,
            publisher=document.publisher,
            published=document.published,
            utc_offset=document.utc_offset,
            excerpt=document.excerpt or document.kind is PostKind.HEADLINE,
            licence=document.licence,
            author=document.author if _NAMES_AUTHOR.search(document.licence or "") else None,
            category=document.category,
            grave=screening.grave,
        ),
        sentences=with_ids(document, draft.sentences),
        mentions=mentions,
        tags=_tags(document, title, f"{pending.headline}\n{body}"),
        comments=comments,
        left_out=draft.left_out + left_out("offensive language", unsayable),
        held=screening.held or ("a test page" if is_placeholder(title, document.text) else None),
        expires=document.expires,
    )
    return with_thing(document, reading)


def _body(draft: PostDraft) -> str:
    """Its words, less the headings that a list's items are said with, which would count again."""
    return "\n".join(
        sentence.text if sentence.form is SentenceForm.PROSE else sentence.quote
        for sentence in draft.sentences
    )


def _tags(document: Document, title: str | None, text: str) -> tuple[Topic, ...]:
    if document.kind is PostKind.ENCYCLOPEDIA:
        return (Topic(id=document.about, label=title or document.about),) if document.about else ()
    return tags_for(document.category, text)
