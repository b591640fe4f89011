"""Seeing what sources replaced or withdrew, and bringing it back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from graph.curation.views import Page, Paging
from graph.curation.wordings import LONGEST_NAME, checked_text
from graph.engines import Row, clean
from graph.errors import ConflictError, NotFoundError
from graph.model import Post, Reading
from graph.searching.index import SearchIndex
from graph.storing.changes import Changes, read_meta
from graph.storing.former import Fate, keep_replaced
from graph.storing.posts import load_readings, store_posts
from graph.storing.schema import FORMER, SHELF
from graph.storing.shelf import put_back, shelved_from


@dataclass(frozen=True, slots=True, kw_only=True)
class Wording:
    post: Post
    sentences: tuple[str, ...]  # in the source's own words


@dataclass(frozen=True, slots=True, kw_only=True)
class FormerVersion:
    id: str
    post_id: str
    time: int
    fate: Fate
    reason: str
    before: Wording
    now: Wording | None  # None while the post is out of the graph
    restored_by: str | None

    @property
    def is_current(self) -> bool:
        """Whether the post reads like this again."""
        return self.now == self.before


class FormerVersions:
    def __init__(self, changes: Changes, index: SearchIndex) -> None:
        self._changes = changes
        self._engine = changes.engine
        self._index = index

    def latest(self, post_id: str | None, paging: Paging) -> Page[FormerVersion]:
        """Of one post or of all, newest first."""
        if post_id is None:
            found = self._engine.run("catalog.former_versions", limit=paging.needed)
        else:
            found = self._engine.run("writing.former_versions", posts=[clean(post_id)])

        def views(ids: Sequence[str]) -> list[FormerVersion]:
            rows = self._engine.fetch(FORMER, ids)
            return self._views([rows[key] for key in ids if key in rows])

        return paging.page((key for (key,) in found), views)

    def restore(self, who: str, version_id: str) -> FormerVersion:
        """Tell this version until the source changes again. What it displaces is kept in turn."""
        who = checked_text(who, "curator's name", LONGEST_NAME)
        with self._changes.begin() as change:
            graph = change.graph
            if not (row := graph.fetch(FORMER, [version_id]).get(version_id)):
                raise NotFoundError(f"There is no former version {version_id!r}.")
            if graph.fetch(SHELF, [row["post"]]):
                raise ConflictError("A curator has deleted the post since. Undo that first.")
            shelved = shelved_from(row)
            if present := list(load_readings(graph, [row["post"]])):
                if _wording(present[0]) == _wording(shelved.reading):
                    raise ConflictError("The post reads like that already.")
                restored = replace(shelved.reading, comments=present[0].comments)
                keep_replaced(change, [restored], reason=f"{who} restored another version")
                store_posts(change, [restored])
            else:
                put_back(change, [shelved])
            graph.update(FORMER, [{"id": version_id, "restored_by": who}])
        self._index.catch_up(read_meta(self._engine))
        return self._views([{**row, "restored_by": who}])[0]

    def _views(self, rows: Sequence[Row]) -> list[FormerVersion]:
        readings = load_readings(self._engine, (row["post"] for row in rows))
        now = {reading.post.id: _wording(reading) for reading in readings}
        return [
            FormerVersion(
                id=row["id"],
                post_id=row["post"],
                time=row["time"],
                fate=Fate(row["fate"]),
                reason=row["reason"],
                before=_wording(shelved_from(row).reading),
                now=now.get(row["post"]),
                restored_by=row["restored_by"],
            )
            for row in rows
        ]


def _wording(reading: Reading) -> Wording:
    post = replace(reading.post, story="", rank=0.0)
    return Wording(post=post, sentences=tuple(sentence.quote for sentence in reading.sentences))
