import pytest

from graph.curation import neighbourhoods
from graph.curation.views import Edge, Paging
from graph.errors import InvalidRequestError, NotFoundError
from graph.model import PostKind, Property, TopicKind
from graph.reading.post_filter import PostFilter
from tests.graph.builders import DAY, NOW, SPORT, item, load, name, prose, reading

PERU = item("Q1", "Peru", ("P36", "Q2"), ("P571", "1821"))


@pytest.fixture
def catalog(store):
    store.writer.store_items([PERU, item("Q2", "Lima")], [Property(id="P36", label="capital")])
    load(
        store,
        reading("a", PERU.topic, "Ana Solis", tags=[SPORT], title="Marathon record", published=NOW),
        reading("copy", PERU.topic, texts=prose("a"), source="other"),
        reading("b", PERU.topic, "Solis", title="Market day", published=NOW - 9 * DAY),
        reading("j", kind=PostKind.JOKE, title=None, texts=["A marmot walks in."]),
    )
    with store.curator.edit("desk") as draft:
        draft.hide("a")
    return store.catalog


def post_ids(page):
    return sorted(card.post.id for card in page.items)


def test_posts_are_found_as_one_types_and_filtered(catalog):
    assert post_ids(catalog.posts("mar")) == ["a", "b", "j"]
    assert [card.silent for card in catalog.posts("record marat").items] == ["hidden"]
    for text in ("mar", ""):
        assert post_ids(catalog.posts(text, PostFilter(since=NOW - DAY))) == ["a"]
        assert post_ids(catalog.posts(text, PostFilter(until=NOW - DAY, source="wire"))) == ["b"]
        [joke] = catalog.posts(text, PostFilter(kinds=(PostKind.JOKE,))).items
        assert joke.label == "A marmot walks in."
    assert catalog.sources() == {"other": 1, "wire": 3}


def test_pages_cover_everything_once(catalog):
    first = catalog.posts(paging=Paging(limit=3))
    last = catalog.posts(paging=Paging(first.next, 3))
    assert sorted(post_ids(first) + post_ids(last)) == ["a", "b", "copy", "j"]
    assert last.next is None
    with pytest.raises(InvalidRequestError):
        Paging("-1")


def test_topics_are_found_by_any_word_of_a_name(catalog):
    assert [card.topic.label for card in catalog.topics("solis").items] == ["Solis", "Ana Solis"]
    assert [card.topic.id for card in catalog.topics("", [TopicKind.ITEM]).items] == ["Q1", "Q2"]
    assert [card.posts for card in catalog.topics("Pe").items] == [3]
    assert [card.topic.label for card in catalog.topics("Q2").items] == ["Lima"]


def test_details(catalog):
    post = catalog.post("a")
    assert [card.silent for card in post.copies] == ["copy of a withdrawn post"]
    assert [link.post.id for link in post.related] == ["b"]
    assert any("Peru (3 posts)" in reason for reason in post.rank_reasons)
    topic = catalog.topic("Q1")
    assert (len(topic.facts), post_ids(topic.posts)) == (2, ["a", "b", "copy"])
    for look_up in (catalog.post, catalog.topic, catalog.neighbourhood):
        with pytest.raises(NotFoundError):
            look_up("missing")


def test_neighbourhoods_have_labelled_edges_and_pages(catalog):
    around = catalog.neighbourhood("Q1", paging=Paging(limit=2))
    assert around.edges == (Edge("a", "mentions", "Q1"), Edge("Q1", "capital", "Q2"))
    assert ([node.id for node in around.nodes], around.total, around.next) == (["a", "Q2"], 4, "2")
    assert catalog.neighbourhood("Q1", PostFilter(source="other")).total == 2
    labels = {edge.label for edge in catalog.neighbourhood("a").edges}
    assert labels == {"related by Peru", "mentions", "tagged"}


def test_a_hub_is_paged_and_counted_beyond_what_is_fetched(store, monkeypatch):
    monkeypatch.setattr(neighbourhoods, "SPARE", 0)
    load(store, *(reading(f"p{n}", *["Other"] * (n != 7), "Oslo") for n in range(9)))
    oslo = name("Oslo").id
    around = store.catalog.neighbourhood(oslo, paging=Paging(limit=2))
    assert (around.edges[0].start, around.total) == ("p7", 9)
    pages = (store.catalog.topic(oslo, Paging.numbered(n, 2)).posts for n in range(5))
    assert sorted(key for page in pages for key in post_ids(page)) == [f"p{n}" for n in range(9)]


def test_likely_duplicates_come_with_evidence_and_can_be_dismissed(store, catalog):
    [pair] = catalog.duplicate_topics().items
    assert (pair.topic.topic, pair.into.topic) == (name("Solis"), name("Ana Solis"))
    assert "is the end of" in pair.evidence[0]
    assert pair.evidence[-1].startswith("It comes up in")
    assert len(catalog.unlinked_names().items) == 2
    with store.curator.edit("desk") as draft:
        draft.keep_apart(pair.topic.topic.id, pair.into.topic.id)
    assert catalog.duplicate_topics().items == ()
