"""Calls to Wikimedia's two kinds of service: the Action API and a SPARQL endpoint."""

import io
import re
import time
from typing import Any

import requests
from SPARQLWrapper import JSON, POST, SPARQLWrapper

from ingest.files.plain import plain_text
from ingest.sources.addresses import site_of
from ingest.sources.errors import (
    BusyError,
    FetchError,
    QueryTimeoutError,
    SlowError,
    TemporaryError,
)
from ingest.sources.exchange import MEGABYTE, Limits
from ingest.sources.pace import retry_after
from ingest.sources.web import Web, call, checked, json_of, worth_retrying

_LIMITS = Limits(100 * MEGABYTE, 70)  # the query service gives up after 60 s
_MOST_ERRORS_IN_A_ROW = 3
_TIMED_OUT = re.compile(r"timed[ -]?out|time-?out", re.I)


class ActionError(FetchError):
    def __init__(self, site: str, error: dict[str, Any]) -> None:
        super().__init__(f"{site} answered {error.get('code')}: {error.get('info')}")
        self.details = error


class ActionApi:
    def __init__(self, web: Web, endpoint: str) -> None:
        self._web = web
        self._endpoint = endpoint
        self._session = web.session(endpoint, limits=_LIMITS)

    def ask(self, **parameters: str) -> dict[str, Any]:
        site = site_of(self._endpoint)
        for _ in range(3):
            response = call(self._session, self._endpoint, params={"format": "json"} | parameters)
            reply = json_of(_admitted(response, self._web))
            error = reply.get("error")  # errors come with status 200
            if not error:
                return reply
            if error.get("code") not in ("maxlag", "ratelimited"):
                raise ActionError(site, error)
            lane, _ = self._web.lane(self._endpoint)
            asked = retry_after(response)
            self._web.pace.hold(lane, 5 if asked is None else asked)
        raise TemporaryError(f"the servers of {site} are lagging")


class SparqlEndpoint(SPARQLWrapper):
    """One run's queries. The service bans a client that keeps causing errors, so this one stops."""

    def __init__(self, web: Web, endpoint: str) -> None:
        super().__init__(endpoint, returnFormat=JSON, agent=web.agent)
        self.setMethod(POST)
        self.setOnlyConneg(True)  # no parameters beyond the standard's
        self._web = web
        self._session = web.session(endpoint, limits=_LIMITS, again=_is_unanswered)
        self._timed_out: dict[str, QueryTimeoutError] = {}
        self._errors: list[FetchError] = []

    def select(self, query: str) -> list[dict[str, Any]]:
        if len(self._errors) >= _MOST_ERRORS_IN_A_ROW:
            raise FetchError(f"the SPARQL endpoint keeps failing: {self._errors[-1]}")
        if query in self._timed_out:
            raise self._timed_out[query]
        try:
            rows = self._rows(query)
        except FetchError as error:
            self._errors += [error] * (_MOST_ERRORS_IN_A_ROW if isinstance(error, BusyError) else 1)
            if isinstance(error, QueryTimeoutError):
                self._timed_out[query] = error
            raise
        self._errors.clear()
        return rows

    def _rows(self, query: str) -> list[dict[str, Any]]:
        self.setQuery(query)
        try:
            reply: Any = self.queryAndConvert()
            return list(reply["results"]["bindings"])
        except SlowError as error:
            raise QueryTimeoutError(str(error)) from None
        except ValueError:  # how Blazegraph ends a reply that it has begun
            raise QueryTimeoutError("the query timed out: its reply is cut off") from None
        except (KeyError, TypeError):
            raise FetchError("the endpoint's reply is not a SPARQL result") from None

    def _query(self) -> tuple[Any, str]:
        """In place of urllib, which would bypass the address guard, the pace and the limits."""
        request = self._createRequest()
        headers = dict(request.header_items())
        response = call(self._session, request.full_url, "POST", data=request.data, headers=headers)
        if _is_timeout(response):
            raise QueryTimeoutError(f"the query timed out (HTTP {response.status_code})")
        if response.status_code == 429:
            wait = retry_after(response) or 600
            raise BusyError("the SPARQL endpoint limits the rate of calls", time.time() + wait)
        body = _admitted(response, self._web).content
        if not body.lstrip().startswith(b"{"):
            raise FetchError("the endpoint's reply is not a SPARQL result")
        return _JsonReply(body), JSON


class _JsonReply(io.BytesIO):
    def info(self) -> dict[str, str]:
        return {"content-type": "application/sparql-results+json"}


def _is_timeout(response: requests.Response) -> bool:
    """QLever says so with 429, and Blazegraph with 500."""
    return response.status_code == 504 or (
        response.status_code in (408, 429, 500, 502, 503) and bool(_TIMED_OUT.search(response.text))
    )


def _is_unanswered(response: requests.Response | None) -> bool:
    """Whether the query was turned away before it ran. A broken connection may be a time-out."""
    if response is None or response.status_code == 500 or _is_timeout(response):
        return False
    return worth_retrying(response)


def _admitted(response: requests.Response, web: Web) -> requests.Response:
    if response.status_code != 403:
        return checked(response)
    said = " ".join(plain_text(response.text[:20_000]).split())[:400]
    advice = "check that sources.contact is" if web.config.contact else "set sources.contact to"
    raise FetchError(
        f'{site_of(response.url)} answered HTTP 403: "{said}". '
        f"Wikimedia refuses clients that it cannot contact: {advice} your email address or site"
    )
