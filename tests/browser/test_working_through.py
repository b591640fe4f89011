"""Longer errands: Review, History, Sources, writing, and unanswered questions."""

import json
import re

from playwright.sync_api import expect

from tests.browser.actions import choose_topic, follow, open_dialog, panel, press, say, toast, visit
from tests.browser.test_curating import written


def edits_made(site):
    return len(site.api.get("edits", params={"limit": 1000}).json()["items"])


def test_a_double_click_acts_once_and_the_keyboard_keeps_its_place(page, site):
    visit(page, "/review?queue=unlinked")
    before, leave = edits_made(site), page.get_by_role("button", name="Leave as it is")
    leave.first.dblclick(delay=150)
    expect(toast(page)).to_contain_text("Left name unlinked")
    press(toast(page), "Dismiss")
    expect(toast(page)).to_be_hidden()
    leave.first.press("Enter")
    expect(toast(page)).to_contain_text("Left name unlinked")
    expect(leave.first).to_be_focused()
    visit(page, "/history")
    page.get_by_role("button", name="Undo").first.dblclick(delay=150)
    expect(page.locator(".edit").first).to_contain_text("Undid")
    page.reload()
    assert edits_made(site) == before + 3


def test_ticks_outlast_the_page_and_move_no_row(page):
    visit(page, "/browse?kind=joke")
    expect(panel(page, "Topics")).to_be_hidden()
    tick, row = page.get_by_label("Select", exact=True).first, panel(page, "Posts").locator(".item")
    place = row.first.bounding_box()
    tick.click()
    expect(page.locator(".bulk")).to_contain_text("1 selected")
    assert row.first.bounding_box() == place
    press(page, "Next")
    expect(page.locator(".bulk")).to_contain_text("1 on other pages")
    tick.click()
    expect(page.locator(".bulk")).to_contain_text("2 selected")
    press(page, "Pin")
    expect(toast(page)).to_contain_text("Pinned 2 posts")
    page.keyboard.press("Control+z")
    expect(toast(page)).to_contain_text("Undid")
    page.get_by_label("Kind").click()
    page.get_by_role("option", name="Category").click()
    expect(panel(page, "Posts")).to_be_hidden()
    expect(panel(page, "Topics").locator(".kind")).to_have_text(["Category"] * 4)


def test_back_returns_to_the_chosen_topic(page):
    visit(page, "/browse?q=john")
    panel(page, "Topics").get_by_role("button").nth(1).click()
    expect(page).to_have_url(re.compile("node="))
    graph = panel(page, "Graph").get_by_role("heading")
    chosen = panel(page, "Topics").locator(".name").nth(1).text_content()
    expect(graph).to_have_text(chosen)
    page.get_by_label("Search topics and posts").fill("forrest gump")
    expect(page).to_have_url(re.compile(r"\?q=forrest\+gump$"))
    expect(graph).to_have_text("Forrest Gump")
    page.go_back()
    expect(graph).to_have_text(chosen)
    follow(page, "Open topic")
    expect(page.get_by_role("heading", level=1)).to_have_text(chosen)
    page.go_back()
    expect(graph).to_have_text(chosen)


def test_merging_a_blocked_topic_asks_first(page, site):
    blocked = site.find("topics", "ringo starr")["id"]
    site.api.patch(f"topics/{blocked}", json={"blocked": True})
    visit(page, f"/topics/{blocked}")
    open_dialog(page, "Merge into…")
    choose_topic(page, "george harr", "George Harrison")
    expect(page.get_by_text("George Harrison will be blocked too")).to_be_visible()
    press(page, "Merge 1 pair")
    expect(toast(page)).to_contain_text("Merged")
    visit(page, "/history")
    expect(page.locator(".edit").first).to_contain_text(re.compile("Ringo Starr.*Part of George"))
    press(page, "Undo")
    expect(toast(page)).to_contain_text("Undid")
    site.api.patch(f"topics/{blocked}", json={"blocked": False})


def test_history_opens_a_bulk_edit_and_shows_an_order(page, site):
    jokes = site.api.get("posts", params={"kind": "joke", "limit": 6}).json()["items"]
    edit = site.api.patch("posts", json={"ids": [j["id"] for j in jokes], "hidden": True}).json()
    post = written(site, "Goat show", "It opened.", "A goat won.")
    site.api.patch(f"posts/{post['id']}", json={"chain": [s["id"] for s in post["chain"][::-1]]})
    visit(page, "/history")
    expect(page.locator(".after").first).to_contain_text("1. A goat won. 2. It opened.")
    follow(page, "See all 6 changes")
    expect(page).to_have_url(re.compile(edit["edit"]["id"]))
    expect(page.get_by_text("Shown → Hidden")).to_have_count(6)
    press(page, "Undo")
    expect(page.get_by_text("Undone")).to_be_visible()


def test_a_draft_outlasts_a_reload_and_the_post_is_rewritten(page, site):
    visit(page, "/write")
    page.get_by_label("Title").fill("Cloakroom")
    page.get_by_label("Text", exact=True).fill("Coats are kept downstairs.\nIt costs a pound.")
    open_dialog(page, "Add a topic")
    choose_topic(page, "usain", "Usain Bolt")
    page.wait_for_function("() => JSON.stringify(sessionStorage).includes('Usain')")
    page.reload()
    expect(page.get_by_label("Title")).to_have_value("Cloakroom")
    expect(page.get_by_label("Remove Usain Bolt")).to_be_visible()
    press(page, "Publish")
    follow(page, "Rewrite")
    page.get_by_label("Text", exact=True).fill("Coats are kept upstairs.")
    page.get_by_label("Publisher (optional)").fill("Front desk")
    press(page, "Remove Usain Bolt")
    press(page, "Publish")
    expect(panel(page, "Source")).to_contain_text("Front desk")
    expect(panel(page, "Topics")).to_contain_text("names no topic")
    page.get_by_label("Question", exact=True).fill("where are coats kept?")
    page.keyboard.press("Enter")
    expect(page.locator(".trial")).to_contain_text(re.compile("upstairs.*used this post.*Score"))
    visit(page, "/write")
    expect(page.get_by_label("Title")).to_have_value("")
    assert not page.evaluate("JSON.stringify(sessionStorage).includes('Usain')")


def test_a_teaser_is_removed_and_a_hidden_post_does_not_claim_an_end(page, site):
    posts = site.api.get("posts", params={"kind": "article", "limit": 10}).json()["items"]
    full = (site.api.get(f"posts/{post['id']}").json() for post in posts)
    post = next(each for each in full if each["chain"][1]["teaser"])
    path = f"posts/{post['id']}"
    site.api.patch(path, json={"hidden": True, "embargo_until": "2999-01-01T00:00:00Z"})
    visit(page, f"/{path}")
    expect(page.locator(".notice")).to_contain_text("hid it. It is also under an embargo until")
    press(page, post["chain"][1]["teaser"])
    press(page, "Remove it")
    expect(toast(page)).to_contain_text("Removed teaser")
    visit(page, "/history")
    expect(page.locator(".before").first).to_contain_text(post["chain"][1]["teaser"])
    shown = site.api.patch(path, json={"hidden": False, "embargo_until": None}).json()
    assert shown["chain"][1]["teaser"] is None


def test_an_unanswered_question_is_answered_in_place_and_cleared(page):
    visit(page, "/")
    say(page, "where can i park my bicycle?")
    visit(page, "/insights/unanswered")
    open_dialog(page.locator(".gap", has_text="bicycle"), "Write the answer")
    page.get_by_label("Answer", exact=True).fill("There are racks by the north gate.")
    press(page, "Cancel")
    expect(page.get_by_role("dialog")).to_be_hidden()
    open_dialog(page.locator(".gap", has_text="bicycle"), "Write the answer")
    press(page, "Publish")
    mended = panel(page, "Now answered").locator(".gap", has_text="bicycle")
    expect(mended).to_contain_text("racks by the north gate")
    press(mended, "Clear")
    expect(page.locator(".gap", has_text="bicycle")).to_have_count(0)
    expect(toast(page)).to_contain_text("Cleared 1 question")
    press(toast(page), "Undo")
    expect(mended).to_be_visible()


def test_a_run_counts_each_row_once_and_can_be_opened_later(page, site):
    rows = [
        {"title": "Swifts are back", "text": "Swifts flew over the mill.", "published": "some day"},
        {"kind": "joke", "text": "This fucking joke is held back for its language."},
    ]
    site.ingest("first.json", json.dumps([{"title": "Otters seen", "text": "Otters swam by."}]))
    report = site.api.post("ingest", files={"files": ("rows.json", json.dumps(rows))}).json()
    [source] = report["sources"]
    assert (report["failed"], source["undated"], len(source["failures"])) == (0, 1, 1)
    visit(page, "/sources")
    runs = panel(page, "Runs").locator(".item")
    run = runs.filter(has_text="2 added (1 held back, 1 without a date)")
    expect(run).to_contain_text("1 held for review")
    expect(run).not_to_contain_text(re.compile("failed|Went well"))
    run.locator("+ .item a.name").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("The run of")
    expect(panel(page, "Each source")).to_contain_text("first.json")


def test_a_withdrawn_post_still_has_its_page(page, site):
    story = {
        "id": "7",
        "title": "Puffins nest early",
        "text": "Puffins began to dig their burrows two weeks early this spring.",
    }
    site.ingest("puffins.json", json.dumps([story]))
    key = site.find("posts", "puffins nest")["id"]
    site.ingest("puffins.json", json.dumps([story | {"status": "draft"}]))
    visit(page, f"/posts/{key}")
    expect(page.get_by_role("heading", level=1)).to_have_text("A withdrawn post")
    press(page, "Bring back")
    expect(page.get_by_role("heading", level=1)).to_have_text(story["title"])
