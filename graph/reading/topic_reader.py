"""The half of the reader that knows topics, names and facts."""

import heapq
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from graph.engines import Engine
from graph.model import (
    Fact,
    Property,
    Statement,
    Topic,
    TopicKind,
)
from graph.names import name_key
from graph.reading.overlay import Aspect
from graph.reading.snapshot import Snapshot, cached
from graph.reading.stored import whole_topic
from graph.storing import schema
from graph.storing.rows import statements_from, strings, topic_from
from graph.vetting.rule import Rule

HUB_FACTS = 300
FACTS_ABOUT = 50
EVERY = 1_000_000


class TopicReader:
    _engine: Engine
    snapshot: Snapshot

    @property
    def rule(self) -> Rule:
        return self.snapshot.rule

    @cached
    def topic(self, topic_id: str) -> Topic | None:
        if known := self.snapshot.topic_at_hand(topic_id):
            return known
        for member in self.snapshot.overlay.members(topic_id):
            for (row,) in self._engine.run("reading.topic", id=member):
                return self.snapshot.shown_topic(row)
        return None

    @cached
    def topics_named(self, name: str) -> Sequence[Topic]:
        """Every topic with this label or alias, the best known first."""
        key = name_key(name)
        rows = [row for (row,) in self._engine.run("reading.topics_named", key=key)]
        rows.sort(key=lambda row: (-(row.get("fame") or 0), row["id"]))
        given = self.topics_aliased(name)
        return list({t.id: t for t in (*given, *self.snapshot.shown_topics(rows))}.values())

    def topics_aliased(self, name: str) -> Sequence[Topic]:
        """Those that a curator gave this name, which outranks its other meanings."""
        given = self.snapshot.overlay.aliased.get(name_key(name), ())
        return list(filter(None, map(self.topic, given)))

    @cached
    def facts(self, topic_id: str) -> Sequence[Fact]:
        """A topic's own statements, except those whose object has no name yet."""
        subject = self.topic(topic_id)
        if not subject:
            return ()
        members = self.snapshot.overlay.members(topic_id)
        rows = self._engine.each_id("reading.fact_objects", members)
        objects = {row["id"]: self.snapshot.shown_topic(row) for (row,) in rows}
        facts = []
        for (stored,) in self._engine.each_id("reading.statements", members):
            for statement in statements_from(stored):
                if not self.rule.may_state(subject.id, statement.source, statement.value or ""):
                    continue
                if other := objects.get(statement.object_id):
                    if other.id != statement.object_id or statement.value:  # merged, or a cell
                        statement = replace(statement, object_id=other.id, value=None)
                    facts.append(Fact(subject=subject, statement=statement, object=other))
                elif statement.value:
                    as_words = replace(statement, object_id=None) if statement.source else statement
                    facts.append(Fact(subject=subject, statement=as_words))
        return list({fact.statement: fact for fact in facts}.values())

    @cached
    def facts_about(self, topic_id: str, property_id: str) -> Sequence[Fact]:
        """Statements that have this topic as their object, the best-known subjects first."""
        if not (topic := self.topic(topic_id)):
            return ()
        asked = {
            "property": property_id,
            "limit": EVERY if self.snapshot.approved_only else FACTS_ABOUT,
        }
        edges = [
            edge
            for member in self.snapshot.overlay.members(topic_id)
            if self._may_be_object_of(member, property_id)
            for edge in self._engine.run("reading.facts_about", id=member, **asked)
            if self.rule.may_state(self.snapshot.overlay.resolve(edge[0]), edge[5], topic.label)
        ]
        edges = heapq.nsmallest(FACTS_ABOUT, edges, key=lambda edge: (-edge[1], edge[0], edge[3]))
        subjects = self._topics_by_id([edge[0] for edge in edges])
        facts = []
        for key, _, preferred, ended, reviewer, source in edges:
            if subject := subjects.get(key):
                stated = Statement(
                    property=property_id,
                    object_id=topic.id,
                    preferred=preferred,
                    ended=ended,
                    reviewer=reviewer,
                    source=source,
                )
                facts.append(Fact(subject=subject, statement=stated, object=topic))
        return list(dict.fromkeys(facts))

    @cached
    def facts_pointing_at(self, topic_id: str) -> Sequence[Fact]:
        """What the user's own things state, in any column, with this topic as the value."""
        members = self.snapshot.overlay.members(topic_id)
        found = (self._engine.run("reading.own_properties_pointing_at", id=key) for key in members)
        columns = sorted({column for rows in found for (column,) in rows})
        return [fact for column in columns for fact in self.facts_about(topic_id, column)]

    @cached
    def properties(self) -> Mapping[str, Property]:
        return {
            row["id"]: Property(id=row["id"], label=row["label"], aliases=strings(row["aliases"]))
            for row in sorted(self._engine.scan(schema.PROPERTY), key=lambda row: row["id"])
        }

    def all_items(self) -> Iterable[Topic]:
        """As their sources delivered them, blocked ones too: see `edited_topics`."""
        rows = self._engine.scan(schema.TOPIC)
        items = (topic_from(row) for row in rows if row["kind"] == TopicKind.ITEM and row["label"])
        return sorted(items, key=lambda item: item.id)

    def item_edges(self) -> Iterable[tuple[str, str, str]]:
        """Subject, property and object of each statement that joins two items."""
        edges = self._engine.scan(schema.FACT, "start", "property", "end")
        return sorted((edge["start"], edge["property"], edge["end"]) for edge in edges)

    def edited_topics(self) -> Mapping[str, Topic]:
        """What aliases and merges make of each topic that they touch, blocked or not."""
        overlay = self.snapshot.overlay
        aspects = (Aspect.TOPIC_ALIAS, Aspect.MERGED_TOPIC)
        heads = {overlay.resolve(key) for aspect in aspects for key in overlay.targets(aspect)}
        rows = self._engine.fetch(
            schema.TOPIC, (k for head in heads for k in overlay.members(head))
        )
        return {key: whole_topic(self._engine, overlay, rows[key]) for key in sorted(rows)}

    def items_version(self) -> str:
        return f"{self.snapshot.meta['identity']}/{self.snapshot.meta['items']}"

    def names_version(self) -> str:
        """Moves when items do, and with curators' aliases, merges, blocks and approvals."""
        return f"{self.snapshot.meta['identity']}/{self.snapshot.meta['names']}"

    def unlinked_names(self, limit: int) -> Sequence[Topic]:
        """Names that have no item, the most mentioned first."""
        overlay = self.snapshot.overlay
        spare = len(overlay.targets(Aspect.MERGED_TOPIC)) + len(overlay.blocked_topics)
        found = self._engine.run("reading.unlinked_names", limit=limit + spare)
        topics = self._topics(key for key, _ in found)
        return [topic for topic in topics if topic.kind is TopicKind.NAME][:limit]

    def items_without_encyclopedia(self, limit: int) -> Sequence[Topic]:
        covered = {key for (key,) in self._engine.run("reading.items_with_encyclopedia")}
        mentioned = (key for key, _ in self._engine.run("reading.items_with_article"))
        return self._topics(islice((key for key in mentioned if key not in covered), limit))

    def _may_be_object_of(self, topic_id: str, property_id: str) -> bool:
        """Most inverse look-ups find nothing, and one cheap read rules them all out."""
        properties = self._properties_pointing_at(topic_id)
        return properties is None or property_id in properties

    @cached
    def _properties_pointing_at(self, topic_id: str) -> frozenset[str] | None:
        """None for a hub."""
        found = self._engine.run("reading.properties_pointing_at", id=topic_id, limit=HUB_FACTS)
        return None if len(found) == HUB_FACTS else frozenset(key for (key,) in found)

    def _topics_by_id(self, ids: Sequence[str]) -> Mapping[str, Topic | None]:
        known = {key: self.snapshot.topic_at_hand(key) for key in ids}
        rows = self._engine.fetch(schema.TOPIC, (key for key in ids if not known[key]))
        return known | {key: self.snapshot.shown_topic(row) for key, row in rows.items()}

    def _topics(self, ids: Iterable[str]) -> list[Topic]:
        wanted = list(ids)
        rows = self._engine.fetch(schema.TOPIC, wanted)
        return self.snapshot.shown_topics(rows[key] for key in wanted if key in rows)
