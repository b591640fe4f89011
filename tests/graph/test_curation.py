import pytest

from graph.errors import ConflictError, InvalidRequestError, NotFoundError
from graph.model import Comment, PostKind
from graph.reading.overlay import Aspect
from tests.graph.builders import (
    DAY,
    NOW,
    best,
    contents,
    found,
    front,
    ids,
    item,
    load,
    name,
    occupied,
    prose,
    reading,
    related,
)

OSLO, LIMA, FJORD = name("Oslo"), name("Lima"), name("Fjord")
REMARK = Comment(id="c", text="About time.", attribution="a reader")
POSTS = (
    reading("a", OSLO, FJORD, publisher="The Post", comments=[REMARK], published=NOW),
    reading("copy", OSLO, texts=prose("a")),
    reading("b", OSLO),
    reading("c", LIMA),
)


@pytest.fixture
def news(store):
    load(store, *POSTS)
    return store


def edit(store, action, *arguments):
    with store.curator.edit("desk") as draft:
        getattr(draft, action)(*arguments)
    return draft.saved


def heard(store):
    """Every post that can be reached in any way."""
    by_key = [key for key in ("a", "copy", "b", "c", "late") if store.reader.sentences(key)]
    linked = [key for key, _ in related(store, "b")]
    return {*by_key, *linked, *front(store), *best(store, OSLO), *found(store, "story")}


def said(store, post_id):
    steps = [sentence for sentence in store.reader.sentences(post_id) if sentence.step is not None]
    return [sentence.text for sentence in sorted(steps, key=lambda sentence: sentence.step)]


@pytest.mark.parametrize("change", [("hide", "a"), ("delete", "a"), ("embargo", "a", NOW + DAY)])
def test_withdrawing_covers_copies_survives_ingest_and_can_be_undone(news, change):
    made = edit(news, *change)
    assert heard(news) == {"b", "c"}
    news.writer.store_readings([*POSTS, reading("late", OSLO, texts=prose("a"))])
    assert heard(news) == {"b", "c"}
    news.writer.rank(NOW)
    assert heard(news) == {"b", "c"}
    news.curator.undo("desk", made.id)
    assert heard(news) == {"a", "copy", "late", "b", "c"}
    assert news.reader.comments("a") == [REMARK]


def test_an_embargo_ends_by_itself(news, clock):
    edit(news, "embargo", "c", NOW + DAY)
    clock.now += DAY
    news.reader.refresh()
    assert "c" in front(news)


def test_deleting_leaves_no_orphans_and_undoing_restores_everything(news):
    news.writer.add_comments(None, "Story b", lambda _: [REMARK])
    before = contents(news)
    made = edit(news, "delete", ["a", "copy", "b", "c"])
    assert occupied(news) <= {"Page", "Outline", "Shelf", "Override", "Edit"}
    assert news.reader.is_deleted("a")
    assert news.catalog.marked_posts(Aspect.DELETED).items[0].silent == "deleted"
    news.curator.undo("desk", made.id)
    assert len(front(news)) == 3
    news.writer.rank(NOW)
    assert contents(news) | {"Override": [], "Edit": []} == before


def test_a_pin_leads_the_front_page_and_a_hub(store):
    crowd = [reading(f"p{n}", OSLO, published=NOW) for n in range(30)]
    load(store, *crowd, reading("old", LIMA, FJORD, OSLO))
    edit(store, "pin", "old")
    assert front(store)[0] == best(store, OSLO)[0] == "old"
    edit(store, "hide", ["old", *(post.post.id for post in crowd[:-1])])
    assert front(store) == best(store, OSLO) == ["p29"]


def test_held_posts_wait_for_approval_of_their_present_words(store):
    load(store, reading("a", OSLO, held="abuse"))
    assert (front(store), [card.held for card in store.catalog.held().items]) == ([], ["abuse"])
    edit(store, "approve", "a")
    assert (front(store), store.catalog.held().items) == (["a"], ())
    load(store, reading("a", OSLO, held="abuse", texts=["Other words."]))
    assert (front(store), len(store.catalog.held().items)) == ([], 1)


def test_approved_only_mode_says_nothing_else(open_store):
    store = open_store(approved_only=True)
    store.writer.store_items([item("Q1", "Peru", ("P571", "1821"), description="a country")])
    load(store, *POSTS)
    reader = store.reader
    assert (heard(store), reader.facts("Q1"), reader.top_topics()) == (set(), [], [])
    assert reader.topic("Q1").description is None
    edit(store, "approve", "a")
    edit(store, "approve_topic", "Q1")
    store.writer.add_comments(
        None, "Story a", lambda _: [Comment(id="new", text="Hm.", attribution="x")]
    )
    assert (heard(store), reader.comments("a")) == ({"a"}, [REMARK])
    assert (len(reader.facts("Q1")), reader.top_topics()) == (1, [OSLO, FJORD])
    assert len(store.catalog.unapproved().items) == 3


def test_written_posts_and_comments_hold_at_once(news):
    with news.curator.edit("desk") as draft:
        key = draft.write_post(PostKind.ARTICLE, "Museum opens", ["It is free."], [OSLO.id])
        draft.write_comment("a", "We liked it.", position=1)
        draft.hide_comment("a", "c")
    assert key == front(news)[0] == best(news, OSLO)[0] == found(news, "museum")[0]
    assert [comment.text for comment in news.reader.comments("a")] == ["We liked it."]
    undoing = news.curator.undo("desk", draft.saved.id)
    assert (news.reader.post(key), news.reader.comments("a")) == (None, [REMARK])
    assert news.curator.undo("desk", undoing.id).action.startswith("redo write post")
    assert said(news, key) == ["It is free."]


def test_rewordings_hold_until_the_source_changes_those_words(store):
    load(store, reading("a", texts=["Ten died.", "It rained.", "Roads shut."]))
    first, second, third = ids(store.reader.sentences("a"))
    with store.curator.edit("desk") as draft:
        draft.reword_title("a", "Storm hits")
        draft.reword_sentence("a", first, "Ten people perished.")
        draft.reword_teaser("a", third, "Want the roads?")
        draft.reorder_chain("a", [third, first])
    assert said(store, "a") == ["Roads shut.", "Ten people perished."]
    assert found(store, "storm perished") == ["a"]
    assert store.catalog.overtaken().items == ()

    load(store, reading("a", texts=["Two died.", "It rained.", "Roads shut."]))
    assert said(store, "a") == ["Two died.", "It rained.", "Roads shut."]
    assert store.reader.post("a").title == "Storm hits"
    assert store.reader.sentences("a")[2].teaser == "Want the roads?"
    sentence, chain = store.catalog.overtaken().items
    assert (sentence.source_before, sentence.source_now) == ("Ten died.", "Two died.")
    assert chain.aspect is Aspect.CHAIN
    edit(store, "reword_sentence", "a", first, None)
    edit(store, "reorder_chain", "a", [second])
    assert store.catalog.overtaken().items == ()


def test_a_reworded_summary_is_told_in_place_of_its_copies(news):
    edit(news, "reword_summary", "copy", "In short.")
    assert said(news, "copy") == ["In short.", *prose("a")[2:]]
    assert news.reader.sentences("copy")[0].quote == prose("a")[0]
    assert front(news)[0] == best(news, OSLO)[0] == related(news, "b")[0][0] == "copy"


def test_blocking_a_publisher_or_topic(news):
    edit(news, "block_publisher", "the POST")
    assert heard(news) == {"copy", "b", "c"}
    made = edit(news, "block_topic", OSLO.id)
    assert heard(news) == {"c"}
    assert (news.reader.topics_named("oslo"), news.reader.top_topics()) == ([], [LIMA])
    news.curator.undo("desk", made.id)
    assert news.reader.topic(OSLO.id) == OSLO


def test_merging_aliasing_and_splitting(news):
    news.writer.store_items([item("Q1", "Christiania")])
    version = news.reader.names_version()
    edit(news, "merge_topics", [OSLO.id, LIMA.id], "Q1")
    edit(news, "add_alias", "Q1", "Tiger City")
    reader, merged = news.reader, news.reader.topic("Q1")
    assert set(merged.aliases) == {"Oslo", "Lima", "Tiger City"}
    assert reader.topics_named("oslo") == reader.topics_named("tiger city") == [merged]
    assert reader.topics_of("c") == [merged]
    assert reader.edited_topics() == dict.fromkeys(["Q1", OSLO.id, LIMA.id], merged)
    assert sorted(best(news, merged)) == ["a", "b", "c"]
    assert reader.sentences("c")[0].subjects == ("Q1",)
    assert reader.names_version() != version
    with pytest.raises(ConflictError):
        edit(news, "merge_topics", "Q1", OSLO.id)
    edit(news, "split_topics", LIMA.id)
    assert (reader.topics_of("c"), sorted(best(news, merged))) == ([LIMA], ["a", "b"])


def test_a_relinked_mention_stays_relinked(news):
    made = edit(news, "relink", "b", "oslo", LIMA.id)
    assert (sorted(best(news, LIMA)), related(news, "a")) == (["b", "c"], [])
    load(news, reading("b", OSLO, texts=["Changed."]))
    assert news.reader.topics_of("b") == [LIMA]
    assert news.catalog.post("b").mentions[0].relinked
    news.curator.undo("desk", made.id)
    assert news.reader.topics_of("b") == [OSLO]


def test_history_has_who_when_before_and_after(open_store):
    store = open_store()
    load(store, *POSTS)
    first, second = (edit(store, "reword_title", "a", title) for title in ("One", "Two"))
    assert edit(store, "reword_title", "a", "Two") is None
    edit(store, "hide", "b")
    store = open_store()
    assert store.catalog.history("a").items == (second, first)
    [amendment] = second.amendments
    assert (second.who, second.time) == ("desk", NOW)
    assert (amendment.before["text"], amendment.after["text"]) == ("One", "Two")
    with pytest.raises(ConflictError, match="later edit"):
        store.curator.undo("desk", first.id)
    store.curator.undo("desk", second.id)
    with pytest.raises(ConflictError, match="already undone"):
        store.curator.undo("desk", second.id)
    assert store.reader.post("a").title == "One"


def test_a_refused_edit_changes_nothing(news):
    before = contents(news)
    refusals = [
        (NotFoundError, "hide", ["b", "missing"]),
        (NotFoundError, "reorder_chain", "a", ["missing"]),
        (NotFoundError, "relink", "a", "Paris", None),
        (NotFoundError, "merge_topics", OSLO.id, "Q404"),
        (InvalidRequestError, "merge_topics", OSLO.id, OSLO.id),
        (InvalidRequestError, "reword_title", "a", " "),
        (InvalidRequestError, "reword_summary", "a", "x" * 6000),
        (InvalidRequestError, "embargo", "a", NOW - 1),
        (InvalidRequestError, "write_post", PostKind.JOKE, None, []),
    ]
    for error, action, *arguments in refusals:
        with pytest.raises(error), news.curator.edit("desk") as draft:
            draft.hide("c")
            getattr(draft, action)(*arguments)
    assert contents(news) == before


def test_undoing_a_deletion_gives_a_post_its_rank_and_place_back(store):
    load(store, *(reading(f"p{n}", "Oslo", published=NOW - n * DAY) for n in range(3)))
    before = front(store), best(store, "Oslo"), contents(store)["FEATURES"]
    with store.curator.edit("desk") as draft:
        draft.delete(["p0", "p2"])
    store.curator.undo("desk", draft.saved.id)
    assert (front(store), best(store, "Oslo"), contents(store)["FEATURES"]) == before
