"""A post between the choice of its sentences and the finding of its topics."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from graph.model import PostKind, Sentence
from ingest.document import Document
from language.coreference.names import NameBook

if TYPE_CHECKING:
    from spacy.tokens import Span


@dataclass(frozen=True, slots=True, kw_only=True)
class Draft:
    kind: PostKind
    sentences: tuple[Sentence, ...]
    book: NameBook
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
