"""A name in a post that may or may not mean a blocked topic."""

from functools import partial

from api.pages.desk import Desk
from api.pages.terms import shortened
from api.pages.widgets import box, button, text
from graph.curation.draft import Draft
from graph.curation.views import Doubt

LONGEST_PASSAGE = 600


def draw_evidence(doubt: Doubt) -> None:
    taken = "is taken" if doubt.silences else "is not taken"
    text(f"“{doubt.name}” {taken} to mean {doubt.topic.label}.", "strong")
    text(shortened(doubt.passage, LONGEST_PASSAGE), "quiet evidence")


def draw_doubt(desk: Desk, doubt: Doubt) -> None:
    draw_evidence(doubt)
    with box("actions"):
        for label, means in (("It means that", True), ("It means something else", False)):
            if means != doubt.silences or not doubt.settled:
                button(label, desk.editing(partial(decide, doubt=doubt, means=means)))


def decide(draft: Draft, doubt: Doubt, means: bool) -> None:
    draft.expect({doubt.card.post.id: doubt.card.revision})
    draft.decide_meaning(doubt.card.post.id, doubt.topic.id, means)
