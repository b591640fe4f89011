"""Parting a PDF table's cells where they stand hardly further apart than words do."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import median

from ingest.files.pdf_layout import Run, is_beside

_ALIGNED = 0.6  # points
_WIDER = 1.35  # than the page's usual space
_NEAR = 8  # lines apart, in the size of the font


def cut_into_cells(runs: list[Run]) -> list[Run]:
    """A wide space parts two cells if it is in line with the cells of the rows near it."""
    widths = [(right - left) / run.size for run in runs for _, left, right in run.spaces]
    # In a table of single words most spaces part cells, and no font's own is over a third.
    bar = _WIDER * min(median(widths), 0.28) if widths else 0
    wide = [[s for s in run.spaces if s[2] - s[1] > bar * run.size] for run in runs]
    cells = [run for before, run in pairwise(runs) if is_beside(before, run)]
    # Justified and typewritten lines have wide spaces too, but several, and all alike.
    wide = [[] if _is_even(run, own) else own for run, own in zip(runs, wide, strict=True)]
    edges = [(run.line, right) for run, own in zip(runs, wide, strict=True) for _, _, right in own]
    cut: list[Run] = []
    for run, spaces in zip(runs, wide, strict=True):
        cuts = []
        for space, end in zip(spaces, [*(s[1] for s in spaces[1:]), run.right], strict=False):
            near = [cell for cell in cells if _is_near(run, cell.line)]
            alike = sum(_is_near(run, line) and abs(x - space[2]) < _ALIGNED for line, x in edges)
            is_in_line = (min(abs(c.left - space[2]), abs(c.right - end)) < _ALIGNED for c in near)
            if alike >= 2 or any(is_in_line):
                cuts.append(space)
        cut += _cut(run, cuts) if cuts else [run]
    return cut


def _is_even(run: Run, wide: list[tuple[int, float, float]]) -> bool:
    widths = [right - left for _, left, right in wide]
    if not widths or len(widths) < len(run.spaces) or max(widths) - min(widths) > 0.1 * run.size:
        return False
    is_typewritten = abs(widths[0] - (run.right - run.left) / len(run.text)) < 0.02 * run.size
    return is_typewritten or len(widths) > 3


def _is_near(run: Run, line: float) -> bool:
    return 0.5 < abs(line - run.line) / run.size < _NEAR


def _cut(run: Run, cuts: list[tuple[int, float, float]]) -> Iterator[Run]:
    bounds = [(0, run.left, run.left), *cuts, (len(run.text), run.right, run.right)]
    for (start, _, left), (end, right, _) in pairwise(bounds):
        yield replace(run, text=run.text[start:end].strip(), left=left, right=right, spaces=[])
