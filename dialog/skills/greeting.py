"""The first words of a conversation, and later hellos."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from dialog.knowledge.grammar import name_of
from dialog.planning.move import Move, Priority
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.social.abilities import abilities, usual_suggestions
from dialog.social.asking import with_question
from dialog.social.interests import (
    categories_on_offer,
    has_more_on,
    newest_first,
    suggesting,
)
from dialog.understanding.types import Intent


class Greeting(Skill):
    name = "greeting"

    def respond(self, turn: Turn) -> Iterable[Move]:
        if turn.heard.intent is not Intent.GREET:
            return
        memory = turn.state.memory
        if turn.state.turn > 0:
            yield self._hello(turn)
        elif memory.name or memory.likes or memory.dislikes or memory.heard:
            yield self._welcome_back(turn)
        else:
            yield self._introduction(turn)

    def _introduction(self, turn: Turn) -> Move:
        labels = [category.label for category in islice(categories_on_offer(turn), 2)]
        can, invitation = abilities(turn), turn.say("greeting.invite")
        if len(labels) < 2:
            return self._move(turn.say("greeting.first_plain", abilities=can), invitation)
        text = turn.say("greeting.first", abilities=can, one=labels[0], other=labels[1])
        suggestions = (*usual_suggestions(turn)[:1], f"Let's talk about {labels[0]}", "Surprise me")
        return replace(self._move(text, invitation), suggestions=suggestions)

    def _welcome_back(self, turn: Turn) -> Move:
        memory = turn.state.memory
        text = turn.say("greeting.back_name" if memory.name else "greeting.back", name=memory.name)
        move = self._move(text, turn.say("greeting.invite"))
        likes = newest_first(turn, memory.likes)
        like = next((like for like in likes if has_more_on(turn, like)), next(iter(likes), None))
        if like is None:
            return move
        return suggesting(move, turn.say("greeting.since_you_like", topic=name_of(like)), like)

    def _hello(self, turn: Turn) -> Move:
        name = turn.state.memory.name
        if turn.sombre:
            return self._move(turn.say("greeting.still_here"))
        text = turn.say("greeting.hello_name" if name else "greeting.hello", name=name)
        move = self._move(text, turn.say("greeting.invite"))
        return with_question(turn, move, "name") or with_question(turn, move, "day") or move

    def _move(self, text: str, prompt: str = "") -> Move:
        return Move(skill=self.name, priority=Priority.ANSWER, text=text, prompt=prompt)
