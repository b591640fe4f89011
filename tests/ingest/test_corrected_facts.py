"""A curator's edits to the facts of the user's own things."""

import pytest

from graph.errors import InvalidRequestError
from tests.ingest.test_own_things import DUSK, LOWE, facts, load, row
from tests.sample import runtime_in

PAINTING = "own:harbour-at-dusk"
GULLS = row("2", "Gulls", Artist="Ivo Brandt", Width="10", Height="10")


@pytest.fixture
def museum(tmp_path):
    with runtime_in(tmp_path) as runtime:
        load(runtime, [DUSK, GULLS, LOWE])
        yield runtime


def correct(museum, topic_id, name, values):
    with museum.store.curator.edit("desk") as draft:
        draft.correct_fact(topic_id, name, values)
    return draft.saved


def said(museum, document):
    return " ".join(sentence.text for sentence in museum.store.reader.sentences(document.post_id))


def test_a_fact_changes_wherever_it_is_said_and_is_undone(museum):
    graph, before = museum.store.reader, (facts(museum, PAINTING), said(museum, DUSK))
    edit = correct(museum, PAINTING, "Artist", ["Ivo Brandt"])
    assert facts(museum, PAINTING) == before[0] | {"own:artist": "own:ivo-brandt"}
    assert said(museum, DUSK) == before[1].replace("Mary Lowe", "Ivo Brandt")
    assert len(graph.facts_pointing_at("own:ivo-brandt")) == 2
    assert not graph.facts_pointing_at("own:mary-lowe")
    assert "own:mary-lowe" not in [t.id for t in museum.store.catalog.post(DUSK.post_id).topics]
    museum.store.curator.undo("desk", edit.id)
    assert (facts(museum, PAINTING), said(museum, DUSK)) == before
    assert graph.facts_pointing_at("own:mary-lowe")

    correct(museum, "own:gulls", "height", [])
    assert said(museum, GULLS).endswith("Ivo Brandt, width 10.")
    assert "own:height" not in facts(museum, "own:gulls")
    correct(museum, "own:mary-lowe", "born", ["1880"])
    assert facts(museum, "own:mary-lowe") == {"own:born": "1880"}
    correct(museum, "own:mary-lowe", "born", None)
    assert facts(museum, "own:mary-lowe") == {}
    with pytest.raises(InvalidRequestError, match="your own rows or pages"):
        correct(museum, "own:ivo-brandt", "born", ["1940"])


def test_a_correction_outlasts_an_ingest_until_the_source_changes_that_value(museum):
    correct(museum, "own:gulls", "height", ["12"])
    load(museum, [row("2", "Gulls", Artist="Ivo Brandt", Width="11", Height="10")])
    assert facts(museum, "own:gulls")["own:height"] == "12"
    assert said(museum, GULLS).endswith("width 11, height 12.")
    assert not museum.store.catalog.overtaken().items

    load(museum, [row("2", "Gulls", Artist="Ivo Brandt", Width="11", Height="100")])
    assert facts(museum, "own:gulls")["own:height"] == "100"
    assert said(museum, GULLS).endswith("height 100.")
    [change] = museum.store.catalog.overtaken().items
    assert (change.source_before, change.source_now, change.curator_text) == ("10", "100", "12")
