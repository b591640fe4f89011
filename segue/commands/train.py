"""`segue train WHAT`. Each function declares its own options and imports what it needs."""

from collections.abc import Callable

import typer

TRAINERS: dict[str, Callable[..., None]] = {}

app = typer.Typer(help="Train a model, and put it to use.", no_args_is_help=True)
for what, function in TRAINERS.items():
    app.command(what)(function)
