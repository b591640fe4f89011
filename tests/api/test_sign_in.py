"""The way into the pages. None of these requests gets as far as loading NiceGUI."""

import time

import pytest
from starlette.websockets import WebSocketDisconnect

from api.access import Access
from api.pages.entrance import CURATORS_SECTIONS
from api.pages.sessions import TICKET_SECONDS, sign_in_link
from tests.api.conftest import TOKEN, client_for


@pytest.fixture
def visitor(sample):
    client = client_for(sample)
    client.follow_redirects = False
    return client


@pytest.mark.parametrize("section", sorted(CURATORS_SECTIONS))
def test_a_curators_page_sends_strangers_to_sign_in(client, section):
    response = client.get(f"/{section}?q=a", follow_redirects=False)
    assert response.headers["location"] == f"/sign-in?next=%2F{section}%3Fq%3Da"


def test_the_cookie_is_guarded_and_is_not_the_token(visitor):
    response = visitor.post("/sign-in", data={"token": f" {TOKEN}\n", "next": "/review?queue=held"})
    assert response.headers["location"] == "/review?queue=held"
    cookie = response.headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=lax" in cookie
    assert TOKEN not in cookie
    assert visitor.get("/v1/posts").status_code == 401


def test_a_wrong_token_is_refused_and_typed_text_stays_text(visitor):
    markup = '"><script>alert(1)</script>'
    response = visitor.post("/sign-in", data={"token": "guess", "name": markup, "next": markup})
    assert response.status_code == 401
    assert "set-cookie" not in response.headers
    assert "<script>" not in response.text
    assert "frame-ancestors 'none'" in response.headers["content-security-policy"]


@pytest.mark.parametrize("wanted", ["//other.example", "https://other.example", "/\\other", ""])
def test_signing_in_never_leads_to_another_site(visitor, wanted):
    response = visitor.post("/sign-in", data={"token": TOKEN, "next": wanted})
    assert response.headers["location"] == "/"


def test_the_link_works_for_a_day_and_only_with_its_token(visitor, monkeypatch):
    link = sign_in_link(Access(curator_token=TOKEN), "")
    assert TOKEN not in link
    assert visitor.get(sign_in_link(Access(curator_token="other"), "")).status_code == 401
    assert "set-cookie" in visitor.get(link).headers
    tomorrow = time.time() + TICKET_SECONDS + 5
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert visitor.get(link).status_code == 401


def test_another_site_cannot_sign_in_or_upload(visitor):
    file = {"files": ("note.txt", "The harbour reopened on Monday after the storm.")}
    assert visitor.post("/sources/upload", files=file).status_code == 401
    elsewhere = {"Origin": "https://other.example"}
    assert visitor.post("/sign-in", data={"token": TOKEN}, headers=elsewhere).status_code == 403
    visitor.post("/sign-in", data={"token": TOKEN})
    assert visitor.post("/sources/upload", files=file, headers=elsewhere).status_code == 403


def test_the_chat_page_is_no_way_round_the_api_key(sample):
    client = client_for(sample, api_key="key")
    assert client.get("/").url.path == "/sign-in"
    assert client.post("/sign-in", data={"token": "key"}).status_code == 401
    socket = "ws://127.0.0.1/_nicegui_ws/socket.io/?EIO=4&transport=websocket&client_id=1"
    with pytest.raises(WebSocketDisconnect), client.websocket_connect(socket):
        pass


def test_an_unknown_address_is_still_a_problem_object(client):
    for path in ("/v1/nothing", "/robots.txt"):
        assert client.get(path).json()["status"] == 404


def test_signing_out_ends_every_copy_of_the_cookie_on_every_server(visitor, sample):
    elsewhere = client_for(sample)
    elsewhere.post("/sign-in", data={"token": TOKEN}, follow_redirects=False)
    visitor.post("/sign-in", data={"token": TOKEN})
    copy = client_for(sample)
    copy.cookies.update(visitor.cookies)
    visitor.post("/sign-in", data={"name": "night desk"})
    assert "Your name" in copy.get("/sign-in").text

    visitor.post("/sign-out")
    assert copy.get("/review").url.path == "/sign-in"
    assert copy.post("/sources/upload", files={"files": ("a.txt", "Hello.")}).status_code == 401
    assert copy.post("/sign-in", data={"name": "back again"}).status_code == 401
    assert "Your name" in elsewhere.get("/sign-in").text
