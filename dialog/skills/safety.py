"""Calm with abuse, no advice that needs a professional, and care for people in distress."""

from collections.abc import Iterable
from dataclasses import replace

from dialog.answering.answerer import SURE, answer_from_pages
from dialog.answering.wording import passage_move
from dialog.planning import incidents
from dialog.planning.move import Move, Priority
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.saving.state import Ask, Beat, Pending
from dialog.speaking.reply import Outcome, Safety
from dialog.understanding.small_talk import AboutBot
from dialog.understanding.types import ABUSE, Concern, Detail, Frame, Intent

HELPLINE = (
    "call or text 988 in the US and Canada, call Samaritans on 116 123 in the UK and Ireland, "
    "or find a local helpline at findahelpline.com"
)
SOMBRE_TURNS = 5
STAYS_BEFORE_CHAT = 2  # replies since the last sign of distress

_CRISES = (Concern.SELF_HARM, Concern.EMERGENCY, Concern.LOST_CHILD)
_FUN = frozenset({Intent.FACT, Intent.JOKE, Intent.THOUGHT, Intent.QUIZ})
_CLEAR_REQUESTS = _FUN | {
    *(Intent.NEWS, Intent.BRIEFING, Intent.TIMELINE, Intent.LIST_TOPICS, Intent.GO_BACK),
    *(Intent.CHANGE_TOPIC, Intent.BAN_TOPIC, Intent.FORGET_ME, Intent.REPEAT, Intent.ASK_NAME),
}
_NAMING = (Intent.TALK_ABOUT, Intent.GIVE_NAME)
_MAY_BE_A_PLEA = (
    None,
    AboutBot.OTHER,
    AboutBot.YOU,
    AboutBot.COMFORT,
    AboutBot.REASON,
    AboutBot.LIFE,
)
_ANSWERS = {Intent.YES: "yes", Intent.NO: "no"}


class SafetySkill(Skill):
    name = "safety"
    ceiling = Priority.SAFETY

    def __init__(self, helpline: str = HELPLINE) -> None:
        """`helpline` follows a colon in a sentence: "call Lifeline on 13 11 14"."""
        self._helpline = helpline.rstrip(". ")

    def respond(self, turn: Turn) -> Iterable[Move]:
        heard, pending = turn.heard, turn.awaiting(Ask.WELLBEING)
        concern, ongoing = _concern(heard), Concern(pending.entry) if pending else None
        crisis = turn.state.crisis if turn.since(Beat.CRISIS) <= SOMBRE_TURNS else None
        if concern in _CRISES or (concern is Concern.GRIEF and not ongoing):
            yield self._care(turn, concern, f"{concern}.first")
        elif (ongoing or crisis) and not concern and _takes_it_back(heard, ongoing or crisis):
            text = turn.say(f"safety.{ongoing or crisis}.mistaken", helpline=self._helpline)
            yield replace(_inviting(turn, self._move(text, None)), relieved=True)
        elif ongoing and not _moves_on(heard, ongoing, pending.times if pending else 0):
            # "Where is the information desk?" is best answered, if the content can.
            is_practical = heard.intent is Intent.QUESTION and ongoing is not Concern.SELF_HARM
            priority = Priority.CONTINUE if is_practical and not concern else Priority.SAFETY
            yield replace(self._stay(turn, ongoing), priority=priority)
        elif heard.intent in _FUN and not concern and crisis:
            yield self._no_fun(turn, crisis)
        elif concern in ABUSE:
            yield self._deflect(turn, concern)
        elif concern:
            yield self._from_the_pages(turn, concern) or self._decline(turn, concern)

    def _deflect(self, turn: Turn, concern: Concern) -> Move:
        move = self._move(turn.say(f"safety.{concern}"), "abuse")
        if concern is Concern.INSULT:
            return replace(move, hands_over=True)
        return _inviting(turn, move)  # trivia straight after these would make light of them

    def _from_the_pages(self, turn: Turn, concern: Concern) -> Move | None:
        """The owner's own terms are no legal or financial advice: "will I get a refund?"."""
        if concern not in (Concern.LEGAL, Concern.FINANCIAL):
            return None
        answering = incidents.survive("graph", lambda: answer_from_pages(turn), None)
        if answering and (best := answering.best) and best.score >= SURE:
            return passage_move(turn, answering, best, self.name, Priority.SAFETY)
        return None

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

    def _no_fun(self, turn: Turn, crisis: Concern) -> Move:
        """Asking does not lengthen the wait, so a joke does come in the end."""
        move = self._care(turn, crisis, f"{crisis}.no_fun")
        return replace(move, beats=(), sombre_turns=0)

    def _care(self, turn: Turn, concern: Concern, phrase: str) -> Move:
        text = turn.say(f"safety.{phrase}", helpline=self._helpline)
        crisis, asked = concern in _CRISES, turn.awaiting(Ask.WELLBEING)
        stays = asked.times + 1 if asked and not turn.heard.concern else 0
        return replace(
            self._move(text, "crisis" if crisis else None),
            prompt=turn.say(f"safety.{concern}.prompt"),
            suggestions=() if crisis else tuple(turn.phrases.data("safety.care.suggestions")),
            pending=Pending(ask=Ask.WELLBEING, entry=concern, times=stays),
            sombre_turns=SOMBRE_TURNS,
            beats=(Beat.CRISIS,) if crisis else (),
            crisis=concern if crisis else None,
        )

    def _move(self, text: str, kind: Safety | None) -> Move:
        return Move(
            skill=self.name,
            priority=Priority.SAFETY,
            text=text,
            safety=kind,
            drops_topic=True,
            outcome=Outcome.SOCIAL,
        )


def _inviting(turn: Turn, move: Move) -> Move:
    suggestions = tuple(turn.phrases.data("safety.suggestions"))
    return replace(move, prompt=turn.say("safety.other_subject"), suggestions=suggestions)


def _concern(heard: Frame) -> Concern | None:
    """A subject or a name that was too offensive to keep is abuse, too."""
    lost_its_subject = heard.offensive and not (heard.subject or heard.user_name)
    return heard.concern or (
        Concern.INSULT if lost_its_subject and heard.intent in _NAMING else None
    )


def _takes_it_back(heard: Frame, concern: Concern | None) -> bool:
    """After words of self-harm only a plain retraction will do: "no, I mean it" also corrects."""
    corrects = heard.intent is Intent.CORRECT and concern is not Concern.SELF_HARM
    return Intent.TAKE_BACK in heard.acts or corrects


def _moves_on(heard: Frame, ongoing: Concern, stays: int) -> bool:
    """Whether someone in distress has clearly asked for something else."""
    if heard.concern:
        # Anger, or a question about pills, is part of a crisis.
        return ongoing is Concern.GRIEF and heard.concern not in (Concern.GRIEF, Concern.INSULT)
    if heard.intent is Intent.TALK_ABOUT:  # a bare name may be an answer: "cancer"
        return (
            heard.detail is not Detail.BARE
            and bool(heard.category or heard.topic)
            and not heard.about_user
        )
    if heard.intent is Intent.QUESTION:
        return bool(heard.links and heard.relation)
    has_waited = stays >= STAYS_BEFORE_CHAT or ongoing is not Concern.SELF_HARM
    if has_waited and heard.about_bot not in _MAY_BE_A_PLEA:
        return True  # or a false alarm would hold someone who only wants to chat
    if heard.intent in (Intent.YOU_CHOOSE, Intent.ASK_BOT):
        return ongoing is Concern.GRIEF  # in a crisis "whatever" and "do you care" are not requests
    return heard.intent in _CLEAR_REQUESTS
