"""What is known of the user: confirming it, saying it back and erasing it."""

from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches

from dialog.knowledge.grammar import listed, name_of
from dialog.planning.move import Erasure, Move, Priority
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.saving.state import Ask, Pending, UserFact
from dialog.social.asking import with_question
from dialog.social.interests import going_on_with, newest_first
from dialog.social.listening import may_be_said_back
from dialog.social.noting import taste_kept
from dialog.speaking.reply import Outcome
from dialog.understanding.small_talk import AboutUser
from dialog.understanding.types import Detail, Intent
from graph.model import Topic
from graph.names import name_key
from language.linking.kinds import kind_named, kind_of

RECALLED = 4

_AT_ONCE = {Detail.PLAIN: Erasure.USER, Detail.CONVERSATION: Erasure.CONVERSATION}
_KIN = (AboutUser.FAMILY, AboutUser.RELATIVE)


class Remembering(Skill):
    name = "memory"
    ceiling = Priority.CONTROL
    takes = (Ask.ERASE,)

    def take_answer(self, turn: Turn, pending: Pending) -> Iterable[Move]:
        if turn.heard.intent is Intent.YES and not turn.heard.subject:
            yield self._erase(turn, Erasure.USER)
        elif turn.heard.intent in (Intent.NO, Intent.UNSURE, Intent.REFUSE, Intent.TAKE_BACK):
            yield self._inviting(turn, turn.say("memory.kept"))

    def respond(self, turn: Turn) -> Iterable[Move]:
        heard = turn.heard
        match heard.intent:
            case Intent.FORGET_ME if heard.detail in _AT_ONCE:
                yield self._erase(turn, _AT_ONCE[heard.detail])
            case Intent.FORGET_ME:
                yield replace(
                    self._move(turn.say("memory.can_erase"), Priority.CONTROL),
                    outcome=Outcome.ASKED,
                    prompt=turn.say("memory.confirm"),
                    suggestions=("Yes", "No"),
                    pending=Pending(ask=Ask.ERASE),
                )
            case Intent.BAN_TOPIC:
                text = turn.say("memory.banned" if heard.excluded else "memory.dropped")
                yield _leaving(self._move(text, Priority.CONTROL))
            case Intent.GIVE_NAME:
                yield self._after_name(turn)
            case Intent.ASK_NAME if name := turn.state.memory.name:
                yield self._answer(turn.say("memory.your_name", name=name))
            case Intent.ASK_NAME:
                yield self._asking_name(turn, "memory.name_unknown")
            case Intent.ASK_MEMORY:
                yield self._recall(turn)
            case Intent.DISLIKE if heard.excluded or taste_kept(turn):
                yield _leaving(self._move(turn.say("memory.disliked")))
            case Intent.LIKE if taste := taste_kept(turn):
                yield going_on_with(turn, self._move(turn.say("memory.liked")), taste)

    def _erase(self, turn: Turn, erasure: Erasure) -> Move:
        text = turn.say("memory.forgotten" if erasure is Erasure.USER else "memory.deleted")
        return replace(self._move(text, Priority.CONTROL), erases=erasure)

    def _after_name(self, turn: Turn) -> Move:
        """The name itself has been noted and welcomed."""
        if turn.heard.user_name is None:
            if turn.heard.detail is Detail.WRONG_NAME:
                return self._asking_name(turn, "memory.wrong_name")
            return self._inviting(turn, turn.say("memory.no_name_heard"))
        move = self._inviting(turn, "")
        if turn.state.memory.likes or turn.sombre:
            return move
        return with_question(turn, move, "interests") or move

    def _asking_name(self, turn: Turn, phrase: str) -> Move:
        pending = Pending(ask=Ask.ABOUT_USER, entry="name")
        return replace(
            self._move(turn.say(phrase)), prompt=turn.say("memory.ask_name"), pending=pending
        )

    def _recall(self, turn: Turn) -> Move:
        heard, memory = turn.heard, turn.state.memory
        if heard.detail is Detail.EVERYTHING or not (
            heard.detail or heard.about_user or heard.kind
        ):
            return self._answer(_everything_known(turn))
        if heard.detail is not Detail.DISLIKES and (facts := _facts_asked_for(turn)):
            return self._answer(" ".join(_worded(turn, fact) for fact in facts[-RECALLED:]))
        side = "dislikes" if heard.detail is Detail.DISLIKES else "likes"
        topics = newest_first(turn, memory.dislikes if side == "dislikes" else memory.likes)
        kind = kind_named(heard.kind or "")
        fitting = [topic for topic in topics if kind_of(topic) & kind]
        asks_for_tastes = heard.detail in (Detail.LIKES, Detail.DISLIKES)
        if topics := fitting or (topics if asks_for_tastes else []):
            move = self._answer(turn.say(f"memory.your_{side}", topics=_labels(topics)))
            return replace(move, mentions=tuple(topics[:RECALLED]) if side == "likes" else ())
        text = turn.say(f"memory.no_{side}" if asks_for_tastes else "memory.not_told")
        return replace(self._move(text), outcome=Outcome.DECLINED)

    def _answer(self, text: str) -> Move:
        return replace(self._move(text), outcome=Outcome.ANSWERED)

    def _inviting(self, turn: Turn, text: str) -> Move:
        return replace(self._move(text), prompt=turn.say("greeting.invite"))

    def _move(self, text: str, priority: Priority = Priority.ANSWER) -> Move:
        return Move(skill=self.name, priority=priority, text=text, outcome=Outcome.SOCIAL)


def _leaving(move: Move) -> Move:
    return replace(move, drops_topic=True, hands_over=True)


def _facts(turn: Turn) -> list[UserFact]:
    return [fact for fact in turn.state.memory.facts if may_be_said_back(turn, fact.value or "")]


def _facts_asked_for(turn: Turn) -> list[UserFact]:
    about, kind = turn.heard.about_user, turn.heard.kind
    alike = [f for f in _facts(turn) if f.about is about or (f.about in _KIN and about in _KIN)]
    if not kind:
        return alike
    same_kind = [fact for fact in alike or _facts(turn) if _is_same_kind(kind, fact.kind or "")]
    return same_kind or ([] if about is AboutUser.FAVOURITE else alike)


def _is_same_kind(one: str, other: str) -> bool:
    """A film is a movie, and a colour a color."""
    return bool(kind_named(one) & kind_named(other) or get_close_matches(one, [other], cutoff=0.8))


def _worded(turn: Turn, fact: UserFact) -> str:
    phrase = f"facts.{fact.about}" if fact.value else "has"
    if "{kind}" in str(turn.phrases.data(f"memory.{phrase}")) and not fact.kind:
        phrase = (
            f"facts.{AboutUser.HOBBY if fact.about is AboutUser.FAVOURITE else AboutUser.FAMILY}"
        )
    return turn.say(f"memory.{phrase}", kind=fact.kind, value=fact.value)


def _everything_known(turn: Turn) -> str:
    memory = turn.state.memory
    likes = newest_first(turn, memory.likes)
    known = [turn.say("memory.your_name", name=memory.name)] if memory.name else []
    known += [_worded(turn, fact) for fact in _facts(turn)[-RECALLED:]]
    known += [turn.say("memory.your_likes", topics=_labels(likes))] if likes else []
    known += [turn.say("memory.some_dislikes")] if memory.dislikes else []
    known += [turn.say("memory.some_heard")] if memory.heard else []
    return " ".join([*known, turn.say("memory.can_forget" if known else "memory.nothing")])


def _labels(topics: list[Topic]) -> str:
    labels = {name_key(topic.label): name_of(topic) for topic in reversed(topics)}
    return listed(list(labels.values())[-RECALLED:])
