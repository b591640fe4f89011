from types import SimpleNamespace

import pytest

from graph.store import open_embedded, open_neo4j
from tests.graph.builders import NOW


@pytest.fixture
def clock():
    return SimpleNamespace(now=NOW)


@pytest.fixture(params=["embedded", "neo4j"])
def open_store(request, tmp_path, clock):
    """Opens the same graph each time it is called, closing the store opened before."""
    uri = request.getfixturevalue("empty_neo4j_uri") if request.param == "neo4j" else None
    opened = []

    def reopen(**options):
        while opened:
            opened.pop().close()
        options["clock"] = lambda: clock.now
        if uri:
            opened.append(open_neo4j(uri, index_dir=tmp_path / "search", **options))
        else:
            opened.append(open_embedded(tmp_path / "graph", **options))
        return opened[0]

    yield reopen
    for store in opened:
        store.close()


@pytest.fixture
def store(open_store):
    """An empty graph on each engine: a test that takes it is part of the contract suite."""
    return open_store()


@pytest.fixture
def embedded(tmp_path):
    with open_embedded(tmp_path / "embedded", clock=lambda: NOW) as store:
        yield store
