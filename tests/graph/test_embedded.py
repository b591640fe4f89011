"""The guards around LadybugDB."""

import gc
import json
import shutil
import subprocess
import sys
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

from graph.engines import embedded as engine_module
from graph.engines import embedded_session
from graph.errors import FolderInUseError, FormatError, UnavailableError
from graph.searching import index
from graph.store import open_embedded
from graph.storing.schema import NAME, POST, PROPERTY, QUESTION, SENTENCE
from tests.conftest import CHECKOUT
from tests.graph.builders import contents, found, front, load, reading

WRITER = """
import itertools, pathlib, sys
from graph.engines import embedded
from graph.store import open_embedded
from tests.graph.builders import reading
embedded.CHECKPOINT_AFTER = 30_000
store = open_embedded(pathlib.Path(sys.argv[1]))
for number in itertools.count():
    store.writer.store_readings([reading(f"p{number}", f"T{number % 5}")])
    print(number, flush=True)
"""


def test_reads_stay_right_through_checkpoints(embedded, monkeypatch):
    load(embedded, reading("a", "Oslo"))
    monkeypatch.setattr(engine_module, "CHECKPOINT_AFTER", 0)

    def write():
        for number in range(6):
            embedded.writer.store_readings([reading(f"p{number}", "Oslo")])

    with ThreadPoolExecutor() as pool:
        writing, counts = pool.submit(write), set()
        while not writing.done():
            counts.add(len(embedded.engine.run("reading.sentences", id="a")))
        writing.result()
    assert counts == {4}


def test_rows_are_typed_deduplicated_and_cleaned(embedded):
    with embedded.engine.transaction() as transaction:
        transaction.insert(NAME, [])
        transaction.insert(
            PROPERTY,
            [
                {"id": "1", "label": "first", "aliases": "x"},
                {"aliases": "y", "label": "half \ud83d", "id": "2"},
                {"id": "1", "label": "last"},
            ],
        )
    assert embedded.engine.fetch(PROPERTY, ["1", "2", "\ud83d"]) == {
        "1": {"id": "1", "label": "last", "aliases": None},
        "2": {"id": "2", "label": "half ?", "aliases": "y"},
    }


def test_nothing_is_written_after_a_failed_statement(embedded):
    with (
        pytest.raises(UnavailableError, match="abandoned"),
        embedded.engine.transaction() as change,
    ):
        change.insert(NAME, [{"id": "a"}])
        with pytest.raises(UnavailableError):
            change.insert(NAME, [{"id": "a"}])
        change.insert(NAME, [{"id": "b"}])
    assert embedded.engine.count(NAME) == 0


def test_writers_take_turns(embedded):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda key: load(embedded, reading(key, "Oslo")), "abcd"))
    assert sorted(front(embedded)) == sorted(found(embedded, "story")) == list("abcd")


def test_large_writes_go_in_batches_that_are_not_kept(embedded, monkeypatch):
    typed, sent = embedded_session.arrow_table, []

    def watched(*arguments):
        table = typed(*arguments)
        sent.append((len(table), weakref.ref(table)))
        return table

    monkeypatch.setattr(embedded_session, "arrow_table", watched)
    monkeypatch.setattr(embedded_session, "SCAN_PAGE", 700)
    keys = [str(number) for number in range(2 * embedded_session.BATCH + 1)]
    with embedded.engine.transaction() as transaction:
        transaction.insert(NAME, ({"id": key} for key in keys))
    assert len(embedded.engine.fetch(NAME, keys)) == len(keys)
    assert sorted(row["id"] for row in embedded.engine.scan(NAME)) == sorted(keys)
    gc.collect()
    assert all(size <= embedded_session.BATCH and table() is None for size, table in sent)


def test_compaction_happens_only_after_churn(embedded, monkeypatch, tmp_path):
    monkeypatch.setattr(engine_module, "COMPACT_ABOVE", 0)
    posts = [reading(f"p{number}", f"T{number % 9}") for number in range(200)]
    load(embedded, *posts)
    assert not embedded.compact_if_worthwhile()
    embedded.writer.erase(post.post.id for post in posts[5:])
    before, file = contents(embedded), tmp_path / "embedded" / "graph.lbdb"
    assert embedded.compact_if_worthwhile()
    assert contents(embedded) == before
    assert not embedded.compact_if_worthwhile()
    assert file.exists() and not (file.parent / "compacting").exists()
    load(embedded, posts[9])
    assert len(front(embedded)) == 6


@pytest.mark.parametrize("delay", [0.01, 0.2])
def test_a_second_process_is_refused_and_a_kill_loses_nothing(tmp_path, delay):
    command = [sys.executable, "-c", WRITER, tmp_path]
    with subprocess.Popen(command, cwd=CHECKOUT, stdout=subprocess.PIPE, text=True) as writer:
        try:
            acknowledged = [writer.stdout.readline() for _ in range(8)]
            with pytest.raises(FolderInUseError, match="Another Segue process"):
                open_embedded(tmp_path)
            time.sleep(delay)
        finally:
            writer.kill()
        acknowledged += writer.stdout.readlines()
    with open_embedded(tmp_path) as store:
        posts = store.engine.count(POST)
        assert posts - len(acknowledged) in (0, 1)
        assert (store.engine.count(SENTENCE), store.engine.count(QUESTION)) == (
            4 * posts,
            3 * posts,
        )
        assert len(found(store, "story")) == posts


def test_a_long_backlog_is_indexed_in_the_background(tmp_path, monkeypatch):
    with open_embedded(tmp_path) as store:
        load(store, reading("a"))
    shutil.rmtree(tmp_path / "search")
    monkeypatch.setattr(index, "SHORT_BACKLOG", 0)
    with open_embedded(tmp_path) as store:
        store.index._background.join()
        assert found(store, "story") == ["a"]


def test_a_damaged_index_is_rebuilt_but_a_damaged_graph_is_refused(tmp_path):
    with open_embedded(tmp_path) as store:
        load(store, reading("a"))
    (tmp_path / "search" / "meta.json").write_text("{")
    with open_embedded(tmp_path) as store:
        assert found(store, "story") == ["a"]
    with pytest.raises(UnavailableError, match="closed"):
        store.reader.post("b")
    (tmp_path / "graph.lbdb").write_text("not a graph" * 1000)
    with pytest.raises(FormatError, match="Restore a backup"):
        open_embedded(tmp_path)


def test_the_search_index_recovers_from_a_kill_in_the_middle_of_its_commit(tmp_path):
    index, before = tmp_path / "graph" / "search", tmp_path / "before"
    with open_embedded(index.parent) as store:
        store.writer.store_readings([reading("a", "Oslo")])
        shutil.copytree(index, before)
        store.writer.store_readings([reading("b", "Oslo")])
    # The commit's files are written and registered, but meta.json does not yet name them.
    managed = [json.loads((each / ".managed.json").read_text()) for each in (index, before)]
    shutil.copytree(before, index, dirs_exist_ok=True)
    (index / ".managed.json").write_text(json.dumps(sorted({*managed[0], *managed[1]})))
    with open_embedded(index.parent) as store:
        assert set(found(store, "story")) == {"a", "b"}


def test_large_reads_give_their_memory_back(embedded, monkeypatch):
    def in_use(session):
        return session.execute("CALL bm_info() RETURN mem_usage", {})[0][0]

    engine = embedded.engine
    with engine.transaction() as transaction:
        transaction.insert(POST, ({"id": f"p{n}", "title": "x" * 2000} for n in range(4000)))
    monkeypatch.setattr(engine_module, "HEAVY_READ", 0)
    list(engine.scan(POST))
    before = in_use(engine)
    engine.execute("MATCH (p:Post) WHERE p.id <> $id RETURN p.title", {"id": ""})
    with engine.transaction() as transaction:
        assert len(list(transaction.scan(POST))) == 4000
        assert in_use(transaction) - before < 4_000_000
