import socket

import pytest

from graph.store import open_embedded, open_neo4j
from tests.ingest.sources.crawler import Crawler
from tests.ingest.wikidata.world import TURTLE
from tests.servers.site import serve_site
from tests.servers.sparql import serve_sparql


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """A wrong setting in a test must fail it, and never reach a real service."""
    lookup = socket.getaddrinfo

    def loopback(host, *arguments, **options):
        if host not in ("127.0.0.1", "localhost"):
            pytest.fail(f"a test tried to reach {host}")
        return lookup(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", loopback)
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def site():
    with serve_site() as served:
        yield served


@pytest.fixture
def other_site():
    with serve_site() as served:
        yield served


@pytest.fixture
def crawler(request, tmp_path, models):
    if getattr(request, "param", "embedded") == "neo4j":
        store = open_neo4j(request.getfixturevalue("empty_neo4j_uri"))
    else:
        store = open_embedded(tmp_path / "graph")
    with store:
        yield Crawler(store, models, tmp_path)


@pytest.fixture(scope="session")
def sparql(tmp_path_factory):
    with serve_sparql(TURTLE, tmp_path_factory.mktemp("oxigraph")) as url:
        yield url
