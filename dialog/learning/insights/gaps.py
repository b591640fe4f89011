"""What users asked for and the graph lacked."""

from dialog.learning.dialogues import Utterance
from dialog.learning.texts import LONGEST
from dialog.reply import Outcome
from dialog.state import REQUESTS
from dialog.understanding.types import Intent
from dialog.understanding.understand import understand
from language.linking.words import content_words
from language.models import Models

LONGEST_SUBJECT = 100
_WANTED = {Intent.NEWS: "news", Intent.FACT: "facts", Intent.JOKE: "jokes"}


def lacked(asked: Utterance, answer: Utterance, models: Models) -> str | None:
    """What the user wanted, if the reply's outcome was to decline it."""
    if asked.intent not in REQUESTS or answer.outcome is not Outcome.DECLINED:
        return None
    heard = understand(asked.text[:LONGEST], models=models)
    wanted = heard.request if asked.intent is Intent.QUESTION else heard.subject or ""
    if heard.offensive or not content_words(wanted):  # a bare "why" asks for no subject
        return None
    kind = _WANTED.get(asked.intent)
    return (f"{kind} about {wanted}" if kind else wanted).lower()[:LONGEST_SUBJECT]
