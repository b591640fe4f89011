"""What users asked for and the graph lacked."""

from dialog.saving.state import REQUESTS
from dialog.speaking.reply import Outcome
from dialog.understanding.types import Intent
from dialog.understanding.understand import understand
from graph.model import PostKind
from language.models import Models
from language.words import content_words
from learning.dialogues import DialogueTurn
from learning.texts import LONGEST

LONGEST_SUBJECT = 200
_WANTED = {
    Intent.NEWS: ("news about ", PostKind.ARTICLE),
    Intent.FACT: ("facts about ", PostKind.FACT),
    Intent.JOKE: ("jokes about ", PostKind.JOKE),
}


def lacked(asked: DialogueTurn, answer: DialogueTurn, models: Models) -> str | None:
    """What the user wanted, if the reply declined it or was only a guess."""
    is_hedged = answer.reply and answer.reply.hedged
    if asked.intent not in REQUESTS or not (answer.outcome is Outcome.DECLINED or is_hedged):
        return None
    heard = understand(asked.text[:LONGEST], models=models)
    wanted = heard.request if asked.intent is Intent.QUESTION else heard.subject or ""
    if heard.offensive or not content_words(wanted):  # a bare "why" asks for no subject
        return None
    opening = _WANTED[asked.intent][0] if asked.intent in _WANTED else ""
    return f"{opening}{wanted}".lower()[:LONGEST_SUBJECT]


def post_to_fill(gap: str) -> tuple[PostKind, str]:
    """The kind and title of a post that would meet the request."""
    for opening, kind in _WANTED.values():
        if gap.startswith(opening):
            return kind, gap.removeprefix(opening)
    return PostKind.REFERENCE, gap
