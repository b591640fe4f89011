"""Small posts and items to store."""

import random

from graph.model import (
    NEWS_KINDS,
    Item,
    Mention,
    Post,
    PostKind,
    Reading,
    Sentence,
    Statement,
    Topic,
    TopicKind,
)
from graph.names import plain_topic
from graph.reading.post_filter import PostFilter
from graph.storing.rows import short_hash
from graph.storing.schema import NODE_TABLES, TABLES

NOW = 1_800_000_000
DAY = 86_400
SPORT = plain_topic("sport", TopicKind.CATEGORY)


def name(label):
    return plain_topic(label, TopicKind.NAME)


def prose(seed, count=4):
    """Sentences that share no run of words with those of another seed."""
    pick = random.Random(seed)
    return [" ".join(f"w{pick.randrange(5000)}" for _ in range(22)) + "." for _ in range(count)]


def reading(key, *topics, texts=None, tags=(), comments=(), held=None, expires=False, **post):
    """A post that mentions `topics` (names, or Topics), the first of them most."""
    texts = prose(key) if texts is None else texts
    sentences = tuple(
        Sentence(
            id=short_hash(key, text),
            position=at,
            text=text,
            quote=text,
            in_summary=at < 2,
            step=at,
            teaser=f"Shall I tell part {at}?" if at else None,
            question=f"What is part {at}?" if at else None,
        )
        for at, text in enumerate(texts)
    )
    linked = [name(topic) if isinstance(topic, str) else topic for topic in topics]
    mentions = tuple(
        Mention(text=topic.label, role="ORG", weight=0.8**at, subject_of=(at,), topic=topic)
        for at, topic in enumerate(linked)
    )
    post = {"kind": PostKind.ARTICLE, "title": f"Story {key}", "source": "wire", **post}
    return Reading(
        post=Post(id=key, **post),
        sentences=sentences,
        mentions=mentions,
        tags=tuple(tags),
        comments=tuple(comments),
        digest=short_hash(texts),
        held=held,
        expires=expires,
    )


def item(key, label, *statements, **details):
    """Statements are (property, an item's id or a value)."""
    return Item(
        topic=Topic(id=key, label=label, **details),
        statements=tuple(
            Statement(property=prop, **{"object_id" if what[0] == "Q" else "value": what})
            for prop, what in statements
        ),
    )


def load(store, *readings):
    store.writer.store_readings(readings)
    store.writer.rank(NOW)


def ids(things):
    return [thing.id for thing in things]


def front(store):
    return ids(store.reader.front_page(NEWS_KINDS))


def best(store, topic):
    topic_id = topic.id if isinstance(topic, Topic) else name(topic).id
    return ids(store.reader.best_posts(topic_id, NEWS_KINDS))


def found(store, text):
    return ids(store.reader.stories.fitting(PostFilter(words=text, kinds=NEWS_KINDS)))


def related(store, post_id):
    return [(link.post.id, link.shared.label) for link in store.reader.related(post_id)]


def contents(store):
    """Every node and edge, without the counters that record the order of writes."""
    return {
        table.name: sorted(
            repr({k: v for k, v in row.items() if k not in ("version", "related_key")})
            for row in store.engine.scan(table)
        )
        for table in TABLES.values()
        if table.name != "Meta"
    }


def occupied(store):
    return {table.name for table in NODE_TABLES if store.engine.count(table)} - {"Meta"}
