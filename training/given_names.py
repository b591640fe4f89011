"""List the given names that go with "he" or with "she": python -m training.given_names DATA

They are counted in GAP's training passages (Apache 2.0) and Wikidata's people (CC0), which
also give the surnames that are ordinary words.
"""

import csv
import gzip
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import typer

from language.coreference.names import GIVEN_NAMES_FILE, SURNAMES_FILE, without_titles
from language.wordlists import word_set
from language.words import PROSE_FUNCTION_WORDS, lemmas
from training.rows import read_rows

_PRONOUN_OF_ITEM = {"Q6581097": "he", "Q6581072": "she"}
_MAJORITY = 0.9
_NOT_GIVEN = word_set(
    "The New Big Little Young Saint San St Red Royal Crown First Count Duke Major"
)


def people(data: Path) -> Iterator[tuple[str, str]]:
    """Full names, each with its pronoun."""
    for row in read_rows(data / "dialog" / "coreference.jsonl.gz"):
        if row["set"] == "gap" and row["split"] == "train":
            pronoun = "she" if row["pronoun"]["text"].lower() in ("she", "her", "hers") else "he"
            yield from ((name["text"], pronoun) for name in row["candidates"])  # both fit it
    labels = {row["qid"]: row["label"] for row in read_rows(data / "wikidata/entities.jsonl.gz")}
    with gzip.open(data / "wikidata/statements.tsv.gz", "rt", encoding="utf-8") as lines:
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            if row["property"] == "P21" and row["object"] in _PRONOUN_OF_ITEM:
                yield labels.get(row["subject"]) or "", _PRONOUN_OF_ITEM[row["object"]]


def _is_telling(name: str, count: int, total: int) -> bool:
    """Stage names and titles open with ordinary words, so those have to recur."""
    needed = 2 if lemmas(name.lower()) else 1
    return name not in _NOT_GIVEN and count >= max(needed, _MAJORITY * total)


def surnames(data: Path, given: set[str]) -> Iterator[str]:
    for row in read_rows(data / "wikidata/entities.jsonl.gz"):
        first, _, last = (row["label"] or "").partition(" ")
        is_word = (
            last.istitle() and lemmas(last.lower()) and last.lower() not in PROSE_FUNCTION_WORDS
        )
        if "Q5" in (row["types"] or ()) and first in given and is_word:
            yield last


def main(data: Path) -> None:
    counts = {"he": Counter[str](), "she": Counter[str]()}
    for name, pronoun in set(people(data)):
        given, _, rest = without_titles(name).partition(" ")
        if rest and given.isalpha() and given.istitle() and len(given) > 1:
            counts[pronoun][given] += 1
    total = counts["he"] + counts["she"]
    names = {
        pronoun: " ".join(
            sorted(name for name in seen if _is_telling(name, seen[name], total[name]))
        )
        for pronoun, seen in counts.items()
    }
    GIVEN_NAMES_FILE.write_text(json.dumps(names, indent=2) + "\n", encoding="utf-8")
    words = sorted(set(surnames(data, set(total) - _NOT_GIVEN)))
    SURNAMES_FILE.write_text(json.dumps(" ".join(words)) + "\n", encoding="utf-8")
    print(f"Wrote {GIVEN_NAMES_FILE} and {SURNAMES_FILE}")


if __name__ == "__main__":
    typer.run(main)
