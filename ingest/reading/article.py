"""Reading news: every clean sentence is kept, and a few are chosen to be told."""

import re
from collections import Counter
from collections.abc import Sequence

from graph.model import PostKind, Sentence
from ingest.document import Document
from ingest.reading.chain import Story
from ingest.reading.cohesion import leans_back, presumes, without_connective
from ingest.reading.draft import Draft
from ingest.reading.sentences import Line, story_lines
from ingest.reading.summary import summarise
from ingest.reading.telling import Told, tell
from language.coreference.names import NameBook, without_titles
from language.models import Models

_MOST_UNTOLD_NAMES = 4
_CONTEXT = 6  # characters on each side of a name that help to type it
_LOWER_WORD = re.compile(r" (?!of |for |and )[a-z]")


def draft_news(document: Document, title: str | None, models: Models) -> Draft:
    lines = story_lines(document.text, title, whole_only=document.kind is PostKind.HEADLINE)
    book = NameBook([line.text for line in lines])
    story = Story(title, lines)
    chain = tell(story, title, book, models) if lines else []
    told = {step.line.position: (index, step) for index, step in enumerate(chain)}
    summary = {line.position for line in summarise(story)}
    context = story.heard(lines[:1])
    sentences = []
    previous: frozenset[str] = frozenset()
    for line in lines:
        index, step = told.get(line.position, (None, None))
        text = step.text if step else without_connective(line.text)
        leans = leans_back(text) or (line.position > 0 and presumes(text, context, previous))
        previous = line.stems
        sentences.append(
            Sentence(
                id="",
                position=line.position,
                text=step.spoken if step else text,
                quote=line.quote,
                standalone=not leans,
                in_summary=line.position in summary,
                step=index,
                teaser=step.teaser if step else None,
                question=step.question if step else None,
            )
        )
    return Draft(
        kind=document.kind if lines else PostKind.HEADLINE,
        sentences=tuple(sentences),
        book=book,
        parsed=tuple(step.span for step in chain),
        to_tag=_untold_names(lines, chain, book),
    )


def _untold_names(lines: Sequence[Line], chain: Sequence[Told], book: NameBook) -> tuple[str, ...]:
    """A few words around each name that recurs in the article but is missing from its chain."""
    told = " ".join(step.span.text for step in chain)
    counts: Counter[str] = Counter()
    snippets: dict[str, str] = {}
    for line, runs in zip(lines, book.runs, strict=True):
        for start, run in runs:
            last = without_titles(run).rpartition(" ")[2]
            if last not in told:
                counts[last] += 1 + (line.position == 0)
                if start > 0 or " " in run:
                    snippets.setdefault(last, _around(line.text, start, start + len(run)))
    recurring = [last for last, count in counts.most_common() if count > 1 and last in snippets]
    return tuple(snippets[last] for last in recurring[:_MOST_UNTOLD_NAMES])


def _around(text: str, start: int, end: int) -> str:
    """The words at `start:end` with their neighbours, cut only before a lower-case word."""
    before = [
        match.start() + 1 for match in _LOWER_WORD.finditer(text, 0, max(0, start - _CONTEXT))
    ]
    after = _LOWER_WORD.search(text, end + _CONTEXT)
    return text[before[-1] if before else 0 : after.start() if after else None]
