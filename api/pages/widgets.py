"""Small parts of pages.

Text from a source or a user goes in as an element's text or as the value of one prop. It is never
put in HTML, in Markdown, or in a string that `props()` would parse.
"""

import json
from collections.abc import Callable, Mapping
from inspect import isawaitable
from typing import Literal

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement

from api.pages.terms import COLOURS, KINDS, SILENCES
from graph.curation.views import PostCard, TopicCard
from graph.vetting.rule import Reason
from ingest.files.plain import web_url

Click = Callable[[], object]
Look = Literal["main", "plain", "flat", "danger"]
_LOOKS = {
    "main": "color=primary",
    "plain": "outline color=primary",
    "flat": "flat color=primary",
    "danger": "outline color=negative",
}


def box(classes: str, tag: str = "div") -> ui.element:
    return ui.element(tag).classes(classes)


def text(words: str, classes: str = "", tag: str = "div") -> TextElement:
    return TextElement(tag=tag, text=words).classes(classes)


def link(words: str, path: str, classes: str = "") -> TextElement:
    anchor = text(words, classes, "a")
    anchor.props["href"] = path
    return anchor


def outside_link(words: str, url: str | None, classes: str = "") -> None:
    """Plain text, unless the address is a web page's."""
    if address := web_url(url):
        link(words, address, classes).props('target=_blank rel="noopener noreferrer"')
    else:
        text(words, classes)


def button(
    label: str, on_click: Click | None = None, icon: str | None = None, look: Look = "plain"
) -> ui.button:
    handler = on_click and _one_at_a_time(on_click)
    return ui.button(label, on_click=handler, icon=icon, color=None).props(_LOOKS[look])


def link_button(label: str, path: str, icon: str | None = None, look: Look = "plain") -> None:
    button(label, icon=icon, look=look).props["href"] = path


def icon_button(icon: str, label: str, on_click: Click) -> ui.button:
    made = ui.button(icon=icon, on_click=_one_at_a_time(on_click), color=None)
    made.props("flat round dense")
    made.props.update({"aria-label": label, "title": label})
    return made.classes("icon-button")


def row_button(on_click: Click, classes: str = "") -> ui.element:
    made = box(f"row-button {classes}", "button").props("type=button")
    return made.on("click", _one_at_a_time(on_click), [])


def _one_at_a_time(on_click: Click) -> Click:
    """A button that is pressed again before it has done its work does it only once."""
    is_busy = False

    async def handle() -> None:
        nonlocal is_busy
        if is_busy:
            return
        is_busy = True
        try:
            if isawaitable(work := on_click()):
                await work
        finally:
            is_busy = False

    return handle


def folded(summary: str, is_open: bool = False) -> ui.element:
    with box("", "details").props("open" if is_open else "") as made:
        text(summary, tag="summary")
    return made


def search_box(label: str, value: str = "") -> ui.input:
    field = ui.input(placeholder=label, value=value).props("debounce=150 clearable type=search")
    field.props["aria-label"] = label
    with field.add_slot("prepend"):
        ui.icon("o_search")
    return field


def keep_typing(field: ui.input, key: str, on_restored: Click | None = None) -> None:
    """The browser keeps what is typed under `key`, and puts it back after a reload or a redraw.

    Give a field its first value when it is made. A value set afterwards is sent over the socket,
    and overwrites whatever has been typed by the time that it arrives.
    """
    restore = f"(vnode) => keepTyping(vnode, {json.dumps(key)}) && emit()"
    field.on("vnode-mounted", on_restored or (lambda: None), [], js_handler=restore)


def heading(title: str, lead: str = "") -> ui.element:
    """Returns the place for the page's main buttons."""
    with box("heading"):
        with box("grow"):
            text(title, tag="h1")
            if lead:
                text(lead, "quiet")
        return box("actions")


def panel(title: str = "", lead: str = "", actions: Click | None = None) -> ui.element:
    with box("panel", "section") as made:
        if title:
            made.props["aria-label"] = title
            with box("panel-head"):
                with box("grow"):
                    text(title, tag="h2")
                    if lead:
                        text(lead, "quiet")
                if actions:
                    actions()
    return made


def tabs(name: str, paths: Mapping[str, str], current: str) -> None:
    with box("tabs", "nav") as made:
        made.props["aria-label"] = name
        for label, path in paths.items():
            link(label, path).props("aria-current=page" if label == current else "")


def empty(icon: str, title: str, advice: str = "", tag: str = "div") -> ui.element:
    with box("empty") as made:
        ui.icon(icon)
        text(title, "strong", tag)
        if advice:
            text(advice, "quiet")
    return made


def notice(words: str, tone: str = "") -> None:
    text(words, f"notice {tone}")


def tag(words: str, tone: str = "") -> TextElement:
    return text(words, f"tag {tone}", "span")


def kind_mark(kind: str) -> None:
    text(KINDS[kind], "kind", "span").style(f"--kind: {COLOURS[kind]}")


def figure(value: str, label: str) -> None:
    with box("figure"):
        text(value, "value")
        text(label, "quiet")


def labelled(label: str, words: str, classes: str = "") -> None:
    with box(f"labelled {classes}"):
        text(label, "eyebrow")
        text(words)


def post_tags(card: PostCard) -> None:
    if card.silent and card.silent != Reason.BARRED_WORD:
        label = f"Held: {card.held}" if card.silent is Reason.HELD else card.silent.capitalize()
        tag(label, "bad").props["title"] = SILENCES.get(card.silent, "")
    if card.barred_word:
        tag(f"Reword “{card.barred_word}”", "bad").props["title"] = SILENCES[Reason.BARRED_WORD]
    marks = {"Pinned": card.pinned, "Approved": card.approved, "Reworded": card.reworded}
    for label in filter(marks.get, marks):
        tag(label, "good")


def topic_tags(card: TopicCard) -> None:
    if card.blocked:
        tag("Blocked", "bad")
    if card.approved:
        tag("Approved", "good")
