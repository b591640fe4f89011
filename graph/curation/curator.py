"""Making and undoing edits."""

from collections.abc import Iterator
from contextlib import contextmanager

from graph.curation.draft import Draft
from graph.curation.edits import Edit, edit_from, save_edit
from graph.curation.wordings import LONGEST_NAME, checked_text
from graph.engines import Session
from graph.errors import ConflictError, NotFoundError
from graph.reading.reader import GraphReader
from graph.searching.index import SearchIndex
from graph.storing.changes import Changes
from graph.storing.schema import EDIT, POST, TOPIC


class Curator:
    def __init__(self, changes: Changes, reader: GraphReader, index: SearchIndex) -> None:
        self._changes = changes
        self._reader = reader
        self._index = index

    @contextmanager
    def edit(self, who: str) -> Iterator[Draft]:
        """Gather changes into one edit, stored whole or not at all when the block ends.

        with store.curator.edit("night desk") as draft:
            draft.hide(post_ids)
        store.curator.undo("night desk", draft.saved.id)
        """
        who = checked_text(who, "curator's name", LONGEST_NAME)
        saved = None
        with self._changes.begin() as change:
            draft = Draft(change, self._reader.snapshot.overlay.caught_up(change.graph))
            yield draft
            if amendments := draft.amendments():
                saved = save_edit(change, who, ", ".join(draft.actions), amendments)
        draft.saved = saved
        self._index.catch_up(self._reader.snapshot.meta)

    def undo(self, who: str, edit_id: str) -> Edit:
        """Reverse an edit with a new one, which can be undone in its turn."""
        who = checked_text(who, "curator's name", LONGEST_NAME)
        with self._changes.begin() as change:
            if not (row := change.graph.fetch(EDIT, [edit_id]).get(edit_id)):
                raise NotFoundError(f"There is no edit {edit_id!r}.")
            edit = edit_from(row)
            if edit.undone_by:
                raise ConflictError("That edit was already undone.")
            overlay = self._reader.snapshot.overlay.caught_up(change.graph)
            draft = Draft(change, overlay)
            for made in edit.amendments:
                if overlay.get(made.aspect, made.target, made.part) != made.after:
                    name = _name_of(change.graph, made.target)
                    raise ConflictError(f"A later edit changed {name} again. Undo that first.")
                draft.set("undo", made.aspect, made.target, made.part, made.before)
            undone = edit.action.removeprefix("undo ").removeprefix("redo ")
            action = f"{'redo' if edit.action.startswith('undo ') else 'undo'} {undone}"
            undoing = save_edit(change, who, action, draft.amendments(), undoes=edit.id)
            change.graph.update(EDIT, [{"id": edit.id, "undone_by": undoing.id}])
        self._index.catch_up(self._reader.snapshot.meta)
        return undoing


def _name_of(graph: Session, target: str) -> str:
    for table, column in ((POST, "title"), (TOPIC, "label")):
        if name := graph.fetch(table, [target], column).get(target, {}).get(column):
            return f"“{name}”"
    return "it"
