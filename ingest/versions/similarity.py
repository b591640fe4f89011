"""Whether a document reads like a later version of a post, or like something else."""

from collections.abc import Iterable
from dataclasses import dataclass

from rapidfuzz import fuzz

from graph.engines import Engine
from graph.names import name_key
from graph.storing.former import last_readings
from ingest.document import Document
from ingest.versions.ledger import Ledger
from language.words import content_words

# Shares of their words that two texts have in common.
WITH_OTHER_EVIDENCE = 0.25  # such as the same title, or the same GUID
BY_WORDS_ALONE = 0.5
AS_A_NEW_UPLOAD = 0.6  # minutes and reports share a name, a title and a pattern
AS_A_CORRECTION = 0.8  # in a file on disk, with another title and another date
_SAME_NAME = 80  # of 100: a row's name may be respelt, but another name is another thing


@dataclass(frozen=True, slots=True)
class Gist:
    title: str
    words: frozenset[str]
    length: int  # characters of its text
    is_row: bool = False
    is_partial: bool = False  # made from the sentences that an older reader kept

    def likeness(self, earlier: "Gist") -> float:
        if self.is_row and fuzz.ratio(self.title, earlier.title) < _SAME_NAME:
            return 0
        size = (
            len(earlier.words) if earlier.is_partial else (len(self.words) + len(earlier.words)) / 2
        )
        return len(self.words & earlier.words) / max(size, 1)


def gist_of(document: Document) -> Gist:
    title = document.title or ""
    words = frozenset(content_words(f"{title} {document.text}"))
    is_row = bool(document.columns or document.thing)
    return Gist(name_key(title), words, len(document.text), is_row)


def stored_gists(ledger: Ledger, graph: Engine, post_ids: Iterable[str]) -> dict[str, Gist]:
    wanted = set(post_ids)
    gists = {document.post_id: gist_of(document) for document, _ in ledger.originals(wanted)}
    for reading in last_readings(graph, wanted - gists.keys()):
        title, text = reading.post.title or "", " ".join(s.quote for s in reading.sentences)
        words = frozenset(content_words(f"{title} {text}"))
        gists[reading.post.id] = Gist(name_key(title), words, len(text), is_partial=True)
    return gists
