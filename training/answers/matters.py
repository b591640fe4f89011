"""The model-written questions and passages, grouped by the matter that they are about."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import Formatter
from typing import Any

from graph.names import name_key

EXAMPLES = Path(__file__).parents[1] / "examples" / "answers"
PLAIN_WEIGHT = 3  # of a matter with no subjects, which are the ones that visitors ask about most
SINGLE_WEIGHT = 0.3  # of a passage that is written only once


@dataclass(frozen=True, slots=True)
class Subject:
    """One of the things that a matter can be asked about, in its wordings."""

    asked: Sequence[str]
    said: Sequence[str]


@dataclass(frozen=True, slots=True, kw_only=True)
class Matter:
    name: str
    says: Sequence[str] = ()
    asks: Sequence[str] = ()
    lacks: Sequence[str] = ()  # questions that sound as if they were about it
    under: Sequence[str] = ()
    also: Sequence[str] = ()
    near: Sequence[str] = ()
    slot: str | None = None  # the pool that its subjects come from
    weight: float = 1.0
    is_single: bool = False


def read_slots() -> tuple[dict[str, list[str]], dict[str, list[Subject]]]:
    """The fillers, and the subjects."""
    written = _read(EXAMPLES / "slots.toml")
    return (
        {name: _entries(text) for name, text in written["fillers"].items()},
        {name: list(map(_subject, _entries(text))) for name, text in written["subjects"].items()},
    )


def read_matters(subjects: Mapping[str, object]) -> Iterator[Matter]:
    for file in sorted((EXAMPLES / "matters").glob("*.toml")):
        for name, fields in _read(file).items():
            says, asks, under = (_entries(fields.get(key, "")) for key in ("says", "asks", "under"))
            slots = (slot for _, slot, _, _ in Formatter().parse(" ".join([*says, *asks])))
            slot = next((each for each in slots if each in subjects), None)
            yield Matter(
                name=name,
                says=says,
                asks=asks,
                under=under,
                also=fields.get("also", "").split(),
                near=fields.get("near", "").split(),
                slot=slot,
                weight=fields.get("weight", 1.0) * (1 if slot else PLAIN_WEIGHT),
            )
    for passage, questions in _read(EXAMPLES / "passages.toml").items():
        yield Matter(
            name=passage,
            says=[passage],
            asks=[each for each in _entries(questions) if each[0] != "!"],
            lacks=[each[1:] for each in _entries(questions) if each[0] == "!"],
            weight=SINGLE_WEIGHT,
            is_single=True,
        )


def site_questions(site: Path) -> dict[str, str | None]:
    """Each with a pattern for its answer, or None if the site has none."""
    written = _read(site.with_suffix(".toml"))
    return {**written["answered"], **dict.fromkeys(written.get("unanswered", ()))}


def tested_questions(*folders: Path) -> set[str]:
    """Those of the sites in these folders, by their `name_key`."""
    sites = (each for folder in folders for each in folder.iterdir() if each.is_dir())
    return {name_key(text) for site in sites for text in site_questions(site)}


def _subject(entry: str) -> Subject:
    asked, _, said = entry.partition(" = ")
    return Subject(asked.split("/"), (said or asked).split("/"))


def _entries(text: str) -> list[str]:
    return [each for line in text.splitlines() for each in line.split("|")]


def _read(file: Path) -> dict[str, Any]:
    return tomllib.loads(file.read_text("utf-8"))
