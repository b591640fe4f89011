"""A stand-in for Wikidata's `wbgetentities`, and entities in its JSON."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tests.servers.site import Request

Json = dict[str, Any]
ENTITY = "http://www.wikidata.org/entity/"


def snak(value: str | Json | None) -> Json:
    if value is None:
        return {"snaktype": "somevalue"}
    if isinstance(value, str) and value.startswith("Q"):
        value = {"entity-type": "item", "numeric-id": int(value[1:]), "id": value}
    return {"snaktype": "value", "datavalue": {"value": value}}


def claim(value: str | Json | None, rank: str = "normal", **qualifiers: str | Json) -> Json:
    given = {name: [snak(each)] for name, each in qualifiers.items()}
    return {"mainsnak": snak(value), "rank": rank} | ({"qualifiers": given} if given else {})


def date(day: str, precision: int = 11) -> Json:
    return {"time": f"+{day}T00:00:00Z", "precision": precision}


def amount(number: int, unit: str | None = None) -> Json:
    return {"amount": f"+{number}", "unit": ENTITY + unit if unit else "1"}


def entity(
    key: str,
    label: str,
    sitelinks: int = 0,
    language: str = "en",
    description: str | None = None,
    aliases: Sequence[str] = (),
    **claims: list[Json],
) -> Json:
    sites = ["enwiki", *(f"site{number}" for number in range(sitelinks))][:sitelinks]
    return {
        "type": "item" if key.startswith("Q") else "property",
        "id": key,
        "labels": {language: {"language": language, "value": label}},
        "descriptions": {"en": {"value": description}} if description else [],
        "aliases": {"en": [{"value": alias} for alias in aliases]} if aliases else [],
        "claims": claims or [],
        "sitelinks": {site: {"title": label} for site in sites},
    }


def wbgetentities(
    find: Callable[[str], Json | None], redirects: Mapping[str, str], fitting: int = 50
) -> Callable[[Request], Json]:
    """A route. Past `fitting` entities the reply is too large, and leaves the others out."""

    def reply(request: Request) -> Json:
        ids, wanted = request.query["ids"].split("|"), request.query["props"].split("|")
        if len(ids) > 50:
            return {"error": {"code": "toomanyvalues", "info": "The limit is 50."}}
        entities = {}
        for key in ids[:fitting]:
            given = find(redirects.get(key, key)) or {"id": key, "missing": ""}
            kept = {"id", "type", "missing", *wanted}
            entities[key] = {part: given[part] for part in given if part in kept}
            if key in redirects:
                entities[key]["redirects"] = {"from": key, "to": redirects[key]}
        return {"entities": entities, "success": 1}

    return reply
