"""A rewording that was set aside because the source changed the words under it."""

from api.pages.desk import Desk
from api.pages.widgets import box, button, labelled, text
from graph.curation.draft import Draft
from graph.curation.views import Overtaken
from graph.reading.overlay import Aspect


def draw_wordings(change: Overtaken) -> None:
    if change.aspect is Aspect.CHAIN:
        text("A sentence in the curator's order is gone, so the source's order is used.", "quiet")
        return
    with box("compare"):
        labelled("The source said", change.source_before or "Nothing", "before")
        labelled("It now says", change.source_now or "Nothing", "after")
        labelled(f"The curator's {change.aspect}, set aside", change.curator_text or "")


def draw_source_change(desk: Desk, change: Overtaken) -> None:
    draw_wordings(change)
    with box("actions"):
        button("Accept the source's", desk.editing(lambda draft: accept(draft, change)))
        text("Or accept it and reword the new text below.", "quiet")


def accept(draft: Draft, change: Overtaken) -> None:
    """Drop the rewording."""
    draft.set(
        f"accept the source's {'order' if change.aspect is Aspect.CHAIN else change.aspect}",
        change.aspect,
        change.card.post.id,
        change.sentence_id or "",
        None,
    )
