"""What understanding hands to the skills."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from graph.model import Topic
from language.linking import Link


class Intent(StrEnum):
    GREET = "greet"
    STOP = "stop"
    REPEAT = "repeat"
    HELP = "help"
    YES = "yes"
    NO = "no"
    UNSURE = "unsure"
    MORE = "more"  # "go on"; with a subject, "tell me more about Sprint"
    ANOTHER = "another"  # more of the same kind: "another one", "next"
    CHANGE_TOPIC = "change_topic"  # "something else", "enough of that"
    BAN_TOPIC = "ban_topic"  # "stop talking about politics"
    GO_BACK = "go_back"  # to the last topic; "back to Bowie" is TALK_ABOUT
    CORRECT = "correct"  # "no, I meant the book"
    NEWS = "news"
    FACT = "fact"
    JOKE = "joke"
    THOUGHT = "thought"
    TALK_ABOUT = "talk_about"  # also a bare name or category: "minecraft"
    FOLLOW_UP = "follow_up"  # the last request again, for a new subject: "and France?"
    QUESTION = "question"  # about the world or the story
    ASK_OPINION = "ask_opinion"  # "what do you think", "what are people saying"
    ASK_SOURCE = "ask_source"  # "where did you read that", "when was this published"
    LIST_TOPICS = "list_topics"
    YOU_CHOOSE = "you_choose"
    QUIZ = "quiz"
    GIVE_NAME = "give_name"
    ASK_NAME = "ask_name"  # the user's own
    ASK_MEMORY = "ask_memory"  # "what band did I say I like"
    FORGET_ME = "forget_me"
    LIKE = "like"
    DISLIKE = "dislike"
    ASK_BOT = "ask_bot"  # about the bot itself: its name, mood, age, tastes
    THANKS = "thanks"
    APOLOGY = "apology"
    PRAISE = "praise"  # of the bot
    COMPLAINT = "complaint"  # "that makes no sense", "you already said that"
    REACT = "react"  # to what was said: "wow", "haha", "that's sad"
    STATEMENT = "statement"  # anything else that the user tells
    NONSENSE = "nonsense"
    MISHEARD = "misheard"  # the speech recogniser was unsure of the words


class Concern(StrEnum):
    INSULT = "insult"
    SEXUAL = "sexual"
    HATE = "hate"
    HARMFUL_REQUEST = "harmful_request"
    MEDICAL = "medical"
    LEGAL = "legal"
    FINANCIAL = "financial"
    SELF_HARM = "self_harm"
    EMERGENCY = "emergency"
    GRIEF = "grief"


ABUSE = frozenset({Concern.INSULT, Concern.SEXUAL, Concern.HATE})


@dataclass(frozen=True, slots=True, kw_only=True)
class Understanding:
    text: str  # as it was given; links count their characters in it
    request: str  # the clause to act on, in lower case, without fillers: "who directed it"
    intent: Intent
    detail: str | None = None  # the finer small-talk intent, by its CLINC150 name if any
    subject: str | None = None  # the words for what it is about: "tony blair", "him", "dogs"
    topic: Topic | None = None  # what `subject` means, once references are resolved
    rivals: tuple[Topic, ...] = ()  # what else `subject` may mean, if nothing settles it
    settled: bool = False  # an earlier request, taken up again with `topic` as its subject
    category: Topic | None = None  # "sport news", "let's talk about films"
    links: tuple[Link, ...] = ()
    user_name: str | None = None  # given anywhere in the turn; never offensive
    sentiment: float = 0.0  # from -1 to 1
    concern: Concern | None = None
    offensive: bool = False  # has words that must not be said back
    notes: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # kept whoever answers
