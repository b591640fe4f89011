"""The user's own things. A topic and its facts last as long as the posts that describe it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from graph.engines import Session
from graph.model import OWN, Item, Property, Reading, Statement, Topic, TopicKind
from graph.names import own_topic
from graph.storing.changes import Change
from graph.storing.corrections import Corrections, corrected_thing
from graph.storing.items import store_properties, write_statements, write_topics
from graph.storing.links import Relinks, short_key, titled_topic
from graph.storing.rows import decoded, to_json, topic_from
from graph.storing.schema import RECORD, TOPIC

Accounts = dict[str, Item]  # what each post says of one thing
_NAMESAKE = "~"


def apart_from_namesakes(
    graph: Session, readings: Mapping[str, Reading], described: Mapping[str, str]
) -> dict[str, Reading]:
    """Rows of one name are one thing, unless they are two rows of the same kind of table.

    `described` has the topic of each post that is stored already, which the post keeps.
    """
    rows = {
        key: replace(thing, topic=replace(thing.topic, id=shared))
        for key, reading in readings.items()
        if (thing := reading.thing)
        and (shared := own_topic(thing.topic.label).id) == thing.topic.id.partition(_NAMESAKE)[0]
    }
    accounts = _accounts(graph, (thing.topic.id for thing in rows.values()))
    placed = dict(readings)
    for key, thing in rows.items():
        topic_id = shared = thing.topic.id
        if described.get(key, "").partition(_NAMESAKE)[0] == shared:
            topic_id = described[key]
        elif any(_are_two(thing, other) for other in accounts[shared].values()):
            topic_id = f"{shared}{_NAMESAKE}{key}"
        else:
            accounts[shared][key] = thing
        topic = replace(thing.topic, id=topic_id)
        placed[key] = replace(readings[key], thing=replace(thing, topic=topic))
    return placed


def account_in(reading: Reading, relinks: Relinks, corrections: Corrections) -> Item | None:
    """What a post says of its thing, with each value joined to the topic that it names."""
    account = _own_account(reading, relinks)
    return account and corrected_thing(account, corrections, reading.post.id)


def _own_account(reading: Reading, relinks: Relinks) -> Item | None:
    if not reading.thing:
        topic = titled_topic(reading, relinks)
        return (
            Item(topic=replace(topic, description=None, aliases=(), sources=()))
            if (topic and topic.is_own)
            else None
        )
    linked = {short_key(m.text): m.topic for m in reading.mentions if m.column}
    statements = []
    for statement in reading.thing.statements:
        name = short_key(statement.value or "")
        if name in relinks or not statement.object_id:
            topic = relinks.get(name, linked.get(name))
            is_item = topic and topic.kind is TopicKind.ITEM
            statement = replace(statement, object_id=topic.id if topic and is_item else None)
        statements.append(replace(statement, source=reading.post.id))
    return replace(reading.thing, statements=tuple(statements))


def store_accounts(change: Change, given: Accounts, described: Mapping[str, str]) -> None:
    """Take back what the `described` posts said before, and add what the `given` ones say."""
    graph = change.graph
    topic_ids = {*described.values(), *(account.topic.id for account in given.values())}
    if not topic_ids:
        return
    before = _accounts(graph, topic_ids)
    after = {key: dict(before[key]) for key in topic_ids}
    for post_id, topic_id in described.items():
        after[topic_id].pop(post_id, None)
    for post_id, account in given.items():
        after[account.topic.id][post_id] = account
    changed = sorted(key for key in topic_ids if after[key] != before[key])
    topics = {key: topic_from(row) for key, row in graph.fetch(TOPIC, changed).items()}
    old = {key: _gathered(topics[key], before[key]) for key in changed if before[key]}
    new = {key: _gathered(topics[key], after[key]) for key in changed}
    write_topics(change, new, topics)
    write_statements(graph, new, old)
    graph.update(RECORD, ({"id": key, "accounts": to_json(after[key])} for key in changed))
    graph.remove(RECORD, (key for key in changed if not after[key]))
    columns = {s.property for item in new.values() for s in item.statements}
    store_properties(change, (Property(id=key, label=key.removeprefix(OWN)) for key in columns))
    if any(key not in old or _as_indexed(old[key]) != _as_indexed(new[key]) for key in changed):
        change.touch("names", "items")


def _accounts(graph: Session, topic_ids: Iterable[str]) -> defaultdict[str, Accounts]:
    records = graph.fetch(RECORD, topic_ids, "accounts")
    stored = {key: decoded(dict[str, Item], row["accounts"]) for key, row in records.items()}
    return defaultdict(dict, stored)


def _are_two(thing: Item, other: Item) -> bool:
    ours, theirs = _values(thing.statements), _values(other.statements)
    shared = ours.keys() & theirs.keys()
    is_same_table = 2 * len(shared) >= max(len(ours), len(theirs))
    return is_same_table and any(ours[column] != theirs[column] for column in shared)


def _values(statements: Iterable[Statement]) -> Mapping[str, set[str | None]]:
    values = defaultdict(set)
    for statement in statements:
        values[statement.property].add(statement.value)
    return values


def _gathered(stored: Topic, accounts: Accounts) -> Item:
    """A row names and describes a thing before a page does."""
    sources = sorted(accounts, key=lambda key: (not accounts[key].statements, key))
    topics = [accounts[key].topic for key in sources]
    topic = Topic(
        id=stored.id,
        label=min((each.label for each in (*topics, stored)), key=_is_a_code),
        description=topics[0].description if topics else None,
        aliases=topics[0].aliases if topics else (),
        types=tuple(sorted({kind for each in (stored, *topics) for kind in each.types})),
        sources=tuple(sources),
    )
    return Item(topic=topic, statements=tuple(s for k in sources for s in accounts[k].statements))


def _is_a_code(label: str) -> bool:
    """Such as "P17", from the IRI of a thing that another file names."""
    return not label or (any(map(str.isdigit, label)) and sum(map(str.isalpha, label)) < 4)


def _as_indexed(item: Item) -> tuple[Topic, set[str | None]]:
    """The linker's index need not be built again for a new price."""
    return item.topic, {statement.object_id for statement in item.statements} - {None}
