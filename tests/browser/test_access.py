from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.browser.actions import panel, press, say, visit


def test_the_printed_link_signs_in_and_leaves_nothing_behind(stranger, site):
    visit(stranger, site.link)
    expect(stranger.get_by_role("link", name="Review")).to_be_visible()
    assert "ticket" not in stranger.url
    assert stranger.evaluate("document.cookie") == ""
    assert site.token not in site.link + stranger.content()


def test_pasting_the_token_leads_on_to_the_page_and_signing_out_ends_it(stranger, site):
    stranger.goto("/history")
    stranger.get_by_label("Curator's token").fill("a guess")
    press(stranger, "Sign in")
    expect(stranger.get_by_role("alert")).to_contain_text("not the curator's token")
    stranger.get_by_label("Curator's token").fill(site.token)
    stranger.keyboard.press("Enter")
    expect(stranger.get_by_role("heading", name="History")).to_be_visible()
    press(stranger, "Sign out")
    expect(stranger.get_by_role("link", name="Curator sign-in")).to_be_visible()
    stranger.goto("/history")
    assert "/sign-in" in stranger.url


def test_a_stranger_chats_but_sees_no_rejected_reply(stranger):
    visit(stranger, "/")
    say(stranger, "tell me about the beatles")
    expect(panel(stranger, "Sources")).to_contain_text("Beatles")
    expect(panel(stranger, "Why this reply")).to_contain_text("Curators also see")
    expect(stranger.locator(".candidate")).to_have_count(0)
    expect(stranger.get_by_text("Edit this post")).to_have_count(0)


def test_a_curators_socket_needs_the_cookie_and_our_origin(page, site):
    response = page.goto("/history")
    assert "frame-ancestors 'none'" in response.headers["content-security-policy"]
    page.wait_for_function("() => window.socket?.connected")
    query = {"EIO": 4, "transport": "websocket", "client_id": page.evaluate("window.clientId")}
    address = f"ws{site.url.removeprefix('http')}/_nicegui_ws/socket.io/?{urlencode(query)}"
    [cookie] = page.context.cookies()
    signed_in = {"Cookie": f"{cookie['name']}={cookie['value']}"}
    with connect(address, additional_headers=signed_in, proxy=None) as socket:
        assert socket.recv()
    for headers in ({}, signed_in | {"Origin": "https://other.example"}):
        with pytest.raises(InvalidStatus):
            connect(address, additional_headers=headers, proxy=None)


def test_a_tab_that_was_open_at_sign_out_can_no_longer_edit(page, site):
    key = site.find("posts", "apollo 11")["id"]
    visit(page, f"/posts/{key}")
    page.request.post("/sign-out", max_redirects=0)
    press(page, "Hide")
    expect(page.get_by_label("Curator's token")).to_be_visible()
    assert not site.api.get(f"posts/{key}").json()["hidden"]
