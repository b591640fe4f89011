"""Turns that only say where to go next. The other skills supply what is said there."""

from collections.abc import Iterable
from dataclasses import replace

from dialog.finding import names_a_subject
from dialog.move import Move, Priority
from dialog.skill import Skill
from dialog.social.asking import NO_QUESTIONS
from dialog.turn import Turn
from dialog.understanding.types import Intent
from graph.model import Topic

NAMING = (Intent.TALK_ABOUT, Intent.MORE, Intent.FOLLOW_UP, Intent.CORRECT, Intent.ANOTHER)


class Steering(Skill):
    name = "steering"
    ceiling = Priority.CONTROL

    def respond(self, turn: Turn) -> Iterable[Move]:
        heard = turn.heard
        named = heard.category or heard.topic
        if heard.intent in NAMING and named:
            yield self._hand_over(Priority.GUESS, "", named)
        elif heard.intent in NAMING and names_a_subject(turn):
            yield self._hand_over(Priority.ADMIT, turn.say("steering.unknown"))
        elif heard.detail == NO_QUESTIONS:
            move = self._hand_over(Priority.CONTROL, turn.say("steering.no_questions"))
            yield replace(move, said=(NO_QUESTIONS,))
        elif heard.intent is Intent.CHANGE_TOPIC:
            yield self._hand_over(Priority.CONTROL, turn.say("steering.change"), leaving=True)
        elif heard.intent is Intent.YOU_CHOOSE:
            yield self._hand_over(Priority.GUESS, turn.say("steering.choose"), leaving=True)
        elif heard.intent is Intent.GO_BACK:
            yield self._go_back(turn)
        elif heard.intent is Intent.NO:
            yield self._hand_over(Priority.OPEN, turn.say("steering.declined"), leaving=True)
        elif heard.intent is Intent.MORE:
            yield self._hand_over(Priority.OPEN, "", turn.focus)
        elif heard.intent in (Intent.YES, Intent.ANOTHER, Intent.UNSURE, Intent.TALK_ABOUT):
            yield self._hand_over(Priority.OPEN, "")

    def _go_back(self, turn: Turn) -> Move:
        earlier = turn.state.earlier_topic
        topic = turn.graph.topic(earlier) if earlier else None
        if topic is None or turn.is_unwanted(topic):
            return self._hand_over(Priority.ADMIT, turn.say("steering.no_way_back"))
        return self._hand_over(Priority.GUESS, turn.say("steering.back", topic=topic.label), topic)

    def _hand_over(
        self, priority: Priority, text: str, topic: Topic | None = None, leaving: bool = False
    ) -> Move:
        return Move(
            skill=self.name,
            priority=priority,
            text=text,
            topic=topic,
            drops_topic=leaving,
            hands_over=True,
        )
