"""Entities from Wikidata's `wbgetentities`."""

from collections.abc import Sequence

from ingest.sources.errors import FetchError
from ingest.sources.wikimedia import ActionApi, ActionError
from ingest.wikidata.entity_json import LANGUAGES, MALFORMED, read_entity
from ingest.wikidata.items import WikidataEntity

IDS_PER_CALL = 50
_TERMS = "info|labels|descriptions|aliases|sitelinks"


def api_entities(api: ActionApi, ids: Sequence[str], *, claims: bool) -> dict[str, WikidataEntity]:
    """By the id that was asked for, which may redirect to the entity's own."""
    found: dict[str, WikidataEntity] = {}
    left = list(ids)
    while batch := left[:IDS_PER_CALL]:
        try:
            answered = _ask(api, batch, claims)
        except ActionError as error:  # one id that never existed fails the whole call
            if (
                error.details.get("code") != "no-such-entity"
                or error.details.get("id") not in batch
            ):
                raise
            answered = {error.details["id"]: None}
        except MALFORMED:
            answered = {}
        if answered.keys().isdisjoint(batch):
            raise FetchError("the reply holds none of the Wikidata entities that were asked for")
        found |= {key: entity for key, entity in answered.items() if entity}
        # A reply that would be too large leaves its last entities out.
        left = [key for key in left if key not in answered]
    return found


def _ask(api: ActionApi, ids: Sequence[str], claims: bool) -> dict[str, WikidataEntity | None]:
    # Without maxlag, which here counts the query service's lag and would refuse reads for hours.
    reply = api.ask(
        action="wbgetentities",
        ids="|".join(ids),
        props=f"{_TERMS}|claims" if claims else _TERMS,
        languages="|".join(LANGUAGES),
    )
    answered: dict[str, WikidataEntity | None] = {}
    for key, given in reply["entities"].items():
        answered[key] = None if "missing" in given else read_entity(given)
        if moved := given.get("redirects"):
            answered[moved["from"]] = answered[moved["to"]] = answered[key]
    return answered
