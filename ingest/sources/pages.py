"""The pages that crawled items link to, fetched as each site's robots.txt allows."""

import threading
from collections import Counter, defaultdict
from urllib.parse import urljoin

from protego import Protego

from ingest.document import Document, Failed
from ingest.files.page import page_document
from ingest.sources.addresses import site_of
from ingest.sources.errors import FetchError, TemporaryError
from ingest.sources.exchange import MEGABYTE, Limits
from ingest.sources.web import ROBOT_NAME, Web, call, checked, is_passing

_PAGE_LIMITS = Limits(20 * MEGABYTE, 30)
_ROBOTS_LIMITS = Limits(2 * MEGABYTE, 15)
_MOST_FAILURES_IN_A_ROW = 3


class Pages:
    """Shared by the sources of one run, so that a page or a robots.txt is fetched once."""

    def __init__(self, web: Web) -> None:
        self.web = web
        self._locks: defaultdict[str, threading.RLock] = defaultdict(threading.RLock)
        self._lock = threading.Lock()
        self._articles: dict[str, Document] = {}
        self._robots: dict[str, Protego | str] = {}  # the rules, or why there are none
        self._failures: Counter[str] = Counter()

    def article(self, url: str, *named: str) -> Document:
        """The article at a crawled link. `named` are URLs whose hosts the operator vouches for."""
        with self._only_one_at(f"page {url}"):
            if url not in self._articles:
                self._articles[url] = self._read(url, named)
            return self._articles[url]

    def _read(self, url: str, named: tuple[str, ...]) -> Document:
        site = site_of(url)
        if self._failures[site] >= _MOST_FAILURES_IN_A_ROW:
            raise TemporaryError(f"{site} keeps failing")
        session = self.web.session(
            *named, limits=_PAGE_LIMITS, attempts=2, admit=lambda hop: self._admit(hop, named)
        )
        try:
            response = checked(call(session, url))
        except TemporaryError:
            self._failures[site] += 1
            raise
        self._failures[site] = 0
        if "html" not in response.headers.get("Content-Type", "html").lower():
            raise FetchError("the link is not a web page")
        entry = page_document(response.content, url, site)
        if not isinstance(entry, Document):
            raise FetchError(entry.cause if isinstance(entry, Failed) else entry.reason)
        return entry

    def _admit(self, url: str, named: tuple[str, ...]) -> None:
        address = urljoin(url, "/robots.txt")
        with self._only_one_at(address):
            if address not in self._robots:
                self._robots[address] = self._read_robots(address, named)
        rules = self._robots[address]
        if isinstance(rules, str):
            raise TemporaryError(f"robots.txt cannot be read: {rules}")
        if not rules.can_fetch(url, ROBOT_NAME):
            raise FetchError(f"the robots.txt of {site_of(url)} forbids it")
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
