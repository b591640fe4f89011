"""Topics that are probably one thing under two names."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from rapidfuzz import fuzz, process

from graph.curation.cards import post_cards, topic_cards
from graph.curation.views import Duplicate, TopicCard
from graph.model import TopicKind
from graph.names import name_key
from graph.reading.overlay import Aspect
from graph.reading.snapshot import Snapshot

CONSIDERED = 1_500  # the most mentioned topics, where a duplicate does most harm
SPELT_ALIKE = 91
_MINOR_WORDS = frozenset({"of", "the", "and", "for"})
Pair = tuple[TopicCard, TopicCard, str]


def likely_duplicates(snapshot: Snapshot) -> list[Pair]:
    """Pairs of a topic, the one it could merge into, and the reason; the surest first."""
    kinds = [str(TopicKind.ITEM), str(TopicKind.NAME)]
    ids = snapshot.engine.run("catalog.mentioned_topics", kinds=kinds, limit=CONSIDERED)
    cards = topic_cards(snapshot, (key for (key,) in ids))
    keys = [name_key(card.topic.label) for card in cards]
    pairs: dict[tuple[str, str], Pair] = {}
    for one, other, reason in (*_named_alike(cards, keys), *_spelt_alike(cards, keys)):
        first, second = sorted((one.topic.id, other.topic.id))
        two_items = one.topic.kind is other.topic.kind is TopicKind.ITEM
        if not two_items and not snapshot.overlay.get(Aspect.DISTINCT_TOPIC, first, second):
            swapped = one.topic.kind is TopicKind.ITEM
            pairs.setdefault(
                (first, second), (other, one, reason) if swapped else (one, other, reason)
            )
    return list(pairs.values())


def with_evidence(
    snapshot: Snapshot, every: Sequence[Pair], pairs: Sequence[Pair]
) -> Iterator[Duplicate]:
    run = snapshot.engine.run
    examples = [run("catalog.first_post_on", id=topic.topic.id)[0][0] for topic, *_ in pairs]
    labels = {c.post.id: c.label for c in post_cards(snapshot, list(filter(None, examples)))}
    for (topic, into, reason), example in zip(pairs, examples, strict=True):
        evidence = [reason]
        [[both]] = run("catalog.count_posts_on_both", id=topic.topic.id, other=into.topic.id)
        if both:
            evidence.append(f"Posts that mention both: {both:,}.")
        named = run("reading.topics_named", key=name_key(topic.topic.label))
        rivals = {row["id"] for (row,) in named if row["kind"] == TopicKind.ITEM}
        rivals |= {other.topic.id for same, other, _ in every if same is topic}
        rivals.discard(into.topic.id)
        if rivals:
            evidence.append(f"Take care: it could mean other topics too ({len(rivals):,}).")
        if example in labels:
            evidence.append(f"It comes up in “{labels[example]}”")
        yield Duplicate(topic=topic, into=into, evidence=tuple(evidence), has_rivals=bool(rivals))


def _named_alike(cards: Sequence[TopicCard], keys: Sequence[str]) -> Iterator[Pair]:
    by_alias, by_initials, by_ending = (defaultdict[str, list[TopicCard]](list) for _ in range(3))
    for card, key in zip(cards, keys, strict=True):
        for alias in {key, *map(name_key, card.topic.aliases)}:
            by_alias[alias].append(card)
        if len(words := [word for word in key.split() if word not in _MINOR_WORDS]) > 1:
            by_initials["".join(word[0] for word in words)].append(card)
            by_ending[key.partition(" ")[2]].append(card)
    tests: Mapping[str, Mapping[str, list[TopicCard]]] = {
        "is a name of": by_alias,
        "is the initials of": by_initials,
        "is the end of": by_ending,
    }
    for wording, index in tests.items():
        for card, key in zip(cards, keys, strict=True):
            matches = [other for other in index.get(key, ()) if other is not card]
            fits = index is not by_initials or card.topic.label.isupper()
            if card.topic.kind is TopicKind.NAME and len(matches) == 1 and fits:
                name, other = card.topic.label, matches[0].topic.label
                same = key == name_key(other)
                reason = "The names are the same." if same else f"{name} {wording} {other}."
                yield card, matches[0], reason


def _spelt_alike(cards: Sequence[TopicCard], keys: Sequence[str]) -> Iterator[Pair]:
    scores = process.cdist(keys, keys, scorer=fuzz.ratio, score_cutoff=SPELT_ALIKE)
    for rarer, commoner in np.argwhere(np.tril(scores, -1)):
        if not any(map(str.isdigit, keys[rarer])):  # Apollo 12 is not a slip for Apollo 11
            yield cards[rarer], cards[commoner], "The names are spelt almost the same."
