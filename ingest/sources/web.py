"""The one HTTP layer under every source: address guard, pace, limits and retries."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any

import requests
from requests.adapters import BaseAdapter
from requests.utils import get_environ_proxies, select_proxy
from tenacity import Retrying, retry_if_exception, retry_if_result, stop_after_attempt
from urllib3.exceptions import LocationParseError
from urllib3.util import parse_url

from graph.times import DAY
from ingest.sources.addresses import (
    Resolver,
    addresses_of,
    shown,
    site_of,
    system_resolver,
    vetted_addresses,
)
from ingest.sources.config import SourcesConfig
from ingest.sources.errors import (
    FetchError,
    GoneError,
    MissingError,
    RefusedError,
    TemporaryError,
    UnreachableError,
)
from ingest.sources.exchange import MEGABYTE, LimitedAdapter, Limits
from ingest.sources.pace import Pace, retry_after

ROBOT_NAME = "Segue"
SERVICE_LIMITS = Limits(50 * MEGABYTE, 30)
WIKIMEDIA = (".wikipedia.org", ".wikidata.org")
_PASSING = frozenset({408, 429, 500, 502, 503, 504})
_LASTING = {401: RefusedError, 403: RefusedError, 404: MissingError, 410: GoneError}


def worth_retrying(response: requests.Response | None) -> bool:
    """None is a broken connection. A 429 that names no wait is a spent quota."""
    if response is not None and response.status_code == 429:
        return retry_after(response) is not None
    return response is None or is_passing(response)


@dataclass(frozen=True)
class Web:
    config: SourcesConfig
    resolve: Resolver = system_resolver
    clock: Callable[[], float] = time.time
    pace: Pace = field(default_factory=Pace)

    @property
    def agent(self) -> str:
        return f"{ROBOT_NAME}/{version('segue')} ({self.config.contact or 'news reader'})"

    def is_old(self, published: int | None) -> bool:
        return published is not None and published < self.clock() - self.config.keep_days * DAY

    def session(
        self,
        *named: str,
        limits: Limits = SERVICE_LIMITS,
        attempts: int = 3,
        admit: Callable[[str], None] = lambda url: None,
        again: Callable[[requests.Response | None], bool] = worth_retrying,
    ) -> requests.Session:
        """A session that may also reach the hosts of the `named` URLs, which the operator gave.

        `admit` sees the URL of every call first, redirects and retries too, and may raise.
        """
        allowed = {*map(str.lower, self.config.allowed_hosts), *map(site_of, named)}
        session = requests.Session()
        session.trust_env = False  # or a default entry in .netrc would go to every site
        session.verify = os.environ.get("REQUESTS_CA_BUNDLE") or True
        session.max_redirects = 8
        session.headers["User-Agent"] = self.agent
        adapter = _Guarded(self, frozenset(allowed), limits, attempts, admit, again)
        session.mount("http://", adapter)
        session.mount("https://", adapter)
        return session

    def lane(self, url: str) -> tuple[str, float]:
        """Whose turn a call waits for, and the seconds between turns."""
        site = site_of(url)
        if not site.endswith(WIKIMEDIA):
            return site, self.config.pace_seconds
        # One budget for all: 200 calls a minute, or 10 if anonymous.
        chosen = self.config.pace_seconds if "pace_seconds" in self.config.model_fields_set else 0
        return "Wikimedia", max(chosen, 0.3 if self.config.contact else 6)


def call(
    session: requests.Session, url: str, method: str = "GET", **options: Any
) -> requests.Response:
    try:
        return session.request(method, url, **options)
    except requests.TooManyRedirects:
        raise FetchError(
            f"{shown(url)} redirects more than {session.max_redirects} times"
        ) from None
    except (requests.RequestException, LocationParseError, ValueError):
        raise FetchError("the link, or a redirect from it, is no http or https URL") from None


def checked(response: requests.Response) -> requests.Response:
    if response.ok:
        return response
    error = _LASTING.get(
        response.status_code, TemporaryError if is_passing(response) else FetchError
    )
    raise error(f"{site_of(response.url)} answered HTTP {response.status_code}")


def is_passing(response: requests.Response) -> bool:
    return response.status_code in _PASSING or response.status_code >= 500


def json_of(response: requests.Response) -> dict[str, Any]:
    try:
        reply = response.json()
    except ValueError:
        reply = None
    if not isinstance(reply, dict):
        checked(response)
        raise TemporaryError(f"the reply from {site_of(response.url)} is cut off or is not JSON")
    return reply


@dataclass
class _Guarded(BaseAdapter):
    """Sits below the session's redirect handling, so that each hop passes through it."""

    web: Web
    allowed: frozenset[str]
    limits: Limits
    attempts: int
    admit: Callable[[str], None]
    again: Callable[[requests.Response | None], bool]

    def send(self, request: requests.PreparedRequest, *_: Any, **options: Any) -> requests.Response:
        url = request.url or ""
        addresses = vetted_addresses(url, self.allowed, self.web.resolve)
        proxies = get_environ_proxies(url)
        if proxy := select_proxy(url, proxies):
            addresses = addresses_of(parse_url(proxy).host or "", self.web.resolve)
        options["proxies"] = proxies
        lane, interval = self.web.lane(url)

        def attempt() -> requests.Response:
            self.admit(url)
            self.web.pace.take_turn(lane, interval)
            response = LimitedAdapter(addresses, self.limits).perform(request, **options)
            if is_passing(response) and (seconds := retry_after(response)):
                self.web.pace.hold(lane, seconds)
            return response

        def is_broken(error: BaseException) -> bool:
            return isinstance(error, UnreachableError) and self.again(None)

        return Retrying(
            stop=stop_after_attempt(self.attempts),
            wait=lambda state: interval * 2**state.attempt_number,
            retry=retry_if_exception(is_broken) | retry_if_result(self.again),
            retry_error_callback=lambda state: state.outcome and state.outcome.result(),
        )(attempt)

    def close(self) -> None:
        """Each exchange closes its own connection."""
