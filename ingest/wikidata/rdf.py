"""Entities, gathered from triples in Wikidata's vocabulary that come in any order."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from ingest.wikidata.items import (
    END_TIME,
    REVIEW_SCORE,
    REVIEWER,
    Claim,
    WikidataEntity,
    by_number,
    entity_id,
    named_topic,
)

_XSD = "http://www.w3.org/2001/XMLSchema#"
_VALUE_TYPES = frozenset(
    _XSD + name
    for name in ("dateTime", "date", "decimal", "integer", "int", "long", "double", "float")
)
PLAIN = _XSD + "string"
_LANGUAGES = ("en", "mul", PLAIN)  # "mul" is the default for all languages
_WIKIBASE = "http://wikiba.se/ontology#"
_FIELDS = {
    "http://www.w3.org/2002/07/owl#sameAs": "merged",
    "http://schema.org/about": "about",
    "http://schema.org/name": "title",
    f"{_WIKIBASE}sitelinks": "sitelinks",
    f"{_WIKIBASE}rank": "rank",
    f"{_WIKIBASE}timePrecision": "precision",
    f"{_WIKIBASE}timeCalendarModel": "calendar",
    f"{_WIKIBASE}quantityUnit": "unit",
    f"http://www.wikidata.org/prop/qualifier/{END_TIME}": "end",
    f"http://www.wikidata.org/prop/qualifier/{REVIEWER}": "reviewer",
}
_ROLES = {
    "http://www.w3.org/2000/01/rdf-schema#label": "label",
    "http://www.w3.org/2004/02/skos/core#altLabel": "alias",
    "http://schema.org/description": "description",
}
_PROPERTY = re.compile(r"http://www\.wikidata\.org/prop/(|direct/|statement/(?:value/)?)(P[0-9]+)")
_ENGLISH_WIKIPEDIA = "https://en.wikipedia.org/"


class EntityTriples:
    def __init__(self) -> None:
        self.labelled: set[str] = set()  # in any language
        self._fields: defaultdict[str, dict[str, str]] = defaultdict(dict)  # by node
        self._aliases: defaultdict[str, list[str]] = defaultdict(list)
        self._truthy: defaultdict[str, list[Claim]] = defaultdict(list)
        self._statements: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)

    def add(self, subject: str, predicate: str, value: str, tag: str | None) -> None:
        """`tag` is a literal's language or else its datatype, and None for a node."""
        role, name = _role_of(predicate)
        if role == "direct/":
            if _is_wanted(name, value, tag):
                self._truthy[subject].append(Claim(name, entity_id(value), value))
        elif role == "field":
            if name not in ("about", "title") or _has_title_or_count(subject):
                self._fields[subject][name] = value
        elif role in ("label", "description"):
            if role == "label" and (labelled := entity_id(subject)):
                self.labelled.add(labelled)
            if tag in _LANGUAGES:
                self._fields[subject][f"{role} {tag}"] = value
        elif role == "alias" and tag in _LANGUAGES:
            self._aliases[subject].append(value)
        elif role == "":
            self._statements[subject].append((name, value))
        elif role == "statement/" and _is_wanted(name, value, tag):
            self._fields[subject]["value"] = value
        elif role == "statement/value/":
            self._fields[subject]["details"] = value

    def redirects(self) -> dict[str, str]:
        return {
            old: new
            for node, fields in self._fields.items()
            if "merged" in fields and (old := entity_id(node))
            if (new := entity_id(fields["merged"]))
        }

    def entities(self) -> Iterator[WikidataEntity]:
        """Those with an English or default label: properties first, and then by number."""
        titles, counts = {}, {}
        for node, fields in self._fields.items():
            if node.startswith(_ENGLISH_WIKIPEDIA) and "about" in fields:
                titles[fields["about"]] = fields.get("title")
            elif "sitelinks" in fields:  # dumps put it on a node that is about the entity
                counts[fields.get("about", node)] = _whole_number(fields["sitelinks"])
        for key in sorted(self.labelled, key=lambda key: (key[0], by_number(key))):
            node = f"http://www.wikidata.org/entity/{key}"
            fields = self._fields.get(node, {})
            labels = [fields.get(f"label {language}") for language in _LANGUAGES]
            description = fields.get("description en") or fields.get(f"description {PLAIN}")
            aliases, count = self._aliases.get(node, ()), counts.get(node)
            if topic := named_topic(key, labels, aliases, description, count, titles.get(node)):
                yield WikidataEntity(topic, self._claims(node))

    def _claims(self, node: str) -> list[Claim]:
        """Whole where there are statement nodes, else the truthy values."""
        whole = [
            self._claim(property_id, fields)
            for property_id, statement in self._statements.get(node, ())
            if "value" in (fields := self._fields.get(statement, {}))
        ]
        covered = {claim.property for claim in whole}
        return whole + [each for each in self._truthy.get(node, ()) if each.property not in covered]

    def _claim(self, property_id: str, fields: dict[str, str]) -> Claim:
        details = self._fields.get(fields.get("details", ""), {})
        return Claim(
            property_id,
            entity_id(fields["value"]),
            fields["value"],
            rank=fields.get("rank", "").removeprefix(_WIKIBASE).removesuffix("Rank").lower(),
            end=fields.get("end"),
            precision=_whole_number(details.get("precision", "")),
            converted_from=entity_id(details.get("calendar")),
            unit=entity_id(details.get("unit")),
            reviewer=entity_id(fields.get("reviewer")),
        )


@lru_cache(maxsize=100_000)
def _role_of(predicate: str) -> tuple[str | None, str]:
    if found := _PROPERTY.fullmatch(predicate):
        return found[1], found[2]
    if predicate in _FIELDS:
        return "field", _FIELDS[predicate]
    return _ROLES.get(predicate), ""


def _is_wanted(property_id: str, value: str, tag: str | None) -> bool:
    """Not an identifier, a picture or an unknown value."""
    if tag is None:
        return value.startswith("http://www.wikidata.org/entity/Q")
    return tag in _VALUE_TYPES or property_id == REVIEW_SCORE


def _has_title_or_count(node: str) -> bool:
    return node.startswith(_ENGLISH_WIKIPEDIA) or "/wiki/" not in node or "EntityData/" in node


def _whole_number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None
