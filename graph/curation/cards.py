"""Posts and topics in brief, with what curators have done to them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from graph.curation.edits import shelved_reading
from graph.curation.views import PostCard, TopicCard
from graph.engines import Row
from graph.model import PostKind
from graph.reading.overlay import Aspect
from graph.reading.post_filter import PostFilter
from graph.reading.snapshot import Snapshot
from graph.reading.stored import StoredPost, whole_topic
from graph.storing.rows import post_from
from graph.storing.schema import POST, SHELF, TOPIC
from graph.vetting.rule import Reason

EARLIEST, LATEST = -(2**62), 2**62


def post_cards(snapshot: Snapshot, post_ids: Sequence[str]) -> list[PostCard]:
    """In the order given, without those that do not exist."""
    rows = snapshot.engine.fetch(POST, post_ids)
    cards = {key: _post_card(snapshot, row) for key, row in rows.items()}
    deleted = (key for key in post_ids if snapshot.overlay.get(Aspect.DELETED, key))
    for key, row in snapshot.engine.fetch(SHELF, deleted).items():
        reading = shelved_reading(row)
        label = reading.post.title or next((s.text for s in reading.sentences), key)
        cards[key] = PostCard(post=reading.post, label=label, silent=Reason.DELETED)
    return [cards[key] for key in post_ids if key in cards]


def _post_card(snapshot: Snapshot, row: Row) -> PostCard:
    overlay, key, stored = snapshot.overlay, row["id"], StoredPost(snapshot.engine, row)
    silence = snapshot.rule.why_silent(stored)
    title = overlay.title(key, row["title"])
    label, *rest = (
        [title] if title else [s.text for s in overlay.worded(key, stored.sentences)] or [key]
    )
    return PostCard(
        post=replace(post_from(row), title=title),
        label=label,
        revision=overlay.revision(key, row["revision"]),
        rest=" ".join(rest),
        silent=silence.reason if silence else None,
        silent_detail=silence.detail if silence else None,
        held=row["held"],
        barred_word=snapshot.rule.barred_word_of(stored),
        hidden=bool(overlay.get(Aspect.HIDDEN, key)),
        pinned=bool(overlay.get(Aspect.PINNED, key)),
        approved=snapshot.rule.is_approved(row),
        reworded=key in overlay.reworded,
        written=bool(overlay.get(Aspect.WRITTEN, key)),
        embargo=overlay.get(Aspect.EMBARGO, key),
    )


def topic_cards(snapshot: Snapshot, topic_ids: Iterable[str]) -> list[TopicCard]:
    """Following merges, in the order given, each once."""
    overlay = snapshot.overlay
    groups = {overlay.resolve(key): overlay.members(key) for key in topic_ids}
    rows = snapshot.engine.fetch(TOPIC, (key for members in groups.values() for key in members))
    cards = []
    for head, members in groups.items():
        stored = [rows[key] for key in members if key in rows and rows[key]["label"]]
        if stored:
            card = TopicCard(
                topic=whole_topic(snapshot.engine, overlay, stored[0]),
                posts=sum(row["posts"] or 0 for row in stored),
                blocked=head in overlay.blocked_topics,
                approved=bool(overlay.get(Aspect.APPROVED_TOPIC, head)),
            )
            cards.append(card)
    return cards


def filter_parameters(filters: PostFilter) -> dict[str, Any]:
    return {
        "kinds": list(map(str, filters.kinds or PostKind)),
        "source": filters.source or "",
        "dated": filters.since is not None or filters.until is not None,
        "since": EARLIEST if filters.since is None else filters.since,
        "until": LATEST if filters.until is None else filters.until,
    }
