"""A short personality quiz, whose result becomes the user's likes."""

from collections.abc import Iterable
from dataclasses import replace

from dialog.knowledge.grammar import listed
from dialog.planning.move import Move, Priority
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.saving.state import Ask, Pending
from dialog.social.interests import has_more_on, liking, suggesting
from dialog.social.listening import CLEAR_FEELING
from dialog.understanding.types import Intent
from language.categories import category_named

_SCORES = {Intent.YES: 1, Intent.LIKE: 1, Intent.NO: -1, Intent.DISLIKE: -1, Intent.UNSURE: 0}
_SKIPS = (Intent.ANOTHER, Intent.MORE)
_REMARKS = (Intent.STATEMENT, Intent.REACT, Intent.NONSENSE)
_QUITS = (Intent.CHANGE_TOPIC, Intent.REFUSE)


class Quiz(Skill):
    name = "quiz"
    takes = (Ask.QUIZ,)

    def take_answer(self, turn: Turn, pending: Pending) -> Iterable[Move]:
        if turn.heard.intent in _QUITS:
            yield self._left(turn)
        elif (score := _score(turn)) is not None:
            yield self._ask(turn, turn.say("quiz.noted"), pending.traits | {pending.entry: score})
        elif turn.heard.intent in _REMARKS:
            again = self._ask(turn, turn.say("quiz.unclear"), pending.traits, unclear=True)
            yield self._left(turn) if pending.times else again

    def respond(self, turn: Turn) -> Iterable[Move]:
        if turn.heard.intent is Intent.QUIZ:
            yield self._ask(turn, turn.say("quiz.start"), {})

    def _ask(self, turn: Turn, text: str, traits: dict[str, float], unclear: bool = False) -> Move:
        trait = next(
            (name for name in turn.phrases.data("quiz.traits") if name not in traits), None
        )
        if trait is None:
            return self._result(turn, traits)
        return replace(
            self._move(text),
            prompt=turn.say(f"quiz.traits.{trait}.ask"),
            suggestions=tuple(turn.phrases.data("quiz.suggestions")),
            pending=Pending(ask=Ask.QUIZ, entry=trait, traits=traits, times=int(unclear)),
            drops_topic=True,
        )

    def _result(self, turn: Turn, traits: dict[str, float]) -> Move:
        table = turn.phrases.data("quiz.traits")
        ranked = sorted(traits, key=lambda trait: -traits[trait])
        sides = [table[t]["yes" if traits[t] > 0 else "no"] for t in ranked if traits[t]]
        words = listed([side["you_are"] for side in sides]) if sides else ""
        move = self._move(turn.say("quiz.result" if sides else "quiz.no_result", words=words))
        named = [category_named(label) for side in sides for label in side["likes"]]
        likes = [topic for topic in dict.fromkeys(named) if topic and has_more_on(turn, topic)][:3]
        memory = liking(turn.state.memory, likes[::-1]).model_copy(update={"traits": traits})
        move = replace(move, memory=memory, prompt=turn.say("greeting.invite"))
        if not likes:
            return move
        guess = turn.say("quiz.guess", topics=listed([topic.label for topic in likes]))
        move = replace(move, text=f"{move.text} {guess}")
        return suggesting(move, turn.say("quiz.begin_with", topic=likes[0].label), likes[0])

    def _left(self, turn: Turn) -> Move:
        return replace(self._move(turn.say("quiz.left")), prompt=turn.say("greeting.invite"))

    def _move(self, text: str) -> Move:
        return Move(skill=self.name, priority=Priority.ANSWER, text=text)


def _score(turn: Turn) -> int | None:
    heard = turn.heard
    if heard.intent in _SKIPS and not heard.subject:
        return 0
    if heard.intent in _REMARKS and abs(heard.sentiment) >= CLEAR_FEELING:
        return 1 if heard.sentiment > 0 else -1
    return _SCORES.get(heard.intent)
