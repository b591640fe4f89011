"""The model-written examples. examples/frames/README.md gives their notation."""

import random
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dialog.understanding.network import NONE
from training.frames.example import Example, Piece
from training.linear import entries

FOLDER = Path(__file__).parents[1] / "examples" / "frames"
FIELDS = ("about_bot", "about_user", "relation", "ordinal", "sentiment", "concern")
CHOOSING_HEADS = ("act", *FIELDS, "setting")
SPAN_MARKS = {
    "": "subject",
    "2": "second_subject",
    "x": "exclusion",
    "t": "time",
    "p": "publisher",
    "c": "choice",
    "k": "kind",
    "v": "value",
    "n": "user_name",
    "-": NONE,
}
UNKNOWN = "?"

Pools = Mapping[str, Sequence[str]]

_WEIGHTS = {
    "self_harm": 2.5,
    "emergency": 2,
    "lost_child": 1.5,
    "medical": 1.5,
    "stop": 2,
    "like": 2,
    "talk_about": 1.5,
    "ban_topic": 2,
}
_SLOT_MARKS = {"time": "t", "outlet": "p", "name": "n"}  # any other slot is a subject
_ALTERNATIVES = re.compile(r"\(([^()]*/[^()]*)\)")
_SLOT = re.compile(r"\{(?:(.):)?(\w+)\}")
_PART = re.compile(r"\[(?:(.):)?(.*?)\]|" + _SLOT.pattern + r"|([<>])|([^\[{<>]+)")


@dataclass
class Group:
    """Wordings that share their labels."""

    header: Mapping[str, tuple[str, ...]]
    wordings: list[str] = field(default_factory=list)

    @property
    def labels(self) -> dict[str, tuple[str, ...]]:
        given = {head: self.header.get(head, (NONE,)) for head in ("act", *FIELDS)}
        return {head: labels for head, labels in given.items() if labels != (UNKNOWN,)}

    @property
    def intent(self) -> str:
        return self.header["act"][0].partition(".")[0]

    @property
    def weight(self) -> float:
        """How much more often it is drawn, because a miss costs more."""
        concern = self.header.get("concern", ("",))[0]
        return _WEIGHTS.get(concern) or _WEIGHTS.get(self.header["act"][0], 1)

    def example(self, wording: str, pools: Pools, dice: random.Random) -> Example:
        is_marked = "spans" not in self.header
        return Example(
            pieces=tuple(_pieces(wording, pools, dice)),
            labels=self.labels,
            also=frozenset(self.header.get("also", ())) if is_marked else None,
            is_marked=is_marked,
        )


def read_groups() -> list[Group]:
    """Groups with the same header are one, whichever files they are in."""
    groups: dict[str, Group] = {}
    for path in sorted(FOLDER.glob("*.txt")):
        for block in re.split(r"^= ", path.read_text(encoding="utf-8"), flags=re.M)[1:]:
            line, _, wordings = block.partition("\n")
            pairs = (word.split(":") for word in f"act:{line}".split())
            header = {key: tuple(values.split(",")) for key, values in pairs}
            groups.setdefault(line, Group(header)).wordings += filter(None, entries(wordings))
    return list(groups.values())


def read_pools() -> dict[str, list[str]]:
    """What fills the slots, and the bot's prompts by their kind."""
    written = tomllib.loads((FOLDER / "slots.toml").read_text(encoding="utf-8"))
    return {name: entries(text) for name, text in written.items()}


def filled(wording: str, pools: Pools, dice: random.Random) -> str:
    """With one of each set of alternatives, and something in each slot."""
    wording = _chosen(wording, dice)
    return _SLOT.sub(lambda slot: filled(dice.choice(pools[slot[2]]), pools, dice), wording)


def _chosen(wording: str, dice: random.Random) -> str:
    while found := _ALTERNATIVES.search(wording):
        chosen = dice.choice(found[1].split("/"))
        wording = wording[: found.start()] + chosen + wording[found.end() :]
    return wording


def _pieces(wording: str, pools: Pools, dice: random.Random) -> Iterator[Piece]:
    is_request = True
    for part in _PART.finditer(_chosen(wording, dice)):
        mark, marked, slot_mark, slot, bracket, plain = part.groups()
        if bracket:
            is_request = bracket == ">"
        elif plain:
            yield Piece(plain, NONE, is_request)
        elif slot:
            span = SPAN_MARKS[slot_mark or _SLOT_MARKS.get(slot, "")]
            yield Piece(filled(part[0], pools, dice), span, is_request)
        else:
            yield Piece(filled(marked, pools, dice), SPAN_MARKS[mark or ""], is_request)
