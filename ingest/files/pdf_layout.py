"""Finding a PDF's paragraphs, headings, lists and tables from where its words stand."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from graph.model import SentenceForm
from ingest.blocks import Block, Body, left_out
from ingest.files.lines import clean_line, line_blocks, stands_alone
from ingest.files.tables import table_body
from language.words import lemmas

HYPHEN = "\xad"  # one that ends a line, and may only be there for that

_BULLET = re.compile(r"[•·▪■►●◦‣\x7f\uf0a7\uf0b7\uf0d8] ?|[*–-](?: |$)|\d{1,2}[.)](?: (?=[A-Z])|$)")
_PAGE_NUMBER = re.compile(r"[ –—-]*(?:page )?\d{1,4}(?: ?(?:of|/) ?\d+)?[ –—-]*", re.I)
_MARGIN = 58  # points
_ENDED = re.compile(r"[.!?:][\"”’)]*$")
# Distances are in the size of the font.
_CLOSE_LINES, _WIDEST_LINES = 1.45, 2.4
_NARROWEST_COLUMN = 12
_LARGER = 1.12
_LONGEST_HEADING, _LONGEST_CELL = 20, 60  # words


@dataclass(slots=True)
class Run:
    """Words side by side on one line, with no wide gap among them."""

    text: str
    left: float
    right: float
    line: float  # grows down the page
    size: float
    bold: bool
    is_off_line: bool = False  # of its last character
    is_item: bool = False
    inset: float = 0  # from the top or foot of the page, in points
    edge: float = 0  # the right edge of its column
    spaces: list[tuple[int, float, float]] = field(default_factory=list)  # place, left and right


Box = list[Run]  # runs below one another: a paragraph, or a table's cell


def laid_out(pages: Sequence[list[Run]]) -> Body:
    pages = [[run for run in page if run.text.strip()] for page in pages]
    margins = _margins(pages)
    pages = [list(_with_bullets(r for r in page if id(r) not in margins)) for page in pages]
    sizes: Counter[float] = Counter()
    for run in (run for page in pages for run in page):
        sizes[_size(run)] += len(run.text)
    usual = max(sizes, key=sizes.__getitem__, default=0)
    larger = sorted((size for size in sizes if size >= _LARGER * usual), reverse=True)
    for page in pages:
        _find_column_edges(page)
    rows = [row for page in pages for row in _rows(_boxes(page))]
    blocks: list[Block] = []
    gone = left_out("a page's header or footer", " ".join(margins.values()))
    for is_table, group in groupby(rows, lambda row: len(row) > 1):
        if is_table:
            table = _table(list(group))
            blocks, gone = [*blocks, *table.blocks], gone + table.left_out
            continue
        before: Box = []
        for (box,) in group:
            made = _blocks(box, larger)
            if before and made and blocks and _goes_on(blocks[-1], before, made[0], box):
                last = blocks.pop()
                made[0] = Block(_joined([last.text, made[0].text]), last.form, last.level)
            blocks += made
            before = box
    cleaned = (Block(_clean(b.text), b.form, b.level, b.cells) for b in blocks)
    return Body(tuple(block for block in cleaned if block.text), gone)


def _size(run: Run) -> float:
    return round(run.size * 2) / 2


def _clean(text: str) -> str:
    return clean_line(text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore"))


def _margins(pages: Sequence[list[Run]]) -> dict[int, str]:
    """By their ids, the runs that stand apart at the top or foot of page after page."""
    edges = [list(_edges(page)) for page in pages]

    def mark(run: Run) -> tuple[str, int]:
        # Further in, lines that differ only in their numbers are facts and not page numbers.
        text = re.sub(r"\d+", "#", run.text) if run.inset < _MARGIN else run.text
        return text, round(run.line / 4)

    counts = Counter(each for page in edges for each in set(map(mark, page)))
    enough = 2 if len(pages) < 5 else 3
    sizes = sorted(run.size for page in pages for run in page)
    return {
        id(run): run.text
        for page in edges
        for run in page
        if run.size < _LARGER * sizes[len(sizes) // 2]
        if counts[mark(run)] >= enough
        or (_PAGE_NUMBER.fullmatch(run.text) and _is_alone(run, page))
    }


def _is_alone(run: Run, runs: Sequence[Run]) -> bool:
    return sum(round(other.line) == round(run.line) for other in runs) == 1


def _edges(page: list[Run]) -> Iterator[Run]:
    lines = sorted({round(run.line) for run in page})
    for outer, inner in ((lines[0], lines[1]), (lines[-1], lines[-2])) if lines[1:] else ():
        runs = [run for run in page if round(run.line) == outer]
        if abs(outer - inner) > 2 * runs[0].size and len(runs) <= 3:
            yield from runs


def _with_bullets(runs: Iterable[Run]) -> Iterator[Run]:
    """The runs, with each bullet made a mark on the words that follow it."""
    bullet = None
    for run in runs:
        found = _BULLET.match(run.text)
        if (
            bullet
            and abs(bullet.line - run.line) < run.size
            and 0 < run.left - bullet.right < 4 * run.size
        ):
            run.is_item = True
            run.text = f"{bullet.text} {run.text}" if bullet.text[0].isdigit() else run.text
        elif bullet:
            yield bullet
        bullet = run if found and found.end() == len(run.text) else None
        if found and not bullet and not run.is_item:
            run.text, run.is_item = run.text[0 if found[0][0].isdigit() else found.end() :], True
        if not bullet:
            yield run
    if bullet:
        yield bullet


def _find_column_edges(page: list[Run]) -> None:
    edges: dict[int, float] = {}
    for run in page:
        edges[round(run.left)] = max(run.right, edges.get(round(run.left), 0))
    for run in page:
        run.edge = edges[round(run.left)]


def _boxes(page: list[Run]) -> list[Box]:
    steps = Counter(
        round((below.line - above.line) / above.size, 1)
        for above, below in pairwise(page)
        if below.text[:1].islower() and 0.9 < (below.line - above.line) / above.size < _WIDEST_LINES
    )
    spacing = max([_CLOSE_LINES, *(step + 0.15 for step, _ in steps.most_common(1))])
    boxes: list[Box] = []
    for place, run in enumerate(page):
        above = boxes[-1][-1] if boxes else run
        following = page[place + 1] if place + 1 < len(page) else run
        opens_row = is_beside(run, following) and not (
            boxes and is_beside(boxes[-1][0], following, 1)
        )
        if (
            0.5 * run.size < run.line - above.line < spacing * run.size
            and (_size(run), run.bold) == (_size(above), above.bold)
            and run.left < above.right
            and above.left < run.right
            and not (run.is_item or opens_row)
            and not _is_cell_above(boxes, run)
        ):
            boxes[-1].append(run)
        else:
            boxes.append([run])
    return boxes


def is_beside(run: Run, following: Run, slack: float = 0.5) -> bool:
    return abs(following.line - run.line) < slack * run.size and following.left > run.right


def _is_cell_above(boxes: list[Box], run: Run) -> bool:
    """Whether the last box ends a row, under the whole of which the run begins."""
    return (
        len(boxes) > 1
        and run.left < boxes[-2][0].right < boxes[-1][0].left
        and _overlap(*boxes[-2:])
    )


def _overlap(one: Box, other: Box) -> bool:
    slack = 0.7 * one[0].size
    return one[0].line - slack < other[-1].line and other[0].line - slack < one[-1].line


def _rows(boxes: list[Box]) -> list[list[Box]]:
    rows: list[list[Box]] = []
    for box in boxes:
        last = rows[-1][-1] if rows else box
        is_right = min(run.left for run in box) > max(run.right for run in last)
        if is_right and _overlap(last, box) and max(map(_word_count, (box, last))) <= _LONGEST_CELL:
            rows[-1].append(box)
        else:
            rows.append([box])
    return rows


def _word_count(box: Box) -> int:
    return sum(run.text.count(" ") + 1 for run in box)


def _table(rows: list[list[Box]]) -> Body:
    """Each cell goes under the column, of the fullest row, that it is nearest to."""
    columns = [box[0] for box in max(rows, key=len)]
    grid = []
    for row in rows:
        cells = [""] * len(columns)
        for place, box in enumerate(row):
            if len(row) < len(columns):
                place = max(range(len(columns)), key=lambda at: _shared(columns[at], box[0]))
            cells[place] = _clean(f"{cells[place]} {_joined(run.text for run in box)}")
        grid.append(cells)
    is_bold = [all(box[0].bold for box in row) for row in rows]
    return table_body(grid, int(is_bold[0] and not all(is_bold)))


def _shared(one: Run, other: Run) -> float:
    return min(one.right, other.right) - max(one.left, other.left)


def _blocks(box: Box, larger: list[float]) -> list[Block]:
    first, text = box[0], _joined(run.text for run in box)
    if not text:
        return []
    is_label = first.bold and len(box) <= 2 and not re.search(r"\.$|: \S", text)
    if (_size(first) in larger or is_label) and _word_count(box) <= _LONGEST_HEADING:
        level = min(larger.index(_size(first)) + 1, 5) if _size(first) in larger else 6
        return [Block(text, SentenceForm.HEADING, level)]
    widest = max(run.right for run in box)
    # A line across the page, such as a title above two columns, is no guide to a long paragraph.
    right = widest if len(box) > 3 and _ENDED.search(text[-5:]) else max(r.edge for r in box)
    is_narrow = widest - min(run.left for run in box) < _NARROWEST_COLUMN * first.size
    lines = [[first.text]]
    for above, run in pairwise(box):
        word = (len(run.text.partition(" ")[0]) + 3) * (run.right - run.left) / len(run.text)
        is_wrapped = (
            not is_narrow
            and above.right + word > right
            and not (stands_alone(run.text) and stands_alone(above.text))
        )
        if is_wrapped or run.text[0].islower():
            lines[-1].append(run.text)
        else:
            lines.append([run.text])
    texts = list(map(_joined, lines))
    if first.is_item:
        return [Block(texts[0], SentenceForm.ITEM, 1), *line_blocks(texts[1:])]
    return line_blocks(texts)


def _goes_on(block: Block, box: Box, following: Block, next_box: Box) -> bool:
    """Whether a sentence runs from one box into the next, as it does over a page or a column."""
    is_open = not _ENDED.search(block.text[-5:]) and block.form is not SentenceForm.HEADING
    if not is_open or following.form is not SentenceForm.PROSE or box[-1].size != next_box[0].size:
        return False
    is_full = len(box) > 1 and box[-1].right - box[-1].left > _NARROWEST_COLUMN * box[0].size
    is_full = is_full and box[-1].right > box[-1].edge - 5 * box[0].size
    return following.text[0].islower() or (is_full and next_box[0].line < box[-1].line)


def _joined(lines: Iterable[str]) -> str:
    text = ""
    for line in lines:
        start, end = re.search(rf"(\w+)[{HYPHEN}-]$", text[-40:]), re.match(r"\w+", line)
        if not (start and end):
            text = f"{text} {line}"
        else:
            is_one_word = end[0].islower() and (
                lemmas((start[1] + end[0]).lower()) or not lemmas(end[0])
            )
            text = text[:-1] + ("" if is_one_word and start[1].isalpha() else "-") + line
    return text.strip()
