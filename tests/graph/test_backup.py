import io
import json

import networkx as nx
import pytest

from graph.errors import ConflictError, FormatError, InvalidRequestError, SegueError
from graph.exporting import backup, export
from tests.graph.builders import SPORT, contents, found, front, item, load, occupied, reading

TITLE = '<b>"Tom" & Jerry</b>'


def fill(store):
    store.writer.store_items([item("Q1", "Peru", ("P36", "Q2"))])
    load(store, *(reading(key, "Oslo", tags=[SPORT], title=TITLE + "\x07") for key in "abc"))
    with store.curator.edit("desk") as draft:
        draft.hide("a")
        draft.delete("b")
    return draft.saved


def dumped(store):
    return json.loads(json.dumps(list(backup.dump(store))))


def test_a_backup_restores_on_either_engine_with_its_edits(store, embedded):
    edit = fill(embedded)
    backup.load(store, dumped(embedded))
    assert contents(store) == contents(embedded)
    assert front(store) == found(store, "jerry") == ["c"]
    store.curator.undo("desk", edit.id)
    assert sorted(front(store)) == ["a", "b", "c"]


def test_a_dump_is_of_one_moment(store, embedded):
    fill(store)
    before, rows = contents(store), backup.dump(store)
    header = next(rows)
    load(store, reading("late", "Oslo"))
    backup.load(embedded, [header, *rows])
    assert contents(embedded) == before


def test_a_bad_backup_leaves_the_graph_empty(store, embedded):
    fill(embedded)
    header, *rows = dumped(embedded)
    for error, bad in [
        (InvalidRequestError, []),
        (InvalidRequestError, [header, *rows[:-1]]),
        (InvalidRequestError, [header, *rows, {"table": "Post", "id": 7}]),
        (SegueError, [header, *rows[:-1], {"table": "TAGGED", "start": "c", "end": "nowhere"}]),
        (FormatError, [header | {"format": 99}, *rows]),
    ]:
        with pytest.raises(error):
            backup.load(store, bad)
        assert occupied(store) == set()
    backup.load(store, [header, *rows])
    with pytest.raises(ConflictError, match="not empty"):
        backup.load(store, [header, *rows])
    assert contents(store) == contents(embedded)


def test_both_exports_hold_the_same_graph(embedded):
    fill(embedded)
    graphml, lines = io.BytesIO(), io.BytesIO()
    export.write_graphml(embedded, graphml)
    export.write_jsonl(embedded, lines)
    graph = nx.parse_graphml(graphml.getvalue(), force_multigraph=True)
    elements = list(map(json.loads, lines.getvalue().splitlines()))
    assert set(graph) == {element["id"] for element in elements if "id" in element}
    assert len(graph) + graph.number_of_edges() == len(elements)
    assert (graph.nodes["Post:a"]["title"], graph.nodes["Post:a"]["silent"]) == (TITLE, "hidden")
    assert graph.has_edge("Post:c", "Topic:name:oslo")
    assert "Post:b" not in graph
