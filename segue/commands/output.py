"""Printing a command's figures, as lines or as JSON."""

import json
from collections.abc import Mapping
from typing import Annotated, Any

import typer

from language.plain import plain

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Figures = Mapping[str, Any]  # "score", "baseline", "n" and any others


def show(figures: Figures, as_json: bool) -> None:
    print(json.dumps(figures) if as_json else "\n".join(_lines(figures, "")))


def _lines(figures: Figures, indent: str) -> list[str]:
    lines = []
    for name, value in figures.items():
        label = indent + plain(name)
        if isinstance(value, Mapping):
            lines += [f"{label}:", *_lines(value, indent + "  ")]
        elif value is not None:
            lines.append(f"{label}: {value:.3f}" if type(value) is float else f"{label}: {value}")
    return lines
