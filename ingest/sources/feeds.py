"""Feeds, and any other address that the operator names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

import requests

from graph.reading.reader import GraphReader
from ingest.document import READER_VERSION, Document, Entry, Failed, Listed, Unchanged
from ingest.files.feed import feed_entries
from ingest.files.formats import read_bytes
from ingest.files.page import page_document
from ingest.files.plain import web_url
from ingest.source import Cursor
from ingest.sources.addresses import name_of, site_of
from ingest.sources.config import FeedConfig
from ingest.sources.errors import FetchError
from ingest.sources.exchange import MEGABYTE, Limits
from ingest.sources.full_text import FullText
from ingest.sources.pages import PageFetcher, listed_in
from ingest.sources.remote import RemoteSource
from ingest.sources.version import CacheValidators, digest, version_of
from ingest.sources.web import call, checked

_ADVICE = {
    **dict.fromkeys((401, 402, 403), "it refuses this crawler, so ask its publisher or drop it"),
    **dict.fromkeys((404, 410), "correct the address or drop it"),
}
_FEED_START = re.compile(rb"<(?:rss|feed|rdf:RDF)[\s>]|jsonfeed\.org\\?/version")


@dataclass
class Feed(RemoteSource):
    config: FeedConfig
    pages: PageFetcher
    named: tuple[str, ...]  # URLs whose hosts the operator vouches for
    expires: bool = True
    limits = Limits(30 * MEGABYTE, 30)

    def __post_init__(self) -> None:
        self.name = self.config.name or name_of(self.config.url)

    def fetch(self, cursor: Cursor, graph: GraphReader) -> Iterator[Entry]:
        days = self.pages.web.config.keep_days
        settings = digest(f"{self.config!r} {days} {READER_VERSION}".encode())
        last = cursor.pop("last", {})
        known = (
            CacheValidators(*last["version"])
            if last.get("settings") == settings
            else CacheValidators()
        )
        response = self._download(known)
        text = FullText(
            self.pages, cursor, graph, self.notes, self.config.full_text, self.expires, self.named
        )
        if known.is_of(response):
            yield Unchanged(last["items"])
            cursor["last"] = last
        else:
            entries, items, settled = self._entries(response), 0, True
            for entry in text.complete(entries) if self._is_feed(response) else entries:
                yield entry
                items += 1
                settled = settled and not isinstance(entry, Failed | Listed)
            if settled:
                text.forget_unlisted()
            if settled and not text.has_retries:  # else a 304 would hide what is left to do
                cursor["last"] = {
                    "settings": settings,
                    "version": version_of(response),
                    "items": items,
                }
        yield from text.corrections()

    def check(self) -> str:
        entries = list(self._entries(self._download(CacheValidators())))
        for entry in entries:
            if isinstance(entry, Failed):
                raise FetchError(entry.cause)
            if isinstance(entry, Listed):
                listed = len(entry.feeds) + len(entry.pages) + len(entry.sitemaps)
                return f"a list of {listed:,} addresses"
        items = [
            entry for entry in entries if isinstance(entry, Document) and not entry.unpublished
        ]
        recent = [item for item in items if not self.pages.web.is_old(item.published)]
        found = f"{len(items):,} items, {len(recent):,} of them recent enough to keep"
        if self.config.full_text and (url := next((item.url for item in recent if item.url), None)):
            try:
                self.pages.article(url, self.named)
            except FetchError as error:
                return f"{found}; the first one's page was not read: {error}"
        return found

    def _download(self, known: CacheValidators) -> requests.Response:
        session = self.pages.web.session(*self.named, limits=self.limits)
        response = call(session, self.config.url, headers=known.conditions)
        if advice := _ADVICE.get(response.status_code):
            raise FetchError(
                f"{site_of(response.url)} answered HTTP {response.status_code}; {advice}"
            )
        return checked(response)

    def _is_feed(self, response: requests.Response) -> bool:
        return True

    def _entries(self, response: requests.Response) -> Iterator[Entry]:
        if not _FEED_START.search(response.content[:4096]) and (
            listed := listed_in(response.content, self.name)
        ):
            yield listed
            return
        config = self.config
        base = web_url(response.url.partition("?")[0])
        for entry in feed_entries(
            response.content, self.name, scope=name_of(config.url), base=base
        ):
            if isinstance(entry, Document):
                category, licence = (
                    config.category or entry.category,
                    config.licence or entry.licence,
                )
                entry = replace(entry, category=category, licence=licence)
            yield entry


class NamedUrl(Feed):
    """A feed, list, page or file given to `segue ingest`. Like a named file, it never expires."""

    limits = Limits(250 * MEGABYTE, 300)

    def __post_init__(self) -> None:
        self.name = f"{urlsplit(self.config.url).scheme}://{name_of(self.config.url)}"
        self.expires = False

    def _is_feed(self, response: requests.Response) -> bool:
        return bool(_FEED_START.search(response.content[:4096]))

    def _entries(self, response: requests.Response) -> Iterator[Entry]:
        if self._is_feed(response):
            return super()._entries(response)
        if "html" in response.headers.get("Content-Type", ""):
            # A query may hold a key, so such a page is known by the address it gives for itself.
            url = None if urlsplit(response.url).query else web_url(response.url)
            return iter([page_document(response.content, url, self.name)])
        return read_bytes(self.name, response.content)
