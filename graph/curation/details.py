"""One post or topic in full."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rapidfuzz import process

from graph.curation.cards import post_cards, topic_cards
from graph.curation.edits import shelved_reading
from graph.curation.silences import doubts_in, unsaid_parts
from graph.curation.views import CommentView, MentionView, Overtaken, PostCard, PostDetail
from graph.errors import NotFoundError
from graph.model import NEWS_KINDS, Comment, Fact, Post, PostKind, Reading, Related
from graph.names import name_key
from graph.reading.overlay import Aspect, summary_source
from graph.reading.snapshot import Snapshot
from graph.reading.stored import stored_post
from graph.storing.corrections import values_in
from graph.storing.posts import load_readings
from graph.storing.rows import statements_from, topic_from
from graph.storing.schema import OUTLINE, SHELF
from graph.times import day_of


def post_detail(snapshot: Snapshot, post_id: str, *, deleted_too: bool) -> PostDetail:
    graph = snapshot.engine
    # First: should the post change meanwhile, the card's revision is then out of date.
    cards = post_cards(snapshot, [post_id])
    readings = list(load_readings(graph, [post_id]))
    if deleted_too:
        readings += map(shelved_reading, graph.fetch(SHELF, [post_id]).values())
    if not readings or not cards:
        raise NotFoundError(f"There is no post {post_id!r}.")
    reading, card = readings[0], cards[0]
    story = graph.run("catalog.copies", story=card.post.story)
    copies = post_cards(snapshot, [key for (key,) in story if key != post_id])
    stored = stored_post(graph, post_id)
    topics = topic_cards(snapshot, (row["id"] for row in (stored.topic_rows if stored else ())))
    sentences = snapshot.overlay.worded(post_id, reading.sentences)
    if stored:
        steps = {told.id: told.step for told in snapshot.rule.sentences_if_told(stored)}
        sentences = [replace(sentence, step=steps.get(sentence.id)) for sentence in sentences]
    return PostDetail(
        card=card,
        source_title=reading.post.title,
        source_sentences=reading.sentences,
        sentences=tuple(sentences),
        reordered=bool(snapshot.overlay.get(Aspect.CHAIN, post_id)),
        unsaid=tuple(unsaid_parts(snapshot, stored) if stored else ()),
        doubts=tuple(doubts_in(snapshot, stored) if stored else ()),
        comments=tuple(_comments(snapshot, post_id, stored.comments if stored else ())),
        mentions=tuple(_mentions(snapshot, reading)),
        topics=tuple(topic.topic for topic in topics),
        copies=tuple(copies),
        related=tuple(related_posts(snapshot, post_id)),
        rank_reasons=tuple(_rank_reasons(snapshot, card, len(copies))),
        overtaken=tuple(overtaken(snapshot, card, reading)),
        left_out=reading.left_out,
    )


def related_posts(snapshot: Snapshot, post_id: str) -> list[Related]:
    edges = sorted(snapshot.engine.run("reading.related", id=post_id), key=lambda edge: edge[0])
    shared = {row["id"]: snapshot.overlay.resolve(topic_id) for _, topic_id, row in edges}
    topics = {card.topic.id: card.topic for card in topic_cards(snapshot, shared.values())}
    posts = [card.post for card in post_cards(snapshot, list(shared))]
    return [Related(post=p, shared=topics[shared[p.id]]) for p in posts if shared[p.id] in topics]


def topic_facts(snapshot: Snapshot, topic_id: str) -> Iterator[Fact]:
    members = snapshot.overlay.members(topic_id)
    [subject] = topic_cards(snapshot, [topic_id])
    rows = snapshot.engine.each_id("reading.fact_objects", members)
    objects = {row["id"]: topic_from(row) for (row,) in rows if row["label"]}
    for (stored,) in snapshot.engine.each_id("reading.statements", members):
        for statement in statements_from(stored):
            other = objects.get(statement.object_id)
            yield Fact(subject=subject.topic, statement=statement, object=other)


def overtaken(snapshot: Snapshot, card: PostCard, reading: Reading) -> Iterator[Overtaken]:
    changed = list(snapshot.overlay.overtaken(card.post.id, reading.post.title, reading.sentences))
    for part, correction in snapshot.overlay.parts(Aspect.FACT, card.post.id).items():
        if correction["source"] != values_in(reading.thing, part):
            changed.append((Aspect.FACT, part, correction))
    for aspect, part, value in changed:
        before, text = (None, None) if aspect is Aspect.CHAIN else (value["source"], value["text"])
        yield Overtaken(
            card=card,
            aspect=aspect,
            sentence_id=part or None,
            source_before=joined(before),
            source_now=joined(source_now(reading, aspect, part, before)),
            curator_text=joined(text),
        )


def source_now(
    reading: Reading, aspect: Aspect, part: str, before: str | list[str] | None
) -> str | list[str] | None:
    """What stands where a rewording's source stood; for a sentence, the likeliest replacement."""
    match aspect:
        case Aspect.TITLE:
            return reading.post.title
        case Aspect.SUMMARY:
            return summary_source(reading.sentences)
        case Aspect.FACT:
            return values_in(reading.thing, part)
    nearest = process.extractOne(before, [s.quote for s in reading.sentences]) if part else None
    return nearest[0] if nearest else None


def joined(text: str | list[str] | None) -> str | None:
    """A wording as one text; a summary's is stored as a list."""
    return " ".join(text) if isinstance(text, list) else text


def _comments(snapshot: Snapshot, post_id: str, stored: Sequence[Comment]) -> Iterator[CommentView]:
    hidden = snapshot.overlay.parts(Aspect.HIDDEN_COMMENT, post_id)
    written = snapshot.overlay.written_comments(post_id)
    for comment in (*written, *stored):
        yield CommentView(comment=comment, written=comment in written, hidden=comment.id in hidden)


def _mentions(snapshot: Snapshot, reading: Reading) -> Iterator[MentionView]:
    relinks = snapshot.overlay.parts(Aspect.RELINK, reading.post.id)
    for mention in sorted(reading.mentions, key=lambda mention: -mention.weight):
        topic = mention.topic
        if relink := relinks.get(name_key(mention.text)):
            topic = relink["topic"] and topic_from(relink["topic"])
        if topic and snapshot.overlay.get(Aspect.MERGED_TOPIC, topic.id):
            topic = next((card.topic for card in topic_cards(snapshot, [topic.id])), topic)
        yield MentionView(
            text=mention.text, weight=mention.weight, topic=topic, relinked=bool(relink)
        )


def _rank_reasons(snapshot: Snapshot, card: PostCard, copies: int) -> Iterator[str]:
    post, graph = card.post, snapshot.engine
    if card.silent == "deleted":
        return
    if card.pinned:
        yield "It is pinned, so it comes before every post that is not."
    if not post.rank:
        yield "It has not been ranked yet; the next ingest will rank it."
        return
    [[above]] = graph.run("catalog.ranked_above", kind=post.kind, rank=post.rank)
    yield f"Its rank of {post.rank:.3g} is number {above + 1:,} among {post.kind} posts."
    if post.kind in NEWS_KINDS:
        yield _dating(post)
    outline = graph.fetch(OUTLINE, [post.id], "links", "engagement")[post.id]
    strongest = sorted(json.loads(outline["links"]), key=lambda link: -link[1])
    topics = topic_cards(snapshot, (key for key, _ in strongest if not key.startswith("category:")))
    shared = [f"{t.topic.label} ({t.posts:,} posts)" for t in topics if t.posts > 1][:3]
    if shared:
        yield f"PageRank reaches it through {', '.join(shared)}."
    else:
        yield "It shares no topic with another post, so PageRank adds nothing."
    if copies:
        yield f"The story is carried {copies + 1} times, which raises it."
    if post.kind is PostKind.HEADLINE:
        yield "It is only a headline, which lowers it."
    if outline["engagement"] not in (None, 1):
        yield f"How listeners responded multiplies it by {outline['engagement']:.2f}."


def _dating(post: Post) -> str:
    if post.published is None:
        return "It has no date, so it counts as older than any dated news."
    day = day_of(post.published)
    return f"It was published on {day}; the more days of newer news there are, the less it weighs."
