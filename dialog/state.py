"""What is kept between turns. Only the controller changes it."""

from typing import Any

from pydantic import BaseModel


class Memory(BaseModel):
    """What is known of a user. With a `user_id` it outlasts the conversation."""

    name: str | None = None
    likes: dict[str, str] = {}  # topic id to label, oldest first
    dislikes: dict[str, str] = {}  # never brought up unless the user asks
    traits: dict[str, float] = {}  # from the quiz
    heard: list[str] = []  # stories told in any conversation, oldest first


class Offer(BaseModel):
    """What the last reply asked, so that its skill can take the answer."""

    skill: str
    action: str
    data: dict[str, Any] = {}


class StoryPlace(BaseModel):
    """The article being told. It outlives a digression, so that "go on" resumes it."""

    post_id: str
    sentence_id: str | None = None  # the last one said
    turn: int = 0  # when it was last spoken of


class State(BaseModel):
    seed: int
    turn: int = 0  # the greeting is turn 0
    ended: bool = False
    memory: Memory = Memory()
    topic: str | None = None  # in focus
    earlier_topic: str | None = None  # in focus before that
    recent_topics: list[str] = []  # newest first: what a pronoun may mean
    offer: Offer | None = None
    story: StoryPlace | None = None
    said: list[str] = []  # keys of what must not be said twice
    edition: int = 0  # of the curators' edits, when the last reply was worded
    last_skill: str | None = None
    last_post: str | None = None  # the source of the last reply that had one
    history: list[str] = []  # the last few utterances of both sides, oldest first
    sombre_until: int = -1  # no cheer up to and including this turn
    skill_turns: dict[str, int] = {}  # when each skill last spoke
    wordings: dict[str, int] = {}  # how often each phrase was used
    notes: dict[str, dict[str, Any]] = {}  # each skill's own, by its name
