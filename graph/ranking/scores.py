"""PageRank on the bipartite graph of stories and topics, weighted toward recent news."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import networkx as nx

from graph.model import NEWS_KINDS, PostKind
from graph.ranking.entries import RankingEntry
from graph.times import DAY

Links = Mapping[str, Mapping[str, float]]  # post -> topic -> aboutness

HALF_LIFE = 2 * DAY
TAIL = 0.3  # fades slowly, so that last month's news still comes before last year's
TIMELESS = 0.001  # of undated news, and of facts and jokes
DAMPING = 0.7
TOPICS_PER_POST = 5
BARE_HEADLINE = 0.6
STEP = 1.04  # ranks move in steps, so that a few new posts leave most of them as they were


def rank_posts(
    posts: Sequence[RankingEntry], links: Links, stories: Mapping[str, str], now: int
) -> dict[str, float]:
    freshness = _freshness(posts, now)
    leads = {stories[post.id]: post.id for post in sorted(posts, key=lambda p: freshness[p.id])}
    centrality = _pagerank(
        {story: links[lead] for story, lead in leads.items()},
        {story: freshness[lead] for story, lead in leads.items()},
    )
    copies = Counter(stories[post.id] for post in posts)
    ranks = {}
    for post in posts:
        story = stories[post.id]
        rank = math.sqrt(centrality[story] * freshness[post.id])
        rank *= 1 + 0.1 * math.log2(copies[story])
        rank *= BARE_HEADLINE if post.kind == PostKind.HEADLINE else 1
        rank *= 1 if post.engagement is None else post.engagement
        ranks[post.id] = float(f"{STEP ** round(math.log(max(rank, 1e-6), STEP)):.4g}")
    return ranks


def _freshness(posts: Sequence[RankingEntry], now: int) -> dict[str, float]:
    """Age counts from the day of the newest post, so an archive is ranked as of its own time."""
    dates = {
        post.id: post.published
        for post in posts
        if post.kind in NEWS_KINDS and post.published is not None and post.published < now + DAY
    }
    newest = (max(dates.values(), default=0) // DAY + 1) * DAY
    freshness = dict.fromkeys((post.id for post in posts), TIMELESS)
    for key, published in dates.items():
        age = newest - published
        freshness[key] += 0.5 ** (age / HALF_LIFE) + TAIL / (1 + age / (7 * DAY))
    return freshness


def _pagerank(links: Links, freshness: Mapping[str, float]) -> dict[str, float]:
    """Scores on the scale of `freshness`, whatever the size of the graph."""
    numbers = {story: number for number, story in enumerate(links)}
    by_topic = defaultdict(list)
    for story, topics in links.items():
        named = [link for link in topics.items() if not link[0].startswith("category:")]
        for topic, about in sorted(named, key=lambda link: -link[1])[:TOPICS_PER_POST]:
            by_topic[topic].append((numbers[story], about))
    graph = nx.Graph()
    graph.add_nodes_from(numbers.values())
    for topic, stories in by_topic.items():
        if len(stories) > 1:
            hub = math.log2(2 + len(stories))
            graph.add_weighted_edges_from((story, topic, about / hub) for story, about in stories)
    restarts = {numbers[story]: weight for story, weight in freshness.items()}
    # Without a loop, a story that shares no topic would score as if it shared very many.
    graph.add_weighted_edges_from((story, story, 0.02) for story in restarts)
    lonely = {story for story in restarts if len(graph[story]) == 1}
    scores = nx.pagerank(graph, DAMPING, restarts, nstart=restarts, tol=1e-4 / max(len(graph), 1))
    total = sum(freshness.values())
    return {
        story: scores[number] * total * (1 - DAMPING if number in lonely else 1)
        for story, number in numbers.items()
    }
