"""Grouping posts into events: those of the same few days that are about the same things."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from graph.across.sketches import Sketch
from graph.model import TopicKind
from graph.reading.post_filter import PostFilter
from graph.times import DAY

EVENT_LASTS = 3 * DAY
SAME_EVENT = 0.2  # likeness
LEAST_ABOUT = 0.1
TITLE_WORD = 0.35  # beside a topic's aboutness
SHORT_WORD = 3  # letters; "the" and "for" tell no two headlines apart
COPY = 0.25  # the support that a copy gives a post, where another story gives its likeness
UNCLEAR = 0.5  # the worth of a title that is long, disputed, a list or a question


def likeness(posts: Sequence[Sketch]) -> NDArray[np.float32]:
    """The cosine of each pair's topics and title words. What most of them share counts little."""
    holders = defaultdict(list)
    for row, post in enumerate(posts):
        for topic, about in post.topics.items():
            if about >= LEAST_ABOUT and not topic.startswith(f"{TopicKind.CATEGORY}:"):
                holders[topic].append((row, about))
        for word in post.title:
            if len(word) > SHORT_WORD:
                holders[word].append((row, TITLE_WORD))
    weights = np.zeros((len(posts), len(holders)), np.float32)
    for column, cells in enumerate(holders.values()):
        for row, weight in cells:
            weights[row, column] = weight
    spread = np.count_nonzero(weights, axis=0)
    weights *= np.log1p((len(posts) + 1 - spread) / spread).astype(np.float32) ** 0.5
    lengths = np.linalg.norm(weights, axis=1, keepdims=True)
    shared = weights[:, spread > 1] / np.maximum(lengths, 1e-9)
    cosines: NDArray[np.float32] = shared @ shared.T
    return cosines


def events_in(posts: Sequence[Sketch], wanted: PostFilter) -> list[list[Sketch]]:
    """The most reported first, each starting with the post that best stands for it."""
    posts = sorted(posts, key=lambda post: (-post.rank, post.id))
    worth = np.array([post.about(wanted) * (1 if post.is_plain else UNCLEAR) for post in posts])
    times = np.array([np.nan if post.published is None else post.published for post in posts])
    stories = np.array([post.story for post in posts])
    is_copy, cosines = stories[:, None] == stories, likeness(posts)
    together = is_copy | (np.abs(times[:, None] - times) <= EVENT_LASTS) & (cosines >= SAME_EVENT)
    # An event gathers round the post that is most like the others, and so most to the point.
    support = np.where(is_copy, COPY, cosines * together) @ worth
    order = np.argsort(-(worth * (1 + support)).round(3), kind="stable")
    unplaced, events = np.ones(len(posts), bool), []
    for lead in order:
        if unplaced[lead]:
            members = order[(together[lead] & unplaced)[order]]
            unplaced[members] = False
            events.append([posts[at] for at in members])
    return events
