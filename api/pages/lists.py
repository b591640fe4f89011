"""Lists of posts and topics, and lists in pages."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from api.pages.desk import Desk, Region
from api.pages.terms import count, day, dotted, post_path, shortened, topic_path
from api.pages.widgets import Click, box, button, kind_mark, link, post_tags, text, topic_tags
from graph.curation.views import Page, Paging, PostCard, TopicCard

T = TypeVar("T")
Load = Callable[[Paging], Page[T]]

PAGE_SIZE = 20
LONGEST_LABEL = 320
LONGEST_TEXT = 2000


def post_summary(card: PostCard, *, linked: bool = False, whole: bool = False) -> None:
    label = shortened(card.label, LONGEST_LABEL)
    link(label, post_path(card.post.id), "name") if linked else text(label, "name")
    if whole and card.rest:
        text(shortened(card.rest, LONGEST_TEXT), "rest")
    with box("meta"):
        kind_mark(card.post.kind)
        text(dotted(card.post.publisher, day(card.post.published)))
        post_tags(card)


def topic_summary(card: TopicCard, *, linked: bool = False) -> None:
    topic = card.topic
    link(topic.label, topic_path(topic.id), "name") if linked else text(topic.label, "name")
    with box("meta"):
        kind_mark(topic.kind)
        text(dotted(count(card.posts, "post") if card.posts else None, topic.description))
        topic_tags(card)


def linked_posts(cards: Sequence[PostCard]) -> None:
    with box("list"):
        for card in cards:
            with box("item"), box("grow"):
                post_summary(card, linked=True)


async def paged(
    desk: Desk,
    load: Load[T],
    draw: Callable[[Page[T]], object],
    nothing: Click,
    name: str = "page",
    size: int = PAGE_SIZE,
) -> Region[Page[T]]:
    """`name` is the page number's in the address."""

    def load_page() -> Page[T]:
        page = load(Paging.numbered(desk.number(name), size))
        if not page.items and desk.query.pop(name, None):  # edits have emptied it
            return load_page()
        return page

    async def turn(by: int) -> None:
        desk.remember(step=True, **{name: desk.number(name) + by})
        await region.refresh()
        desk.reveal(region.element, "start")

    def draw_page(page: Page[T]) -> None:
        draw(page) if page.items else nothing()
        if page.next or desk.number(name):
            with box("pager"):
                button("Previous", lambda: turn(-1), look="flat").set_enabled(desk.number(name) > 0)
                text(f"Page {desk.number(name) + 1}", "quiet")
                button("Next", lambda: turn(1), look="flat").set_enabled(bool(page.next))

    region = await desk.show(load_page, draw_page, "paged")
    return region
