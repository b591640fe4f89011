"""What a curator types is what is saved, however late the page's socket is."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.browser.actions import open_dialog, panel, press, toast, visit
from tests.browser.conftest import tab_on
from tests.browser.test_curating import written
from tests.servers.proxy import proxy_to

UPSTAIRS = "Coats are kept upstairs."


@pytest.fixture
def line(site):
    with proxy_to(site.url) as proxy:
        yield proxy


@pytest.fixture
def page(browser, site, line):
    with tab_on(browser, replace(site, url=f"http://127.0.0.1:{line.port}")) as page:
        page.request.post("/sign-in", form={"token": site.token}, max_redirects=0)
        yield page


def test_what_is_typed_before_the_socket_connects_is_saved(page, site, line):
    post = written(site, "Cloakroom", "Coats are kept downstairs.")
    line.is_stalled = True
    page.goto(f"/write/{post['id']}")
    page.get_by_label("Text", exact=True).fill(UPSTAIRS)
    page.get_by_label("Publisher (optional)").press_sequentially("Front desk")
    line.is_stalled = False
    open_dialog(page, "Add a topic")  # By now, all that the server had queued has arrived.
    press(page, "Cancel")
    expect(page.get_by_role("dialog")).to_be_hidden()
    press(page, "Publish")
    expect(panel(page, "Source")).to_contain_text("Front desk")
    expect(page.locator(".step")).to_contain_text(UPSTAIRS)


def test_what_is_typed_into_a_dying_connection_is_saved(page, site, line):
    post = written(site, "Umbrellas", "Umbrellas are kept downstairs.")
    visit(page, f"/posts/{post['id']}")
    open_dialog(page, "Reword the title")
    line.is_stalled = True
    page.get_by_label("Your wording").fill("Umbrella stands")
    line.is_cut = True
    expect(page.get_by_text("Connection lost")).to_be_visible()
    press(page, "Save")
    line.is_cut = line.is_stalled = False
    expect(page.get_by_role("heading", level=1)).to_have_text("Umbrella stands")


def test_a_draft_needs_no_socket_and_overwrites_no_later_words(page, line):
    line.is_stalled = True
    page.goto("/write")
    page.get_by_label("Title").fill("Prams")
    page.get_by_label("Text", exact=True).fill("Prams are kept downstairs.")
    page.reload()
    expect(page.get_by_label("Title")).to_have_value("Prams")
    page.get_by_label("Text", exact=True).fill(UPSTAIRS)
    line.is_stalled = False
    expect(page.get_by_text("This is your unpublished draft.")).to_be_visible()
    expect(page.get_by_label("Text", exact=True)).to_have_value(UPSTAIRS)
    press(page, "Discard it")
    expect(page.get_by_label("Title")).to_have_value("")
    page.reload()
    expect(page.get_by_label("Text", exact=True)).to_have_value("")


def test_a_question_being_typed_outlasts_the_redraw_after_an_edit(page, site, line):
    visit(page, f"/posts/{written(site, 'Hats', 'Hats are kept upstairs.')['id']}")
    line.is_stalled = True
    press(page, "Pin")
    page.get_by_label("Question", exact=True).fill("where are hats")
    line.is_stalled = False
    expect(toast(page)).to_contain_text("Pinned")
    expect(page.get_by_label("Question", exact=True)).to_be_focused()
    page.keyboard.type(" kept")
    expect(page.get_by_label("Question", exact=True)).to_have_value("where are hats kept")
