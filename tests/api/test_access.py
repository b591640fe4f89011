import re

import pytest

from api.access import Access
from graph.errors import SegueError
from tests.api.conftest import CURATOR, client_for

OPEN_TO_CLIENTS = re.compile(
    r"/v1/(alexa|answer|briefing|chat|conversations|models|search|understand)"
    r"|/widget.js|/healthz|/readyz|/metrics"
)


def test_every_other_route_needs_the_curators_token(sample):
    client = client_for(sample, api_key="key")
    paths = client.get("/openapi.json").json()["paths"]
    guarded = [(m, p) for p in paths for m in paths[p] if not OPEN_TO_CLIENTS.match(p)]
    assert guarded
    for method, path in guarded:
        for headers in ({}, {"Authorization": "Bearer key"}):
            response = client.request(method, re.sub(r"{\w+}", "1", path), headers=headers)
            assert response.status_code == 401, (method, path)


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "127.0.0.1.rebound.example"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:9999"},
        {"Origin": "null"},
    ],
)
def test_another_site_can_do_nothing(client, headers):
    assert client.post("/v1/conversations", headers=headers).status_code == 403
    assert client.get("/healthz", headers=headers).status_code == 403


def test_the_servers_own_pages_may_call_it(client):
    assert client.post("/v1/conversations", headers={"Origin": "http://127.0.0.1"}).is_success


@pytest.mark.parametrize("exposure", [{"bound_to": "0.0.0.0"}, {"allowed_hosts": ("bot.example",)}])
def test_leaving_loopback_needs_an_api_key(exposure):
    with pytest.raises(SegueError, match="SEGUE_API_KEY"):
        Access(curator_token="t", **exposure)


def test_the_api_key_guards_conversations_and_metrics(sample):
    client = client_for(sample, api_key="key", allowed_hosts=("bot.example",))
    client.headers["Host"] = "bot.example"
    assert client.post("/v1/conversations").status_code == 401
    assert client.get("/metrics").status_code == 401
    assert client.get("/healthz").is_success
    assert client.post("/v1/conversations", headers={"Authorization": "Bearer key"}).is_success


def test_a_client_over_its_rate_is_told_when_to_return(sample):
    client = client_for(sample, requests_per_minute=2)
    refused = [r for r in (client.get("/healthz") for _ in range(6)) if r.status_code == 429]
    assert int(refused[0].headers["Retry-After"]) <= 60


def test_a_body_with_no_declared_length_is_limited_too(client):
    chunks = iter([b" " * 2**20, b" " * 2**20])
    assert client.post("/v1/understand", content=chunks).status_code == 413


def test_ingest_never_reads_a_path_that_a_client_names(own_client, tmp_path):
    file = tmp_path / "private.txt"
    file.write_text("The combination of the safe in the back office is written on this page.")
    for place in (str(file), file.as_uri()):
        response = own_client.post("/v1/ingest", data={"urls": place}, headers=CURATOR)
        assert response.status_code == 422
