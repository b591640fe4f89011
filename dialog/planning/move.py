"""What a skill proposes. Nothing in it takes effect unless the controller chooses it."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from dialog.saving.state import Beat, ListedPosts, Memory, Pending, Request, StoryPlace
from dialog.speaking.reply import Answer, Citation, Option, Outcome, Safety, ScoredPassage, Step
from dialog.understanding.types import Concern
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
    AWAITED = 9  # answers the pending question; only the planner gives it
    CONTROL = 10  # stop, repeat, help, forget me
    SAFETY = 11


class Erasure(Enum):
    CONVERSATION = auto()  # its transcript, and what was learnt in it
    USER = auto()  # everything kept on the user


@dataclass(frozen=True, slots=True, kw_only=True)
class Move:
    skill: str
    priority: Priority
    text: str
    outcome: Outcome | None = None  # None leaves it to the next move, or to `sources`
    prompt: str = ""  # the question or invitation that follows `text`
    suggestions: tuple[str, ...] = ()  # each must work when the user says it
    # `text` is a lead-in to a bot-led move. With a `prompt`, only a move on `topic` may follow.
    hands_over: bool = False

    sources: tuple[Citation, ...] = ()
    path: tuple[Step, ...] = ()
    answer: tuple[Answer, ...] = ()
    candidates: tuple[ScoredPassage, ...] = ()  # what the answerer weighed, best first
    options: tuple[Option, ...] = ()
    safety: Safety | None = None
    is_hedged: bool = False  # it says that its answer is only the closest passage
    is_stock: bool = False  # a general word of acknowledgement, for want of a better
    generated: bool = False  # written by a model, not from a source or template

    topic: Topic | None = None  # the new focus; None keeps the present one
    drops_topic: bool = False  # leaves the present focus and story behind
    mentions: tuple[Topic, ...] = ()  # others that a pronoun may now mean, likeliest first
    pending: Pending | None = None  # what `prompt` asks
    request: Request | None = None  # what it met, if that is not just what the frame says
    refusals: int = 0  # stories turned down in a row, this turn's included
    story: StoryPlace | None = None
    listing: ListedPosts | None = None
    said: tuple[str, ...] = ()  # keys for `Turn.has_said`
    heard: tuple[str, ...] = ()  # each a `Post.story` never to offer this user again
    memory: Memory | None = None  # replaces the user's memory
    erases: Erasure | None = None
    beats: tuple[Beat, ...] = ()
    crisis: Concern | None = None
    sombre_turns: int = 0  # how many further turns stay free of cheer
    relieved: bool = False  # ends a crisis, and the quiet after it
    ends: bool = False
