"""What the linker finds."""

from dataclasses import dataclass

from graph.model import Topic


@dataclass(frozen=True, slots=True)
class Link:
    start: int
    end: int
    text: str
    topic: Topic
    score: float  # from 0 to 1
    rivals: tuple[Topic, ...] = ()  # other plausible meanings, likeliest first
