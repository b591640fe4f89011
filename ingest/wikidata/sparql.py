"""Named queries, and what it takes to run them on a file or an endpoint."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from string import Template

from graph.batching import batches

Row = Sequence[str | None]  # in the order of the SELECT clause; None where unbound
_ENTITY = re.compile(r"http://www\.wikidata\.org/entity/([PQ][0-9]+)")


class _Query(Template):
    delimiter = "%"  # SPARQL has its own use for "$"


@dataclass(frozen=True, slots=True)
class Wikidata:
    select: Callable[[str], Iterable[Row]]
    batch_size: int

    def ask(self, name: str, **values: object) -> Iterable[Row]:
        return self.select(_text("prefixes") + _Query(_text(name)).substitute(values))

    def about(self, name: str, ids: Sequence[str]) -> Iterator[tuple[str, Row]]:
        """Run a query on `ids`, yielding each row's entity and its other columns."""
        for batch in self.batches(ids):
            for item, *columns in self.ask(name, items=as_values(batch)):
                yield last_segment(item), columns

    def batches(self, ids: Sequence[str]) -> Iterator[Sequence[str]]:
        return batches(ids, self.batch_size)


def as_values(ids: Iterable[str]) -> str:
    return " ".join(f"wd:{entity}" for entity in ids)


def entity_id(iri: str | None) -> str | None:
    found = _ENTITY.fullmatch(iri or "")
    return found[1] if found else None


def last_segment(iri: str | None) -> str:
    return (iri or "").rpartition("/")[2]


def by_number(entity: str) -> tuple[str, int]:
    return entity[0], int(entity[1:])


@cache
def _text(name: str) -> str:
    return (files(__package__) / "queries" / f"{name}.rq").read_text(encoding="utf-8")
