"""Choosing a briefing: a few different stories by rank, freshness and the user's likes."""

from itertools import islice

from dialog.planning.turn import Turn
from dialog.posts.finding import Found, Sought, best_stories
from dialog.social.interests import newest_first
from graph.times import DAY

STORIES = 4
LIKED_STORIES = 2
LIKES_TRIED = 5
LIKED_FOR = 14 * DAY  # how much older than the top stories one on a liked topic may be


def briefing(turn: Turn, sought: Sought) -> list[Found]:
    """Pinned stories, then those on likes, then the best. None has been heard before."""
    best = list(islice(best_stories(turn, sought), 4 * STORIES))
    pinned = [found for found in best if turn.graph.is_pinned(found.post.id)]
    liked = [] if sought.has_subject else _liked(turn, sought, best)
    by_id = {found.post.id: found for found in reversed([*pinned, *liked, *best])}
    posts = turn.graph.stories.distinct([found.post for found in (*pinned, *liked, *best)])
    return [by_id[post.id] for post in posts[:STORIES]]


def _liked(turn: Turn, sought: Sought, best: list[Found]) -> list[Found]:
    newest = max((found.post.published or 0 for found in best), default=0)
    liked = (
        found
        for topic in newest_first(turn, turn.state.memory.likes)[:LIKES_TRIED]
        for found in islice(best_stories(turn, sought.on(topic)), 1)
        if found.post.published is None or newest - found.post.published <= LIKED_FOR
    )
    return list(islice(liked, LIKED_STORIES))
