"""A post between the choice of its sentences and the finding of its topics."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import TYPE_CHECKING

from graph.model import LeftOut, PostKind, Sentence, SentenceForm
from ingest.document import Document
from ingest.reading.passages import SourcePassage
from language.coreference.names import NameBook, without_titles

if TYPE_CHECKING:
    from spacy.tokens import Span

_TAGGED = 400  # characters
_CONTEXT = 6  # characters on each side of a name that help to type it
_LOWER_WORD = re.compile(r" (?!of |for |and )[a-z]")


@dataclass(frozen=True, slots=True, kw_only=True)
class PostDraft:
    kind: PostKind
    sentences: tuple[Sentence, ...]
    book: NameBook
    title_rebutted_by: int | None = None
    left_out: tuple[LeftOut, ...] = ()
    parsed: tuple["Span", ...] = ()
    to_tag: tuple[str, ...] = ()  # further words in which to look for topics


def with_ids(document: Document, sentences: Iterable[Sentence]) -> tuple[Sentence, ...]:
    """Give each sentence an id that depends on its words, and so survives edits around it."""
    seen: Counter[str] = Counter()
    named = []
    for sentence in sentences:
        seen[sentence.quote] += 1
        key = f"{seen[sentence.quote]} {sentence.quote}".encode()
        digest = hashlib.blake2b(key, digest_size=6).hexdigest()
        named.append(replace(sentence, id=f"{document.post_id}-{digest}"))
    return tuple(named)


def as_sentence(passage: SourcePassage, position: int) -> Sentence:
    """A passage that is in no chain."""
    return Sentence(
        id="",
        position=position,
        text=passage.text,
        quote=passage.quote,
        standalone=passage.form is not SentenceForm.HEADING,
        question=passage.question,
        form=passage.form,
        section=passage.section,
    )


def opening(texts: Sequence[str]) -> tuple[str, ...]:
    """The first few, in which topics are looked for."""
    starts = accumulate(map(len, texts), initial=0)
    return tuple(text for text, start in zip(texts, starts, strict=False) if start < _TAGGED)


def untagged_names(texts: Sequence[str], tagged: str, book: NameBook, most: int) -> tuple[str, ...]:
    """A few words around each name that recurs in the texts but is missing from `tagged`."""
    counts: Counter[str] = Counter()
    snippets: dict[str, str] = {}
    for place, (text, runs) in enumerate(zip(texts, book.runs, strict=True)):
        for start, run in runs:
            last = without_titles(run).rpartition(" ")[2]
            if last not in tagged:
                counts[last] += 1 + (place == 0)
                if start > 0 or " " in run:
                    snippets.setdefault(last, _around(text, start, start + len(run)))
    recurring = [last for last, count in counts.most_common() if count > 1 and last in snippets]
    return tuple(snippets[last] for last in recurring[:most])


def _around(text: str, start: int, end: int) -> str:
    """The words at `start:end` with their neighbours, cut only before a lower-case word."""
    before = [
        match.start() + 1 for match in _LOWER_WORD.finditer(text, 0, max(0, start - _CONTEXT))
    ]
    after = _LOWER_WORD.search(text, end + _CONTEXT)
    return text[before[-1] if before else 0 : after.start() if after else None]
