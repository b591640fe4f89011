"""What is kept between turns. Only the controller changes it."""

from collections.abc import Collection
from enum import StrEnum

from pydantic import BaseModel

from dialog.understanding.small_talk import AboutUser
from dialog.understanding.types import Concern, Detail, Intent

REQUESTS = frozenset(
    {
        *(Intent.NEWS, Intent.TIMELINE, Intent.BRIEFING, Intent.TALK_ABOUT, Intent.QUESTION),
        *(Intent.FACT, Intent.JOKE, Intent.THOUGHT),
        *(Intent.CONNECTION, Intent.COMPARE, Intent.RECOMMEND),
    }
)


class UserFact(BaseModel, frozen=True):
    """Something that users told of themselves: their dog (`kind`) is called Biscuit (`value`)."""

    about: AboutUser
    kind: str | None = None
    value: str | None = None


class Memory(BaseModel):
    """What is known of a user. With a `user_id` it outlasts the conversation."""

    name: str | None = None
    likes: dict[str, str] = {}  # topic id to label, oldest first
    dislikes: dict[str, str] = {}  # never brought up unless the user asks
    facts: list[UserFact] = []  # oldest first
    traits: dict[str, float] = {}  # from the quiz
    heard: list[str] = []  # stories told in any conversation, oldest first

    def entries(self) -> set[str]:
        """A key for each thing that the user has told."""
        return {
            *filter(None, [self.name]),
            *self.likes,
            *self.dislikes,
            *self.traits,
            *map(repr, self.facts),
        }

    def without(self, entries: Collection[str]) -> "Memory":
        return Memory(
            name=None if self.name in entries else self.name,
            likes={key: label for key, label in self.likes.items() if key not in entries},
            dislikes={key: label for key, label in self.dislikes.items() if key not in entries},
            facts=[fact for fact in self.facts if repr(fact) not in entries],
            traits={key: score for key, score in self.traits.items() if key not in entries},
            heard=self.heard,
        )


class Ask(StrEnum):
    """What a reply can ask. A skill lists those whose answers it `takes`."""

    GO_ON = "go_on"  # with the story in hand
    OPINION = "opinion"  # on the story in hand
    NEXT_STORY = "next_story"
    ANOTHER = "another"  # fact, joke or thought
    KNEW_IT = "knew_it"  # "Did you know that?"
    REACTION = "reaction"  # "What do you make of that?"
    MORE_FACTS = "more_facts"
    READ_ON = "read_on"  # in an encyclopedia entry
    SUGGESTION = "suggestion"  # of one topic
    LISTED = "listed"  # which of several topics
    MEANING = "meaning"  # which of several namesakes
    SUBJECT = "subject"  # what "it" is
    ERASE = "erase"
    ABOUT_USER = "about_user"  # a question from drivers.toml
    LISTING = "listing"  # whether to go on with a timeline or briefing, or into one of its stories
    QUIZ = "quiz"
    WELLBEING = "wellbeing"


class Pending(BaseModel, frozen=True):
    """The question that the last reply left open."""

    ask: Ask
    topics: tuple[str, ...] = ()  # what was offered, in the order spoken
    entry: str = ""  # which question of a phrase table it was
    times: int = 0  # how often it has been put again without a break
    traits: dict[str, float] = {}  # the quiz so far


class Request(BaseModel, frozen=True):
    """Something asked for, kept so that "another" or "and France?" can ask for it again."""

    intent: Intent
    subject: str | None = None  # the user's words for it
    topic: str | None = None
    question: str = ""  # its words, for the answerer
    detail: Detail | None = None
    relation: str | None = None
    second_subject: str | None = None
    exclusions: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()  # the topics that they mean
    time: str | None = None
    publisher: str | None = None
    kind: str | None = None
    is_volunteered: bool = False  # nobody asked, so the next one must be as light
    options: tuple[str, ...] = ()  # the namesakes that were offered for its subject
    turn: int = 0


class Beat(StrEnum):
    """What must not come round too often. `Turn.since` says how long ago it last did."""

    OPINION_ASKED = "opinion_asked"
    STORY_OFFERED_AGAIN = "story_offered_again"
    REMARK_ON_STORY = "remark_on_story"
    USER_ASKED = "user_asked"
    TOPIC_SUGGESTED = "topic_suggested"
    CRISIS = "crisis"
    SOURCE_GIVEN = "source_given"


class StoryPlace(BaseModel):
    """The article being told. It outlives a digression, so that "go on" resumes it."""

    post_id: str
    sentence_id: str | None = None  # the last one said
    turn: int = 0  # when it was last spoken of


class ListedPosts(BaseModel, frozen=True):
    """The posts of a timeline or briefing. It outlives a visit to one of them."""

    posts: tuple[str, ...]
    start: int = 0  # the part that was read out last
    end: int = 0
    turn: int = 0  # when it was last spoken of
    entered: int | None = None  # the turn on which one of its stories was opened


class State(BaseModel):
    seed: int
    turn: int = 0  # the greeting is turn 0
    ended: bool = False
    memory: Memory = Memory()
    topic: str | None = None  # in focus
    earlier_topic: str | None = None  # in focus before that
    recent_topics: list[str] = []  # newest first: what a pronoun may mean
    chosen: list[str] = []  # what the user has said that ambiguous names mean, newest first
    pending: Pending | None = None
    last_requests: list[Request] = []  # newest first, one for each intent
    ambiguous: Request | None = None  # the last for which a meaning was asked
    learnt: set[str] = set()  # the entries of `memory` that this conversation added
    refusals: int = 0  # stories turned down in a row
    crisis: Concern | None = None  # the latest
    story: StoryPlace | None = None
    listing: ListedPosts | None = None
    said: list[str] = []  # keys of what must not be said twice
    edition: int = 0  # of the curators' edits, when the last reply was worded
    last_post: str | None = None  # the source of the last reply that had one
    history: list[str] = []  # the last few utterances of both sides, oldest first
    sombre_until: int = -1  # no cheer up to and including this turn
    skill_turns: dict[str, int] = {}  # when each skill last spoke
    wordings: dict[str, int] = {}  # how often each phrase was used
    beats: dict[Beat, int] = {}  # the turn of each
