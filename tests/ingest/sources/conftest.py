import socket

import pytest

from tests.servers.site import serve_site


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
