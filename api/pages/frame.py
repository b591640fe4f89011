"""What surrounds every page."""

from nicegui import ui

from api.pages.desk import Desk
from api.pages.widgets import box, link, tag, text

SECTIONS = {
    "Chat": "/",
    "Browse": "/browse",
    "Review": "/review",
    "Sources": "/sources",
    "Insights": "/insights",
    "History": "/history",
}


def frame(desk: Desk, section: str) -> ui.element:
    """Draws the header, and returns the element that the page goes in."""
    desk.name_page(section)
    next(desk.client.content.ancestors()).tag = "div"  # Quasar's <main> would hold the header too
    with box("top", "header"):
        skip = text("Skip to the page", "skip as-link", "button").props("type=button")
        skip.on("click", js_handler='() => focusOn(document.querySelector("main"))')
        link(desk.segue.name, "/", "brand")
        if desk.curator:
            _navigation(section)
        with box("account"):
            if desk.segue.store.reader.snapshot.approved_only:
                tag("Approved only", "good")
            if desk.curator:
                link(desk.curator, "/sign-in").props('title="Change your name"')
                with ui.element("form").props("method=post action=/sign-out"):
                    text("Sign out", "as-link", "button")
            else:
                link("Curator sign-in", "/sign-in")
    return box("page", "main")


def _navigation(section: str) -> None:
    with box("", "nav").props("aria-label=Sections"):
        for name, path in SECTIONS.items():
            link(name, path).props("aria-current=page" if name == section else "")
