"""Every page, at the width of the narrowest phone, as axe-core judges it."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from api.pages.site import PAGES
from tests.browser.actions import say, settle, visit

NARROWEST = 320
# What reaches past the screen's edge.
OVERFLOWING = """() => [...document.querySelectorAll("main :is(a, button, input, h1, h2, .panel)")]
    .filter((each) => each.getBoundingClientRect().right > innerWidth)
    .map((each) => each.textContent)"""


def faults_of(page):
    settle(page)
    page.evaluate("document.getAnimations().forEach((each) => each.cancel())")
    violations = Axe().run(page).response["violations"]
    found = [(each["id"], node["html"]) for each in violations for node in each["nodes"]]
    is_too_wide = page.evaluate("document.documentElement.scrollWidth") > NARROWEST
    return found + page.evaluate(OVERFLOWING) + ["it scrolls sideways"] * is_too_wide


def test_every_page_is_accessible_on_a_small_phone(page, site):
    page.set_viewport_size({"width": NARROWEST, "height": 640})
    post = site.api.post("posts", json={"title": "Quendle fair", "sentences": ["It is on."]}).json()
    visit(page, "/")
    for words in ("who founded zembla", "tell me about the beatles", "tell me about dune"):
        say(page, words)
    faults = {"/": faults_of(page)}
    ids = {
        "/posts/{id}": site.find("posts", "apollo 11")["id"],
        "/topics/{id}": site.find("topics", "beatles")["id"],
        "/write/{id}": post["id"],
        "/sources/runs/{id}": site.api.get("runs").json()["items"][0]["id"],
        "/history/edits/{id}": post["edit"]["id"],
        "/insights/transcripts/{id}": page.url.rpartition("=")[2],
    }
    paths = [path.format(id=ids.get(path)) for path in PAGES if path != "/"]
    for path in (*paths, "/posts/none", "/review?queue=unlinked"):
        visit(page, path)
        expect(page.get_by_role("heading", level=1)).to_be_visible()
        faults[path] = faults_of(page)
    page.get_by_label("Select all on this page").click()
    expect(page.locator(".bulk-actions")).to_be_visible()
    faults["with rows ticked"] = faults_of(page)
    merge = page.get_by_role("button", name="Merge into…").first
    merge.press("Enter")
    expect(page.get_by_label("Find a topic")).to_be_focused()
    faults["a dialog"] = faults_of(page)
    page.keyboard.press("Escape")
    expect(merge).to_be_focused()
    for path in ("/sign-in", "/brwse"):
        page.goto(path)
        faults[path] = faults_of(page)
    assert page.goto("/posts/none").status == 404
    site.api.delete(f"posts/{post['id']}")
    listed = [f"{path}: {fault}" for path, found in faults.items() for fault in found]
    assert not listed, "\n".join(listed)
