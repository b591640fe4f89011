import re
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from tests.browser.actions import follow, panel, press, say, settle, toast, visit
from tests.browser.conftest import tab_on
from tests.servers.proxy import proxy_to


def transcript(page, site):
    [key] = parse_qs(urlsplit(page.url).query)["conversation"]
    return site.api.get(f"conversations/{key}").json()


def said(page, site):
    return [turn["text"] for turn in transcript(page, site)["turns"][1:]]


def test_no_key_or_click_is_lost_or_taken_twice(stranger, site):
    page, replies = stranger, stranger.locator(".reply")
    visit(page, "/")
    expect(page.locator(".suggestion").first).to_be_visible()
    expect(page.get_by_label("Message")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    by_key = page.locator(".suggestion:focus").text_content()
    page.keyboard.press("Enter")
    page.keyboard.type("tell me about dune\nthe book\n")
    expect(replies).to_have_count(4)
    by_click = page.locator(".suggestion").first.text_content()
    page.locator(".suggestion").first.dblclick(delay=60)
    expect(page.get_by_label("Message")).to_be_focused()
    page.keyboard.type("bye\n")
    expect(page.locator(".bubble.user").last).to_have_text("bye")
    expect(replies).to_have_count(6)
    assert said(page, site) == [by_key, "tell me about dune", "the book", by_click, "bye"]
    assert not any(turn["thumb"] for turn in transcript(page, site)["turns"])


def test_a_message_outlasts_a_dropped_connection(browser, site):
    with proxy_to(site.url) as proxy:
        behind = replace(site, url=f"http://127.0.0.1:{proxy.port}")
        with tab_on(browser, behind) as page:
            visit(page, "/")
            say(page, "hello")
            proxy.is_cut = True
            page.get_by_label("Message").fill("tell me a joke")
            press(page, "Send")
            expect(page.locator(".unsent")).to_contain_text("The connection is down")
            proxy.is_cut = False
            expect(page.locator(".reply")).to_have_count(3)
            expect(page.locator(".unsent")).to_be_hidden()
            say(page, "bye")
            assert said(page, site) == ["hello", "tell me a joke", "bye"]


def test_the_conversation_stays_in_its_tab_until_a_new_one_is_asked_for(stranger, site):
    page = stranger
    visit(page, "/")
    say(page, "tell me a joke")
    follow(page, "Curator sign-in")
    page.get_by_label("Curator's token").fill(site.token)
    press(page, "Sign in")
    expect(page.locator(".bubble.user")).to_have_text("tell me a joke")
    follow(page, "Browse")
    follow(page.get_by_label("Sections"), "Chat")
    expect(page.locator(".bubble.user")).to_have_text("tell me a joke")
    follow(page, "New chat")
    expect(page.locator(".bubble")).to_have_count(1)


def test_the_page_shows_only_what_is_stored(stranger, site):
    page = stranger
    visit(page, "/")
    reply = say(page, "tell me a joke")
    for rating in (4, None):
        page.get_by_role("radio", name="4 stars").click()
        say(page, "another one")
        assert transcript(page, site)["rating"] == rating

    key = transcript(page, site)["id"]
    site.api.post(f"conversations/{key}/turns", json={"text": "delete this conversation"})
    press(reply, "Good reply")
    expect(toast(page)).to_contain_text("no such conversation or turn")
    expect(reply.get_by_label("Good reply")).to_have_attribute("aria-pressed", "false")
    page.get_by_role("radio", name="2 stars").click()
    expect(page.get_by_role("radio", name="2 stars")).to_be_checked()
    page.get_by_label("Message").fill("delete this conversation")
    press(page, "Send")
    expect(page.locator(".bubble")).to_have_count(1)
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)
    assert transcript(page, site)["rating"] is None
    press(page, "Poor reply")
    expect(page.get_by_label("Poor reply")).to_have_attribute("aria-pressed", "true")
    assert [turn["thumb"] for turn in transcript(page, site)["turns"]] == [-1]


def test_a_path_names_each_node_once_and_an_answer_shows_its_scores(page, site):
    visit(page, "/")
    say(page, "who were the members of the beatles")
    expect(panel(page, "Path through the graph")).to_contain_text("Ringo Starr")
    settle(page)
    stops = page.locator(".stop .name").all_text_contents()
    assert len(set(stops)) == len(stops) > 4
    site.api.post("posts", json={"title": "Lockers", "sentences": ["Lockers cost a pound."]})
    say(page, "how much do lockers cost?")
    expect(panel(page, "Why this reply").locator(".passages")).to_contain_text("Score")


def test_a_mistyped_address_gets_a_page(page):
    for path in ("/brwse", "/browse/more", "/posts"):
        assert page.goto(path).status == 404
        expect(page.get_by_role("heading")).to_have_text(re.compile("no such page"))
