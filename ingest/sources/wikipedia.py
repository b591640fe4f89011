"""Wikipedia's lead sections for the items that posts mention."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

import requests

from graph.batching import batches
from graph.model import PostKind, Topic
from graph.reader import GraphReader
from graph.times import DAY
from ingest.document import Document, Entry, Erased, Skipped, post_id
from ingest.source import Cursor
from ingest.sources.config import WikipediaConfig
from ingest.sources.errors import FetchError, TemporaryError
from ingest.sources.pace import retry_after
from ingest.sources.remote import RemoteSource, Stage, left_today
from ingest.sources.web import Web, call, checked, json_of

LICENCE = "CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/), shortened"
_REFRESH = 30 * DAY
_BATCH = 20  # the most that TextExtracts gives at once
_QUERY = {
    "action": "query",
    "format": "json",
    "formatversion": "2",
    "maxlag": "5",
    "redirects": "1",
    "prop": "extracts|pageprops",
    "exintro": "1",
    "explaintext": "1",
    "exlimit": "max",
    "ppprop": "disambiguation|wikibase_item",
}


@dataclass
class Wikipedia(RemoteSource):
    config: WikipediaConfig
    web: Web
    name: str = "wikipedia"
    stage = Stage.ENCYCLOPEDIA

    def fetch(self, cursor: Cursor, graph: GraphReader) -> Iterator[Entry]:
        now = int(self.web.clock())
        asked: dict[str, int] = cursor.setdefault("asked", {})
        limit = left_today(self.config.topics_per_day, asked, now)
        topics = [
            t for t in graph.items_without_encyclopedia(limit + len(asked)) if t.id not in asked
        ]
        stale = sorted((at, item) for item, at in asked.items() if at <= now - _REFRESH)
        topics += filter(None, (graph.topic(item) for _, item in stale[:limit]))
        topics = [topic for topic in topics if topic.wikipedia_title][:limit]
        session = self.web.session(self.config.endpoint)
        for batch in batches(topics, _BATCH):
            pages = self._pages(session, [topic.wikipedia_title or "" for topic in batch])
            for topic, page in zip(batch, pages, strict=True):
                entry = _entry(topic, page)
                yield entry
                if topic.id in asked and page.get("missing"):
                    yield Erased(post_id(_key(topic)))
                asked[topic.id] = now

    def _pages(self, session: requests.Session, titles: Sequence[str]) -> list[dict[str, Any]]:
        """One page for each title, after normalisation and redirects."""
        pages: dict[str, dict[str, Any]] = {}
        moved: dict[str, str] = {}
        resume: dict[str, str] = {}
        for _ in range(2 * _BATCH):
            reply = self._ask(session, {**_QUERY, "titles": "|".join(titles), **resume})
            query = reply.get("query", {})
            for move in (*query.get("normalized", ()), *query.get("redirects", ())):
                moved[move["from"]] = move["to"]
            for page in query.get("pages", ()):
                pages.setdefault(page.get("title"), {}).update(page)
            if reply.get("continue", resume) == resume:
                break
            resume = reply["continue"]
        return [pages.get(_final(title, moved), {}) for title in titles]

    def _ask(self, session: requests.Session, parameters: dict[str, str]) -> dict[str, Any]:
        for _ in range(3):
            response = checked(call(session, self.config.endpoint, params=parameters))
            reply = json_of(response)
            error = reply.get("error")  # errors come with status 200
            if not error:
                return reply
            if error.get("code") not in ("maxlag", "ratelimited"):
                raise FetchError(f"Wikipedia answered {error.get('code')}: {error.get('info')}")
            lane, _ = self.web.lane(self.config.endpoint)
            asked = retry_after(response)
            self.web.pace.hold(lane, 5 if asked is None else asked)
        raise TemporaryError("Wikipedia's servers are lagging")


def _final(title: str, moved: dict[str, str]) -> str:
    for _ in moved:
        title = moved.get(title, title)
    return title


def _key(topic: Topic) -> str:
    return f"wikipedia:{topic.id}"


def _entry(topic: Topic, page: dict[str, Any]) -> Entry:
    where = f"Wikipedia, {topic.wikipedia_title}"
    properties = page.get("pageprops", {})
    if "disambiguation" in properties:
        return Skipped(where, "a disambiguation page")
    if properties.get("wikibase_item", topic.id) != topic.id:
        return Skipped(where, "redirects to another subject")
    if not page.get("extract", "").strip():
        return Skipped(where, "no lead section")
    return Document(
        key=_key(topic),
        kind=PostKind.ENCYCLOPEDIA,
        title=page["title"],
        text=page["extract"].strip(),
        url="https://en.wikipedia.org/wiki/" + quote(page["title"].replace(" ", "_"), safe="/(),:"),
        publisher="Wikipedia",
        licence=LICENCE,
        about=topic.id,
        where=where,
    )
