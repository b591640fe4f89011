"""The graph around a post or topic, opened up a click at a time.

The whole view is in the address: `node` is the centre, each `open` a neighbour whose own edges are
shown, and each `more` one page turned at that node.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from nicegui import events, ui

from api.pages import diagram
from api.pages.desk import Desk
from api.pages.diagram import Branch
from api.pages.terms import count, node_path, shortened
from api.pages.widgets import (
    box,
    empty,
    folded,
    kind_mark,
    link,
    link_button,
    panel,
    row_button,
    tag,
    text,
)
from graph.curation.views import Node, Paging
from graph.reading.post_filter import PostFilter

AROUND_CENTRE = 18
AROUND_NEIGHBOUR = 6
MOST_OPEN = 6
LONGEST_TITLE = 140


@dataclass(frozen=True)
class View:
    centre: Branch
    branches: list[Branch]


class Explorer:
    def __init__(self, desk: Desk, filters: Callable[[], PostFilter]) -> None:
        self._desk = desk
        self._filters = filters

    async def draw(self, best_match: Callable[[], str | None]) -> None:
        def load() -> View | None:
            centre = self._desk.asked("node") or best_match()
            return self._load(centre) if centre else None

        with panel().classes("explorer").props("aria-label=Graph") as self._panel:
            self._region = await self._desk.show(load, self._draw)

    async def centre_on(self, node_id: str) -> None:
        self._desk.remember(step=True, node=node_id, open=[], more=[])
        await self._region.refresh()
        self._desk.reveal(self._panel)

    def _load(self, node_id: str) -> View:
        centre = self._branch(node_id, AROUND_CENTRE)
        neighbours = {node.id for node in centre.around.nodes}
        opened = [
            key for key in dict.fromkeys(self._desk.query.getlist("open")) if key in neighbours
        ]
        return View(centre, [self._branch(key, AROUND_NEIGHBOUR) for key in opened[-MOST_OPEN:]])

    def _branch(self, node_id: str, size: int) -> Branch:
        page = self._desk.query.getlist("more").count(node_id)
        around = self._desk.catalog.neighbourhood(
            node_id, self._filters(), Paging.numbered(page, size)
        )
        return Branch(around, page * size)

    def _draw(self, view: View | None) -> None:
        if view is None:
            advice = "Search for something else, or give Segue something to read."
            with empty("o_hub", "No graph to show", advice):
                link_button("Add sources", "/sources", "o_add")
            return
        around = view.centre.around
        self._title(around.centre, around.total)
        if not around.edges:
            empty("o_hub", "Nothing is joined to it", "Or the filters leave out every post.")
            return
        options, heights = diagram.drawing(view.centre, view.branches)
        chart = ui.echart(options, renderer="svg").style(heights)
        chart.props('role=img aria-label="The graph. The list below it has the same steps."')
        chart.on("componentClick", partial(self._clicked, view), ["dataType", "data"])
        nodes = [node for branch in (view.centre, *view.branches) for node in branch.around.nodes]
        with box("meta"):
            for kind in dict.fromkeys(node.kind for node in (around.centre, *nodes)):
                kind_mark(kind)
        text(
            "Click a dot to open it up. Larger dots rank higher; hollow ones are not said.", "quiet"
        )
        self._as_list(view)

    def _title(self, centre: Node, edges: int) -> None:
        with box("panel-head"):
            with box("grow"):
                text(shortened(centre.label, LONGEST_TITLE), tag="h2")
                with box("meta"):
                    kind_mark(centre.kind)
                    text(count(edges, "connection"))
                    if centre.silent:
                        tag("Not said", "bad")
            link_button(
                f"Open {'post' if centre.is_post else 'topic'}", node_path(centre), look="main"
            )

    def _as_list(self, view: View) -> None:
        """The same steps for a keyboard or a screen reader, and every label in full."""
        for branch in (view.centre, *view.branches):
            around = branch.around
            name = shortened(around.centre.label, LONGEST_TITLE)
            with folded(f"Around {name}", is_open=branch is not view.centre or branch.skipped > 0):
                for node in around.nodes:
                    with box("item"):
                        with row_button(partial(self.centre_on, node.id), "grow"):
                            text(shortened(node.label, LONGEST_TITLE), "name")
                            with box("meta"):
                                kind_mark(node.kind)
                                text(branch.relation(node.id))
                        link("Open", node_path(node))
                if branch.is_paged:
                    with row_button(partial(self._turn, view, branch), "item"):
                        text(branch.turning, "name")

    async def _clicked(self, view: View, event: events.GenericEventArguments) -> None:
        if event.args.get("dataType") != "node":
            return
        key, centre = event.args["data"]["id"], view.centre.around
        opened = [branch.around.centre.id for branch in view.branches]
        turned = [b for b in (view.centre, *view.branches) if key == b.turning_id]
        if turned:
            await self._turn(view, turned[0])
        elif key == centre.centre.id:
            ui.navigate.to(node_path(centre.centre))
        elif any(node.id == key for node in centre.nodes):
            toggled = [each for each in opened if each != key] if key in opened else [*opened, key]
            await self._change(view, open=toggled)
        else:
            await self.centre_on(key)

    async def _turn(self, view: View, branch: Branch) -> None:
        key, turned = branch.around.centre.id, self._desk.query.getlist("more")
        again = [each for each in turned if each != key]
        await self._change(view, more=[*turned, key] if branch.around.next else again)

    async def _change(self, view: View, **values: list[str]) -> None:
        self._desk.remember(step=True, node=view.centre.around.centre.id, **values)
        await self._region.refresh()
