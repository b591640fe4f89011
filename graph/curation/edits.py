"""An edit is a list of overrides, each with its value before and after."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from graph.changes import Change
from graph.engines import Row
from graph.errors import ConflictError
from graph.model import Comment, Reading
from graph.overlay import WORDINGS, Aspect, override_id
from graph.rows import comment_from, decoded, to_json
from graph.schema import EDIT, FEATURES, OVERRIDE, POST, SHELF
from graph.storing.posts import load_readings, parts_of, remove_posts, store_comments, store_posts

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


@dataclass(frozen=True, slots=True)
class _Shelved:
    reading: Reading
    discussion: tuple[Comment, ...] = ()  # comments that another source brought
    featured: int | None = None  # its place on the front page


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
    change.graph.insert(SHELF, [{"id": reading.post.id, "reading": to_json(_Shelved(reading))}])


def shelved_reading(row: Row) -> Reading:
    return decoded(_Shelved, row["reading"]).reading


def _settle(change: Change, amendments: Sequence[Amendment]) -> None:
    """Most overrides apply when read. These change what is stored."""

    def targets(aspect: Aspect, *, set_: bool) -> list[str]:
        return [a.target for a in amendments if a.aspect is aspect and bool(a.after) == set_]

    _unshelve(change, targets(Aspect.WRITTEN, set_=True) + targets(Aspect.DELETED, set_=False))
    relinked = {a.target for a in amendments if a.aspect is Aspect.RELINK}
    store_posts(change, list(load_readings(change.graph, relinked)))
    if reworded := {a.target for a in amendments if a.aspect in WORDINGS}:
        # The search index follows a post's version.
        change.graph.update(POST, ({"id": key, "version": change.version} for key in reworded))
        change.touch("posts")
    _shelve(change, targets(Aspect.WRITTEN, set_=False), leave_outline=False)
    _shelve(change, targets(Aspect.DELETED, set_=True), leave_outline=True)


def _shelve(change: Change, post_ids: Sequence[str], *, leave_outline: bool) -> None:
    readings = list(load_readings(change.graph, post_ids))
    if len(readings) < len(post_ids) and not leave_outline:
        raise ConflictError("The post has been deleted since. Undo that first.")
    comments = parts_of(change.graph, "writing.comments", post_ids, "place")
    pages = change.graph.scan(FEATURES) if readings else ()
    places, rows = {edge["end"]: edge["place"] for edge in pages}, []
    for reading in readings:
        key = reading.post.id
        others = tuple(comment_from(row) for row in comments[key] if not row["own"])
        rows.append({"id": key, "reading": to_json(_Shelved(reading, others, places.get(key)))})
    change.graph.insert(SHELF, rows)
    remove_posts(change, post_ids, leave_outline=leave_outline)


def _unshelve(change: Change, post_ids: Sequence[str]) -> None:
    """A post that its source erased meanwhile is no longer on the shelf, and stays away."""
    rows = change.graph.fetch(SHELF, post_ids)
    shelved = {key: decoded(_Shelved, row["reading"]) for key, row in rows.items()}
    store_posts(change, [post.reading for post in shelved.values()])
    store_comments(change, {key: post.discussion for key, post in shelved.items()}, own=False)
    _restore_standing(change, shelved.values())
    change.graph.remove(SHELF, shelved)


def _restore_standing(change: Change, shelved: Iterable[_Shelved]) -> None:
    """Otherwise, until the next ranking, each would pass for fresh yet be off the front page."""
    ranks, places = [], []
    for each in shelved:
        post = each.reading.post
        ranks.append({"id": post.id, "rank": post.rank or None})
        if each.featured is not None:
            places.append({"start": post.kind, "end": post.id, "place": each.featured})
    change.graph.update(POST, ranks)
    change.graph.insert(FEATURES, places)
