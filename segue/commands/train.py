"""`segue train WHAT`. Each function declares its own options and imports what it needs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from segue.commands import generator
from segue.commands.output import Json

Dialogues = Annotated[
    Path | None, typer.Argument(help="Rated dialogues to learn from in place of the logs.")
]
Restore = Annotated[bool, typer.Option("--restore", help="Go back to the model before this one.")]


def ranker(
    file: Dialogues = None,
    model: Literal["linear", "neural"] = "linear",
    target: Literal["combined", "feedback", "rating", "length"] = "combined",
    restore: Restore = False,
    json: Json = False,
) -> None:
    """Learn which replies users like. The result is used only if it beats the ranker in use."""
    from learning.ranking.examples import Target
    from learning.ranking.training import train
    from segue.commands.retrain import retrain

    retrain("ranker", partial(train, kind=model, target=Target(target)), file, restore, json)


def scorer(
    file: Dialogues = None,
    model: Literal["linear", "bilstm"] = "linear",
    restore: Restore = False,
    json: Json = False,
) -> None:
    """Learn to predict ratings. The result is used only if it beats the scorer in use."""
    from learning.scoring.training import train
    from segue.commands.retrain import retrain

    retrain("scorer", partial(train, kind=model), file, restore, json)


def coherence(
    file: Annotated[Path | None, typer.Argument(help="Replies that people have scored.")] = None,
    restore: Restore = False,
    json: Json = False,
) -> None:
    """Learn how well replies follow. The result is used only if it beats the evaluator in use."""
    from learning.coherence.judgments import read_judged, train
    from segue.commands.retrain import retrain_on

    if not file and not restore:
        raise typer.BadParameter("Name a file of judged replies.")
    retrain_on(
        "replies",
        lambda _: read_judged(file) if file else [],
        "coherence",
        train,
        file,
        restore,
        json,
    )


TRAINERS: dict[str, Callable[..., None]] = {
    "ranker": ranker,
    "scorer": scorer,
    "coherence": coherence,
    "generator": generator.train,
}

app = typer.Typer(help="Train a model, and put it to use.", no_args_is_help=True)
for what, function in TRAINERS.items():
    app.command(what)(function)
