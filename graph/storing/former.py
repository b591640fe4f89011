"""The former versions of posts: what a source replaced or withdrew. None of them is ever said."""

from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from dataclasses import replace
from enum import StrEnum

from graph.engines import Session
from graph.model import Reading
from graph.names import name_key
from graph.storing.changes import Change
from graph.storing.posts import load_readings, remove_posts
from graph.storing.rows import to_json
from graph.storing.schema import FORMER, SHELF
from graph.storing.shelf import Shelved, packed, shelved_from

BY_SOURCE = "its source changed it"


class Fate(StrEnum):
    REPLACED = "replaced"
    WITHDRAWN = "withdrawn"


def keep_replaced(
    change: Change,
    readings: Sequence[Reading],
    read_anew: Container[str] = (),
    reason: str = BY_SOURCE,
) -> None:
    """Call it before storing. A post that is only `read_anew` is kept if it would lose words."""
    new = {reading.post.id: reading for reading in readings}
    for old in list(load_readings(change.graph, new)):
        key = old.post.id
        if _loses_words(old, new[key]) if key in read_anew else _said(old) != _said(new[key]):
            # Comments stay with the post, so that one erased later is not kept here.
            _keep(change, Shelved(replace(old, comments=())), Fate.REPLACED, reason)


def withdraw(change: Change, reasons: Mapping[str, str]) -> list[Reading]:
    """Take posts out of the graph, and return those that were in it."""
    shelved = packed(change.graph, reasons)
    for each in shelved:
        _keep(change, each, Fate.WITHDRAWN, reasons[each.reading.post.id])
    remove_posts(change, reasons, leave_outline=True)  # if it was hidden, so are its copies still
    return [each.reading for each in shelved]


def last_readings(graph: Session, post_ids: Collection[str]) -> list[Reading]:
    """Posts as they last read, even if they have been deleted or withdrawn since."""
    found = {reading.post.id: reading for reading in load_readings(graph, post_ids)}
    if away := [key for key in post_ids if key not in found]:
        newest_first = [key for (key,) in graph.run("writing.former_versions", posts=away)]
        former = graph.fetch(FORMER, newest_first)
        for row in (*graph.fetch(SHELF, away).values(), *(former[key] for key in newest_first)):
            reading = shelved_from(row).reading
            found.setdefault(reading.post.id, reading)
    return list(found.values())


def erase_former(change: Change, post_ids: Iterable[str]) -> None:
    found = change.graph.run("writing.former_versions", posts=list(post_ids))
    change.graph.remove(FORMER, (key for (key,) in found))


def _keep(change: Change, shelved: Shelved, fate: Fate, reason: str) -> None:
    post_id = shelved.reading.post.id
    row = {
        "id": f"v{change.version}-{post_id}",
        "post": post_id,
        "number": change.version,
        "time": change.now,
        "fate": fate,
        "reason": reason,
        "reading": to_json(shelved),
    }
    change.graph.insert(FORMER, [row])
    change.touch()


def _said(reading: Reading) -> tuple[object, ...]:
    post = reading.post
    quotes = [sentence.quote for sentence in reading.sentences]
    return post.title, post.url, post.publisher, post.published, quotes


def _loses_words(old: Reading, new: Reading) -> bool:
    kept = name_key(" ".join([new.post.title or "", *(s.quote for s in new.sentences)]))
    texts = (old.post.title or "", *(sentence.quote for sentence in old.sentences))
    return any(name_key(text) not in kept for text in texts)
