"""What can be done to one post or to many, the same on every page."""

from collections.abc import Callable, Sequence
from functools import partial

from api.pages.checklist import Action, action
from api.pages.desk import Desk
from api.pages.dialogs import ask_embargo, confirm
from api.pages.terms import count
from graph.curation.draft import Draft
from graph.curation.views import PostCard

IN_BULK = ("Hide", "Show", "Pin", "Unpin", "Approve", "Withdraw approval", "Embargo", "Delete")


def post_actions(desk: Desk, *labels: str) -> list[Action[PostCard]]:
    changes: dict[str, Callable[[Draft, list[PostCard]], None]] = {
        "Approve": _approve,
        "Withdraw approval": lambda draft, cards: draft.approve(_ids(cards), False),
        "Hide": lambda draft, cards: draft.hide(_ids(cards)),
        "Show": lambda draft, cards: draft.hide(_ids(cards), False),
        "Pin": lambda draft, cards: draft.pin(_ids(cards)),
        "Unpin": lambda draft, cards: draft.pin(_ids(cards), False),
        "Lift embargo": lambda draft, cards: draft.embargo(_ids(cards), None),
        "Restore": lambda draft, cards: draft.undelete(_ids(cards)),
    }
    actions = {label: action(desk, label, change) for label, change in changes.items()}
    actions["Embargo"] = Action("Embargo", partial(_embargo, desk))
    actions["Delete"] = Action("Delete", partial(_delete, desk), "danger")
    return [actions[label] for label in labels]


def _ids(cards: Sequence[PostCard]) -> list[str]:
    return [card.post.id for card in cards]


def _approve(draft: Draft, cards: list[PostCard]) -> None:
    draft.expect({card.post.id: card.revision for card in cards})
    draft.approve(_ids(cards))


def _embargo(desk: Desk, cards: list[PostCard]) -> None:
    ask_embargo(desk, _ids(cards), next((card.embargo for card in cards if card.embargo), None))


async def _delete(desk: Desk, cards: list[PostCard]) -> None:
    delete = partial(Draft.delete, post_ids=_ids(cards))
    if len(cards) == 1:
        await desk.editing(delete)()
    else:
        posts = count(len(cards), "post")
        lead = "No ingest brings them back, and their copies are no longer said. You can undo it."
        confirm(desk, f"Delete {posts}?", lead, f"Delete {posts}", delete)
