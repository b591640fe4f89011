"""The pages that crawled items link to, fetched as each site's robots.txt allows."""

import threading
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from io import BytesIO
from multiprocessing.pool import ThreadPool
from typing import NamedTuple, TypeVar
from urllib.parse import urljoin

import requests
from protego import Protego

from graph.batching import batches
from ingest.document import Document, Failed, Listed
from ingest.files.limits import READ_ERRORS
from ingest.files.link_lists import listed_links
from ingest.files.origin import Origin
from ingest.files.page import page_document
from ingest.sources.addresses import site_of
from ingest.sources.errors import FetchError, ForbiddenError, TemporaryError
from ingest.sources.exchange import MEGABYTE, Limits
from ingest.sources.version import CacheValidators, version_of
from ingest.sources.web import ROBOT_NAME, Web, call, checked, is_passing

_PAGE_LIMITS = Limits(20 * MEGABYTE, 30)
_ROBOTS_LIMITS = Limits(2 * MEGABYTE, 15)
_LIST_BYTES = 53 * MEGABYTE  # the most that a sitemap may be
_MOST_FAILURES_IN_A_ROW = 3
_PAGES_AT_ONCE = 4
_UNKNOWN = CacheValidators()

Job = TypeVar("Job")
Result = TypeVar("Result")


class FetchedPage(NamedTuple):
    article: Document | None  # None if it is the version that was known
    version: CacheValidators

    @property
    def headline(self) -> str | None:
        return self.article.title if self.article else None


class PageFetcher:
    """Shared by the sources of one run, so that a page or a robots.txt is fetched once."""

    def __init__(self, web: Web) -> None:
        self.web = web
        self._locks: defaultdict[str, threading.RLock] = defaultdict(threading.RLock)
        self._lock = threading.Lock()
        self._articles: dict[tuple[str, CacheValidators], FetchedPage] = {}
        self._robots: dict[str, Protego | str] = {}  # the rules, or why there are none
        self._failures: Counter[str] = Counter()

    def article(
        self, url: str, named: tuple[str, ...], known: CacheValidators = _UNKNOWN
    ) -> FetchedPage:
        """The article at a crawled link. `named` are URLs whose hosts the operator vouches for."""
        with self._only_one_at(f"page {url}"):
            if (url, known) not in self._articles:
                self._articles[url, known] = self._read(url, named, known)
            return self._articles[url, known]

    def download(
        self, url: str, named: tuple[str, ...], known: CacheValidators = _UNKNOWN
    ) -> requests.Response:
        site = site_of(url)
        if self._failures[site] >= _MOST_FAILURES_IN_A_ROW:
            raise TemporaryError(f"{site} keeps failing")
        session = self.web.session(
            *named, limits=_PAGE_LIMITS, attempts=2, admit=lambda hop: self._admit(hop, named)
        )
        try:
            response = checked(call(session, url, headers=known.conditions))
        except TemporaryError:
            self._failures[site] += 1
            raise
        self._failures[site] = 0
        return response

    def _read(self, url: str, named: tuple[str, ...], known: CacheValidators) -> FetchedPage:
        response = self.download(url, named, known)
        if known.is_of(response):
            return FetchedPage(None, known)
        if not is_html(response):
            raise FetchError("the link is not a web page")
        entry = page_document(response.content, url, site_of(url))
        if not isinstance(entry, Document):
            raise FetchError(entry.cause if isinstance(entry, Failed) else entry.reason)
        return FetchedPage(entry, version_of(response))

    def _admit(self, url: str, named: tuple[str, ...]) -> None:
        address = urljoin(url, "/robots.txt")
        with self._only_one_at(address):
            if address not in self._robots:
                self._robots[address] = self._read_robots(address, named)
        rules = self._robots[address]
        if isinstance(rules, str):
            raise TemporaryError(f"robots.txt cannot be read: {rules}")
        if not rules.can_fetch(url, ROBOT_NAME):
            raise ForbiddenError(f"the robots.txt of {site_of(url)} forbids it")
        self.web.pace.take_turn(f"{site_of(url)}'s robots.txt", rules.crawl_delay(ROBOT_NAME) or 0)

    def _read_robots(self, address: str, named: tuple[str, ...]) -> Protego | str:
        try:
            response = call(self.web.session(*named, limits=_ROBOTS_LIMITS, attempts=1), address)
        except TemporaryError as error:
            return str(error)
        if is_passing(response):
            return f"{site_of(address)} answered HTTP {response.status_code}"
        return Protego.parse(response.content.decode("utf-8-sig", "replace") if response.ok else "")

    def _only_one_at(self, key: str) -> threading.RLock:
        with self._lock:
            return self._locks[key]


def in_parallel(
    fetch: Callable[[Job], Result], jobs: Sequence[Job]
) -> Iterator[tuple[Job, Result | FetchError]]:
    """Each job with its result or its error, in order, and never far ahead of the reader."""

    def attempt(job: Job) -> Result | FetchError:
        try:
            return fetch(job)
        except FetchError as error:
            return error

    for batch in batches(jobs, 8 * _PAGES_AT_ONCE):
        # Unlike an executor's, this pool's threads do not hold up the process's exit.
        with ThreadPool(_PAGES_AT_ONCE) as pool:
            yield from zip(batch, pool.imap(attempt, batch), strict=True)


def is_html(response: requests.Response) -> bool:
    return "html" in response.headers.get("Content-Type", "html").lower()


def listed_in(download: bytes, where: str) -> Listed | None:
    """The addresses in an OPML file or a sitemap, gzipped or not."""
    try:
        return listed_links(
            Origin(where, where, partial(BytesIO, download)).read(_LIST_BYTES), where
        )
    except (EOFError, zlib.error, *READ_ERRORS) as error:
        raise FetchError(str(error)) from None
