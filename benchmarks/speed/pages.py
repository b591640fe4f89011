"""Every page in Chromium, from asking for it until its content shows and answers to clicks."""

import shutil
import time

from playwright.sync_api import sync_playwright

from benchmarks.speed.clients import TOKEN

CHART, HEADING = ".nicegui-echart svg", "main h1"
SHOWN_LAST = {
    "/": ".reply",
    "/browse": CHART,
    "/browse?q=election": CHART,
    "/posts/{post_id}": HEADING,
    "/topics/{topic_id}": HEADING,
    "/write": HEADING,
    "/review": HEADING,
    "/review?queue=duplicates": HEADING,
    "/review?queue=unlinked": HEADING,
    "/review?queue=unapproved": HEADING,
    "/sources": HEADING,
    "/insights": CHART,
    "/insights/transcripts": HEADING,
    "/insights/transcripts/{conversation_id}": HEADING,
    "/insights/judge": HEADING,
    "/history": HEADING,
}


def pages(url: str, subjects: dict[str, str]) -> dict[str, int]:
    """Milliseconds. The first visit also loads NiceGUI and fills the browser's cache."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_context(base_url=url).new_page()
        tab.request.post("/sign-in", form={"token": TOKEN}, max_redirects=0)

        def visit(path: str) -> int:
            began = time.perf_counter()
            tab.goto(path.format(**subjects), wait_until="commit")
            tab.wait_for_function(
                "shown => window.did_handshake && document.querySelector(shown)",
                arg=SHOWN_LAST[path],
            )
            return round(1000 * (time.perf_counter() - began))

        return {"the first visit": visit("/")} | {path: visit(path) for path in SHOWN_LAST}
