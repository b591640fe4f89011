"""The one conversion from an entity, in whatever form it was read, into an item."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import groupby
from operator import attrgetter

from graph.model import Item, Property, Statement, Topic
from ingest.wikidata.values import date_value, quantity_value

INSTANCE_OF, REVIEW_SCORE, REVIEWER, END_TIME = "P31", "P444", "P447", "P582"
NO_LABEL = "no English label"
ENTITY_ID = re.compile(r"[PQ][0-9]+")
_ENTITY = re.compile(rf"http://www\.wikidata\.org/entity/({ENTITY_ID.pattern})")


@dataclass(frozen=True, slots=True)
class Claim:
    """A statement as Wikidata gives it. It has an `object_id` or a `text`."""

    property: str
    object_id: str | None = None
    text: str = ""  # a date, a number or a score
    rank: str = "normal"  # or "preferred" or "deprecated"
    end: str | None = None  # a date, or empty if it has ended and nobody knows when
    precision: int | None = None
    converted_from: str | None = None  # the calendar, if the date was made Gregorian
    unit: str | None = None
    reviewer: str | None = None


@dataclass(frozen=True, slots=True)
class WikidataEntity:
    topic: Topic
    claims: Sequence[Claim] = ()

    @property
    def reviewers(self) -> set[str]:
        return {c.reviewer for c in self.claims if c.reviewer and c.property == REVIEW_SCORE}

    @property
    def objects(self) -> set[str]:
        return {claim.object_id for claim in self.claims if claim.object_id}


def named_topic(
    entity_id: str,
    labels: Sequence[str | None],
    aliases: Iterable[str],
    description: str | None,
    sitelinks: int | None,
    wikipedia_title: str | None,
) -> Topic | None:
    """`labels` are in order of preference. Without one there is nothing to call the entity."""
    names = [name for label in labels if (name := (label or "").strip())]
    if not names:
        return None
    return Topic(
        id=entity_id,
        label=names[0],
        description=description,
        aliases=tuple(sorted({*names, *aliases} - {names[0], ""})),
        sitelinks=sitelinks,
        wikipedia_title=wikipedia_title,
    )


def to_property(entity: WikidataEntity) -> Property:
    return Property(id=entity.topic.id, label=entity.topic.label, aliases=entity.topic.aliases)


def to_item(
    entity: WikidataEntity, redirects: Mapping[str, str], labels: Mapping[str, str]
) -> Item:
    """Follow `redirects`, name reviewers by `labels`, and keep each value once, in order."""
    kept: dict[tuple[str | None, ...], Statement] = {}
    for each in _current(entity.claims):
        if each.object_id and each.object_id in redirects:
            each = replace(each, object_id=redirects[each.object_id])
        if each.reviewer:
            each = replace(each, reviewer=labels.get(each.reviewer))
        key = (each.property, each.object_id, each.value, each.reviewer)
        # Somebody who left a team and came back is its player now.
        if key not in kept or _standing(each) > _standing(kept[key]):
            kept[key] = each
    statements = tuple(sorted(kept.values(), key=_order))
    types = tuple(
        each.object_id
        for each in statements
        if each.property == INSTANCE_OF and each.object_id and not each.ended
    )
    return Item(topic=replace(entity.topic, types=types), statements=statements)


def entity_id(iri: str | None) -> str | None:
    found = _ENTITY.fullmatch(iri or "")
    return found[1] if found else None


def by_number(entity: str) -> tuple[int, str]:
    return len(entity), entity


def _current(claims: Iterable[Claim]) -> Iterator[Statement]:
    """Of a city's fifty census counts keep the preferred one; other kinds keep every value."""
    of_property = attrgetter("property")
    for property_id, alike in groupby(sorted(claims, key=of_property), key=of_property):
        statements = list(filter(None, map(_statement, alike)))
        best = [each for each in statements if each.preferred and each.value]
        yield from best if best and property_id != REVIEW_SCORE else statements


def _statement(claim: Claim) -> Statement | None:
    is_score = claim.property == REVIEW_SCORE
    value = None if claim.object_id else claim.text.strip() if is_score else _value(claim)
    if claim.rank == "deprecated" or not (claim.object_id or value):
        return None
    return Statement(
        property=claim.property,
        object_id=claim.object_id,
        value=value,
        preferred=claim.rank == "preferred",
        ended=claim.end is not None and not _is_future(claim.end),
        reviewer=claim.reviewer if is_score else None,
    )


def _value(claim: Claim) -> str | None:
    return date_value(claim.text, claim.precision, claim.converted_from) or quantity_value(
        claim.text, claim.property, claim.unit
    )


def _is_future(end: str) -> bool:
    return (date_value(end) or "") > datetime.now(UTC).date().isoformat()


def _standing(statement: Statement) -> tuple[bool, bool]:
    return not statement.ended, statement.preferred


def _order(statement: Statement) -> tuple[object, ...]:
    target = by_number(statement.object_id or "")
    return by_number(statement.property), target, statement.value or "", statement.reviewer or ""
