"""Wikipedia's lead sections for the items that posts mention, and then for well-known ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any
from urllib.parse import quote

from graph.batching import batches
from graph.model import PostKind, Topic
from graph.reading.reader import GraphReader
from graph.times import DAY
from ingest.document import Document, Entry, Erased, Skipped, post_id
from ingest.source import Cursor
from ingest.sources.config import WikipediaConfig
from ingest.sources.errors import FetchError
from ingest.sources.remote import RemoteSource, Stage, left_today
from ingest.sources.web import Web
from ingest.sources.wikidata import PopularItems
from ingest.sources.wikimedia import ActionApi

LICENCE = "CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/), shortened"
_REFRESH = 30 * DAY
_BATCH = 20  # the most that TextExtracts gives at once
_QUERY = {
    "action": "query",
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
    popular: PopularItems | None = None
    name: str = "wikipedia"
    stage = Stage.ENCYCLOPEDIA

    def fetch(self, cursor: Cursor, graph: GraphReader) -> Iterator[Entry]:
        now = int(self.web.clock())
        asked: dict[str, int] = cursor.setdefault("asked", {})
        limit = left_today(self.config.topics_per_day, asked, now)
        mentioned = [topic.id for topic in graph.items_without_encyclopedia(limit + len(asked))]
        wanted = dict.fromkeys(mentioned + (self.popular.chosen if self.popular else []))
        stale = sorted(
            (item for item in asked if asked[item] <= now - _REFRESH), key=asked.__getitem__
        )
        topics = filter(
            None, map(graph.topic, [item for item in wanted if item not in asked] + stale)
        )
        titled = (topic for topic in topics if topic.wikipedia_title)
        for batch in batches(islice(titled, limit), _BATCH):
            pages = self._pages([topic.wikipedia_title or "" for topic in batch])
            for topic, page in zip(batch, pages, strict=True):
                yield _entry(topic, page)
                if topic.id in asked and page.get("missing"):
                    yield Erased(post_id(_key(topic)))
                asked[topic.id] = now
        self.has_more = self.popular is not None and self.popular.has_more

    def check(self) -> str:
        self._pages(["Earth"])
        return "lead sections can be fetched"

    def _pages(self, titles: Sequence[str]) -> list[dict[str, Any]]:
        """One page for each title, after normalisation and redirects."""
        api = ActionApi(self.web, self.config.endpoint)
        pages: dict[str, dict[str, Any]] = {}
        moved: dict[str, str] = {}
        resume: dict[str, str] = {}
        for _ in range(2 * _BATCH):
            reply = api.ask(**_QUERY | {"titles": "|".join(titles)} | resume)
            query = reply.get("query", {})
            for move in (*query.get("normalized", ()), *query.get("redirects", ())):
                moved[move["from"]] = move["to"]
            for page in query.get("pages", ()):
                pages.setdefault(page.get("title"), {}).update(page)
            if reply.get("continue", resume) == resume:
                break
            resume = reply["continue"]
        if not pages:
            raise FetchError("the reply lists no pages; is sources.wikipedia.endpoint an api.php?")
        return [pages.get(_final(title, moved), {}) for title in titles]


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
