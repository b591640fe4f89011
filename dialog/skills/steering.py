"""Turns that only say where to go next. The other skills supply what is said there."""

from collections.abc import Iterable
from dataclasses import replace

from dialog.knowledge.referents import is_reference
from dialog.planning.move import Move, Priority
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.saving.state import Ask
from dialog.speaking.reply import Outcome
from dialog.understanding.types import Detail, Intent
from graph.model import Topic

_NAMING = (Intent.TALK_ABOUT, Intent.MORE, Intent.ANOTHER, Intent.YES, Intent.CHANGE_TOPIC)
_ANYTHING = (Intent.YES, Intent.ANOTHER, Intent.UNSURE, Intent.TALK_ABOUT, Intent.FOLLOW_UP)
_MAY_NAME_ANYTHING = (Intent.BAN_TOPIC, Intent.GIVE_NAME, Intent.STOP, Intent.FORGET_ME)
_REFUSALS = (Detail.NO_JOKES, Detail.NO_NEWS, Detail.NO_FACTS, Detail.NO_QUESTIONS)


class Steering(Skill):
    name = "steering"
    ceiling = Priority.CONTROL

    def respond(self, turn: Turn) -> Iterable[Move]:
        heard = turn.heard
        named = heard.category or heard.topic
        if heard.blocked and heard.intent not in _MAY_NAME_ANYTHING:
            move = self._waiting(turn, "steering.blocked")
            yield replace(move, outcome=Outcome.DECLINED)
        elif heard.detail is Detail.NO_QUESTIONS:
            move = self._hand_over(Priority.CONTROL, turn.say("steering.no_questions"))
            yield replace(move, said=(heard.detail,))
        elif heard.intent is Intent.REFUSE or heard.detail in _REFUSALS:
            refused = heard.detail if heard.detail in _REFUSALS else "refused"
            yield replace(self._waiting(turn, f"steering.{refused}"), said=(refused,))
        elif heard.intent in _NAMING and named:
            yield self._hand_over(Priority.GUESS, "", named)
        elif heard.intent is Intent.CHANGE_TOPIC:
            yield self._hand_over(Priority.ANSWER, turn.say("steering.change"), leaving=True)
        elif heard.intent in _NAMING[:3] and not is_reference(heard.subject or "it"):
            move = self._hand_over(Priority.ADMIT, turn.say("steering.unknown"))
            yield replace(move, outcome=Outcome.DECLINED)
        elif heard.intent is Intent.YOU_CHOOSE:
            move = self._hand_over(Priority.GUESS, turn.say("steering.choose"), leaving=True)
            yield replace(move, outcome=None)
        elif heard.intent is Intent.GO_BACK:
            yield self._go_back(turn)
        elif heard.intent is Intent.NO and _has_had_enough(turn):
            yield replace(self._waiting(turn, "steering.declined"), priority=Priority.OPEN)
        elif heard.intent is Intent.NO:
            yield self._hand_over(Priority.OPEN, turn.say("steering.declined"), leaving=True)
        elif heard.intent is Intent.MORE:
            yield self._hand_over(Priority.OPEN, "", turn.focus)
        elif heard.intent in _ANYTHING:
            yield self._hand_over(Priority.OPEN, "")

    def _go_back(self, turn: Turn) -> Move:
        earlier = turn.state.earlier_topic
        topic = turn.graph.topic(earlier) if earlier else None
        if topic is None or turn.is_unwanted(topic):
            move = self._hand_over(Priority.ADMIT, turn.say("steering.no_way_back"))
            return replace(move, outcome=Outcome.DECLINED)
        return self._hand_over(Priority.GUESS, turn.say("steering.back", topic=topic.label), topic)

    def _waiting(self, turn: Turn, phrase: str) -> Move:
        prompt = turn.say("clarify.instead")
        return Move(
            skill=self.name, priority=Priority.CONTROL, text=turn.say(phrase), prompt=prompt
        )

    def _hand_over(
        self, priority: Priority, text: str, topic: Topic | None = None, leaving: bool = False
    ) -> Move:
        return Move(
            skill=self.name,
            priority=priority,
            text=text,
            outcome=Outcome.SOCIAL if text and not topic else None,
            topic=topic,
            drops_topic=leaving,
            hands_over=True,
        )


def _has_had_enough(turn: Turn) -> bool:
    """Of jokes or facts, or of help. More of something else would be pushy."""
    was_helped = turn.last_reply is not None and turn.last_reply.outcome is Outcome.DECLINED
    return was_helped or turn.awaiting(Ask.ANOTHER, Ask.SUGGESTION) is not None
