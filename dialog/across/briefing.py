"""Choosing a briefing: a few different stories by rank, freshness and the user's likes."""

from itertools import islice

from dialog.planning.turn import Turn
from dialog.posts.finding import Found, Sought, best_stories
from dialog.posts.telling import main_topics
from dialog.social.interests import newest_first
from graph.times import DAY

STORIES = 4
STORIES_WEIGHED = 10
LIKED_STORIES = 2
LIKES_TRIED = 5
LIKED_FOR = 14 * DAY  # how much older than the top stories one on a liked topic may be


def briefing(turn: Turn, sought: Sought) -> list[Found]:
    """Pinned stories, then those on likes, then the best. None has been heard before."""
    best = list(islice(best_stories(turn, sought), STORIES_WEIGHED))
    pinned = [found for found in best if turn.graph.is_pinned(found.post.id)]
    liked = [] if sought.has_subject else _liked(turn, sought, best[:STORIES])
    # A second story on one name, or one with no date, is told only for want of others.
    firsts = {_name_in(turn, found, sought): found for found in reversed(best)}.values()
    best.sort(key=lambda each: (each.in_passing, each.post.published is None, each not in firsts))
    by_id = {found.post.id: found for found in reversed([*pinned, *liked, *best])}
    posts = turn.graph.stories.distinct([found.post for found in (*pinned, *liked, *best)])
    return [by_id[post.id] for post in posts[:STORIES]]


def _name_in(turn: Turn, found: Found, sought: Sought) -> str:
    names = (topic.id for topic in main_topics(turn, found.post.id) if topic != sought.topic)
    return next(names, found.post.id)


def _liked(turn: Turn, sought: Sought, top: list[Found]) -> list[Found]:
    oldest = min((found.post.published for found in top if found.post.published), default=0)
    liked = (
        found
        for topic in newest_first(turn, turn.state.memory.likes)[:LIKES_TRIED]
        for found in islice(best_stories(turn, sought.on(topic)), 1)
        if not found.in_passing and oldest - (found.post.published or 0) <= LIKED_FOR
    )
    return list(islice(liked, LIKED_STORIES))
