"""How much of Wikidata and Wikipedia a first night fetches, at Wikimedia's stated rates.

The default settings' sources and the job's deadline run against stand-ins on a simulated clock.
The stand-ins refuse a client that passes its rate, and each reply takes an assumed time. What is
fetched is counted and not stored.

Usage: python -m benchmarks.first_night [--no-contact] [--slowness FACTOR]
"""

import re
from collections import Counter, deque
from collections.abc import Callable
from random import Random
from types import SimpleNamespace
from typing import Any, cast
from unittest.mock import patch
from urllib.parse import parse_qs

import typer

from graph.model import Item, Topic
from graph.reading.reader import GraphReader
from ingest.document import Document, Failed
from ingest.source import Cursor
from ingest.sources.config import WIKIDATA_KINDS, SourcesConfig, SourceSecrets
from ingest.sources.configured import configured_sources
from ingest.sources.remote import RemoteSource
from tests.servers.site import Reply, Request, serve_site
from tests.servers.wikidata import ENTITY, Json, claim, entity, wbgetentities

SECONDS = {"query": 5.0, "types": 0.5, "whole": 3.0, "outlines": 0.5, "leads": 1.0}
WORKS_OF_A_KIND, PEOPLE, OTHERS = 1700, 30_000, 1_000_000
OBJECTS_OF_AN_ITEM = 30
FIRST_PERSON, FIRST_OTHER = 100_000, 1_000_000


class Clock:
    now = 0.0

    def time(self) -> float:
        return self.now

    def sleep(self, seconds: float) -> None:
        self.now += seconds


def made_up(key: str) -> Json:
    """Its objects follow Zipf's law: a few are named by everything, and most by one item."""
    if key.startswith("P") or int(key[1:]) >= FIRST_OTHER:
        return entity(key, f"Name of {key}", 1)
    chance = Random(key)
    objects = (FIRST_OTHER + int(OTHERS ** chance.random()) for _ in range(OBJECTS_OF_AN_ITEM))
    return entity(key, f"Name of {key}", 1, P361=[claim(f"Q{number}") for number in objects])


def lists(request: Request) -> Json:
    query = parse_qs(request.body.decode())["query"][0]
    values = re.findall(r"wd:(Q\d+)", query)
    numbers: list[int] = []
    if "?work" in query:
        numbers = [
            FIRST_PERSON + Random(work + role).randrange(PEOPLE)
            for work in values
            for role in "abc"
        ]
    elif "ORDER BY" in query:
        kind = next(n for n, types in enumerate(WIKIDATA_KINDS.values(), 1) if values[0] in types)
        numbers = [kind * 10_000 + number for number in range(WORKS_OF_A_KIND)]
    rows = [{"item": {"value": f"{ENTITY}Q{n}"}, "sitelinks": {"value": "50"}} for n in numbers]
    return {"results": {"bindings": rows}}


def leads(request: Request) -> Json:
    titles = request.query["titles"].split("|")[:20]
    return {
        "query": {"pages": [{"title": title, "extract": f"{title} is known."} for title in titles]}
    }


class Wikimedia:
    """One budget of calls for all services, and a minute of query time for each minute."""

    def __init__(self, clock: Clock, slowness: float) -> None:
        self.calls: Counter[str] = Counter()
        self._clock = clock
        self._slowness = slowness
        self._recent: deque[float] = deque()

    def route(self, answer: Callable[[Request], Json]) -> Callable[[Request], Json | Reply]:
        def reply(request: Request) -> Json | Reply:
            while self._recent and self._recent[0] <= self._clock.now - 59.999:
                self._recent.popleft()
            if len(self._recent) >= (200 if "@" in request.headers["User-Agent"] else 10):
                self.calls["refused"] += 1
                return Reply("Too many requests", 429, {"Retry-After": 60})
            self._recent.append(self._clock.now)
            self.calls[kind := _kind_of(request)] += 1
            self._clock.sleep(SECONDS[kind] * self._slowness)
            return answer(request)

        return reply


def _kind_of(request: Request) -> str:
    if request.body:
        return "query" if b"sitelinks" in request.body else "types"
    if "titles" in request.query:
        return "leads"
    return "whole" if "claims" in request.query["props"] else "outlines"


def crawl(sources: list[RemoteSource], clock: Clock, deadline: float) -> None:
    """The job's rounds, without its threads and its store."""
    topics: dict[str, Topic] = {}
    nothing: Any = lambda *_: ()  # noqa: E731
    graph = SimpleNamespace(topic=topics.get, properties=dict, items_without_encyclopedia=nothing)
    cursors: dict[str, Cursor] = {source.name: {} for source in sources}
    spent = dict.fromkeys(cursors, 0.0)
    whole, led = set(), set()
    while sources:
        for source in sources:
            began, source.has_more = clock.now, False
            for entry in source.fetch(cursors[source.name], cast(GraphReader, graph)):
                if isinstance(entry, Item):
                    topics[entry.topic.id] = entry.topic
                    whole |= {entry.topic.id} if entry.statements else set()
                elif isinstance(entry, Document):
                    led.add(entry.about)
                elif isinstance(entry, Failed):
                    print(entry)
                if spent[source.name] + clock.now - began > deadline:
                    print(f"{source.name} reached its deadline")
                    break
            spent[source.name] += clock.now - began
        counts = f"{len(whole):,} items, {len(whole & led):,} with leads, {len(topics):,} named"
        print(f"{clock.now / 60:4.0f} minutes: {counts}", flush=True)
        sources = [source for source in sources if source.has_more]


def main(contact: bool = True, slowness: float = 1) -> None:
    clock = Clock()
    wikimedia = Wikimedia(clock, slowness)
    with (
        serve_site() as site,
        patch("ingest.sources.pace.time", clock),
        patch("ingest.sources.web.WIKIMEDIA", (f"127.0.0.1:{site.port}",)),
    ):
        site["/sparql"], site["/leads"] = wikimedia.route(lists), wikimedia.route(leads)
        site["/entities"] = wikimedia.route(wbgetentities(made_up, {}))
        config = SourcesConfig.model_validate(
            {
                "contact": "desk@example.org" if contact else None,
                "wikidata": {"endpoint": site.url("/sparql"), "api": site.url("/entities")},
                "wikipedia": {"endpoint": site.url("/leads")},
            }
        )
        popular, _, wikipedia = cast(
            list[RemoteSource], configured_sources(config, SourceSecrets())
        )
        crawl([popular, wikipedia], clock, config.deadline_minutes * 60)
    print("Calls:", dict(wikimedia.calls))


if __name__ == "__main__":
    typer.run(main)
