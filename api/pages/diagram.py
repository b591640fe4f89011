"""Laying out a neighbourhood: a centre with branches to each side and a row for each leaf.

No force layout, so labels never collide and the same address always gives the same picture.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from api.pages.terms import COLOURS, INK, QUIET, RULE, shortened
from graph.curation.views import Neighbourhood, Node

Options = dict[str, Any]

ROW_HEIGHT = 38
FEWEST_ROWS = 6
SMALLEST, LARGEST, CENTRE = 10, 24, 30
LONGEST_TIP = 200
LONGEST_RELATION, LONGEST_ON_BRANCH = 22, 15
PHONE_LABEL = 160
# For a chart of at least this width, the room for a leaf's label.
LABEL_WIDTHS = {480: 130, 680: 180, 820: 215}
TOOLTIP = {
    "confine": True,
    "formatter": "{b}",
    "extraCssText": "max-width:22rem;white-space:normal",
}

CHART: Options = {
    "animation": False,
    "textStyle": {"fontFamily": "Roboto, sans-serif"},
    "tooltip": TOOLTIP,
    "grid": {"top": 0, "bottom": 0, "outerBoundsMode": "none"},
}
SERIES: Options = {
    "type": "graph",
    "coordinateSystem": "cartesian2d",
    "edgeSymbol": ["none", "arrow"],
    "edgeSymbolSize": 6,
    "lineStyle": {"color": RULE, "width": 1.4, "opacity": 1},
    "label": {"show": True, "color": INK, "fontSize": 13, "overflow": "truncate", "ellipsis": "…"},
    "edgeLabel": {"formatter": "   {c}   ", "color": QUIET, "fontSize": 10},
    "emphasis": {"focus": "adjacency", "lineStyle": {"color": QUIET}},
    "blur": {"itemStyle": {"opacity": 0.35}, "label": {"opacity": 0.35}},
}
_BARE: Options = {"symbol": ["none", "none"], "value": " "}
TO_MORE = _BARE | {"lineStyle": {"type": "dashed"}, "tooltip": {"show": False}}
# Between dots of different branches: a label would lie across the others.
SHORTCUT = _BARE | {"lineStyle": {"curveness": 0.15, "opacity": 0.45, "width": 1}}


@dataclass(frozen=True)
class Branch:
    around: Neighbourhood
    skipped: int  # edges on earlier pages

    @property
    def is_paged(self) -> bool:
        return bool(self.skipped or self.around.next)

    @property
    def turning_id(self) -> str:
        return f"more of {self.around.centre.id}"

    @property
    def turning(self) -> str:
        left = self.around.total - self.skipped - len(self.around.edges)
        return f"{left:,} more…" if self.around.next else "Back to the first…"

    def relation(self, node_id: str) -> str:
        edges = self.around.edges
        return ", ".join(edge.label for edge in edges if node_id in (edge.start, edge.end))


@dataclass
class _Twig:
    id: str
    label: str
    node: Node | None = None  # None for the dot that turns the page
    twigs: list["_Twig"] = field(default_factory=list)
    x: float = 0
    y: float = 0

    @property
    def rows(self) -> int:
        return max(1, len(self.twigs))


def drawing(centre: Branch, branches: Sequence[Branch]) -> tuple[Options, str]:
    """ECharts options, and the CSS variables that give the chart its height."""
    root = _Twig(centre.around.centre.id, centre.around.centre.label, centre.around.centre)
    placed = {root.id}
    root.twigs = list(_twigs(centre, placed))
    for branch in branches:
        parent = next(twig for twig in root.twigs if twig.id == branch.around.centre.id)
        parent.twigs = list(_twigs(branch, placed))
    twigs = [root, *root.twigs, *(leaf for twig in root.twigs for leaf in twig.twigs)]
    narrow, narrow_height = _arranged(twigs, {1: root.twigs})
    wide, wide_height = _arranged(twigs, _sides(root.twigs))
    series = SERIES | {"links": list(_links([centre, *branches], twigs)), **wide["series"][0]}
    media = [_sized(0, PHONE_LABEL, narrow)]
    media += [_sized(least, label, wide) for least, label in LABEL_WIDTHS.items()]
    heights = f"--narrow: {narrow_height}px; --wide: {wide_height}px"
    return CHART | wide | {"series": [series], "media": media}, heights


def _arranged(twigs: Sequence[_Twig], sides: dict[int, list[_Twig]]) -> tuple[Options, int]:
    has_branches = any(twig.twigs for twig in twigs[1:])
    rows = max(FEWEST_ROWS, *(_place(its, side, has_branches) for side, its in sides.items()))
    dots = [_dot(twig, twig is twigs[0], _peers(twig, twigs)) for twig in twigs]
    if len(sides) == 1:  # no room beside the centre, and the heading names it
        dots[0]["label"] = {"show": False}
    return {
        "xAxis": {"show": False, "min": -1 if -1 in sides else 0, "max": 1},
        "yAxis": {"show": False, "min": -rows / 2, "max": rows / 2, "inverse": True},
        "series": [{"data": dots}],
    }, rows * ROW_HEIGHT


def _twigs(branch: Branch, placed: set[str]) -> Iterator[_Twig]:
    for node in sorted(branch.around.nodes, key=lambda node: node.is_post):
        if node.id not in placed:
            placed.add(node.id)
            yield _Twig(node.id, node.label, node)
    if branch.is_paged:
        yield _Twig(branch.turning_id, branch.turning)


def _sides(twigs: list[_Twig]) -> dict[int, list[_Twig]]:
    """By count and not by rows, so that opening a dot never moves one to the other side."""
    middle = len(twigs) // 2
    topics = sum(1 for twig in twigs if twig.node and not twig.node.is_post)
    if topics and abs(topics - middle) <= 2:  # then topics and posts have a side each
        middle = topics
    return {-1: twigs[:middle], 1: twigs[middle:]}


def _place(twigs: Sequence[_Twig], side: int, has_branches: bool) -> int:
    rows = sum(twig.rows for twig in twigs)
    top = -rows / 2
    for twig in twigs:
        twig.y = top + twig.rows / 2
        curve = math.sqrt(1 - (twig.y / (rows * 0.7)) ** 2)
        twig.x = side * (0.5 if twig.twigs else curve * (0.85 if has_branches else 1))
        for at, leaf in enumerate(twig.twigs):
            leaf.x, leaf.y = side, top + at + 0.5
        top += twig.rows
    return rows


def _peers(twig: _Twig, twigs: Sequence[_Twig]) -> list[float]:
    """Posts have a rank and topics a count of posts, so each is sized among its own sort."""
    nodes = (other.node for other in twigs[1:] if other.node)
    return [node.rank for node in nodes if twig.node and node.is_post == twig.node.is_post]


def _dot(twig: _Twig, is_centre: bool, peers: Sequence[float]) -> Options:
    node = twig.node
    label: Options = {"position": "left" if twig.x < 0 else "right", "formatter": "{b}"}
    if is_centre or twig.twigs:
        label |= {"position": "bottom", "fontWeight": 500, "width": 120}
        label |= {"textBorderColor": "#fff", "textBorderWidth": 4}
    dot = {"id": twig.id, "name": shortened(twig.label, LONGEST_TIP), "value": [twig.x, twig.y]}
    if node is None:
        style = {"color": "#fff", "borderColor": QUIET, "borderType": "dashed", "borderWidth": 1}
        return dot | {"symbolSize": 14, "itemStyle": style, "label": label | {"color": QUIET}}
    colour = COLOURS[node.kind]
    share = math.sqrt(min(1, node.rank / (max(peers, default=0) or 1)))
    return dot | {
        "symbol": "roundRect" if node.is_post else "circle",
        "symbolSize": CENTRE if is_centre else SMALLEST + (LARGEST - SMALLEST) * share,
        "itemStyle": {
            "color": "#fff" if node.silent else colour,
            "borderColor": colour,
            "borderWidth": 1.5,
        },
        "label": label,
    }


def _links(branches: Sequence[Branch], twigs: Sequence[_Twig]) -> Iterator[Options]:
    """Ends are given by position, since ECharts would take an id of digits for one."""
    index = {twig.id: at for at, twig in enumerate(twigs)}
    drawn = set()
    for branch in branches:
        hub = branch.around.centre.id
        room = LONGEST_RELATION if branch is branches[0] else LONGEST_ON_BRANCH
        own = {twig.id for twig in twigs[index[hub]].twigs}
        for edge in branch.around.edges:
            ends, other = (
                frozenset((edge.start, edge.end)),
                edge.start if edge.end == hub else edge.end,
            )
            if ends <= index.keys() and ends not in drawn:
                drawn.add(ends)
                link = {"source": index[edge.start], "target": index[edge.end]}
                relation = branch.relation(other)
                look = (
                    _labelled(shortened(relation, room), outward=other == edge.end)
                    if other in own
                    else SHORTCUT
                )
                yield link | look | {"name": relation}
        if branch.is_paged:
            yield {"source": index[hub], "target": index[branch.turning_id]} | TO_MORE


def _labelled(relation: str, *, outward: bool) -> Options:
    return {
        "value": relation,
        "label": {"position": "insideEndTop" if outward else "insideStartTop"},
    }


def _sized(least: int, label_width: int, arranged: Options) -> Options:
    """For charts of at least that width. The narrowest has leaves on its right only."""
    margin = label_width + LARGEST // 2 + 6
    labels = {"label": {"width": label_width}, "edgeLabel": {"show": least > 0}}
    option = {
        "grid": {"left": margin if least else CENTRE // 2 + 2, "right": margin},
        "series": [arranged["series"][0] | labels],
    }
    return {"query": {"minWidth": least}, "option": arranged | option}
