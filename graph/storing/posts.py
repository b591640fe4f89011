"""Posts with their sentences, questions, comments and links: stored, read back and removed."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from graph.engines import Row, Session, Transaction, Values, clean
from graph.model import Comment, Item, LeftOut, Reading, Topic
from graph.ranking.signatures import signature_of, title_key, url_key
from graph.reading.overlay import Aspect
from graph.storing import schema
from graph.storing.changes import Change
from graph.storing.corrections import Correction, unlinked_by
from graph.storing.links import TopicLink, links_of, short_key
from graph.storing.rows import (
    as_row,
    comment_from,
    decoded,
    mentions_from,
    post_from,
    sentence_from,
    sentence_row,
    short_hash,
    to_json,
    topic_from,
    topics_from,
    without_blanks,
)
from graph.storing.schema import COMMENT, OUTLINE, POST, QUESTION, SENTENCE, Table
from graph.storing.things import account_in, apart_from_namesakes, store_accounts
from graph.storing.topics import drop_unused_topics, ensure_topics

Rows = defaultdict[Table, list[Row]]
_TO_CATCH_COPIES = {
    "id",
    "signature",
    "url_key",
    "title_key",
    "expires_from",
    "story",
    "engagement",
}


def store_posts(change: Change, readings: Iterable[Reading]) -> None:
    """Add or replace posts. One that would be stored just as it is already is left alone."""
    graph = change.graph
    if not (given := {reading.post.id: reading for reading in readings}):
        return
    relinks = _relinks(graph)
    outlines = graph.fetch(
        OUTLINE, given, "checksum", "links", "expires_from", "story", "describes"
    )
    given = apart_from_namesakes(graph, given, _described(outlines))
    fixes = _corrections(graph)
    links = {
        key: links_of(reading, relinks[key] | unlinked_by(fixes[key], reading.thing))
        for key, reading in given.items()
    }
    checksums = {key: _checksum(reading, links[key], fixes[key]) for key, reading in given.items()}
    changed = [key for key in given if checksums[key] != outlines.get(key, {}).get("checksum")]
    if not changed:
        return
    present = graph.fetch(POST, (key for key in changed if key in outlines), "kind")
    lost = {
        key: _topic_ids(outlines[key]) - {link.topic.id for link in links[key]} for key in present
    }
    _empty(graph, lost)
    ensure_topics(change, [link.topic for key in changed for link in links[key]])
    accounts = {
        key: said for key in changed if (said := account_in(given[key], relinks[key], fixes[key]))
    }

    rows: Rows = defaultdict(list)
    for key in changed:
        known = outlines.get(key, {})
        kept = {"version": change.version, "story": known.get("story")}
        rows[POST].append(_post_row(given[key]) | kept)
        outline = _outline_row(given[key], links[key], known.get("expires_from") or change.now)
        describes = accounts[key].topic.id if key in accounts else None
        rows[OUTLINE].append(outline | {"checksum": checksums[key], "describes": describes})
        _add_parts(rows, given[key], links[key])
    graph.save(POST, rows.pop(POST), present)
    graph.save(OUTLINE, rows.pop(OUTLINE), outlines)
    for table in schema.TABLES.values():
        if rows[table]:
            graph.insert(table, rows[table])
    for_posts = {key: given[key].comments for key in changed if given[key].comments}
    store_comments(change, for_posts, own=True)
    store_accounts(change, accounts, _described({key: outlines[key] for key in present}))
    drop_unused_topics(graph, {topic for topics in lost.values() for topic in topics})
    change.touch("posts")


def store_comments(change: Change, comments: dict[str, tuple[Comment, ...]], *, own: bool) -> None:
    """`own` comments came with their post and are replaced with it; others outlast it."""
    wanted = {
        f"{post_id}/{short_hash(comment.id)}": (post_id, place, comment)
        for post_id, its_comments in comments.items()
        for place, comment in enumerate(its_comments)
    }
    stored = change.graph.fetch(COMMENT, wanted)
    rows: list[Row] = [
        as_row(comment) | {"id": key, "key": comment.id, "own": own, "place": place}
        for key, (_, place, comment) in wanted.items()
        if key not in stored or comment_from(stored[key]) != comment
    ]
    if rows:
        new = [row for row in rows if row["id"] not in stored]
        change.graph.save(COMMENT, rows, stored)
        edges = ({"start": row["id"], "end": wanted[row["id"]][0]} for row in new)
        change.graph.insert(schema.REACTS_TO, edges)
        change.touch()


def remove_comments(change: Change, comment_ids: Sequence[str]) -> int:
    found = change.graph.run("writing.comments_keyed", keys=list(map(clean, comment_ids)))
    if found:
        change.graph.remove(COMMENT, (key for key, _ in found))
        change.touch()
    return len({comment_id for _, comment_id in found})


def remove_posts(change: Change, post_ids: Iterable[str], *, leave_outline: bool = False) -> int:
    graph = change.graph
    present = list(graph.fetch(POST, post_ids, "kind"))
    if not present:
        return 0
    outlines = graph.fetch(OUTLINE, present, "links", "describes")
    sentences = graph.each_id("writing.sentence_ids", present)
    comments = [key for key, _ in graph.each_id("writing.comment_ids", present)]
    store_accounts(change, {}, _described(outlines))
    graph.remove(POST, present)
    if leave_outline:
        blank = dict.fromkeys(OUTLINE.columns.keys() - _TO_CATCH_COPIES)
        graph.update(OUTLINE, ({"id": key, **blank} for key in present))
    else:
        graph.remove(OUTLINE, present)
    drop_unused_topics(graph, {key for row in outlines.values() for key in _topic_ids(row)})
    # Last, since each node that a transaction deletes slows its later look-ups on Neo4j.
    graph.remove(COMMENT, comments)
    _remove_sentences(graph, sentences)
    change.touch("posts")
    return len(present)


def load_readings(graph: Session, post_ids: Iterable[str]) -> Iterator[Reading]:
    """Posts as their sources gave them, with their own comments."""
    posts = graph.fetch(POST, post_ids)
    outlines = graph.fetch(OUTLINE, posts, "mentions", "tags", "expires_from", "left_out", "thing")
    sentences = parts_of(graph, "writing.sentences", posts, "position")
    comments = parts_of(graph, "writing.comments", posts, "place")
    for key in sorted(posts):
        yield Reading(
            post=post_from(posts[key]),
            sentences=tuple(map(sentence_from, sentences[key])),
            mentions=mentions_from(outlines[key]["mentions"]),
            tags=topics_from(outlines[key]["tags"]),
            comments=tuple(comment_from(row) for row in comments[key] if row["own"]),
            thing=decoded(Item, thing) if (thing := outlines[key]["thing"]) else None,
            left_out=tuple(decoded(list[LeftOut], outlines[key]["left_out"] or "[]")),
            digest=posts[key]["digest"],
            held=posts[key]["held"],
            expires=outlines[key]["expires_from"] is not None,
        )


def parts_of(
    graph: Session, query: str, post_ids: Iterable[str], order: str
) -> defaultdict[str, list[Row]]:
    parts = defaultdict(list)
    for post_id, row in sorted(graph.each_id(query, post_ids), key=lambda found: found[1][order]):
        parts[post_id].append(row)
    return parts


def _relinks(graph: Session) -> defaultdict[str, dict[str, Topic | None]]:
    relinks: defaultdict[str, dict[str, Topic | None]] = defaultdict(dict)
    for post_id, name, value in graph.run("writing.relinks"):
        topic = json.loads(value)["topic"]
        relinks[post_id][name] = topic and topic_from(topic)
    return relinks


def _corrections(graph: Session) -> defaultdict[str, dict[str, Correction]]:
    corrections: defaultdict[str, dict[str, Correction]] = defaultdict(dict)
    for _, post_id, part, value, _ in graph.run("reading.overrides_of", aspect=str(Aspect.FACT)):
        corrections[post_id][part] = json.loads(value)
    return corrections


def _described(outlines: Mapping[str, Row]) -> dict[str, str]:
    return {key: outline["describes"] for key, outline in outlines.items() if outline["describes"]}


def _topic_ids(outline: Row) -> set[str]:
    return {topic_id for topic_id, *_ in json.loads(outline["links"])}


def _empty(graph: Transaction, lost: dict[str, set[str]]) -> None:
    """Strip posts that are about to be replaced, and take them off the topics they lose."""
    _remove_sentences(graph, graph.each_id("writing.sentence_ids", lost))
    graph.remove(COMMENT, (key for key, own in graph.each_id("writing.comment_ids", lost) if own))
    graph.each_id("writing.unmention", lost)
    graph.each_id("writing.untag", lost)
    losses = [{"id": key, "topics": sorted(topics)} for key, topics in lost.items() if topics]
    for query in ("writing.unlist", "writing.unrelate_from", "writing.unrelate_to"):
        graph.each(query, losses)


def _remove_sentences(graph: Transaction, sentences: Sequence[Values]) -> None:
    graph.remove(QUESTION, (key for key, asked in sentences if asked))  # it has its answer's id
    graph.remove(SENTENCE, (key for key, _ in sentences))


def _brief(topic: Topic) -> Row:
    brief = {"id": topic.id, "label": topic.label, "kind": topic.kind}
    return {**brief, "types": topic.types} if topic.is_own else brief


def _checksum(
    reading: Reading, links: Sequence[TopicLink], corrections: dict[str, Correction]
) -> str:
    return short_hash(
        _post_row(reading),
        [sentence_row(sentence) | {"subjects": None} for sentence in reading.sentences],
        [
            (m.text, m.role, m.weight, m.subject_of, m.topic and m.topic.id)
            for m in reading.mentions
        ],
        [(link.topic.id, link.about) for link in links],
        reading.comments,
        reading.thing,
        reading.left_out,
        reading.expires,
        *sorted(corrections.items()),
    )


def revision_of(reading: Reading) -> str:
    """Changes whenever a word that could be said does."""
    words = [(s.text, s.quote, s.teaser, s.question) for s in reading.sentences]
    return short_hash(reading.post.title, words)


def _post_row(reading: Reading) -> dict[str, Any]:
    row = as_row(reading.post)
    del row["story"], row["rank"]
    return row | {"held": reading.held, "digest": reading.digest, "revision": revision_of(reading)}


def _outline_row(reading: Reading, links: Sequence[TopicLink], first_seen: int) -> dict[str, Any]:
    post = reading.post
    keys = [short_key(mention.text) for mention in reading.mentions]
    shorter = [key.partition(" ")[2] for key in keys]  # "President X" may concern the item X
    return {
        "id": post.id,
        "mentions": to_json(
            [without_blanks(m) | {"topic": m.topic and _brief(m.topic)} for m in reading.mentions]
        ),
        "tags": to_json([_brief(tag) for tag in reading.tags]),
        "thing": reading.thing and to_json(reading.thing),
        "left_out": to_json(reading.left_out) if reading.left_out else None,
        "name_keys": "|".join(sorted({*keys, *shorter} - {""})),
        "links": to_json([(link.topic.id, link.about) for link in links]),
        "signature": signature_of(reading),
        "url_key": url_key(post.url),
        "title_key": title_key(post.title),
        "expires_from": (post.published or first_seen) if reading.expires else None,
    }


def _add_parts(rows: Rows, reading: Reading, links: Sequence[TopicLink]) -> None:
    post_id = reading.post.id
    for place, link in enumerate(links):
        edge = {"start": post_id, "end": link.topic.id, "place": place, "about": link.about}
        rows[schema.TAGGED if link.tagged else schema.MENTIONS].append(edge)
    chain = []
    for number, sentence in enumerate(reading.sentences):
        key = f"{post_id}/{number}"
        subjects = [link.topic.id for link in links if sentence.position in link.subject_of]
        rows[SENTENCE].append(sentence_row(sentence) | {"id": key, "subjects": to_json(subjects)})
        rows[schema.HAS_SENTENCE].append({"start": post_id, "end": key})
        rows[schema.SUBJECT] += ({"start": key, "end": subject} for subject in subjects)
        if sentence.question:
            rows[QUESTION].append({"id": key, "text": sentence.question})
            rows[schema.ANSWERED_BY].append({"start": key, "end": key})
        if sentence.step is not None:
            chain.append((sentence.step, key))
    steps = pairwise(key for _, key in sorted(chain))
    rows[schema.NEXT] += ({"start": start, "end": end} for start, end in steps)
