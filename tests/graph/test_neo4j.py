import socket
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import neo4j
import pytest

from graph.errors import ConflictError, UnavailableError
from graph.exporting.backup import dump
from graph.exporting.backup import load as restore
from graph.reading.post_filter import PostFilter
from graph.store import open_neo4j
from tests.graph.builders import found, front, load, reading


def test_replicas_see_each_others_posts_and_edits(empty_neo4j_uri):
    routed = empty_neo4j_uri.replace("bolt:", "neo4j:")
    with open_neo4j(empty_neo4j_uri) as one, open_neo4j(routed) as other:
        assert front(other) == []
        load(one, reading("a", "Oslo"), reading("b", "Oslo"))
        other.reader.refresh()
        assert front(other) == found(other, "story") == ["a", "b"]
        with other.curator.edit("desk") as draft:
            draft.hide("a")
        one.reader.refresh()
        assert front(one) == ["b"]


def test_replicas_write_at_once_without_loss(empty_neo4j_uri):
    def write(prefix):
        with open_neo4j(empty_neo4j_uri) as store:
            for number in range(5):
                load(store, reading(f"{prefix}{number}", f"T{number}"))

    with open_neo4j(empty_neo4j_uri) as store, ThreadPoolExecutor() as pool:
        list(pool.map(write, "ab"))
        load(store)
        store.reader.refresh()
        assert (len(front(store)), store.reader.stats()["topics"]) == (10, 5)


def test_an_unreachable_server_is_named_without_the_password():
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        uri = f"bolt://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(UnavailableError, match=f"{uri} cannot be reached") as refusal:
            open_neo4j(uri, password="sesame")
    assert "sesame" not in str(refusal.value)


def test_a_store_recovers_when_its_server_comes_back(neo4j_server, empty_neo4j_uri):
    with open_neo4j(empty_neo4j_uri) as store:
        load(store, reading("a"))
        neo4j_server.stop()
        try:
            with pytest.raises(UnavailableError):
                store.reader.refresh()
            with pytest.raises(UnavailableError):
                load(store, reading("b"))
        finally:
            neo4j_server.start()
        load(store, reading("b"))
        assert front(store) == ["a", "b"]


def test_a_post_erased_on_one_replica_leaves_the_others_index(empty_neo4j_uri):
    with open_neo4j(empty_neo4j_uri) as one, open_neo4j(empty_neo4j_uri) as other:
        load(one, reading("a"), reading("b"))
        other.reader.refresh()
        assert found(other, "story") == ["a", "b"]
        one.writer.erase(["a"])
        load(one, reading("c"))
        other.reader.refresh()
        assert found(other, "story") == ["b", "c"]
        other.index._background.join()
        assert sorted(other.index.posts(PostFilter(words="story"))) == ["b", "c"]


def run_outside(uri, text):
    with neo4j.GraphDatabase.driver(uri) as driver, driver.session() as session:
        return session.run(text).value()


@pytest.mark.parametrize(
    "node", [":Page {url: '/'}", ":Page {id: 'home'}", ":Post {id: 7}", ":Topic {id: 'a'}"]
)
def test_another_applications_nodes_are_refused_untouched(empty_neo4j_uri, node):
    refusal = partial(pytest.raises, ConflictError, match=f"Segue uses: {node.split()[0][1:]}\\.")
    run_outside(empty_neo4j_uri, f"CREATE ({node})")
    with refusal():
        open_neo4j(empty_neo4j_uri)
    assert run_outside(empty_neo4j_uri, "MATCH (n) RETURN count(n)") == [1]

    run_outside(empty_neo4j_uri, "MATCH (n) DELETE n")
    with open_neo4j(empty_neo4j_uri) as store:
        rows = list(dump(store))
        run_outside(empty_neo4j_uri, f"CREATE ({node})")
        for work in (lambda: list(dump(store)), lambda: restore(store, rows)):
            with refusal():
                work()
    with refusal():
        open_neo4j(empty_neo4j_uri)


def test_edges_between_other_labels_stay_out_of_counts_and_backups(empty_neo4j_uri, embedded):
    run_outside(empty_neo4j_uri, "CREATE (:Customer)-[:NEXT]->(:Customer)")
    with open_neo4j(empty_neo4j_uri) as store:
        load(store, reading("a", "Oslo"))
        restore(embedded, dump(store))
        assert embedded.reader.stats() == store.reader.stats()


def test_a_read_that_overlaps_a_commit_is_made_again(empty_neo4j_uri, monkeypatch):
    with open_neo4j(empty_neo4j_uri) as one, open_neo4j(empty_neo4j_uri) as other:
        load(one, reading("a", "Oslo", "Bergen"))
        assert len(other.engine.run("reading.topics_of", id="a")) == 2
        run = neo4j.Session.run

        def half_seen(session, text, parameters):
            monkeypatch.undo()
            rows = list(run(session, text, parameters))
            load(one, reading("a", "Oslo", "Bergen", title="Again"))
            return rows[:1]

        monkeypatch.setattr(neo4j.Session, "run", half_seen)
        assert len(other.engine.run("reading.topics_of", id="a")) == 2
