"""NewsAPI's headlines and searches."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import Any

import requests
from newsapi import NewsApiClient
from newsapi.newsapi_exception import NewsAPIException

from graph.batching import batches
from graph.reading.reader import GraphReader
from graph.times import DAY
from ingest.document import Document, Entry, Failed
from ingest.files.newsapi import newsapi_entries
from ingest.source import Cursor
from ingest.sources.config import NewsApiConfig, SourceSecrets, required
from ingest.sources.errors import BusyError, FetchError
from ingest.sources.full_text import FullText
from ingest.sources.pages import PageFetcher
from ingest.sources.remote import RemoteSource, ledger
from ingest.sources.web import call, json_of

_PAGE_SIZE = 100
_PUBLISHERS_PER_CALL = 20
_KEY_ERRORS = ("apiKeyMissing", "apiKeyInvalid", "apiKeyDisabled")
_QUOTA_ERRORS = ("rateLimited", "apiKeyExhausted")


@dataclass(frozen=True, slots=True)
class _Search:
    name: str
    ask: Callable[..., dict[str, Any]]
    category: str | None = None


@dataclass
class NewsApi(RemoteSource):
    config: NewsApiConfig
    pages: PageFetcher
    secrets: SourceSecrets
    name: str = "newsapi"

    def fetch(self, cursor: Cursor, graph: GraphReader) -> Iterator[Entry]:
        client = self._client(cursor)
        text = FullText(self.pages, cursor, graph, self.notes, self.config.full_text)
        for search in self._searches(client):
            for results in self._results(search):
                yield from text.complete(results)
        text.forget_unlisted()
        yield from text.corrections()

    def check(self) -> str:
        if (search := next(self._searches(self._client({})), None)) is None:
            raise FetchError("it has no categories, publishers or queries to ask for")
        for entry in next(self._results(search)):
            if isinstance(entry, Failed):
                raise FetchError(entry.cause)
        return "the key works"

    def _client(self, cursor: Cursor) -> NewsApiClient:
        key = required(self.secrets.newsapi_key, "SEGUE_NEWSAPI_KEY")
        endpoint = self.config.endpoint
        session = self.pages.web.session(endpoint, admit=lambda _: self._spend_call(ledger(cursor)))
        return NewsApiClient(key, session=_Redirected(session, endpoint))

    def _searches(self, client: NewsApiClient) -> Iterator[_Search]:
        config = self.config
        headlines = partial(client.get_top_headlines, language=None)
        groups = [",".join(group) for group in batches(config.publishers, _PUBLISHERS_PER_CALL)]
        for group in groups:
            yield _Search(f"headlines of {group}", partial(headlines, sources=group))
        # "general" comes last, so that a story listed twice keeps its section.
        for section in () if groups else sorted(config.categories, key="general".__eq__):
            ask = partial(headlines, country=config.country, category=section)
            yield _Search(f"{section} headlines", ask, None if section == "general" else section)
        domains = ",".join(config.domains) or None
        everything = partial(client.get_everything, language="en", sort_by="publishedAt")
        for query in config.queries:
            for group in groups or [""]:
                ask = partial(everything, q=query, sources=group or None, domains=domains)
                yield _Search(f"search for {query}", ask)

    def _results(self, search: _Search) -> Iterator[list[Entry]]:
        listed = 0
        for page in count(1):
            where = f"NewsAPI, {search.name}, page {page}"
            try:
                reply = search.ask(page=page, page_size=_PAGE_SIZE)
            except NewsAPIException as error:
                yield list(_refusal(error.get_exception(), where))
                return
            except ValueError as error:  # the client checks its arguments
                yield [Failed(where, str(error))]
                return
            yield [
                replace(entry, category=search.category) if isinstance(entry, Document) else entry
                for entry in newsapi_entries(reply, where)
            ]
            articles = reply.get("articles") or ()
            listed += len(articles)
            if not articles or listed >= reply.get("totalResults", 0) or page == self.config.pages:
                return

    def _spend_call(self, spent: Cursor) -> None:
        now = int(self.pages.web.clock())
        calls = spent["calls"] = [at for at in spent.get("calls", ()) if at > now - DAY]
        if len(calls) >= self.config.calls_per_day:
            raise FetchError(
                f"the {len(calls)} calls that sources.newsapi.calls_per_day allows are spent"
            )
        calls.append(now)


@dataclass(frozen=True, slots=True)
class _Redirected:
    """Stands in for the client's session, since its URLs are fixed and it trusts any reply."""

    session: requests.Session
    endpoint: str

    def get(self, url: str, **options: Any) -> requests.Response:
        route = url.rpartition("/")[2]
        response = call(self.session, f"{self.endpoint.rstrip('/')}/{route}", **options)
        json_of(response)
        return response


def _refusal(reply: dict[str, Any], where: str) -> Iterator[Failed]:
    code = reply.get("code")
    cause = f"NewsAPI answered {code}: {reply.get('message')}"
    if code in _KEY_ERRORS:
        raise FetchError(f"{cause} (SEGUE_NEWSAPI_KEY)")
    if code in _QUOTA_ERRORS:
        raise BusyError(cause.rstrip("."), time.time() + 3600)
    if code != "maximumResultsReached":  # the plan's last page, which is no fault
        yield Failed(where, cause)
