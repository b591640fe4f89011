"""What a skill proposes. Nothing in it takes effect unless the controller chooses it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from dialog.reply import Answer, Citation, Option, Safety, Step
from dialog.state import Memory, Offer, StoryPlace
from graph.model import Topic


class Priority(IntEnum):
    FALLBACK = 0
    OPEN = 1  # one of several fair things to say; the ranker chooses
    PREFERRED = 2  # the natural thing to say, though nobody asked for it
    ADMIT = 3  # "I don't know", to a request that no skill could meet
    GUESS = 4  # a hedged answer
    CONTINUE = 5  # takes up the skill's own offer or story
    ANSWER = 6  # does just what was asked
    IN_CONTEXT = 7  # the words are a question only about what was just said: "when was that"
    CLARIFY = 8
    CONTROL = 9  # stop, repeat, help, forget me
    SAFETY = 10


@dataclass(frozen=True, slots=True, kw_only=True)
class Move:
    skill: str
    priority: Priority
    text: str
    prompt: str = ""  # the question or invitation that follows `text`
    suggestions: tuple[str, ...] = ()  # each must work when the user says it
    hands_over: bool = False  # `text` is a lead-in: the controller adds a bot-led move

    sources: tuple[Citation, ...] = ()
    path: tuple[Step, ...] = ()
    answer: tuple[Answer, ...] = ()
    options: tuple[Option, ...] = ()
    safety: Safety | None = None
    generated: bool = False  # written by a model, not from a source or template

    topic: Topic | None = None  # the new focus; None keeps the present one
    drops_topic: bool = False  # leaves the present focus and story behind
    mentions: tuple[Topic, ...] = ()  # others that a pronoun may now mean, likeliest first
    offer: Offer | None = None
    story: StoryPlace | None = None
    said: tuple[str, ...] = ()  # keys for `Turn.has_said`
    heard: str | None = None  # a `Post.story` never to offer this user again
    memory: Memory | None = None  # replaces the user's memory
    forgets: bool = False  # erases everything kept on the user
    notes: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # replaces, by name
    sombre_turns: int = 0  # how many further turns stay free of cheer
    ends: bool = False
