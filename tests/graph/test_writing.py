"""Rewriting a written post, and the edits that Review's queues lead to."""

import pytest

from graph.errors import ConflictError, InvalidRequestError
from graph.model import PostKind
from tests.graph.builders import item, load, name, reading

OSLO, BERGEN = name("Oslo").id, name("Bergen").id


def edit(store, change):
    with store.curator.edit("desk") as draft:
        result = change(draft)
    return result or draft.saved


@pytest.fixture
def towns(store):
    load(store, reading("a", "Oslo", "Bergen"), reading("b", "Bergen", "Molde"))
    return store


def test_a_written_post_is_rewritten_whole_and_put_back(towns):
    def write(draft, *sentences, topic=OSLO, **options):
        return draft.write_post(PostKind.ARTICLE, "Fair", sentences, [topic], **options)

    def told():
        post = towns.catalog.post(key)
        assert post.card.approved and not post.overtaken
        texts = [sentence.text for sentence in towns.reader.sentences(key)]
        return texts, post.card.post.publisher, [topic.id for topic in post.topics]

    key = edit(towns, lambda draft: write(draft, "It opens.", "It rains."))
    first = towns.reader.sentences(key)[0].id
    edit(towns, lambda draft: draft.reword_sentence(key, first, "It begins."))
    before = told()
    edit(towns, lambda d: write(d, "It is off.", topic=BERGEN, publisher="Desk", in_place_of=key))
    assert told() == (["It is off."], "Desk", [BERGEN])
    assert [card.post.id for card in towns.catalog.posts("off").items] == [key]
    undone = towns.curator.undo("desk", towns.catalog.history().items[0].id)
    assert told() == before == (["It begins.", "It rains."], None, [OSLO])

    edit(towns, lambda draft: draft.delete(key))
    with pytest.raises(ConflictError, match="taken away"):
        towns.curator.undo("desk", undone.id)
    with pytest.raises(InvalidRequestError, match="a curator wrote"):
        edit(towns, lambda draft: write(draft, "Mine now.", in_place_of="a"))


def test_unlinked_names_are_listed_by_their_posts_until_they_are_decided(towns):
    def waiting():
        return [(card.topic.label, card.posts) for card in towns.catalog.unlinked_names().items]

    assert waiting()[0] == ("Bergen", 2) and len(waiting()) == 3
    edit(towns, lambda draft: draft.leave_unlinked(BERGEN))
    edit(towns, lambda draft: draft.merge_topics(name("Molde").id, OSLO))
    assert waiting() == [("Oslo", 2)]
    assert [card.topic.id for card in towns.catalog.names_left_unlinked().items] == [BERGEN]


def test_one_edit_cannot_merge_a_topic_two_ways(towns):
    with pytest.raises(InvalidRequestError, match="Molde"), towns.curator.edit("desk") as draft:
        draft.merge_topics(name("Molde").id, OSLO)
        draft.merge_topics(name("Molde").id, BERGEN)


def test_a_refused_undo_names_the_topic(towns):
    blocking = edit(towns, lambda draft: draft.block_topic(OSLO))
    edit(towns, lambda draft: draft.block_topic(OSLO, False))
    with pytest.raises(ConflictError, match="changed “Oslo” again"):
        towns.curator.undo("desk", blocking.id)


def test_a_duplicate_whose_name_has_other_meanings_says_so(store):
    country, state = item("Q230", "Georgia"), item("Q1428", "Georgia")
    store.writer.store_items([country, state], [])
    load(store, reading("a", "Georgia", "Solis"), reading("b", country.topic, "Ana Solis"))
    pairs = store.catalog.duplicate_topics().items
    assert {p.topic.topic.label: p.has_rivals for p in pairs} == {"Georgia": True, "Solis": False}
