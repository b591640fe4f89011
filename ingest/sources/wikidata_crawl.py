"""Fetching Wikidata items together with the properties and objects that their facts need."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from graph.batching import batches
from graph.reading.reader import GraphReader
from graph.times import DAY
from ingest.document import Entry, Failed
from ingest.source import Cursor
from ingest.sources.config import WikidataConfig
from ingest.sources.errors import BusyError, FetchError, UnreachableError
from ingest.sources.remote import recent
from ingest.sources.web import Web
from ingest.sources.wikidata_api import IDS_PER_CALL, api_entities
from ingest.sources.wikimedia import ActionApi, SparqlEndpoint
from ingest.wikidata.items import (
    INSTANCE_OF,
    Claim,
    WikidataEntity,
    by_number,
    to_item,
    to_property,
)
from ingest.wikidata.sparql import Sparql

_MOST_FAILURES_IN_A_ROW = 3
# Categories, templates, portals, lists and "different from": nothing to talk about.
_HOUSEKEEPING = frozenset(
    {"P910", "P1151", "P1343", "P1424", "P1464", "P1465", "P1740", "P1791", "P1792", "P1889"}
    | {"P2354", "P2633", "P2959", "P5008", "P5125", "P6104", "P7084", "P7867", "P8744", "P8989"}
)


class Wikidata:
    """The services, shared by the sources of one run so that errors count against them all."""

    def __init__(self, config: WikidataConfig, web: Web) -> None:
        self.config = config
        self.web = web
        self.sparql = Sparql(SparqlEndpoint(web, config.endpoint).select)
        api = config.entity_api
        self.entities = partial(api_entities, ActionApi(web, api)) if api else self.sparql.entities


class Crawl:
    def __init__(
        self, wikidata: Wikidata, cursor: Cursor, graph: GraphReader, notes: Counter[str]
    ) -> None:
        self.now = int(wikidata.web.clock())
        self.stale = self.now - wikidata.config.refresh_days * DAY
        self.fetched = recent(cursor, "items", self.stale)
        self._wikidata = wikidata
        self._graph = graph
        self._notes = notes
        self._failures = 0
        self._labels = {key: known.label for key, known in graph.properties().items()}
        self._redirects: dict[str, str] = {}

    def items(self, ids: Iterable[str], where: str) -> Iterator[Entry]:
        """An item follows all that its facts name, so a crawl may stop after any entry."""
        for batch in batches((key for key in ids if key not in self.fetched), IDS_PER_CALL):
            try:
                entries = self._read(batch)
            except FetchError as error:
                self._failures += 1
                is_away = isinstance(error, BusyError | UnreachableError)
                if is_away or self._failures >= _MOST_FAILURES_IN_A_ROW:
                    raise
                yield Failed(f"{where}, from {batch[0]}", str(error))
                continue
            self._failures = 0
            yield from entries
            self.fetched |= dict.fromkeys(batch, self.now)

    def _read(self, ids: Sequence[str]) -> list[Entry]:
        whole = self._wikidata.entities(ids, claims=True)
        entities = {entity.topic.id: _without_housekeeping(entity) for entity in whole.values()}
        named = {key for each in entities.values() for key in _named_by(each)}
        # An outline would replace the types of an item that is stored in full.
        missing = sorted(filter(self._is_unknown, named), key=by_number)
        outlines = self._wikidata.entities([k for k in missing if k not in whole], claims=False)
        # Those of this batch too, since each may come after an item that names it.
        outlines |= {key: WikidataEntity(whole[key].topic) for key in missing if key in whole}
        objects = {
            entity.topic.id: entity
            for entity in outlines.values()
            if entity.topic.id.startswith("Q") and self._is_unknown(entity.topic.id)
        }
        self._labels |= dict.fromkeys(missing, "")
        for key, entity in (whole | outlines).items():
            self._labels[key] = self._labels[entity.topic.id] = entity.topic.label
            if key != entity.topic.id:
                self._redirects[key] = entity.topic.id
        item_of = partial(to_item, redirects=self._redirects, labels=self._labels)
        return [
            *(to_property(each) for key, each in outlines.items() if key.startswith("P")),
            *map(item_of, self._with_types(objects)),
            *(replace(item_of(each), is_whole=True) for each in entities.values()),
        ]

    def _is_unknown(self, key: str) -> bool:
        if key not in self._labels and (topic := self._graph.topic(key)):
            self._labels[key] = topic.label
        return key not in self._labels

    def _with_types(self, outlines: dict[str, WikidataEntity]) -> list[WikidataEntity]:
        """The API gives types only with every other claim, which is a hundred times the bytes."""
        claims: dict[str, list[Claim]] = {key: [] for key in outlines}
        try:
            for key, kind in self._wikidata.sparql.types(list(outlines)):
                claims[key].append(Claim(INSTANCE_OF, kind))
        except FetchError as error:
            self._notes[f"named in a fact, and stored without its type: {error}"] += len(outlines)
        return [replace(entity, claims=claims[key]) for key, entity in outlines.items()]


def _named_by(entity: WikidataEntity) -> set[str]:
    return entity.objects | entity.reviewers | {claim.property for claim in entity.claims}


def _without_housekeeping(entity: WikidataEntity) -> WikidataEntity:
    return replace(entity, claims=[c for c in entity.claims if c.property not in _HOUSEKEEPING])
