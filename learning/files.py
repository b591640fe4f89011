"""Reading data sets: JSON Lines, gzipped or not."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, Self, TypeVar

from pydantic import BaseModel, FiniteFloat, ValidationError, model_validator

from graph.errors import InvalidRequestError
from learning.dialogues import Dialogue, DialogueTurn

Row = TypeVar("Row", bound=BaseModel)

MAX_LINE = 10_000_000  # characters


class _Turn(BaseModel):
    speaker: Literal["user", "bot"]
    text: str
    thumb: Literal[1, 0, -1] | None = None


class _Rated(BaseModel):
    id: str | int | None = None
    set: str = "all"
    turns: list[_Turn]
    passage: str | None = None
    rating: FiniteFloat | None = None
    scale: tuple[FiniteFloat, FiniteFloat] = (1, 5)

    @model_validator(mode="after")
    def _fits_its_scale(self) -> Self:
        low, high = self.scale
        if low >= high or (self.rating is not None and not low <= self.rating <= high):
            raise ValueError(f"the rating must lie on a rising scale, here {low:g} to {high:g}")
        return self


def read_rows(path: Path, shape: type[Row]) -> Iterator[Row]:
    for number, line in enumerate(_lines(path), start=1):
        if len(line) >= MAX_LINE:
            raise InvalidRequestError(f"{path}, line {number}: over {MAX_LINE:,} characters.")
        try:
            if line.strip():
                yield shape.model_validate_json(line)
        except ValidationError as error:
            fault = error.errors()[0]
            field = ".".join(map(str, fault["loc"])) or "the row"
            raise InvalidRequestError(f"{path}, line {number}: {field}: {fault['msg']}") from None


def read_dialogues(path: Path) -> list[Dialogue]:
    return [_dialogue(row) for row in read_rows(path, _Rated)]


def _lines(path: Path) -> Iterator[str]:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            yield from iter(lambda: file.readline(MAX_LINE), "")
    except (UnicodeDecodeError, EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InvalidRequestError(f"{path} is not readable UTF-8 JSON Lines: {error}") from None


def _dialogue(row: _Rated) -> Dialogue:
    low, high = row.scale
    words = "\n".join(turn.text for turn in row.turns)
    return Dialogue(
        # Ids such as 1, 2, 3 recur from file to file; the words tell those dialogues apart.
        id=f"{row.id}/{zlib.crc32(words.encode()):x}",
        set=row.set,
        utterances=tuple(
            DialogueTurn(turn.speaker == "user", turn.text, turn.thumb or None)
            for turn in row.turns
        ),
        rating=None if row.rating is None else (row.rating - low) / (high - low),
        passage=row.passage,
    )
