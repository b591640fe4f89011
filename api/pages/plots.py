"""ECharts options for the Insights page."""

from collections.abc import Mapping, Sequence
from typing import Any

from api.pages.terms import ACCENT, AMBER, INK, QUIET
from learning.insights.reports import Day
from learning.scoring.measure import Correlation

Options = dict[str, Any]

_GRID_LINES = {"splitLine": {"lineStyle": {"color": "#eeede8"}}}
_BASE: Options = {
    "animation": False,
    "color": [ACCENT, AMBER],
    "textStyle": {"fontFamily": "Roboto, sans-serif", "color": QUIET},
    "tooltip": {"trigger": "axis", "confine": True},
    "legend": {"top": 0, "left": 0, "icon": "circle", "itemWidth": 10, "itemGap": 16},
    "grid": {"left": 0, "right": 12, "top": 36, "bottom": 28},
}


def ratings(days: Sequence[Day]) -> Options:
    lines: dict[str, Sequence[float | None]] = {
        "Users' rating": [day.rating for day in days],
        "Predicted score": [day.score for day in days],
    }
    return _lines(days, lines, 1, 5)


def coherence(days: Sequence[Day]) -> Options:
    return _lines(days, {"Coherence": [day.coherence for day in days]}, 0, 1)


def _lines(
    days: Sequence[Day], lines: Mapping[str, Sequence[float | None]], low: int, high: int
) -> Options:
    series = [
        {"type": "line", "name": name, "data": _rounded(values), "connectNulls": True}
        | {"symbol": "circle", "symbolSize": 8}
        for name, values in lines.items()
    ]
    return _by_day(days) | {"yAxis": {"min": low, "max": high} | _GRID_LINES, "series": series}


def lengths(days: Sequence[Day]) -> Options:
    bars = {"type": "bar", "name": "User turns", "data": _rounded([day.length for day in days])}
    look = {"barMaxWidth": 28, "itemStyle": {"borderRadius": [3, 3, 0, 0]}}
    return _by_day(days) | {"yAxis": _GRID_LINES, "series": [bars | look]}


def correlations(names: Sequence[str], found: Sequence[Correlation | None]) -> Options:
    """A dot for each estimate, on a line that spans its interval."""
    spans = [
        [{"coord": [each.low, row]}, {"coord": [each.high, row]}]
        for row, each in enumerate(found)
        if each
    ]
    line = {"type": "solid", "color": ACCENT, "width": 3, "opacity": 0.3}
    dots = {
        "type": "scatter",
        "symbolSize": 11,
        "data": _rounded([each.r if each else None for each in found]),
        "markLine": {"silent": True, "symbol": "none", "lineStyle": line, "data": spans},
    }
    rows = {"type": "category", "data": list(names), "axisTick": {"show": False}}
    return _BASE | {
        "grid": {"left": 0, "right": 12, "top": 0, "bottom": 28},
        "xAxis": {"min": -1, "max": 1} | _GRID_LINES,
        "yAxis": rows | {"axisLabel": {"color": INK}},
        "series": [dots],
    }


def _by_day(days: Sequence[Day]) -> Options:
    dates = [f"{day.day.day} {day.day:%b}" for day in days]
    return _BASE | {"xAxis": {"type": "category", "data": dates}}


def _rounded(values: Sequence[float | None]) -> list[float | None]:
    return [None if value is None else round(value, 2) for value in values]
