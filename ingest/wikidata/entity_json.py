"""An entity in the JSON that Wikidata's API and dumps share."""

from typing import Any

from ingest.wikidata.items import (
    END_TIME,
    REVIEW_SCORE,
    REVIEWER,
    Claim,
    WikidataEntity,
    entity_id,
    named_topic,
)

Json = dict[str, Any]
LANGUAGES = ("en", "mul")  # "mul" is the default for all languages
MALFORMED = (AttributeError, KeyError, TypeError)  # what JSON of another shape raises


def read_entity(given: Json) -> WikidataEntity | None:
    """None if it has no English or default label."""
    # An empty table is written as an empty list.
    labels, aliases, descriptions, sitelinks, claims = (
        given.get(part) or {}
        for part in ("labels", "aliases", "descriptions", "sitelinks", "claims")
    )
    topic = named_topic(
        given["id"],
        [labels.get(language, {}).get("value") for language in LANGUAGES],
        [alias["value"] for language in LANGUAGES for alias in aliases.get(language, ())],
        descriptions.get("en", {}).get("value"),
        len(sitelinks) if "sitelinks" in given else None,
        sitelinks.get("enwiki", {}).get("title"),
    )
    read = (_claim(key, each) for key, statements in claims.items() for each in statements)
    return WikidataEntity(topic, list(filter(None, read))) if topic else None


def _claim(property_id: str, statement: Json) -> Claim | None:
    value = _value(statement["mainsnak"])
    if isinstance(value, str):  # of all strings, only a score is something to say
        value = {"amount": value} if property_id == REVIEW_SCORE else {}
    object_id, text = _item_id(value), value.get("time") or value.get("amount")
    if not (object_id or text):
        return None
    qualifiers = statement.get("qualifiers") or {}
    ends = [_value(snak) for snak in qualifiers.get(END_TIME, ()) if snak["snaktype"] != "novalue"]
    reviewers = [_item_id(_value(snak)) for snak in qualifiers.get(REVIEWER, ())]
    return Claim(
        property_id,
        object_id,
        text or "",
        rank=statement.get("rank", "normal"),
        end=max((end.get("time", "") for end in ends), default=None),
        precision=value.get("precision"),
        unit=entity_id(value.get("unit")),
        reviewer=next(iter(reviewers), None),
    )


def _value(snak: Json) -> Any:
    return snak.get("datavalue", {}).get("value", {})


def _item_id(value: Json) -> str | None:
    if value.get("entity-type") != "item":
        return None
    return value.get("id") or f"Q{value['numeric-id']}"
