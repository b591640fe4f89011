"""For each news post, the other stories that share a topic worth naming."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from graph.model import TopicKind
from graph.ranking.scores import Links

RELATED = 6
PER_SHARED_TOPIC = 3
LEAST_ABOUT = 0.35  # both posts must be this much about the topic that joins them
LEAST_ABOUT_IF_RARE = 0.1  # a name that hardly any other post has is a link in itself
RARE = 4  # posts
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
    return {
        post: _choose(
            weights[post], (c for c in candidates if stories[c] != stories[post]), weights
        )
        for post, candidates in _most_alike(news, weights, stories, ranks)
    }


def _choose(
    mine: Mapping[str, float], candidates: Iterable[str], weights: Links
) -> list[tuple[str, str]]:
    """The first few candidates, each with the topic that matters most to both."""
    chosen, used = [], dict.fromkeys(mine, 0)
    for other in candidates:
        theirs, strongest, shared = weights[other], 0.0, ""
        for topic, weight in mine.items():
            if topic in theirs and weight * theirs[topic] > strongest:
                strongest, shared = weight * theirs[topic], topic
        used[shared] += 1
        if used[shared] <= PER_SHARED_TOPIC:
            chosen.append((other, shared))
            if len(chosen) == RELATED:
                break
    return chosen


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
    naming = Counter(topic for post in news for topic in links[post])
    least = {
        topic: LEAST_ABOUT_IF_RARE if telling[topic] == 1 and count <= RARE else LEAST_ABOUT
        for topic, count in naming.items()
        if count > 1 and telling[topic]
    }
    strong = {
        post: [link for link in links[post].items() if link[1] >= least.get(link[0], math.inf)]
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
) -> Iterator[tuple[str, Iterable[str]]]:
    by_rank = sorted(range(len(news)), key=lambda row: ranks[news[row]])
    leads = {stories[news[row]]: row for row in by_rank}  # only a story's best copy is offered
    standing = {row: _standing(ranks[news[row]]) for row in leads.values()}
    by_topic = defaultdict(list)
    for row, post in enumerate(news):
        for topic, weight in weights[post].items():
            by_topic[topic].append((row, weight))
    if not by_topic:
        return
    sources, targets = [], []
    for column, members in enumerate(by_topic.values()):
        sources += [(weight, row, column) for row, weight in members]
        offered = [(-weight * standing[row], row) for row, weight in members if row in standing]
        targets += [(-worth, row, column) for worth, row in sorted(offered)[:CANDIDATES_PER_TOPIC]]
    shape = len(news), len(by_topic)
    outgoing, incoming = _matrix(sources, shape), _matrix(targets, shape).T.tocsr()
    for start in range(0, len(news), CHUNK):
        alike = outgoing[start : start + CHUNK] @ incoming
        alike.sort_indices()
        costs, bounds = -alike.data.round(9), alike.indptr.tolist()
        for post, (low, high) in zip(news[start : start + CHUNK], pairwise(bounds), strict=True):
            order = costs[low:high].argsort(kind="stable")[: 3 * RELATED]
            yield post, map(news.__getitem__, alike.indices[low:high][order].tolist())


def _standing(rank: float) -> float:
    """A mild, coarse preference for well ranked posts."""
    return float(1.15 ** round(math.log(rank, 4)))


def _matrix(cells: Sequence[tuple[float, int, int]], shape: tuple[int, int]) -> csr_array:
    values, rows, columns = np.array(cells).reshape(-1, 3).T
    return csr_array((values, (rows.astype(int), columns.astype(int))), shape=shape)
