"""The twelve conversation acts of a user's turn: six by rule, six by model."""

import re
from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import lru_cache

from dialog.understanding.types import Intent
from dialog.understanding.understand import understand
from language.linear import load_classifier
from language.models import Models
from learning.dialogues import Dialogue, DialogueTurn
from learning.model_store import SHIPPED_FOLDER
from learning.texts import LONGEST, text_of

CLASSIFIER = SHIPPED_FOLDER / "acts.npz"
SURE = 0.45


class Act(StrEnum):
    ASK_QUESTION = "AskQuestion"
    REQUEST_HELP_OR_REPEAT = "RequestHelpOrRepeat"
    PROPOSE_TOPIC = "ProposeTopic"
    ACCEPT_TOPIC = "AcceptTopic"
    REJECT_TOPIC = "RejectTopic"
    FOLLOW_AND_NON_NEGATIVE = "FollowAndNonNegative"
    INTERESTED_IN_CONTENT = "InterestedInContent"
    NOT_INTERESTED_IN_CONTENT = "NotInterestedInContent"
    POSITIVE_TO_CONTENT = "PositiveToContent"
    NEGATIVE_TO_CONTENT = "NegativeToContent"
    POSITIVE_TO_BOT = "PositiveToBot"
    NEGATIVE_TO_BOT = "NegativeToBot"


TURNING_AWAY = frozenset({Act.REJECT_TOPIC, Act.NOT_INTERESTED_IN_CONTENT})
_NEGATIVE = TURNING_AWAY | {Act.NEGATIVE_TO_CONTENT, Act.NEGATIVE_TO_BOT}

_INTENTS = {
    Act.ASK_QUESTION: (
        "question ask_bot ask_opinion ask_source ask_name ask_memory follow_up connection compare "
        "other_reports"
    ),
    Act.REQUEST_HELP_OR_REPEAT: "help repeat list_topics ask_options",
    Act.PROPOSE_TOPIC: "talk_about news fact joke thought quiz go_back timeline briefing recommend",
    Act.REJECT_TOPIC: "change_topic ban_topic refuse",
    Act.FOLLOW_AND_NON_NEGATIVE: (
        "yes no unsure more another you_choose give_name like dislike thanks praise react statement"
    ),
}
_BY_INTENT = {Intent(name): act for act, names in _INTENTS.items() for name in names.split()}
_TO_AN_OFFER = {Intent.YES: Act.ACCEPT_TOPIC, Intent.NO: Act.REJECT_TOPIC}
# In the bot's last sentence. "No" to "Did you know that?" turns nothing down.
_OFFER = re.compile(
    r"\b(?:want|wanna|would you like|like to|if you(?:'d)? like|shall|should [iw]e?|interested"
    r"|curious|care to|how about|fancy|go on|more|another|let'?s talk)\b[^.?!]*\W*$",
    re.IGNORECASE,
)


def acts_in(dialogue: Dialogue, models: Models) -> Iterator[frozenset[Act]]:
    """The acts of each utterance; none for the bot's."""
    prompt = ""
    for utterance in dialogue.utterances:
        yield acts_of(utterance, prompt, models) if utterance.by_user else frozenset()
        prompt = "" if utterance.by_user else utterance.text[-200:]


def acts_of(utterance: DialogueTurn, prompt: str, models: Models) -> frozenset[Act]:
    intent = utterance.intent or _intent_of(utterance.text, models)
    modelled = _modelled(utterance.text, models)
    ruled = _BY_INTENT.get(intent)
    if intent in _TO_AN_OFFER and _OFFER.search(prompt):
        ruled = _TO_AN_OFFER[intent]
    if ruled is Act.FOLLOW_AND_NON_NEGATIVE and modelled in _NEGATIVE:
        ruled = None
    return frozenset(filter(None, (ruled, modelled)))


@lru_cache(maxsize=16384)
def _intent_of(text: str, models: Models) -> Intent:
    return understand(text[:LONGEST], models=models).intent


@lru_cache(maxsize=16384)
def _modelled(said: str, models: Models) -> Act | None:
    words = text_of(said).short_form
    if not words:
        return None
    odds = load_classifier(CLASSIFIER).probabilities(words, models.encoder.encode(words))
    return decided(odds)


def decided(odds: Mapping[str, float]) -> Act | None:
    label = max(odds, key=odds.__getitem__)
    return Act(label) if label != "none" and odds[label] >= SURE else None
