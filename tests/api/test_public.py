import pytest

from api.access import Access
from graph.errors import SegueError
from segue.settings import Settings
from tests.api.conftest import client_for

SITE = "https://museum.example"
START = "/v1/public/conversations"


def reader(runtime, **access):
    client = client_for(runtime, api_key="key", widget_sites=(SITE,), **access)
    client.headers["Origin"] = SITE
    return client


def test_public_access_is_off_until_sites_are_named(client):
    for headers in ({}, {"Origin": SITE}, {"Origin": "http://127.0.0.1"}):
        assert client.post(START, headers=headers).status_code == 403
    script = client.get("/widget.js")
    assert "javascript" in script.headers["content-type"] and len(script.content) < 30_000


def test_naming_a_public_site_needs_the_api_key():
    with pytest.raises(SegueError, match="SEGUE_API_KEY"):
        Access(curator_token="t", widget_sites=(SITE,))


def test_a_site_is_taken_as_browsers_name_it():
    given = ["HTTPS://Museum.example:443/visit/", "http://localhost:8080"]
    assert Settings(widget={"sites": given}).widget.sites == (SITE, "http://localhost:8080")
    with pytest.raises(ValueError, match="URL"):
        Settings(widget={"sites": ["museum.example"]})


def test_a_reader_is_nobody_and_reaches_only_their_own_conversation(sample):
    client = reader(sample)
    private = sample.conversations.start("member").conversation_id
    greeting = client.post(START, json={"user_id": "member"})
    ticket, hello = greeting.json()["ticket"], {"text": "hello"}
    assert greeting.headers["access-control-allow-origin"] == SITE
    assert sample.conversations.transcripts.user("member").conversations == [private]
    assert client.post(f"{START}/{ticket}/turns", json=hello).is_success
    for other in (private, f"{private}.{ticket.partition('.')[2]}"):
        assert client.post(f"{START}/{other}/turns", json=hello).status_code == 404
    for path in ("/v1/posts", f"/v1/conversations/{private}", "/browse"):
        assert client.get(path).status_code == 403
    assert client.post(START, headers={"Origin": "https://other.example"}).status_code == 403


def test_each_reader_has_a_limit_that_leaves_the_others_alone(sample, monkeypatch):
    monkeypatch.setattr("api.limits.time.time", lambda: 0)
    client = reader(sample, reader_turns_per_minute=2)
    eager, other = (f"{START}/{client.post(START).json()['ticket']}/turns" for _ in range(2))
    statuses = [client.post(eager, json={"text": "help"}).status_code for _ in range(3)]
    assert statuses == [200, 200, 429]
    assert client.post(other, json={"text": "help"}).is_success


@pytest.mark.parametrize(("proxies", "refused"), [(("testclient",), 0), ((), 1)])
def test_only_a_trusted_proxy_says_who_the_reader_is(sample, monkeypatch, proxies, refused):
    monkeypatch.setattr("api.limits.time.time", lambda: 0)
    client = reader(sample, reader_turns_per_minute=1, trusted_proxies=proxies)

    def refusals(forwarded):
        headers = [{"X-Forwarded-For": forwarded.format(number)} for number in range(9)]
        return sum(client.post(START, headers=each).status_code == 429 for each in headers)

    assert refusals("192.0.2.{}") == refused
    assert refusals("192.0.2.{}, 198.51.100.7") >= 1  # what the reader added is not believed
