"""Checking a curator's words, and making a post of them."""

from collections.abc import Sequence

from graph.engines import clean
from graph.errors import InvalidRequestError
from graph.model import SUMMARY_LENGTH, Mention, Post, PostKind, Reading, Sentence, Topic, TopicKind
from graph.storing.rows import short_hash

LONGEST_TEXT = 5_000
LONGEST_NAME = 200
MOST_SENTENCES = 200


def checked_text(text: str, what: str, longest: int = LONGEST_TEXT) -> str:
    tidy = " ".join(clean(text).split())
    if not any(map(str.isalnum, tidy)):
        raise InvalidRequestError(f"The {what} has no words in it.")
    if len(tidy) > longest:
        raise InvalidRequestError(f"The {what} is longer than {longest:,} characters.")
    return tidy


def composed(post: Post, texts: Sequence[str], topics: Sequence[Topic]) -> Reading:
    sentences = tuple(
        Sentence(
            id=short_hash(post.id, at),
            position=at,
            text=text,
            quote=text,
            standalone=at == 0,
            in_summary=at < SUMMARY_LENGTH,
            step=at,
        )
        for at, text in enumerate(checked_text(text, "sentence") for text in texts)
    )
    about = post.kind is PostKind.ENCYCLOPEDIA
    tags = tuple(topic for topic in topics if about or topic.kind is TopicKind.CATEGORY)
    mentions = tuple(
        Mention(text=topic.label, role="MISC", weight=1.0, subject_of=(0,), topic=topic)
        for topic in topics
        if topic not in tags
    )
    return Reading(post=post, sentences=sentences, mentions=mentions, tags=tags)
