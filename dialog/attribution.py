"""Saying who published a post and when, so that old news never passes for today's."""

import re

from dialog.knowledge.grammar import is_countable, name_of
from dialog.turn import Turn
from graph.model import Post, Topic, TopicKind
from graph.times import DAY, day_of

FRESH_DAYS = 3


def publisher_of(turn: Turn, post: Post) -> str | None:
    if post.publisher and post.publisher.startswith("r/"):
        return "Reddit"
    spoken: dict[str, str] = turn.phrases.data("news.publishers")
    return spoken.get(post.publisher or "", post.publisher)


def subject_name(topic: Topic) -> str:
    """As it follows "speaking of": "the Moon", "dogs", "music"."""
    label = topic.label
    if label.islower() and topic.kind is not TopicKind.CATEGORY and is_countable(label):
        return re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(s|x|ch|sh)$", r"\1e", label)) + "s"
    return name_of(topic)


def is_recent(post: Post, now: int) -> bool:
    return post.published is not None and now - post.published <= FRESH_DAYS * DAY


def date_of(turn: Turn, post: Post) -> str | None:
    """Fits after "published": "today", "yesterday" or "on 3 March 2019"."""
    if post.published is None:
        return None
    day = day_of(post.published)
    age = (day_of(turn.now) - day).days
    if age in (0, 1):
        return turn.say("news.yesterday" if age else "news.today")
    return turn.say("news.on_date", date=f"{day.day} {day:%B} {day.year}")


def headline_of(turn: Turn, post: Post, lead_in: str, words: str) -> str:
    publisher, date = publisher_of(turn, post), date_of(turn, post)
    phrase = f"news.{'credited' if publisher else 'uncredited'}_{'dated' if date else 'undated'}"
    return turn.say(
        phrase, lead_in=lead_in, publisher=publisher, date=date, headline=full_stop(words)
    )


def full_stop(words: str) -> str:
    return words if words.rstrip("\"'”’)").endswith((".", "!", "?", "…")) else f"{words}."
