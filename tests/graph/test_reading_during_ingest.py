"""What a reader sees while posts are added, replaced, erased and ranked."""

from concurrent.futures import ThreadPoolExecutor

import neo4j
from neo4j.exceptions import TransientError

from graph.engines import embedded as engine_module
from tests.graph.builders import NOW, best, front, load, prose, reading

ROUNDS = 8
KEPT = [f"kept{number}" for number in range(20)]


def edition(key, number):
    return reading(key, "Oslo", "Bergen", texts=prose(f"{key}/{number}"), published=NOW + number)


def test_no_post_is_seen_half_written_and_no_list_empty(store, monkeypatch):
    monkeypatch.setattr(engine_module, "CHECKPOINT_AFTER", 0)
    load(store, *(edition(key, 0) for key in KEPT))
    whole = {key: [prose(f"{key}/{number}") for number in range(ROUNDS)] for key in KEPT}

    def ingest():
        for number in range(1, ROUNDS):
            load(store, *(edition(key, number) for key in (*KEPT, f"passing{number}")))
            store.writer.erase([f"passing{number - 1}"])

    reader, editions_seen = store.reader, set()
    with ThreadPoolExecutor(1) as thread:
        ingesting = thread.submit(ingest)
        while not ingesting.done():
            reader.reload()  # empties the cache, so that every read goes to the engine
            assert set(front(store)) >= set(KEPT)
            assert best(store, "Oslo")
            for key in KEPT:
                told = [sentence.text for sentence in reader.sentences(key)]
                editions_seen.add(whole[key].index(told))
                assert [topic.label for topic in reader.topics_of(key)] == ["Oslo", "Bergen"]
        ingesting.result()
    assert len(editions_seen) > 1


def test_a_read_that_neo4j_calls_outdated_is_made_again(store, monkeypatch):
    run, failures = neo4j.Session.run, [TransientError("outdated"), TransientError("outdated")]

    def flaky(session, *arguments):
        if failures:
            raise failures.pop()
        return run(session, *arguments)

    monkeypatch.setattr(neo4j.Session, "run", flaky)
    assert store.engine.run("reading.meta")
    assert not (store.engine.shared() and failures)
