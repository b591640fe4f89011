"""Which documents are the same document."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import urlsplit

from graph.model import NEWS_KINDS, PostKind
from graph.urls import without_tracking
from ingest.document import Document, Skipped, post_id
from language.categories import category_named

_FRONT = re.compile(r"(?:/(?:news|latest|live|blog|home|articles|stories|index\.\w+))?", re.I)
_COUNTING_WORDS = re.compile(
    r"art|articles?|story|stories|news|item|row|post|doc|document|id|no|num|entry|record|text|test"
)
_RANDOM = re.compile(r"[0-9a-f]{10}|[a-zA-Z]\d+[a-zA-Z]+\d|\d[a-zA-Z]+\d+[a-zA-Z]")
_SCOPED = re.compile(r"file:|(?:id|title):(?!:|url:)")
_COUNTER = re.compile(r"(?<![0-9])[0-9]{1,6}$")


def url_key(url: str | None) -> str | None:
    """The key of the article at this address; None for a home page or a section's front."""
    if not url:
        return None
    parts = urlsplit(url)
    path = re.sub("/+", "/", parts.path).rstrip("/")
    query = without_tracking(parts.query)
    fragment = "" if "=" in parts.fragment else parts.fragment
    if not (query or fragment) and (_FRONT.fullmatch(path) or category_named(path)):
        return None
    return f"url:{parts.netloc.lower().removeprefix('www.')}{path}?{query}#{fragment}".rstrip("?#")


def shared_urls(urls: Iterable[str | None]) -> set[str]:
    """The keys of the addresses that several items give, and that so identify none of them."""
    return {key for key, count in Counter(map(url_key, urls)).items() if key and count > 1}


def is_distinctive(external_id: str) -> bool:
    """Whether no other file would use this id for something else, as it might "7" or "row-7"."""
    words = re.findall(r"[^\W\d_]{2,}", external_id.lower())
    named = [word for word in words if not _COUNTING_WORDS.fullmatch(word)]
    return len(external_id) >= 8 and (len(named) >= 2 or bool(_RANDOM.search(external_id)))


def address_key(document: Document) -> str | None:
    """Many facts or rows may cite one page, so only the page itself is known by its address."""
    is_page = document.kind is PostKind.REFERENCE and not (document.columns or document.thing)
    return url_key(document.url) if is_page or document.kind in NEWS_KINDS else None


def is_address(key: str) -> bool:
    return key.startswith("url:")


def is_whole_file(key: str) -> bool:
    return key.startswith("file:")


def may_be_reused(key: str) -> bool:
    """Whether a file of the same name, or numbered alike, could give another post this key."""
    is_numbered = key.startswith("id::") and _COUNTER.search(key) and not _RANDOM.search(key)
    return bool(is_numbered or _SCOPED.match(key))


class Keys:
    """Gives each document of one file or reply a key that no other of them has."""

    def __init__(self, scope: str, shared: set[str]) -> None:
        self._scope = scope
        self._shared = shared
        self._contents: dict[str, str] = {}

    def assign(self, document: Document) -> Document | Skipped:
        content = post_id(f"{document.title}\n{document.text}")
        key = self._identity(document, content)
        for candidate in (key, f"{key}#{document.title}", f"{key}#{content}"):
            if candidate not in self._contents:
                self._contents[candidate] = content
                return replace(document, key=candidate)
            if self._contents[candidate] == content:
                break
        return Skipped(document.where, "repeats an earlier item")

    def _identity(self, document: Document, content: str) -> str:
        address = address_key(document)
        if address and address not in self._shared:
            return address
        if external_id := document.external_id:
            scope = "" if is_distinctive(external_id) else self._scope
            return f"id:{scope}:{external_id}"
        if document.title:
            return f"title:{address or self._scope}:{document.published}:{document.title}"
        return f"text:{content}"
