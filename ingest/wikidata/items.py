"""Entities, put together from the queries' rows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from graph.model import Item, Property, Statement, Topic
from ingest.wikidata.sparql import Wikidata, by_number, entity_id
from ingest.wikidata.statements import read_statements, settled

INSTANCE_OF = "P31"


def read_items(wikidata: Wikidata, ids: Sequence[str]) -> Iterator[Item]:
    """The items that have an English or default label, with all their statements."""
    for batch in wikidata.batches(ids):
        statements = read_statements(wikidata, batch)
        every = [each for claims in statements.values() for each in claims]
        redirects = _redirects(wikidata, sorted({e.object_id for e in every if e.object_id}))
        reviewers = _terms(wikidata, sorted({each.reviewer for each in every if each.reviewer}))
        names = {reviewer: topic.label for reviewer, topic in reviewers.items()}
        for topic in _topics(wikidata, batch):
            yield _item(topic, settled(statements[topic.id], redirects, names))


def read_outlines(wikidata: Wikidata, ids: Sequence[str]) -> Iterator[Item]:
    """Items with their names and types alone: enough to be the object of a fact."""
    for batch in wikidata.batches(ids):
        types = defaultdict(list)
        for item, (kind,) in wikidata.about("types", batch):
            if object_id := entity_id(kind):
                types[item].append(Statement(property=INSTANCE_OF, object_id=object_id))
        for topic in _topics(wikidata, batch):
            yield _item(topic, settled(types[topic.id], {}, {}))


def read_properties(wikidata: Wikidata, ids: Sequence[str]) -> Iterator[Property]:
    for named in _with_aliases(wikidata, _terms(wikidata, ids)):
        yield Property(id=named.id, label=named.label, aliases=named.aliases)


def _item(topic: Topic, statements: tuple[Statement, ...]) -> Item:
    types = tuple(
        each.object_id
        for each in statements
        if each.property == INSTANCE_OF and each.object_id and not each.ended
    )
    return Item(topic=replace(topic, types=types), statements=statements)


def _topics(wikidata: Wikidata, ids: Sequence[str]) -> Iterator[Topic]:
    titles = {item: title for item, (title,) in wikidata.about("titles", ids)}
    for topic in _with_aliases(wikidata, _terms(wikidata, ids)):
        yield replace(topic, wikipedia_title=titles.get(topic.id))


def _terms(wikidata: Wikidata, ids: Sequence[str]) -> dict[str, Topic]:
    topics = {}
    for item, (english, default, description, sitelinks) in wikidata.about("terms", ids):
        if label := (english or default or "").strip():
            topics[item] = Topic(
                id=item,
                label=label,
                description=description,
                aliases=(default,) if default else (),
                sitelinks=int(sitelinks) if sitelinks and sitelinks.isdecimal() else None,
            )
    return topics


def _with_aliases(wikidata: Wikidata, topics: Mapping[str, Topic]) -> Iterator[Topic]:
    ids = sorted(topics, key=by_number)
    aliases = {item: set(topics[item].aliases) for item in ids}
    for item, (alias,) in wikidata.about("aliases", ids):
        aliases[item].add(alias or "")
    for item in ids:
        yield replace(topics[item], aliases=tuple(sorted(aliases[item] - {topics[item].label, ""})))


def _redirects(wikidata: Wikidata, ids: Sequence[str]) -> dict[str, str]:
    # One cheap look-up for each id, so an endpoint takes many at a time.
    rows = replace(wikidata, batch_size=max(wikidata.batch_size, 2000)).about("redirects", ids)
    return {item: merged for item, (target,) in rows if (merged := entity_id(target))}
