"""An edit is a list of overrides, each with its value before and after."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from graph.engines import Row
from graph.errors import ConflictError
from graph.model import Reading
from graph.reading.overlay import WORDINGS, Aspect, override_id
from graph.storing.changes import Change
from graph.storing.posts import load_readings, remove_posts, store_posts
from graph.storing.rows import decoded, to_json
from graph.storing.schema import EDIT, OVERRIDE, POST, SHELF
from graph.storing.shelf import Shelved, packed, put_back, shelved_from

_CHANGING_NAMES = {
    Aspect.TOPIC_ALIAS,
    Aspect.MERGED_TOPIC,
    Aspect.BLOCKED_TOPIC,
    Aspect.APPROVED_TOPIC,
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Amendment:
    """None stands for no override: whatever the source says."""

    aspect: Aspect
    target: str
    part: str = ""
    before: Any = None
    after: Any = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Edit:
    id: str
    who: str
    time: int
    action: str
    amendments: tuple[Amendment, ...]
    undoes: str | None = None
    undone_by: str | None = None


def edit_from(row: Row) -> Edit:
    return Edit(
        id=row["id"],
        who=row["who"],
        time=row["time"],
        action=row["action"],
        amendments=tuple(
            Amendment(**amendment | {"aspect": Aspect(amendment["aspect"])})
            for amendment in json.loads(row["changes"])
        ),
        undoes=row.get("undoes"),
        undone_by=row.get("undone_by"),
    )


def save_edit(
    change: Change,
    who: str,
    action: str,
    amendments: Sequence[Amendment],
    undoes: str | None = None,
) -> Edit:
    """Store the overrides, their effects on posts and the history entry, all in one change."""
    graph = change.graph
    overrides = [
        {
            "id": override_id(amendment.aspect, amendment.target, amendment.part),
            "aspect": amendment.aspect,
            "target": amendment.target,
            "part": amendment.part,
            "value": None if amendment.after is None else to_json(amendment.after),
            "version": change.version,
        }
        for amendment in amendments
    ]
    stored = graph.fetch(OVERRIDE, (str(override["id"]) for override in overrides), "aspect")
    graph.save(OVERRIDE, overrides, stored)
    _settle(change, amendments)
    targets = dict.fromkeys(amendment.target for amendment in amendments)
    targets |= {a.after or a.before: None for a in amendments if a.aspect is Aspect.MERGED_TOPIC}
    entry = {
        "id": f"e{change.version}",
        "number": change.version,
        "who": who,
        "time": change.now,
        "action": action,
        "targets": f"|{'|'.join(targets)}|",
        "changes": to_json(amendments),
        "undoes": undoes,
    }
    graph.insert(EDIT, [entry])
    change.touch("edits")
    if any(amendment.aspect in _CHANGING_NAMES for amendment in amendments):
        change.touch("names")
    return edit_from(entry)


def shelve_new(change: Change, reading: Reading) -> None:
    """A written post starts on the shelf, so that writing it is the same as redoing that."""
    change.graph.insert(SHELF, [{"id": reading.post.id, "reading": to_json(Shelved(reading))}])


def shelved_reading(row: Row) -> Reading:
    return shelved_from(row).reading


def _settle(change: Change, amendments: Sequence[Amendment]) -> None:
    """Most overrides apply when read. These change what is stored."""

    def targets(aspect: Aspect, *, set_: bool) -> list[str]:
        return [a.target for a in amendments if a.aspect is aspect and bool(a.after) == set_]

    _unshelve(change, targets(Aspect.WRITTEN, set_=True) + targets(Aspect.DELETED, set_=False))
    _rewrite(change, [a for a in amendments if a.aspect is Aspect.REWRITTEN])
    relinked = {a.target for a in amendments if a.aspect in (Aspect.RELINK, Aspect.FACT)}
    store_posts(change, list(load_readings(change.graph, relinked)))
    if reworded := {a.target for a in amendments if a.aspect in WORDINGS}:
        # The search index follows a post's version.
        change.graph.update(POST, ({"id": key, "version": change.version} for key in reworded))
        change.touch("posts")
    _shelve(change, targets(Aspect.WRITTEN, set_=False), leave_outline=False)
    _shelve(change, targets(Aspect.DELETED, set_=True), leave_outline=True)


def rewritten(amendment: Amendment) -> tuple[Reading, Reading]:
    """A written post before and after."""
    first = (amendment.before or amendment.after)["source"]
    before, after = (
        decoded(Reading, json.dumps(value["text"] if value else first))
        for value in (amendment.before, amendment.after)
    )
    return before, after


def _rewrite(change: Change, amendments: Sequence[Amendment]) -> None:
    if len(change.graph.fetch(POST, (a.target for a in amendments), "kind")) < len(amendments):
        raise ConflictError("The post has been taken away since. Undo that first.")
    store_posts(change, (rewritten(amendment)[1] for amendment in amendments))


def _shelve(change: Change, post_ids: Sequence[str], *, leave_outline: bool) -> None:
    shelved = packed(change.graph, post_ids)
    if len(shelved) < len(post_ids) and not leave_outline:
        raise ConflictError("The post has been deleted since. Undo that first.")
    change.graph.insert(SHELF, ({"id": s.reading.post.id, "reading": to_json(s)} for s in shelved))
    remove_posts(change, post_ids, leave_outline=leave_outline)


def _unshelve(change: Change, post_ids: Sequence[str]) -> None:
    """A post that its source erased meanwhile is no longer on the shelf, and stays away."""
    rows = change.graph.fetch(SHELF, post_ids)
    put_back(change, list(map(shelved_from, rows.values())))
    change.graph.remove(SHELF, rows)
