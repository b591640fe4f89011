import shutil

from graph.model import PostKind
from graph.reading.post_filter import Order, PostFilter
from graph.searching.fields import TITLE
from graph.store import open_embedded
from tests.graph.builders import DAY, NOW, load, name, reading

HARBOUR, FERRY = name("Harbour").id, name("Ferry").id
POSTS = (
    reading("old", "Harbour", title="Harbour dredged", published=NOW - DAY, publisher="BBC News"),
    reading("new", "Ferry", "Port", "Quay", "Harbour", published=NOW, publisher="The Gazette"),
    reading("page", kind=PostKind.REFERENCE, texts=["Dogs are welcome.", "Ferries run daily."]),
)


def test_posts_meet_every_condition_of_the_filter(store):
    load(store, *POSTS)

    def found(**wanted):
        return list(store.index.posts(PostFilter(**wanted)))

    assert sorted(found()) == ["new", "old", "page"]
    assert found(topics=(HARBOUR,)) == ["old", "new"]
    assert found(topics=(HARBOUR,), mainly=True) == ["old"]
    assert found(topics=(HARBOUR,), order=Order.NEWEST) == ["new", "old"]
    assert found(since=0, order=Order.OLDEST) == ["old", "new"]
    assert found(topics=(HARBOUR,), without_topics=(FERRY,)) == ["old"]
    assert found(publishers=("the bbc",)) == ["old"]
    assert found(without_publishers=("gazette",), without_words=("dog",)) == ["old"]
    assert found(words="ferry daily") == ["page"]
    assert found(words="?") == []
    merged = store.index.posts(PostFilter(topics=("gone",)), members=lambda key: [key, FERRY])
    assert list(merged) == ["new"]


def test_passages_follow_the_graph_and_are_rebuilt_when_lost(tmp_path):
    def best(store, word):
        terms = {word: 1.0}
        posts = dict(store.index.posts_with_any(terms, PostFilter()))
        return [(hit.post_id, hit.position) for hit in store.index.passages(terms, posts, 1)]

    with open_embedded(tmp_path) as store:
        load(store, *POSTS)
        assert best(store, "dredg") == [("old", TITLE)]
        assert best(store, "daili") == [("page", 1)]
        load(store, reading("page", texts=["Open daily."]))
        store.writer.erase(["old", "new"])
        assert store.index.count_passages() == 2
    shutil.rmtree(tmp_path / "search" / "passages")
    with open_embedded(tmp_path) as store:
        assert best(store, "daili") == [("page", 0)]
