"""Exact and near copies, grouped into stories. The result does not depend on load order."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import networkx as nx
import numpy as np

from graph.model import NEWS_KINDS
from graph.ranking.entries import RankingEntry
from graph.ranking.signatures import HASHES, are_copies, unpack

BAND = 3  # hashes that must all agree for two posts to be compared
NEIGHBOURS = 3  # within a band's bucket
TELLING_TITLE = 5  # words; "Morning briefing" does not identify a story
SAME_NEWS_WITHIN = 20 * 3600  # less than a day, so that a daily column is not one story


def find_stories(entries: Sequence[RankingEntry]) -> dict[str, str]:
    """Each post's story, which is named after its least id. `entries` are sorted by id."""
    copies = nx.Graph([*_same_words(entries), *_same_headline(entries)])
    stories = {entry.id: entry.id for entry in entries}
    for members in nx.connected_components(copies):
        stories.update(dict.fromkeys(members, min(members)))
    return stories


def _same_words(entries: Sequence[RankingEntry]) -> Iterator[tuple[str, str]]:
    signed = {entry.id: entry.signature for entry in entries if entry.signature}
    ids, signatures = list(signed), unpack(list(signed.values()))
    candidates = []
    for start in range(1, HASHES + 1, BAND):
        buckets = signatures[:, start : start + BAND].astype(np.int64) @ (1 << 16) ** np.arange(
            BAND
        )
        order = np.argsort(buckets, kind="stable")
        for gap in range(1, NEIGHBOURS + 1):
            together = buckets[order[:-gap]] == buckets[order[gap:]]
            candidates.append(order[:-gap][together] * len(ids) + order[gap:][together])
    pairs = np.unique(np.concatenate(candidates))
    for chunk in np.array_split(pairs, len(pairs) // 100_000 + 1):
        first, second = np.divmod(chunk, max(len(ids), 1))
        alike = are_copies(signatures[first], signatures[second])
        yield from ((ids[a], ids[b]) for a, b in zip(first[alike], second[alike], strict=True))


def _same_headline(entries: Sequence[RankingEntry]) -> Iterator[tuple[str, str]]:
    """A bare headline and the article under it share no sentences, but are one story."""
    by_title = defaultdict(list)
    for entry in entries:
        telling = entry.title_key and entry.title_key.count(" ") + 1 >= TELLING_TITLE
        if telling and entry.published is not None and entry.kind in (None, *NEWS_KINDS):
            by_title[entry.title_key].append((entry.published, entry.id))
    for posts in by_title.values():
        for (earlier, first), (later, second) in pairwise(sorted(posts)):
            if later - earlier <= SAME_NEWS_WITHIN:
                yield first, second
