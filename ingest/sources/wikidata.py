"""Wikidata's two sources: well-known items of each kind, and names that the news mentions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from graph.batching import batches
from graph.reading.reader import GraphReader
from ingest.document import Entry, Failed, Unchanged
from ingest.source import Cursor
from ingest.sources.config import WIKIDATA_KINDS
from ingest.sources.errors import BusyError, FetchError
from ingest.sources.remote import RemoteSource, Stage, left_today, recent
from ingest.sources.wikidata_crawl import Crawl, Wikidata
from ingest.wikidata.items import ENTITY_ID

FIRST_ROUND = 1000  # items; each later round doubles what the run has fetched
_TIMES_AS_MANY_PEOPLE = 5
_NAMES_AT_ONCE = 50
_PROBE = "Q5"  # "human"


@dataclass
class PopularItems(RemoteSource):
    wikidata: Wikidata
    name: str = "wikidata"
    chosen: list[str] = field(default_factory=list)  # the best of every kind first
    _due: list[str] = field(default_factory=list)
    _taken: int = 0
    _busy: BusyError | None = None

    def fetch(self, cursor: Cursor, graph: GraphReader) -> Iterator[Entry]:
        crawl = Crawl(self.wikidata, cursor, graph, self.notes)
        if not self._taken:
            yield from self._choose(crawl, cursor.setdefault("lists", {}), graph)
            if fresh := sum(item in crawl.fetched for item in self.chosen):
                yield Unchanged(fresh)
            self._due = [item for item in self.chosen if item not in crawl.fetched]
        start = self._taken
        self._taken = max(2 * start, FIRST_ROUND)
        yield from crawl.items(self._due[start : self._taken], "well-known items")
        self.has_more = self._taken < len(self._due)
        if not self.has_more:
            self._taken = 0
            if self._busy:
                raise self._busy

    def check(self) -> str:
        self.wikidata.sparql.count_path  # noqa: B018  (finding it out takes one small query)
        return "the SPARQL endpoint answers"

    def _choose(self, crawl: Crawl, lists: Cursor, graph: GraphReader) -> Iterator[Failed]:
        config = self.wikidata.config
        wanted = f"{config.per_kind} over {config.min_sitelinks}"
        chosen: list[list[str]] = []
        for kind in sorted(config.kinds, key=lambda kind: kind == "people"):
            listed = lists.get(kind)
            if not listed or listed["at"] <= crawl.stale or listed["wanted"] != wanted:
                try:
                    ids = self._list(kind, _in_turn(chosen))
                    lists[kind] = {"at": crawl.now, "wanted": wanted, "ids": ids}
                except FetchError as error:
                    self._busy = error if isinstance(error, BusyError) else self._busy
                    yield Failed(f"the list of {kind}", str(error))
            if kind in lists:  # an old list is better than none
                chosen.append(lists[kind]["ids"])
        if len(chosen) < len(config.kinds):
            chosen.append(_best_known(graph)[: config.per_kind])
        self.chosen = _in_turn(chosen)

    def _list(self, kind: str, works: Sequence[str]) -> list[str]:
        sparql, config = self.wikidata.sparql, self.wikidata.config
        floor, limit = config.min_sitelinks, config.per_kind
        if kind != "people":
            return sparql.popular(WIKIDATA_KINDS[kind], floor, limit)
        works = works or sparql.popular(WIKIDATA_KINDS["films"], floor, limit)
        return sparql.people_behind(works, _TIMES_AS_MANY_PEOPLE * limit)


@dataclass
class MentionedItems(RemoteSource):
    wikidata: Wikidata
    name: str = "wikidata names"
    stage = Stage.NAMES

    def fetch(self, cursor: Cursor, graph: GraphReader) -> Iterator[Entry]:
        crawl = Crawl(self.wikidata, cursor, graph, self.notes)
        asked = recent(cursor, "names", crawl.stale)
        limit = left_today(self.wikidata.config.names_per_day, asked, crawl.now)
        # An item first met as the object of a fact has no facts of its own yet.
        bare = [
            topic.id
            for topic in graph.top_topics()
            if ENTITY_ID.fullmatch(topic.id)
            and topic.id not in crawl.fetched
            and len(graph.facts(topic.id)) <= len(topic.types)
        ]
        yield from crawl.items(bare[:limit], "mentioned items")
        unlinked = (topic.label for topic in graph.unlinked_names(limit + len(asked)))
        for names in batches([n for n in unlinked if n not in asked][:limit], _NAMES_AT_ONCE):
            ids = self.wikidata.sparql.called(names)
            yield from crawl.items(ids, "named items")
            if all(item in crawl.fetched for item in ids):
                asked |= dict.fromkeys(names, crawl.now)

    def check(self) -> str:
        self.wikidata.entities([_PROBE], claims=False)
        return "items can be fetched"


def _best_known(graph: GraphReader) -> list[str]:
    """In place of a list that cannot be had: the items that the graph has heard of."""
    known = (item for item in graph.all_items() if item.sitelinks and ENTITY_ID.fullmatch(item.id))
    return [item.id for item in sorted(known, key=lambda item: -(item.sitelinks or 0))]


def _in_turn(lists: Sequence[Sequence[str]]) -> list[str]:
    """The best of every kind first, so that a crawl cut short by its deadline is still broad."""
    return list(dict.fromkeys(item for rank in zip_longest(*lists) for item in rank if item))
