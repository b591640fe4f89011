"""What is asked of a SPARQL endpoint, in shapes that both QLever and Blazegraph run well.

QLever narrows an OPTIONAL to the rows before it only if it is one triple, and uses its language
index only for a test of one named language. Each branch of a UNION repeats its VALUES.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from importlib.resources import files
from string import Template

from pyoxigraph import Literal

from ingest.sources.errors import QueryTimeoutError
from ingest.wikidata.items import WikidataEntity, by_number, entity_id
from ingest.wikidata.rdf import PLAIN, EntityTriples

Row = dict[str, dict[str, str]]  # one of the bindings in a SPARQL result
_NAMESAKES = 3
_FIRST_SIZES = {"entities": 50, "terms": 200, "named": 100}
_USUAL_SIZE = 500
# Disambiguation pages, categories, articles, and given or family names.
_NO_ANSWER = {"Q4167410", "Q4167836", "Q13442814", "Q101352", "Q202444", "Q12308941", "Q11879590"}


class _Query(Template):
    delimiter = "%"  # SPARQL has its own use for "$"


class Sparql:
    def __init__(self, select: Callable[[str], Sequence[Row]]) -> None:
        self._select = select
        self._sizes = dict(_FIRST_SIZES)

    def popular(self, types: Sequence[str], floor: int, limit: int) -> list[str]:
        """The best known first, as in every list."""
        rows = self._ask("popular", _iris(types), floor=floor, limit=limit, count=self.count_path)
        return _by_fame(rows)[:limit]

    def people_behind(self, works: Sequence[str], limit: int) -> list[str]:
        return _by_fame(self._ask("people", _iris(works), count=self.count_path))[:limit]

    def called(self, names: Iterable[str]) -> list[str]:
        """The few best-known items of each name, so that the linker has rivals to choose from."""
        literals = [
            str(Literal(name, language=language))
            for name in names
            # Some engines expand \u escapes before parsing, which would undo the quoting.
            if name.isprintable() and "\\" not in name
            for language in ("en", "mul")
        ]
        rows = list(self._ask("named", literals, count=self.count_path))
        unfit = {_id(row, "item") for row in rows if _id(row, "type") in _NO_ANSWER}
        namesakes = defaultdict(list)
        for row in rows:
            if _id(row, "item") not in unfit:
                namesakes[row["name"]["value"]].append(row)
        found = {item for each in namesakes.values() for item in _by_fame(each)[:_NAMESAKES]}
        return sorted(found, key=by_number)

    def types(self, ids: Sequence[str]) -> list[tuple[str, str]]:
        pairs = ((_id(row, "item"), _id(row, "type")) for row in self._ask("types", _iris(ids)))
        return [(item, kind) for item, kind in pairs if item and kind]

    def entities(self, ids: Sequence[str], *, claims: bool) -> dict[str, WikidataEntity]:
        """By the id that was asked for, which may redirect to the entity's own."""
        triples = EntityTriples()
        self._gather(triples, "terms", ids)
        redirects = triples.redirects()
        self._gather(triples, "terms", sorted(set(redirects.values()) - set(ids)))
        if claims:
            self._gather(triples, "entities", [redirects.get(key, key) for key in ids])
        found = {entity.topic.id: entity for entity in triples.entities()}
        return {key: found[own] for key in ids if (own := redirects.get(key, key)) in found}

    @cached_property
    def count_path(self) -> str:
        """From an item to its count of sitelinks, which a server loaded from a dump keeps apart."""
        rows = self._select(_text("prefixes") + _text("counted"))
        is_direct = all(_id(row, "node") for row in rows)
        return "wikibase:sitelinks" if is_direct else "^schema:about/wikibase:sitelinks"

    def _gather(self, triples: EntityTriples, name: str, ids: Sequence[str]) -> None:
        for row in self._ask(name, _iris(ids)):
            term = row["o"]
            is_node = term["type"] in ("uri", "bnode")
            tag = None if is_node else term.get("xml:lang") or term.get("datatype", PLAIN)
            triples.add(row["s"]["value"], row["p"]["value"], term["value"], tag)

    def _ask(self, name: str, values: Sequence[str], **slots: object) -> Iterator[Row]:
        """A query that times out is asked of fewer values from then on."""
        template = _Query(_text("prefixes") + _text(name))
        while batch := values[: self._sizes.get(name, _USUAL_SIZE)]:
            try:
                yield from self._select(template.substitute(slots, values=" ".join(batch)))
                values = values[len(batch) :]
            except QueryTimeoutError:
                if len(batch) == 1:
                    raise
                self._sizes[name] = max(len(batch) // 5, 1)


def _iris(ids: Iterable[str]) -> list[str]:
    return [f"wd:{entity}" for entity in ids]


def _id(row: Row, column: str) -> str | None:
    return entity_id(row.get(column, {}).get("value"))


def _by_fame(rows: Iterable[Row]) -> list[str]:
    fame = {
        item: int(row.get("sitelinks", {}).get("value", 0))
        for row in rows
        if (item := _id(row, "item")) and item.startswith("Q")
    }
    return sorted(fame, key=lambda item: (-fame[item], by_number(item)))


@cache
def _text(name: str) -> str:
    """Without comments, which SPARQLWrapper would have to see through."""
    lines = (files(__package__) / "queries" / f"{name}.rq").read_text("utf-8").splitlines()
    return "".join(f"{line}\n" for line in lines if not line.startswith("#"))
