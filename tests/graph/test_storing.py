from dataclasses import replace

import pytest

from graph.errors import FormatError
from graph.model import Comment, Item, PostKind, Property, Statement, Topic
from graph.storing.schema import META
from tests.graph.builders import (
    DAY,
    NOW,
    SPORT,
    best,
    contents,
    found,
    front,
    ids,
    item,
    load,
    name,
    occupied,
    reading,
    related,
)


def comment(key, text="A fine result."):
    return Comment(id=key, text=text, attribution="a reader")


def test_a_post_comes_back_as_it_was_stored(store):
    given = reading(
        "a", "Oslo", "Bergen", tags=[SPORT], comments=[comment("c")], published=-DAY, grave=True
    )
    load(store, given)
    reader = store.reader
    assert replace(reader.post("a"), story="", rank=0.0) == given.post
    assert tuple(replace(s, subjects=()) for s in reader.sentences("a")) == given.sentences
    assert reader.sentences("a")[1].subjects == (name("Bergen").id,)
    assert reader.topics_of("a") == [name("Oslo"), name("Bergen"), SPORT]
    assert reader.comments("a") == [comment("c")]
    assert reader.digests(["a", "b"]) == {"a": given.digest}
    assert reader.post_ids_from("wire") == best(store, SPORT) == ["a"]
    assert (reader.post("b"), reader.sentences("b"), reader.topic("b")) == (None, (), None)


@pytest.mark.parametrize(
    "text",
    ["'}) DETACH DELETE p //", '{"a": [1]}', "[1, 2]", "$rows", "a\0b", "\\", "雪 🌨", "NULL"],
)
def test_text_stays_text(store, text):
    load(store, reading(text, "Oslo", title=text, source=text, texts=[text]))
    assert store.reader.post(text).title == store.reader.sentences(text)[0].text == text
    assert store.reader.post_ids_from(text) == [text]
    assert set(found(store, text)) <= {text}


def test_storing_again_changes_nothing(store):
    posts = [reading("a", "Oslo"), reading("b", "Oslo", comments=[comment("c")])]
    load(store, *posts)
    snapshot = store.reader.snapshot
    load(store, *posts)
    store.reader.refresh()
    assert store.reader.snapshot is snapshot


def test_a_changed_post_replaces_its_sentences_and_edges(store):
    load(store, reading("a", "Oslo", "Fjord", texts=["Ferries sail."]), reading("b", "Oslo"))
    assert related(store, "b") == [("a", "Oslo")]
    store.writer.store_readings([reading("a", "Lima", texts=["Trams run."])])
    assert [s.text for s in store.reader.sentences("a")] == ["Trams run."]
    assert (best(store, "Oslo"), related(store, "b")) == (["b"], [])
    assert store.reader.topics_named("fjord") == []
    assert (found(store, "ferry"), found(store, "running tram")) == ([], ["a"])
    assert store.reader.stats()["names"] == store.reader.stats()["topics"] == 2


def test_erasing_leaves_no_orphans(store):
    load(store, reading("a", "Oslo", tags=[SPORT], comments=[comment("c")]), reading("b", "Oslo"))
    assert store.writer.erase(["c"]) == 1
    assert store.reader.comments("a") == []
    assert store.writer.erase(["a", "b", "missing"]) == 2
    assert occupied(store) <= {"Page"}
    assert store.reader.stats()["edges"] == 0
    assert found(store, "story") == []


def test_only_old_crawled_news_expires(store, clock):
    old = NOW - 40 * DAY
    load(
        store,
        reading("old", published=old, expires=True),
        reading("pinned", published=old, expires=True),
        reading("file", published=old),
        reading("undated", expires=True),
    )
    with store.curator.edit("desk") as draft:
        draft.pin("pinned")
    assert store.writer.expire(NOW - DAY) == 1
    assert store.writer.expire(NOW + DAY) == 1
    assert sorted(front(store)) == ["file", "pinned"]


def test_comments_find_their_post_and_outlast_its_changes(store):
    load(store, reading("a", url="https://www.news.example/a/", title="Bridge reopens"))

    def add(url, title, comments):
        return store.writer.add_comments(url, title, lambda _: comments)

    assert add("http://news.example/a?utm_source=x", None, [comment("one")])
    assert add("https://other.example/", "BRIDGE reopens!", [comment("one"), comment("two")])
    assert not add(None, "Tunnel reopens", [comment("three")])
    load(store, reading("a", texts=["Changed."]))
    assert ids(store.reader.comments("a")) == ["one", "two"]


def test_items_facts_and_names(store):
    counts = store.writer.store_items(
        [
            item("Q1", "Dune", ("P50", "Q2"), ("P577", "1965"), ("P1", "Q404"), sitelinks=90),
            item("Q2", "Frank Herbert", aliases=("F. Herbert",)),
            item("Q3", "Dune", ("P50", "Q2"), sitelinks=99),
        ],
        [Property(id="P50", label="author", aliases=("writer",))],
    )
    reader = store.reader
    assert counts == {"added": 3}
    assert [f.object.label if f.object else f.statement.value for f in reader.facts("Q1")] == [
        "Frank Herbert",
        "1965",
    ]
    assert ids(fact.subject for fact in reader.facts_about("Q2", "P50")) == ["Q3", "Q1"]
    assert ids(reader.topics_named("DUNE")) == ["Q3", "Q1"]
    assert ids(reader.topics_named("f herbert")) == ["Q2"]
    assert reader.properties()["P50"].aliases == ("writer",)
    assert ids(reader.all_items()) == ["Q1", "Q2", "Q3"]
    assert ("Q1", "P50", "Q2") in reader.item_edges()
    assert reader.topic("Q404") is None

    store.writer.store_items([item("Q404", "Arrakis")])
    assert "Arrakis" in [fact.object.label for fact in reader.facts("Q1") if fact.object]


def test_an_item_delivered_again_keeps_what_the_delivery_leaves_out(store):
    store_items, reader = store.writer.store_items, store.reader
    store_items([item("Q1", "Peking", ("P6", "Q7"), ("P571", "1045"), description="a city")])
    version = reader.names_version()
    assert store_items([item("Q1", "Peking")]) == {"unchanged": 1}
    load(store, reading("a", "Oslo"))
    assert reader.names_version() == version

    assert store_items([item("Q1", "Beijing", ("P6", "Q8")), item("Q8", "Mayor")])["updated"] == 1
    assert reader.topic("Q1").description == "a city"
    assert {f.statement.object_id or f.statement.value for f in reader.facts("Q1")} == {
        "Q8",
        "1045",
    }
    assert (reader.topics_named("Peking"), ids(reader.topics_named("Beijing"))) == ([], ["Q1"])
    assert reader.names_version() != version


def test_posts_link_to_items_that_arrive_later(store):
    load(store, reading("a", "Oslo", "Fjord"), reading("b", "Lima"), reading("c", "Oslo"))
    assert [topic.label for topic in store.reader.unlinked_names(2)] == ["Oslo", "Fjord"]
    oslo = item("Q585", "Oslo", wikipedia_title="Oslo")
    store.writer.store_items([oslo])
    asked = []

    def link(post, mentions):
        asked.append(post.id)
        return [replace(m, topic=oslo.topic) if m.text == "Oslo" else m for m in mentions]

    store.writer.relink(link)
    store.writer.relink(link)
    store.writer.rank(NOW)
    assert asked == ["a", "c"]
    assert store.reader.topics_named("oslo") == store.reader.items_without_encyclopedia(5)
    assert store.reader.sentences("a")[0].subjects == ("Q585",)
    assert related(store, "a") == [("c", "Oslo")]

    load(store, reading("e", kind=PostKind.ENCYCLOPEDIA, tags=[Topic(id="Q585", label="Oslo")]))
    assert store.reader.items_without_encyclopedia(5) == []
    assert ids(store.reader.best_posts("Q585", [PostKind.ENCYCLOPEDIA])) == ["e"]


def test_search_needs_every_word_and_survives_a_restart(open_store):
    load(
        open_store(),
        reading("a", title="Volcano erupts", texts=["Iceland's flights were cancelled."]),
        reading("b", texts=["A volcano sleeps."]),
        reading("j", kind=PostKind.JOKE, texts=["The volcano said it lavas you."]),
    )
    store = open_store()
    assert found(store, "volcanoes") == ["a", "b"]
    assert found(store, "iceland AND flight") == found(store, "?!") == []
    assert found(store, "iceland flight") == ["a"]


def test_load_order_does_not_matter(store, embedded):
    posts = [reading(f"p{n}", f"T{n % 3}", f"U{n % 7}", published=NOW - n * DAY) for n in range(70)]
    posts += [reading("copy", "t1", texts=[s.text for s in posts[5].sentences])]
    load(store, *posts)
    load(embedded, *posts[:30:-1])
    load(embedded, *posts[:31])
    assert contents(store) == contents(embedded)


def test_another_format_is_refused(open_store):
    with open_store().engine.transaction() as transaction:
        transaction.update(META, [{"id": "graph", "format": 99}])
    with pytest.raises(FormatError, match="format 99"):
        open_store()


def test_a_failed_change_stores_nothing(store):
    with pytest.raises(KeyError), store.changes.begin() as change:
        change.graph.update(META, [{"id": "graph", "format": 99}])
        raise KeyError
    store.reader.reload()
    assert store.reader.snapshot.meta["format"] != 99


def test_only_a_whole_item_drops_the_properties_that_it_lacks(embedded):
    born, died = (Statement(property=key, value="1900") for key in ("P569", "P570"))
    topic = Topic(id="Q1", label="Una Vell")
    for given, count in (
        (Item(topic=topic, statements=(born, died)), 2),
        (Item(topic=topic, statements=(born,)), 2),
        (Item(topic=topic, statements=(born,), is_whole=True), 1),
    ):
        embedded.writer.store_items([given])
        assert len(embedded.reader.facts("Q1")) == count
