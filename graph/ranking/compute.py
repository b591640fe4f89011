"""The whole ranking, as a pure function of the stored posts."""

import heapq
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from sys import intern

from graph.model import NEWS_KINDS, PostKind
from graph.ranking.entries import BEST_PER_KIND, FRONT_PAGE, Ranking, RankingEntry, merit
from graph.ranking.related import find_related, how_telling
from graph.ranking.scores import Links, rank_posts
from graph.ranking.stories import find_stories

COPIES_LISTED = 3  # spares, in case the first is held or its publisher blocked
MAIN_TOPIC = 0.4  # aboutness
REPEAT_PENALTY = 0.5  # for each story higher on the page with the same main topic
CATEGORY_PENALTY = 0.9
TOP_TOPICS = 200


def compute_ranking(
    entries: Sequence[RankingEntry], common_nouns: Mapping[str, str], now: int
) -> Ranking:
    """`common_nouns` has the labels of the items that are not names, such as "police"."""
    entries = sorted(entries)
    stories = find_stories(entries)
    posts = [entry for entry in entries if entry.kind]
    links = {
        post.id: {intern(topic): about for topic, about in json.loads(post.links or "[]")}
        for post in posts
    }
    ranks = rank_posts(posts, links, stories, now)
    by_kind = {kind: [post.id for post in posts if post.kind == kind] for kind in PostKind}
    counts = Counter(topic for topics in links.values() for topic in topics)
    news = sorted(post for kind in NEWS_KINDS for post in by_kind[kind])
    hubs = {topic for topic, count in counts.items() if count > BEST_PER_KIND}
    telling = {topic: how_telling(topic, common_nouns) for topic in counts}
    return Ranking(
        stories=stories,
        ranks=ranks,
        related=find_related(news, links, stories, ranks, telling),
        best=_best_posts(by_kind.values(), hubs, links, stories, ranks),
        front_pages={
            kind: _front_page(ids, links, stories, ranks) for kind, ids in by_kind.items()
        },
        top_topics=_top_topics(links, stories, ranks, telling),
        topic_counts=counts,
    )


def _first_stories(posts: Iterable[str], stories: Mapping[str, str], limit: int) -> list[list[str]]:
    found: dict[str, list[str]] = {}
    for post in posts:
        if stories[post] not in found and len(found) == limit:
            break
        found.setdefault(stories[post], []).append(post)
    return [copies[:COPIES_LISTED] for copies in found.values()]


def _best_posts(
    kinds: Iterable[Sequence[str]],
    hubs: set[str],
    links: Links,
    stories: Mapping[str, str],
    ranks: Mapping[str, float],
) -> dict[str, dict[str, float]]:
    best: dict[str, dict[str, float]] = defaultdict(dict)
    for posts in kinds:
        by_topic = defaultdict(list)
        for post in posts:
            for topic in links[post].keys() & hubs:
                by_topic[topic].append((-merit(links[post][topic], ranks[post]), post))
        for topic, members in by_topic.items():
            ordered = (post for _, post in sorted(members))
            for copies in _first_stories(ordered, stories, BEST_PER_KIND):
                best[topic].update((post, links[post][topic]) for post in copies)
    return dict(best)


def _front_page(
    posts: Sequence[str], links: Links, stories: Mapping[str, str], ranks: Mapping[str, float]
) -> list[str]:
    """Best first, except that a story gives way for each one above it on the same topic."""
    ordered = sorted(posts, key=lambda post: -ranks[post])
    waiting = [
        (-ranks[copies[0]], copies) for copies in _first_stories(ordered, stories, 5 * FRONT_PAGE)
    ]
    heapq.heapify(waiting)
    page: list[list[str]] = []
    shown: Counter[str] = Counter()
    while waiting and len(page) < FRONT_PAGE:
        promised, copies = heapq.heappop(waiting)
        topics = [topic for topic, about in links[copies[0]].items() if about >= MAIN_TOPIC]
        penalties = (
            (CATEGORY_PENALTY if topic.startswith("category:") else REPEAT_PENALTY) ** shown[topic]
            for topic in topics
        )
        # Variety never lets stale news pass fresh news.
        worth = -ranks[copies[0]] * (0.2 + 0.8 * min(penalties, default=1))
        if worth > promised:
            heapq.heappush(waiting, (worth, copies))
        else:
            page.append(copies)
            shown.update(topics)
    return [post for copies in page for post in copies]


def _top_topics(
    links: Links,
    stories: Mapping[str, str],
    ranks: Mapping[str, float],
    telling: Mapping[str, float],
) -> list[str]:
    worth: defaultdict[str, float] = defaultdict(float)
    for post in {stories[post]: post for post in links}.values():
        for topic, about in links[post].items():
            if about >= MAIN_TOPIC and telling[topic]:
                worth[topic] += telling[topic] ** 2 * merit(about, ranks[post])
    return heapq.nsmallest(TOP_TOPICS, worth, key=lambda topic: (-worth[topic], topic))
