"""The user's name, likes and dislikes: keeping them, saying them back and forgetting them."""

import re
from collections.abc import Iterable
from dataclasses import replace

from dialog.knowledge.grammar import listed, name_of
from dialog.move import Move, Priority
from dialog.skill import Skill
from dialog.social.asking import with_question
from dialog.social.interests import disliking, going_on_with, liking, newest_first, taste_named
from dialog.turn import Turn
from dialog.understanding.subjects import PRONOUNS
from dialog.understanding.types import Intent
from dialog.understanding.understand import understand
from graph.model import Topic, TopicKind
from graph.names import name_key, plain_topic
from language.linking.kinds import NO_KIND, Kind, kind_named, kind_of

RECALLED = 4

_ASKS_DISLIKES = re.compile(r"\b(hate|dislike|not (like|enjoy|want)|can not stand|avoid|stop)")
_ASKS_EVERYTHING = re.compile(r"\b(about|of) (me|myself)\b|\btold you$")
_OTHER_NAME = re.compile(
    r"(?:(?:no|nope|sorry|oops|actually|typo) )*(?:its|it is|i meant?|i said|make that) "
    r"(?:actually |spelled |spelt )?(\w+)(?: not \w+| with an? \w)?"
)
_NOT_MY_NAME = (
    r"\b(not|isnt) my (real )?name\b|\bmy name (isnt|is not)\b|\b(dont call|stop calling) me\b"
)
_POINTS_AT_FOCUS = re.compile(r"(this|that|these|those)\b")


class Remembering(Skill):
    name = "memory"
    ceiling = Priority.CONTROL

    def respond(self, turn: Turn) -> Iterable[Move]:
        heard = turn.heard
        named = heard.category or heard.topic
        if turn.state.memory.name and (correction := self._name_corrected(turn)):
            yield correction
        match heard.intent:
            case Intent.FORGET_ME:
                move = self._move(turn.say("memory.forgotten"), Priority.CONTROL)
                yield replace(move, forgets=True)
            case Intent.BAN_TOPIC:
                yield self._ban(turn, named)
            case Intent.GIVE_NAME if topic := _no_person(turn):
                yield replace(self._move(""), topic=topic, hands_over=True)
            case Intent.GIVE_NAME:
                yield self._take_name(turn, heard.user_name)
            case Intent.ASK_NAME:
                yield self._say_name(turn)
            case Intent.ASK_MEMORY:
                yield self._recall(turn)
            case Intent.LIKE | Intent.DISLIKE if not heard.offensive and (
                taste := taste_named(turn)
            ):
                yield self._take_taste(turn, taste)

    def _name_corrected(self, turn: Turn) -> Move | None:
        """Takes "that's not my name", and "no, it's Samuel" just after the name was said."""
        memory, text = turn.state.memory, name_key(turn.heard.text)
        if turn.heard.user_name or turn.heard.concern or not memory.name:
            return None
        was_said = turn.last_reply is not None and memory.name in turn.last_reply.text
        if was_said and (found := _OTHER_NAME.fullmatch(text)):
            # Vetted as any other name is.
            told = understand(f"i am {found[1]}", models=turn.models)
            if told.user_name and (not turn.heard.links or told.user_name[0] == memory.name[0]):
                return replace(self._take_name(turn, told.user_name), priority=Priority.CONTROL)
        if not re.search(
            rf"{_NOT_MY_NAME}|\b(im|i am) not {re.escape(name_key(memory.name))}$", text
        ):
            return None
        move = self._move(turn.say("memory.wrong_name"), Priority.CONTROL)
        nameless = memory.model_copy(update={"name": None})
        return replace(move, prompt=turn.say("memory.ask_name"), memory=nameless)

    def _take_name(self, turn: Turn, name: str | None) -> Move:
        memory = turn.state.memory
        if name is None:
            return self._inviting(turn, turn.say("memory.no_name_heard"))
        phrase = "same_name" if name == memory.name else "new_name" if memory.name else "met"
        move = self._inviting(turn, turn.say(f"memory.{phrase}", name=name))
        move = replace(move, memory=memory.model_copy(update={"name": name}))
        if phrase == "met" and not memory.likes and not turn.sombre:
            return with_question(turn, move, "interests") or move
        return move

    def _say_name(self, turn: Turn) -> Move:
        if name := turn.state.memory.name:
            return self._move(turn.say("memory.your_name", name=name))
        move = self._move(turn.say("memory.name_unknown"))
        return with_question(turn, move, "name") or replace(
            move, prompt=turn.say("memory.ask_name")
        )

    def _take_taste(self, turn: Turn, topic: Topic) -> Move:
        # "I love it" may be the answer to another skill's question, which should then have it.
        priority = Priority.GUESS if turn.heard.subject in PRONOUNS else Priority.ANSWER
        memory = turn.state.memory
        if turn.heard.intent is Intent.DISLIKE:
            move = self._move(turn.say("memory.disliked"), priority)
            return _leaving(replace(move, memory=disliking(memory, [topic])))
        move = self._move(turn.say("memory.liked"), priority)
        return going_on_with(turn, replace(move, memory=liking(memory, [topic])), topic)

    def _ban(self, turn: Turn, named: Topic | None) -> Move:
        banned = _meant_by_ban(turn, named)
        move = self._move(
            turn.say("memory.banned" if banned else "memory.dropped"), Priority.CONTROL
        )
        return _leaving(replace(move, memory=disliking(turn.state.memory, banned)))

    def _recall(self, turn: Turn) -> Move:
        request, memory = turn.heard.request, turn.state.memory
        if _ASKS_EVERYTHING.search(request):
            return self._move(_everything_known(turn))
        side = "dislikes" if _ASKS_DISLIKES.search(request) else "likes"
        topics = newest_first(turn, memory.dislikes if side == "dislikes" else memory.likes)
        kind = next(filter(None, map(kind_named, request.split())), NO_KIND)
        fitting = [topic for topic in topics if kind_of(topic) & kind]
        if not topics:
            move = self._move(turn.say(f"memory.no_{side}"))
            return with_question(turn, move, "interests") or move
        text = turn.say(f"memory.your_{side}", topics=_labels(fitting or topics))
        mentions = tuple(fitting or topics)[:RECALLED] if side == "likes" else ()
        return replace(self._move(text), mentions=mentions)

    def _inviting(self, turn: Turn, text: str) -> Move:
        return replace(self._move(text), prompt=turn.say("greeting.invite"))

    def _move(self, text: str, priority: Priority = Priority.ANSWER) -> Move:
        return Move(skill=self.name, priority=priority, text=text)


def _no_person(turn: Turn) -> Topic | None:
    """A user who answers "what should I call you?" with "minecraft" has ignored the question."""
    words = name_key(turn.heard.text)
    exact = (topic for topic in turn.graph.topics_named(words) if name_key(topic.label) == words)
    topics = list(exact)
    is_brand = all(kind_of(topic) & (Kind.GAME | Kind.BAND | Kind.COMPANY) for topic in topics)
    return topics[0] if topics and is_brand else None


def _leaving(move: Move) -> Move:
    return replace(move, drops_topic=True, hands_over=True)


def _meant_by_ban(turn: Turn, named: Topic | None) -> list[Topic]:
    """Everything that goes by the name, now or after a later ingest; or else the focus."""
    heard, focus = turn.heard, turn.focus
    words = name_key(heard.subject or "")
    if not words or words in PRONOUNS or _POINTS_AT_FOCUS.match(words):
        return [topic] if (topic := named or focus) else []
    if heard.offensive:
        return [named] if named else []
    in_focus = [focus] if focus and f" {words} " in f" {name_key(focus.label)} " else []
    unlinked = [plain_topic(words, kind) for kind in (TopicKind.NAME, TopicKind.PHRASE)]
    return [*unlinked, *in_focus, *([named] if named else turn.graph.topics_named(words))]


def _everything_known(turn: Turn) -> str:
    memory = turn.state.memory
    likes = newest_first(turn, memory.likes)
    known = [
        turn.say(f"memory.{phrase}", name=memory.name, topics=likes and _labels(likes))
        for phrase, kept in (
            ("your_name", memory.name),
            ("your_likes", likes),
            ("some_dislikes", memory.dislikes),
            ("some_heard", memory.heard),
        )
        if kept
    ]
    return " ".join([*known, turn.say("memory.can_forget" if known else "memory.nothing")])


def _labels(topics: list[Topic]) -> str:
    labels = {name_key(topic.label): name_of(topic) for topic in reversed(topics)}
    return listed(list(labels.values())[-RECALLED:])
