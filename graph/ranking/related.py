"""For each news post, the other stories that share a topic worth naming."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from graph.model import TopicKind
from graph.ranking.entries import merit
from graph.ranking.scores import Links

RELATED = 6
PER_SHARED_TOPIC = 3
LEAST_ABOUT = 0.2  # both posts must be this much about the topic that joins them
TOPICS_PER_POST = 8
CANDIDATES_PER_TOPIC = 30
SMALL_TOPIC = 25  # stories; a topic with no more is never a hub
HUB_SHARE = 0.03  # of all stories
PHRASE = 0.5  # a name makes a better bridge than a phrase
CHUNK = 5_000


def find_related(
    news: Sequence[str],
    links: Links,
    stories: Mapping[str, str],
    ranks: Mapping[str, float],
    telling: Mapping[str, float],
) -> dict[str, list[tuple[str, str]]]:
    weights = _bridges(news, links, stories, telling)
    related = {}
    for post, candidates in _most_alike(news, weights, stories, ranks):
        chosen: list[tuple[str, str]] = []
        for other in candidates:
            mine, theirs = weights[post], weights[other]
            shared = max((mine[topic] * theirs[topic], topic) for topic in mine.keys() & theirs)[1]
            fresh = sum(topic == shared for _, topic in chosen) < PER_SHARED_TOPIC
            if fresh and stories[other] != stories[post]:
                chosen.append((other, shared))
                if len(chosen) == RELATED:
                    break
        related[post] = chosen
    return related


def how_telling(topic: str, common_nouns: Mapping[str, str]) -> float:
    """1 for a name, less for a phrase, and 0 for a category or a common noun of one word."""
    kind, _, words = topic.partition(":")
    if kind == TopicKind.PHRASE or topic in common_nouns:
        return PHRASE if "-" in words or " " in common_nouns.get(topic, "") else 0
    return 0 if kind == TopicKind.CATEGORY else 1


def _bridges(
    news: Sequence[str], links: Links, stories: Mapping[str, str], telling: Mapping[str, float]
) -> dict[str, dict[str, float]]:
    """Each post's topics that could lead elsewhere, weighted by aboutness and rarity."""
    strong = {
        post: [link for link in links[post].items() if link[1] >= LEAST_ABOUT and telling[link[0]]]
        for post in news
    }
    spread = defaultdict(set)
    for post, topics in strong.items():
        for topic, _ in topics:
            spread[topic].add(stories[post])
    hub = max(SMALL_TOPIC, HUB_SHARE * len({stories[post] for post in news}))
    # Rarity moves in steps, so that a few new posts leave most lists as they were.
    rarity = {
        topic: telling[topic] / math.sqrt(len(sharing).bit_length())
        for topic, sharing in spread.items()
        if 1 < len(sharing) <= hub
    }
    bridges = {}
    for post, topics in strong.items():
        weights = [(about * rarity[topic], topic) for topic, about in topics if topic in rarity]
        bridges[post] = {topic: weight for weight, topic in sorted(weights)[-TOPICS_PER_POST:]}
    return bridges


def _most_alike(
    news: Sequence[str], weights: Links, stories: Mapping[str, str], ranks: Mapping[str, float]
) -> Iterator[tuple[str, list[str]]]:
    leads = {stories[post]: post for post in sorted(news, key=ranks.__getitem__)}
    by_topic = defaultdict(list)
    for row, post in enumerate(news):
        for topic, weight in weights[post].items():
            by_topic[topic].append((row, weight))
    if not by_topic:
        return
    sources, targets = [], []
    for column, members in enumerate(by_topic.values()):
        sources += [(weight, row, column) for row, weight in members]
        offered = [m for m in members if leads[stories[news[m[0]]]] == news[m[0]]]
        offered.sort(key=lambda member: -merit(member[1], ranks[news[member[0]]]))
        targets += [
            (weight * _standing(ranks[news[row]]), row, column)
            for row, weight in offered[:CANDIDATES_PER_TOPIC]
        ]
    shape = len(news), len(by_topic)
    outgoing, incoming = _matrix(sources, shape), _matrix(targets, shape).T.tocsr()
    for start in range(0, len(news), CHUNK):
        alike = outgoing[start : start + CHUNK] @ incoming
        for row, post in enumerate(news[start : start + CHUNK]):
            span = slice(alike.indptr[row], alike.indptr[row + 1])
            others = alike.indices[span]
            order = np.lexsort((others, -alike.data[span].round(9)))[: 3 * RELATED]
            yield post, [news[other] for other in others[order].tolist()]


def _standing(rank: float) -> float:
    """A mild, coarse preference for well ranked posts."""
    return float(1.15 ** round(math.log(rank, 4)))


def _matrix(cells: Sequence[tuple[float, int, int]], shape: tuple[int, int]) -> csr_array:
    values, rows, columns = np.array(cells).reshape(-1, 3).T
    return csr_array((values, (rows.astype(int), columns.astype(int))), shape=shape)
