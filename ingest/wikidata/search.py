"""Which items are worth fetching, best known first."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from pyoxigraph import Literal

from ingest.wikidata.sparql import Wikidata, as_values, by_number, entity_id

_NAMESAKES = 3


def popular(wikidata: Wikidata, types: Sequence[str], floor: int, limit: int) -> list[str]:
    return _by_fame(wikidata.ask("popular", types=as_values(types), floor=floor, limit=limit))


def people_behind(wikidata: Wikidata, works: Sequence[str], limit: int) -> list[str]:
    return _by_fame(row for _, row in wikidata.about("people", works))[:limit]


def called(wikidata: Wikidata, names: Iterable[str]) -> list[str]:
    """The few best-known items of each name, so that the linker has the rivals to choose from."""
    literals = [
        str(Literal(name, language=language))
        for name in names
        # Some engines expand \u escapes before parsing, which would undo the quoting.
        if name.isprintable() and "\\" not in name
        for language in ("en", "mul")
    ]
    rows = defaultdict(list)
    for name, *row in wikidata.ask("named", names=" ".join(literals)) if literals else ():
        rows[name].append(row)
    found = {item for namesakes in rows.values() for item in _by_fame(namesakes)[:_NAMESAKES]}
    return sorted(found, key=by_number)


def _by_fame(rows: Iterable[Sequence[str | None]]) -> list[str]:
    fame = {
        item: int(sitelinks or 0)
        for iri, sitelinks in rows
        if (item := entity_id(iri)) and item.startswith("Q")
    }
    return sorted(fame, key=lambda item: (-fame[item], by_number(item)))
