"""Wikidata by SPARQL: well-known items of each kind, and names that the news mentions."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import zip_longest

import requests

from graph.model import Item, TopicKind
from graph.reader import GraphReader
from graph.times import DAY
from ingest.document import Entry, Failed, Unchanged
from ingest.source import Cursor
from ingest.sources.config import WIKIDATA_KINDS, WikidataConfig
from ingest.sources.errors import BusyError, FetchError, TemporaryError, UnreachableError
from ingest.sources.exchange import MEGABYTE, Limits
from ingest.sources.remote import RemoteSource, Stage, left_today, recent
from ingest.sources.web import Web, call, checked, json_of
from ingest.wikidata.items import read_items, read_outlines, read_properties
from ingest.wikidata.search import called, people_behind, popular
from ingest.wikidata.sparql import Row, Wikidata, by_number

_LIMITS = Limits(100 * MEGABYTE, 70)  # the service gives up after 60 s
_BATCH, _SMALL_BATCH, _OUTLINE_BATCH = 50, 10, 500
_MOST_FAILURES = 3
# Categories, templates, portals, lists and "different from": nothing to talk about.
_HOUSEKEEPING = frozenset(
    {"P910", "P1151", "P1343", "P1424", "P1464", "P1465", "P1740", "P1791", "P1792", "P1889"}
    | {"P2354", "P2633", "P2959", "P5008", "P5125", "P6104", "P7084", "P7867", "P8744", "P8989"}
)


@dataclass
class PopularItems(RemoteSource):
    config: WikidataConfig
    web: Web
    name: str = "wikidata"

    def fetch(self, cursor: Cursor, graph: GraphReader) -> Iterator[Entry]:
        crawl = _Crawl(self.config, self.web, cursor, graph)
        wanted = f"{self.config.per_kind} over {self.config.min_sitelinks}"
        lists = cursor.setdefault("lists", {})
        chosen: list[list[str]] = []
        for kind in sorted(self.config.kinds, key=lambda kind: kind == "people"):
            listed = lists.get(kind)
            if not listed or listed["at"] <= crawl.stale or listed["wanted"] != wanted:
                try:
                    ids = self._list(kind, crawl.wikidata, _in_turn(chosen))
                except FetchError as error:
                    yield crawl.failure(kind, error)
                    continue
                listed = lists[kind] = {"at": crawl.now, "wanted": wanted, "ids": ids}
            chosen.append(listed["ids"])
        yield from crawl.items(_in_turn(chosen), "well-known items")

    def _list(self, kind: str, wikidata: Wikidata, works: Sequence[str]) -> list[str]:
        floor, limit = self.config.min_sitelinks, self.config.per_kind
        if kind != "people":
            return popular(wikidata, WIKIDATA_KINDS[kind], floor, limit)
        works = works or popular(wikidata, WIKIDATA_KINDS["films"], floor, limit)
        return people_behind(wikidata, works, 5 * limit)


@dataclass
class MentionedItems(RemoteSource):
    config: WikidataConfig
    web: Web
    name: str = "wikidata names"
    stage = Stage.NAMES

    def fetch(self, cursor: Cursor, graph: GraphReader) -> Iterator[Entry]:
        crawl = _Crawl(self.config, self.web, cursor, graph)
        asked = recent(cursor, "names", crawl.stale)
        limit = left_today(self.config.names_per_day, asked, crawl.now)
        unlinked = (topic.label for topic in graph.unlinked_names(limit + len(asked)))
        for names in crawl.wikidata.batches([n for n in unlinked if n not in asked][:limit]):
            failures = crawl.failures
            try:
                ids = called(crawl.wikidata, names)
            except FetchError as error:
                yield crawl.failure("name look-up", error)
                continue
            yield from crawl.items(ids, "named items")
            if crawl.failures == failures:
                asked |= dict.fromkeys(names, crawl.now)
        # An item first met as the object of a fact has no facts of its own yet.
        bare = [
            topic.id
            for topic in graph.top_topics()
            if topic.kind is TopicKind.ITEM
            and topic.id not in crawl.fetched
            and len(graph.facts(topic.id)) <= len(topic.types)
        ]
        yield from crawl.items(bare[:limit], "mentioned items")


class _Crawl:
    """Fetches items with the properties and objects that their facts need."""

    def __init__(self, config: WikidataConfig, web: Web, cursor: Cursor, graph: GraphReader):
        session = web.session(config.endpoint, limits=_LIMITS)
        self.wikidata = Wikidata(partial(_select, session, config.endpoint), _BATCH)
        self.now = int(web.clock())
        self.stale = self.now - config.refresh_days * DAY
        self.fetched = recent(cursor, "items", self.stale)
        self.failures = 0
        self._graph = graph
        self._known = set(graph.properties())

    def items(self, ids: Sequence[str], where: str) -> Iterator[Entry]:
        due = [item for item in ids if item not in self.fetched]
        self._known.update(due)
        if len(due) < len(ids):
            yield Unchanged(len(ids) - len(due))
        for batch in self.wikidata.batches(due):
            try:
                items = self._read(batch)
                needed = self._needed_by(items)
            except FetchError as error:
                yield self.failure(f"{where}, from {batch[0]}", error)
                continue
            yield from needed
            yield from items
            self.fetched |= dict.fromkeys(batch, self.now)

    def failure(self, where: str, error: FetchError) -> Failed:
        """Stop early: the service bans a client that keeps causing errors."""
        self.failures += 1
        if isinstance(error, BusyError | UnreachableError) or self.failures >= _MOST_FAILURES:
            raise error
        return Failed(where, str(error))

    def _read(self, ids: Sequence[str]) -> list[Item]:
        try:
            items = list(read_items(self.wikidata, ids))
        except (BusyError, UnreachableError):
            raise
        except TemporaryError:  # most likely a time-out, which a smaller query avoids
            items = list(read_items(replace(self.wikidata, batch_size=_SMALL_BATCH), ids))
        return [_without_housekeeping(item) for item in items]

    def _needed_by(self, items: Sequence[Item]) -> list[Entry]:
        statements = [each for item in items for each in item.statements]
        properties = {each.property for each in statements} - self._known
        objects = {each.object_id for each in statements if each.object_id} - self._known
        # An outline would replace the facts of an item that is stored in full.
        missing = [item for item in objects if self._graph.topic(item) is None]
        wikidata = replace(self.wikidata, batch_size=_OUTLINE_BATCH)
        needed: list[Entry] = [
            *read_properties(wikidata, sorted(properties, key=by_number)),
            *read_outlines(wikidata, sorted(missing, key=by_number)),
        ]
        self._known |= properties | objects
        return needed


def _in_turn(lists: Sequence[Sequence[str]]) -> list[str]:
    """The best of every kind first, so that a crawl cut short by its deadline is still broad."""
    return list(dict.fromkeys(item for rank in zip_longest(*lists) for item in rank if item))


def _without_housekeeping(item: Item) -> Item:
    kept = tuple(each for each in item.statements if each.property not in _HOUSEKEEPING)
    return replace(item, statements=kept)


def _select(session: requests.Session, endpoint: str, query: str) -> list[Row]:
    accept = {"Accept": "application/sparql-results+json"}
    response = call(session, endpoint, "POST", data={"query": query}, headers=accept)
    if response.status_code == 429:
        raise BusyError("the SPARQL endpoint limits the rate of calls", time.time() + 600)
    reply = json_of(checked(response))
    try:
        columns = reply["head"]["vars"]
        return [
            [row[column]["value"] if column in row else None for column in columns]
            for row in reply["results"]["bindings"]
        ]
    except (KeyError, TypeError):
        raise FetchError("the endpoint's reply is not a SPARQL result") from None
