"""Fits the shipped ranker to convai2017, less the held-back fifth."""

from pathlib import Path

import typer

from language.models import Models
from learning.dialogues import Dialogue, split
from learning.files import read_dialogues
from learning.model_store import SHIPPED_FOLDER, packed
from learning.ranking.examples import Target
from learning.ranking.training import fit

LICENSED = "convai2017"  # the only rated set whose licence allows shipping what is learned


def rated_dialogues(data: Path) -> list[Dialogue]:
    return read_dialogues(data / "dialog/rated.jsonl.gz")


def licensed_split(dialogues: list[Dialogue]) -> tuple[list[Dialogue], list[Dialogue]]:
    """What the shipped models are fitted to, and everything else."""
    fitting, held_back = split(each for each in dialogues if each.set == LICENSED)
    return fitting, held_back + [each for each in dialogues if each.set != LICENSED]


def main(data: Path) -> None:
    fitting, _ = licensed_split(rated_dialogues(data))
    weights = fit(fitting, Models(), "linear", Target.COMBINED)
    (SHIPPED_FOLDER / "ranker.npz").write_bytes(packed(weights))


if __name__ == "__main__":
    typer.run(main)
