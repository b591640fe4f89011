"""The overrides that a draft has gathered, and its checked look-ups."""

from collections.abc import Iterable, Mapping
from typing import Any

from graph.curation.edits import Amendment, Edit
from graph.engines import Row
from graph.errors import ConflictError, NotFoundError
from graph.model import Sentence
from graph.reading.overlay import Aspect, Overlay
from graph.storing.changes import Change
from graph.storing.posts import parts_of
from graph.storing.rows import sentence_from
from graph.storing.schema import POST, TOPIC

Ids = str | Iterable[str]


class Overrides:
    def __init__(self, change: Change, overlay: Overlay) -> None:
        self.saved: Edit | None = None  # set once the edit is stored, if it changed anything
        self.actions: dict[str, None] = {}
        self._change = change
        self._graph = change.graph
        self._overlay = overlay
        self._values: dict[tuple[Aspect, str, str], Any] = {}

    def expect(self, revisions: Mapping[str, str]) -> None:
        """Refuse the edit unless these posts still read as they did when the curator saw them."""
        for key, row in self._posts(revisions).items():
            if self._overlay.revision(key, row["revision"]) != revisions[key]:
                post = f"The post “{row['title']}”" if row["title"] else "The post"
                raise ConflictError(
                    f"{post} has changed since you read it, so nothing was saved. "
                    "Read it again first."
                )

    def set(self, action: str, aspect: Aspect, target: str, part: str, value: Any) -> None:
        if value != self._value(aspect, target, part):
            self._values[aspect, target, part] = value
            self.actions[action] = None
        if aspect is Aspect.MERGED_TOPIC:
            while value := value and self._value(aspect, value, ""):
                if value == target:
                    raise ConflictError("Those topics are already merged, the other way round.")

    def amendments(self) -> list[Amendment]:
        return [
            Amendment(aspect=aspect, target=target, part=part, before=before, after=after)
            for (aspect, target, part), after in self._values.items()
            if after != (before := self._overlay.get(aspect, target, part))
        ]

    def _value(self, aspect: Aspect, target: str, part: str) -> Any:
        return self._values.get((aspect, target, part), self._overlay.get(aspect, target, part))

    def _flag(self, action: str, aspect: Aspect, targets: Iterable[str], on: bool) -> None:
        for target in targets:
            self.set(action, aspect, target, "", on or None)

    def _posts(self, post_ids: Ids) -> Mapping[str, Row]:
        wanted = listed(post_ids)
        posts = self._graph.fetch(POST, wanted, "title", "revision")
        require("post", wanted, posts)
        return {key: posts[key] for key in wanted}

    def _topics(self, topic_ids: Ids) -> Mapping[str, Row]:
        wanted = listed(topic_ids)
        topics = self._graph.fetch(TOPIC, wanted)
        require("topic", wanted, [key for key, topic in topics.items() if topic["label"]])
        return {key: topics[key] for key in wanted}

    def _sentences(self, post_id: str) -> list[Sentence]:
        rows = parts_of(self._graph, "writing.sentences", self._posts(post_id), "position")
        return list(map(sentence_from, rows[post_id]))


def listed(ids: Ids) -> list[str]:
    return [ids] if isinstance(ids, str) else list(ids)


def require(what: str, wanted: Iterable[str], known: Iterable[str]) -> None:
    if missing := sorted(set(wanted) - set(known)):
        raise NotFoundError(f"There is no {what} {missing[0]!r}. Nothing was changed.")
