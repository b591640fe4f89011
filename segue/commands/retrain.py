"""Training a model that is kept in SQL. Only SQL is opened, so a server may be running."""

import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TypeVar

import typer

from graph.records.database import Database
from language.models import Models
from learning.contest import Verdict
from learning.dialogues import Dialogue
from learning.files import read_dialogues
from learning.logs import latest_dialogues
from learning.model_store import ModelStore
from segue.runtime import Runtime
from segue.settings import load_settings

Row = TypeVar("Row")
Train = Callable[[ModelStore, Models, Sequence[Row], int], Verdict]


def retrain(
    name: str, train: Train[Dialogue], file: Path | None, restore: bool, as_json: bool
) -> None:
    def read(database: Database) -> Sequence[Dialogue]:
        return read_dialogues(file) if file else latest_dialogues(database)

    retrain_on("conversations", read, name, train, file, restore, as_json)


def retrain_on(
    unit: str,
    read: Callable[[Database], Sequence[Row]],
    name: str,
    train: Train[Row],
    file: Path | None,
    restore: bool,
    as_json: bool,
) -> None:
    if restore and file:
        raise typer.BadParameter("--restore takes no file.")
    with Runtime(load_settings()) as runtime, runtime.database.lease(f"{name} training"):
        model_store = ModelStore(runtime.database)
        if restore:
            version = model_store.restore(name)
            print(json.dumps({"version": version}) if as_json else f"Restored: {version}.")
            return
        rows = read(runtime.database)
        print(f"Read {len(rows):,} {unit}.", file=sys.stderr)
        verdict = train(model_store, runtime.models, rows, int(runtime.clock()))
    print(json.dumps(asdict(verdict)) if as_json else _summary(name, unit, verdict))


def _summary(name: str, unit: str, verdict: Verdict) -> str:
    outcome = f"It is no better, so {verdict.version} stays in use."
    if verdict.replaced:
        outcome = f"It is now in use, as {verdict.version}. To undo: segue train {name} --restore"
    return (
        f"On {verdict.held_back:,} held-back {unit} the new {name} scores "
        f"{verdict.score:.3f}, and the old one {verdict.baseline:.3f}.\n{outcome}"
    )
