"""RSS and Atom feeds, and any other address that the operator names."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

import requests

from graph.reader import GraphReader
from ingest.document import Document, Entry, Failed, Unchanged
from ingest.files.feed import feed_entries
from ingest.files.formats import read_bytes
from ingest.files.page import page_document
from ingest.files.plain import web_url
from ingest.source import Cursor
from ingest.sources.addresses import shown
from ingest.sources.config import FeedConfig
from ingest.sources.exchange import MEGABYTE, Limits
from ingest.sources.full_text import FullText
from ingest.sources.pages import Pages
from ingest.sources.remote import RemoteSource
from ingest.sources.web import call, checked

_FEED_ROOT = re.compile(rb"<(?:rss|feed|rdf:RDF)[\s>]")
_CONDITIONS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}


@dataclass
class Feed(RemoteSource):
    config: FeedConfig
    pages: Pages
    expires = True
    limits = Limits(30 * MEGABYTE, 30)

    def __post_init__(self) -> None:
        self.name = self.config.name or _name_of(self.config.url)

    def fetch(self, cursor: Cursor, graph: GraphReader) -> Iterator[Entry]:
        web, url = self.pages.web, self.config.url
        settings = _digest(f"{self.config!r} {web.config.keep_days}".encode())
        last = cursor.pop("last", {})
        if last.get("settings") != settings:
            last = {}
        session = web.session(url, limits=self.limits)
        response = checked(call(session, url, headers=last.get("conditions")))
        body = _digest(response.content)
        if last and (response.status_code == 304 or body == last["body"]):
            yield Unchanged(last["items"])
            cursor["last"] = last
            return
        text = FullText(
            self.pages, cursor, graph, self.notes, self.config.full_text, self.expires, (url,)
        )
        items, sound = 0, True
        for entry in self._entries(response, text):
            yield entry
            items += 1
            sound = sound and not isinstance(entry, Failed)
        if sound:
            text.forget_unlisted()
        if sound and not text.has_retries:  # else a 304 would hide what is left to do
            headers = response.headers
            conditions = {ask: headers[got] for got, ask in _CONDITIONS.items() if got in headers}
            cursor["last"] = {
                "settings": settings,
                "conditions": conditions,
                "body": body,
                "items": items,
            }

    def _entries(self, response: requests.Response, text: FullText) -> Iterator[Entry]:
        entries = feed_entries(response.content, self.name, scope=_name_of(self.config.url))
        return text.complete(
            replace(entry, category=self.config.category or entry.category)
            if isinstance(entry, Document)
            else entry
            for entry in entries
        )


class NamedUrl(Feed):
    """A feed, page or file given to `segue ingest`. Like a named file, it never expires."""

    expires = False
    limits = Limits(250 * MEGABYTE, 300)

    def __post_init__(self) -> None:
        self.name = f"{urlsplit(self.config.url).scheme}://{_name_of(self.config.url)}"

    def _entries(self, response: requests.Response, text: FullText) -> Iterator[Entry]:
        if _FEED_ROOT.search(response.content[:4096]):
            return super()._entries(response, text)
        if "html" in response.headers.get("Content-Type", ""):
            # A query may hold a key, so such a page is known by the address it gives for itself.
            url = None if urlsplit(response.url).query else web_url(response.url)
            return iter([page_document(response.content, url, self.name)])
        return read_bytes(self.name, response.content)


def _name_of(url: str) -> str:
    """Feeds that differ only in their query get different names that do not reveal it."""
    query = urlsplit(url).query
    site, _, path = shown(url).partition("/")
    return site + (f"~{_digest(query.encode())[:6]}" if query else "") + (path and f"/{path}")


def _digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=12).hexdigest()
