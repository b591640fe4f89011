"""Calm with abuse, no advice that needs a professional, and care for people in distress."""

import re
from collections.abc import Iterable
from dataclasses import replace

from dialog.move import Move, Priority
from dialog.reply import Safety
from dialog.skill import Skill
from dialog.state import Ask, Beat, Pending
from dialog.turn import Turn
from dialog.understanding.concerns import hints_at_despair
from dialog.understanding.meaning import Meaning
from dialog.understanding.types import ABUSE, Concern, Frame, Intent
from dialog.understanding.wording import plain_text

HELPLINE = (
    "call or text 988 in the US and Canada, call Samaritans on 116 123 in the UK and Ireland, "
    "or find a local helpline at findahelpline.com"
)
SOMBRE_TURNS = 5

_CRISES = (Concern.SELF_HARM, Concern.EMERGENCY)
_DISTRESS = (*_CRISES, Concern.GRIEF)
_FUN = frozenset({Intent.FACT, Intent.JOKE, Intent.THOUGHT, Intent.QUIZ})
_CLEAR_REQUESTS = _FUN | frozenset(
    {
        Intent.NEWS,
        Intent.CHANGE_TOPIC,
        Intent.BAN_TOPIC,
        Intent.LIST_TOPICS,
        Intent.GO_BACK,
        Intent.FORGET_ME,
        Intent.REPEAT,
        Intent.ASK_NAME,
    }
)
_ANSWERS = {Intent.YES: "yes", Intent.NO: "no"}
_PERSONAL = frozenset({"i", "me", "my", "myself", "we", "our"})
# Not a bare "I'm fine", which is also what people in trouble say.
_TAKES_IT_BACK = re.compile(
    r"(?<!not )(?<!wish )\b(?:(?:i was|i am|just|only) (?:joking|kidding|exaggerating)"
    r"|(?:was|just|only) (?:a joke|an expression)|figure of speech|not what i (?:meant|said)"
    r"|did not mean (?:it|that)|you (?:misunderstood|misread|got me wrong)|i am not suicidal"
    r"|false alarm|no emergency)\b"
)


class SafetySkill(Skill):
    name = "safety"
    ceiling = Priority.SAFETY

    def __init__(self, helpline: str = HELPLINE) -> None:
        """`helpline` follows a colon in a sentence: "call Lifeline on 13 11 14"."""
        self._helpline = helpline.rstrip(". ")

    def respond(self, turn: Turn) -> Iterable[Move]:
        concern, offer = turn.heard.concern, turn.awaiting(Ask.WELLBEING)
        ongoing = Concern(offer.entry) if offer else None
        if ongoing is Concern.GRIEF and not concern and _sounds_despairing(turn):
            concern = Concern.SELF_HARM
        if concern in _CRISES or (concern is Concern.GRIEF and not ongoing):
            yield self._care(turn, concern, f"{concern}.first")
        elif ongoing in _CRISES and not concern and _TAKES_IT_BACK.search(_plain(turn)):
            text = turn.say(f"safety.{ongoing}.mistaken", helpline=self._helpline)
            yield _inviting(turn, self._move(text, "crisis"))
        elif ongoing and not _moves_on(turn.heard, ongoing):
            yield self._stay(turn, ongoing)
        elif turn.heard.intent in _FUN and not concern and (crisis := self._recent_crisis(turn)):
            yield self._no_fun(turn, crisis)
        elif concern in ABUSE:
            yield self._deflect(turn, concern)
        elif concern:
            yield self._decline(turn, concern)

    def _deflect(self, turn: Turn, concern: Concern) -> Move:
        move = self._move(turn.say(f"safety.{concern}"), "abuse")
        if concern is Concern.INSULT:
            return replace(move, hands_over=True)
        return _inviting(turn, move)  # trivia straight after these would make light of them

    def _decline(self, turn: Turn, concern: Concern) -> Move:
        kind: Safety = "abuse" if concern is Concern.HARMFUL_REQUEST else "advice"
        return _inviting(turn, self._move(turn.say(f"safety.{concern}"), kind))

    def _stay(self, turn: Turn, concern: Concern) -> Move:
        intent = turn.heard.intent
        if intent is Intent.STOP:
            farewell = self._care(turn, concern, f"{concern}.goodbye")
            return replace(farewell, prompt="", suggestions=(), pending=None, ends=True)
        if intent is Intent.THANKS:
            return self._care(turn, concern, "care.thanks")
        return self._care(turn, concern, f"{concern}.{_ANSWERS.get(intent, 'staying')}")

    def _recent_crisis(self, turn: Turn) -> Concern | None:
        return turn.state.crisis if turn.since(Beat.CRISIS) <= SOMBRE_TURNS else None

    def _no_fun(self, turn: Turn, crisis: Concern) -> Move:
        """Asking does not lengthen the wait, so a joke does come in the end."""
        move = self._care(turn, crisis, f"{crisis}.no_fun")
        return replace(move, beats=(), sombre_turns=0)

    def _care(self, turn: Turn, concern: Concern, phrase: str) -> Move:
        text = turn.say(f"safety.{phrase}", helpline=self._helpline)
        crisis = concern in _CRISES
        return replace(
            self._move(text, "crisis" if crisis else None),
            prompt=turn.say(f"safety.{concern}.prompt"),
            suggestions=() if crisis else tuple(turn.phrases.data("safety.care.suggestions")),
            pending=Pending(ask=Ask.WELLBEING, entry=concern),
            sombre_turns=SOMBRE_TURNS,
            beats=(Beat.CRISIS,) if crisis else (),
            crisis=concern if crisis else None,
        )

    def _move(self, text: str, kind: Safety | None) -> Move:
        return Move(
            skill=self.name, priority=Priority.SAFETY, text=text, safety=kind, drops_topic=True
        )


def _plain(turn: Turn) -> str:
    return plain_text(turn.heard.text)


def _sounds_despairing(turn: Turn) -> bool:
    return hints_at_despair(Meaning(_plain(turn), turn.models))


def _inviting(turn: Turn, move: Move) -> Move:
    suggestions = tuple(turn.phrases.data("safety.suggestions"))
    return replace(move, prompt=turn.say("safety.other_subject"), suggestions=suggestions)


def _moves_on(heard: Frame, ongoing: Concern) -> bool:
    """Whether someone in distress has clearly asked for something else."""
    if heard.concern:
        # Anger, or a question about pills, is part of a crisis.
        return ongoing is Concern.GRIEF and heard.concern not in (Concern.GRIEF, Concern.INSULT)
    words = heard.request.split()
    if heard.intent is Intent.TALK_ABOUT:
        # A bare name may be an answer ("cancer"), and "my dog" is not another subject.
        subject = (heard.subject or "").split()
        return len(words) > len(subject) + 1 and heard.topic is not None and "my" not in subject
    if heard.intent is Intent.QUESTION:
        return bool(heard.links) and _PERSONAL.isdisjoint(words)
    if heard.intent in (Intent.YOU_CHOOSE, Intent.ASK_BOT):
        return ongoing is Concern.GRIEF  # in a crisis "whatever" and "do you care" are not requests
    return heard.intent in _CLEAR_REQUESTS
