import threading

import pytest

from graph.model import Item
from graph.store import open_embedded
from language.linking import Linker, current
from tests.graph.builders import item, load, name, reading
from tests.language.test_linking import ITEMS


@pytest.fixture
def store(tmp_path):
    with open_embedded(tmp_path / "graph") as store:
        store.writer.store_items(Item(topic=topic) for topic in ITEMS)
        yield store


@pytest.fixture
def linker(store, tmp_path):
    linker = Linker(store.reader, tmp_path / "names")
    linker.refresh()
    return linker


def meant(linker, words):
    linker.keep_up()
    link = linker.link_name(words)
    return link and link.topic


def test_edits_apply_at_once_without_a_rebuild(store, linker, monkeypatch):
    monkeypatch.delattr(current, "build_tables")
    load(store, reading("a", "Windy Town"))
    with store.curator.edit("desk") as draft:
        draft.add_alias("Q1", "Queen of Crime")
        draft.block_topic("Q12")
        draft.merge_topics(["Q5", name("Windy Town").id], "Q34")
    chicago = store.reader.topic("Q34")
    assert meant(linker, "queen of crime") == meant(linker, "christie") == store.reader.topic("Q1")
    assert meant(linker, "edvard munch") is None
    assert meant(linker, "windy town") == meant(linker, "chicago") == chicago
    assert [each.topic.id for each in linker.index.meanings("berlin")] == ["Q4", "Q34"]

    store.curator.undo("desk", draft.saved.id)
    assert meant(linker, "queen of crime") is None
    assert meant(linker, "edvard munch").id == "Q12"
    assert [each.topic.id for each in linker.index.meanings("berlin")] == ["Q4", "Q5"]


def test_an_item_merged_into_a_plain_name_is_found_as_that(store, linker):
    load(store, reading("a", "Lady Mallowan"))
    with store.curator.edit("desk") as draft:
        draft.merge_topics("Q1", name("Lady Mallowan").id)
    assert meant(linker, "agatha christie").label == "Lady Mallowan"


def test_approved_only_mode_links_without_unapproved_descriptions(tmp_path):
    with open_embedded(tmp_path / "graph", approved_only=True) as store:
        store.writer.store_items(Item(topic=topic) for topic in ITEMS)
        linker = Linker(store.reader, tmp_path / "names")
        assert meant(linker, "norway").description is None
        with store.curator.edit("desk") as draft:
            draft.approve_topic("Q11")
        assert meant(linker, "norway").description == "country in Northern Europe"


def test_a_turn_does_not_wait_for_many_new_items_but_obeys_a_block(store, linker, monkeypatch):
    release, build = threading.Event(), current.build_tables
    monkeypatch.setattr(current, "QUICK_TO_INDEX", 0)
    monkeypatch.setattr(current, "build_tables", lambda *given: release.wait(30) and build(*given))
    store.writer.store_items([item("Q900", "Trondheim", sitelinks=120)])
    with store.curator.edit("desk") as draft:
        draft.block_topic("Q11")
    assert (meant(linker, "trondheim"), meant(linker, "norway")) == (None, None)
    assert meant(linker, "italy").id == "Q33"

    release.set()
    linker.refresh()
    assert meant(linker, "trondheim").id == "Q900"
