"""A whole site, page by page, as its sitemap lists it. Its pages never expire."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import requests

from graph.reading.reader import GraphReader
from graph.times import DAY
from ingest.document import (
    READER_VERSION,
    Document,
    Entry,
    Failed,
    Listed,
    Skipped,
    Unchanged,
    Withdrawn,
)
from ingest.files.formats import read_bytes
from ingest.files.keys import url_key
from ingest.files.page import page_document
from ingest.source import Cursor
from ingest.sources.addresses import name_of
from ingest.sources.errors import FetchError, ForbiddenError, GoneError, MissingError, RefusedError
from ingest.sources.pages import PageFetcher, in_parallel, is_html, listed_in
from ingest.sources.remote import GONE, RemoteSource
from ingest.sources.version import CacheValidators, version_of

MAX_PAGES = 50_000
MAX_SITEMAPS = 500
_TRUSTED_FOR = 7 * DAY  # a sitemap's word that a page is unchanged, or that it is no longer one


class LastVisit(NamedTuple):
    at: float = 0
    lastmod: str | None = None
    version: CacheValidators = CacheValidators()
    posts: tuple[str, ...] = ()
    is_listed: bool = True


@dataclass
class Site(RemoteSource):
    name: str
    listed: Listed
    pages: PageFetcher
    named: tuple[str, ...]

    def fetch(self, cursor: Cursor, graph: GraphReader) -> Iterator[Entry]:
        listed: dict[str, str | None] = {}
        yield from (unread := list(self._gather(listed)))
        now = self.pages.web.clock()
        visits = {url: LastVisit(*visit) for url, visit in cursor.get("pages", {}).items()}
        if cursor.get("reader") != READER_VERSION:
            visits = {url: LastVisit(posts=visit.posts) for url, visit in visits.items()}
        cursor |= {"pages": visits, "reader": READER_VERSION}
        known = {url: visits.get(url, LastVisit()) for url in listed | visits}
        due = []
        for url, visit in known.items():
            says_same = (
                listed[url] and listed[url] == visit.lastmod
                if url in listed
                else not visit.is_listed
            )
            if not (says_same and visit.at > now - _TRUSTED_FOR):
                due.append(url)
            elif visit.posts:
                yield Unchanged(len(visit.posts))

        def download(url: str) -> requests.Response:
            return self.pages.download(url, self.named, CacheValidators(*known[url].version))

        # The longest unseen first, so that runs cut short by their deadline reach every page.
        for url, reply in in_parallel(download, sorted(due, key=lambda url: known[url].at)):
            visit = known[url]._replace(at=now, lastmod=listed.get(url), is_listed=url in listed)
            is_dropped = url not in listed and not unread
            if isinstance(reply, GoneError) or (is_dropped and _has_left(url, reply)):
                yield from (Withdrawn(post, GONE) for post in visit.posts)
                visits.pop(url, None)
            elif isinstance(reply, ForbiddenError):
                yield Skipped(name_of(url), str(reply))
            elif isinstance(reply, FetchError):
                yield Failed(name_of(url), str(reply))
            elif CacheValidators(*visit.version).is_of(reply):
                yield Unchanged(len(visit.posts))
                visits[url] = visit
            else:
                entries = list(_entries(url, reply))
                yield from entries
                posts = tuple(each.post_id for each in entries if isinstance(each, Document))
                if not any(isinstance(each, Failed) for each in entries):
                    visits[url] = visit._replace(
                        version=version_of(reply), posts=posts or visit.posts
                    )

    def _gather(self, pages: dict[str, str | None]) -> Iterator[Failed]:
        """Fill `pages` from the sitemap and those that it leads to."""
        pages.update(self.listed.pages)
        sitemaps = list(self.listed.sitemaps)
        for url in sitemaps:
            if len(pages) > MAX_PAGES or len(sitemaps) > MAX_SITEMAPS:
                break
            try:
                inner = listed_in(self.pages.download(url, self.named).content, name_of(url))
                if inner is None:
                    raise FetchError("not a sitemap")
            except FetchError as error:
                yield Failed(name_of(url), str(error))
                continue
            pages.update(inner.pages)
            sitemaps += [each for each in inner.sitemaps if each not in sitemaps]
        if len(pages) > MAX_PAGES or len(sitemaps) > MAX_SITEMAPS:
            raise FetchError(
                f"the site lists over {MAX_PAGES:,} pages or {MAX_SITEMAPS} sitemaps; "
                "name the sitemap of one part of it"
            )


def _has_left(url: str, reply: requests.Response | FetchError) -> bool:
    """A page that has moved, or been made private, leads to its new address or to a sign-in."""
    if isinstance(reply, FetchError):
        return isinstance(reply, MissingError | RefusedError)
    return bool(reply.history) and url_key(reply.url) != url_key(url)


def _entries(url: str, response: requests.Response) -> Iterator[Entry]:
    where = name_of(url)
    if is_html(response):
        yield page_document(response.content, url, where)
        return
    # Only documents: a crawled file must not write facts, or lead to further lists.
    for entry in read_bytes(where, response.content, named=False):
        if isinstance(entry, Document):
            yield replace(entry, url=entry.url or url)
        elif isinstance(entry, Skipped | Failed):
            yield entry
