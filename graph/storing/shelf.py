"""Posts packed away whole, so that a deletion, a withdrawal or a replacement can be undone."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from graph.engines import Row, Session
from graph.model import Comment, Reading
from graph.storing.changes import Change
from graph.storing.posts import load_readings, parts_of, store_comments, store_posts
from graph.storing.rows import comment_from, decoded
from graph.storing.schema import FEATURES, POST


@dataclass(frozen=True, slots=True)
class Shelved:
    reading: Reading
    discussion: tuple[Comment, ...] = ()  # comments that another source brought
    featured: int | None = None  # its place on the front page


def shelved_from(row: Row) -> Shelved:
    return decoded(Shelved, row["reading"])


def packed(graph: Session, post_ids: Iterable[str]) -> list[Shelved]:
    """Those of the posts that are stored, with all that their removal would lose."""
    readings = {reading.post.id: reading for reading in load_readings(graph, post_ids)}
    comments = parts_of(graph, "writing.comments", readings, "place")
    places = {edge["end"]: edge["place"] for edge in (graph.scan(FEATURES) if readings else ())}
    return [
        Shelved(
            reading,
            tuple(comment_from(row) for row in comments[key] if not row["own"]),
            places.get(key),
        )
        for key, reading in readings.items()
    ]


def put_back(change: Change, shelved: Collection[Shelved]) -> None:
    """With their ranks: otherwise each would pass for fresh, yet be off the front page."""
    store_posts(change, [each.reading for each in shelved])
    store_comments(change, {each.reading.post.id: each.discussion for each in shelved}, own=False)
    ranks, places = [], []
    for each in shelved:
        post = each.reading.post
        ranks.append({"id": post.id, "rank": post.rank or None})
        if each.featured is not None:
            places.append({"start": post.kind, "end": post.id, "place": each.featured})
    change.graph.update(POST, ranks)
    change.graph.insert(FEATURES, places)
