"""The bot's own words: TOML files that an operator can override."""

import tomllib
import zlib
from collections.abc import Mapping
from pathlib import Path
from string import Formatter
from typing import Any

from graph.errors import SegueError

BUILT_IN = Path(__file__).parents[1] / "phrases"
EVERYWHERE = {"bot", "whose"}  # its name; a space and the line on whose it is, or nothing


class Phrasebook:
    """The key "news.headline" is the entry `headline` of `news.toml`: a list of variants."""

    def __init__(self, overrides: Path | None = None) -> None:
        self._files = {path.stem: _read(path) for path in BUILT_IN.glob("*.toml")}
        if overrides and not overrides.is_dir():
            raise SegueError(f"The phrases folder {overrides} does not exist.")
        for path in sorted(overrides.glob("*.toml")) if overrides else ():
            if path.stem not in self._files:
                raise SegueError(f"{path}: expected one of {', '.join(sorted(self._files))}.")
            _override(self._files[path.stem], _read(path), path)

    def data(self, key: str) -> Any:
        """A whole file, table or entry, for skills whose files hold more than variants."""
        entry: Any = self._files
        for part in key.split("."):
            entry = entry[part]
        return entry

    def word(self, key: str, seed: int, times_used: int, values: Mapping[str, object]) -> str:
        entry = self.data(key)
        variants: list[str] = [entry] if isinstance(entry, str) else entry
        first = zlib.crc32(f"{seed}/{key}".encode())
        return variants[(first + times_used) % len(variants)].format_map(values)


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise SegueError(f"{path}: {error}") from error


def _override(table: dict[str, Any], changes: Mapping[str, Any], path: Path) -> None:
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(table.get(key), dict):
            _override(table[key], value, path)
            continue
        try:
            unknown = _placeholders(value) - _placeholders(table.get(key, value)) - EVERYWHERE
        except ValueError as error:
            raise SegueError(f"{path}: {key}: {error}") from error
        if unknown:
            raise SegueError(f"{path}: {key} cannot use {{{min(unknown)}}}.")
        if value == []:
            raise SegueError(f"{path}: {key} needs at least one variant.")
        table[key] = value


def _placeholders(entry: object) -> set[str]:
    variants = entry if isinstance(entry, list) else [entry]
    return {
        name
        for variant in variants
        if isinstance(variant, str)
        for _, name, _, _ in Formatter().parse(variant)
        if name is not None
    }
