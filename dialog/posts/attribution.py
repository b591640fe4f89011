"""Saying who published a post and when, so that old news never passes for today's."""

from datetime import date

from dialog.knowledge.grammar import is_countable, name_of
from dialog.planning.turn import Turn
from graph.model import NEWS_KINDS, Post, PostKind, Topic, TopicKind
from graph.times import DAY, day_of
from language.words import singulars, zipf

FRESH_DAYS = 3


def publisher_of(turn: Turn, post: Post) -> str | None:
    if post.publisher and post.publisher.startswith("r/"):
        return "Reddit"
    spoken: dict[str, str] = turn.phrases.data("news.publishers")
    return spoken.get(post.publisher or "", post.publisher)


def byline_of(turn: Turn, post: Post) -> str | None:
    """The publisher, and the author too where the post's licence asks for it."""
    publisher = publisher_of(turn, post)
    if (
        not post.author
        or post.author == publisher
        or turn.graph.rule.why_reply_silent(post.author, is_sourced=False)
    ):
        return publisher
    return (
        turn.say("news.byline", author=post.author, publisher=publisher)
        if publisher
        else post.author
    )


def subject_name(topic: Topic) -> str:
    """As it follows "speaking of": "the Moon", "dogs", "music"."""
    label = topic.label
    if label.islower() and topic.kind is not TopicKind.CATEGORY and is_countable(label):
        *first, noun = label.split()
        regular = f"{noun}es" if noun.endswith(("s", "x", "ch", "sh")) else f"{noun}s"
        forms = (regular, f"{noun}es", f"{noun.removesuffix('y')}ies", f"{noun[:-1]}ves")
        return " ".join(
            [*first, max((f for f in forms if f == regular or noun in singulars(f)), key=zipf)]
        )
    return name_of(topic)


def is_recent(post: Post, now: int) -> bool:
    return post.published is not None and now - post.published <= FRESH_DAYS * DAY


def day_published(post: Post) -> date | None:
    """By the publisher's own clock."""
    return None if post.published is None else day_of(post.published + (post.utc_offset or 0))


def today_for(turn: Turn, post: Post) -> date:
    """Where the post was published."""
    return day_of(turn.now + (post.utc_offset or 0))


def date_of(turn: Turn, post: Post) -> str | None:
    """Fits after "published": "today", "yesterday" or "on 3 March 2019"."""
    if (day := day_published(post)) is None:
        return None
    age = (today_for(turn, post) - day).days
    if age in (0, 1):
        return turn.say("news.yesterday" if age else "news.today")
    return turn.say("news.on_date", date=f"{day.day} {day:%B} {day.year}")


def credit(turn: Turn, post: Post) -> str:
    """Fits after "according to": "the Gazette on 3 March 2019", "the page Opening hours"."""
    publisher, day = byline_of(turn, post), date_of(turn, post)
    if post.kind is PostKind.REFERENCE and post.title:
        return turn.say("story.credit.page", title=post.title)
    if publisher:
        return f"{publisher} {day}" if day and post.kind in NEWS_KINDS else publisher
    if post.kind in NEWS_KINDS and day:
        return turn.say("story.credit.dated", date=day)
    return turn.say("story.credit.titled" if post.title else "story.credit.bare", title=post.title)


def headline_of(turn: Turn, post: Post, lead_in: str, words: str) -> str:
    if post.kind is PostKind.REFERENCE:
        return turn.say("story.page", title=full_stop(words))
    publisher, day = byline_of(turn, post), date_of(turn, post)
    phrase = f"news.{'credited' if publisher else 'uncredited'}_{'dated' if day else 'undated'}"
    return turn.say(
        phrase, lead_in=lead_in, publisher=publisher, date=day, headline=full_stop(words)
    )


def full_stop(words: str) -> str:
    return words if words.rstrip("\"'”’)").endswith((".", "!", "?", "…", ":")) else f"{words}."
