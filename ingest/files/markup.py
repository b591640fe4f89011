"""HTML as blocks. Markdown, Word and EPUB files come this way too."""

import re
from itertools import count

from lxml import etree, html
from lxml.html import HtmlElement

from graph.model import LeftOut, SentenceForm
from ingest.blocks import Block, Body, left_out
from ingest.files.inline import resolve_inline
from ingest.files.limits import UnreadableError
from ingest.files.lines import INVISIBLE, clean_line, flowed, line_blocks
from ingest.files.tables import lead_in, table_body
from language.wordlists import word_set

SOFT_BREAK = "\u2028"  # the end of a line that may only have been wrapped
BLOCK_TAGS = word_set("""
    p div li ul ol dl dd dt h1 h2 h3 h4 h5 h6 blockquote table thead tbody tfoot tr td th caption
    section article header footer main aside hr figure figcaption details summary address pre form
    fieldset legend center body html
""")
_BREAK = "\u2029"
_HEADINGS = {f"h{level}": level for level in range(1, 7)} | {"summary": 7, "dt": 7}
_LONGEST_CODE = 3  # lines; so few are a command that somebody may ask for
_LONGEST_CELL = 1200  # characters; a table with a longer one only lays out the page
_WIDEST_SPAN = 50
_TAG = re.compile(
    r"<(?:!--|![dD][oO][cC]|/?([a-zA-Z][\w:-]*+)"
    r"((?:\s+[\w:.@-]++(?:\s*=\s*(?:\"[^\"]*+\"|'[^']*+'|[^\s<>]++))?)*+)\s*/?>)|<"
)
_UNCLOSED = BLOCK_TAGS | word_set("br img input meta link source wbr col")
_FLAGS = word_set("hidden open controls async defer allowfullscreen reversed nowrap")


def escape_stray(text: str) -> tuple[str, bool]:
    """The text with each "<" that opens no tag escaped, as in "a<b", and whether it has tags."""
    closed = {name.lower() for name in re.findall(r"</([\w:-]+)\s*>", text)}
    tags = 0

    def escaped(found: re.Match[str]) -> str:
        nonlocal tags
        name, attributes = (found[1] or "").lower(), found[2] or ""
        is_sound = "=" in attributes or _FLAGS.issuperset(attributes.split())
        is_known = name in closed or name in _UNCLOSED or "=" in attributes.partition('"')[0][-1:]
        if found[0].startswith("<!") or (is_sound and is_known):
            tags += 1
            return found[0]
        return "&lt;" + found[0][1:]

    return _TAG.sub(escaped, text), tags > 0


def parse_html(text: str, *, is_whole: bool = False) -> HtmlElement:
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True)
    # Whatever follows the closing tags is shown by a browser, and would be dropped by lxml.
    text = re.sub(r"</(?:body|html)\s*>|<\?xml[^<>]*>", "", INVISIBLE.sub("", text), flags=re.I)
    return html.document_fromstring(
        (("" if is_whole else "<body>") + text + "<p>").encode(), parser
    )


def html_body(text: str, styles: str = "") -> Body:
    root = parse_html(text, is_whole=bool(re.search(r"<head[ >]", text, re.I)))
    gone = resolve_inline(root, styles)
    return Body(left_out=tuple(gone)) + Layout(root).body


class Layout:
    """The blocks of a tree whose inline markup is resolved, and the element that each is in."""

    def __init__(self, root: HtmlElement) -> None:
        self.blocks: list[Block] = []
        self.elements: list[HtmlElement] = []
        self.left_out: list[LeftOut] = []
        self._words: list[str] = []
        try:
            self._container(root, SentenceForm.PROSE, 0)
        except RecursionError:
            raise UnreadableError("its markup is nested too deeply") from None

    @property
    def body(self) -> Body:
        return Body(tuple(self.blocks), tuple(self.left_out))

    def _container(self, element: HtmlElement, form: SentenceForm, level: int) -> None:
        self._inside(element, element, form, level)
        self._flush(element, form, level)

    def _inside(self, at: HtmlElement, owner: HtmlElement, form: SentenceForm, level: int) -> None:
        self._words.append(at.text or "")
        for child in at:
            if child.tag == "br":
                self._words.append(_BREAK)
            elif child.tag in BLOCK_TAGS:
                self._flush(owner, form, level)
                self._block(child, form, level)
            elif child.tag is not etree.Comment:
                self._inside(child, owner, form, level)
            self._words.append(child.tail or "")

    def _block(self, element: HtmlElement, form: SentenceForm, level: int) -> None:
        tag = element.tag
        if tag == "ol":
            _number_items(element)
        if tag == "table" and _holds_data(element):
            self._table(element)
        elif tag == "pre":
            self._preformatted(element)
        elif tag == "dt" and (definition := _short_definition(element)) is not None:
            term, meaning = _cell_text(element).rstrip(":"), _cell_text(definition)
            self._add(element, Block(f"{term}: {meaning}", SentenceForm.ITEM, level + 1))
            definition.clear(keep_tail=True)
        elif tag in _HEADINGS and form is not SentenceForm.HEADING:
            self._container(element, SentenceForm.HEADING, _HEADINGS[tag])
        elif tag == "li":
            depth = sum(1 for _ in element.iterancestors("li"))
            self._container(element, SentenceForm.ITEM, depth + 1)
        elif tag == "figcaption" or (tag != "body" and "caption" in element.get("class", "")[-12:]):
            self._container(element, SentenceForm.CAPTION, 0)
        else:
            self._container(element, form, level)

    def _flush(self, owner: HtmlElement, form: SentenceForm, level: int) -> None:
        text, self._words = "".join(self._words), []
        if not text or text.isspace():
            return
        for paragraph in re.split(rf"{_BREAK}\s*{_BREAK}", text):
            parts = (map(clean_line, part.split(SOFT_BREAK)) for part in paragraph.split(_BREAK))
            lines = [line for part in parts for line in flowed(list(filter(None, part)))]
            if form is SentenceForm.PROSE:
                self._add(owner, *line_blocks(lines))
            elif lines:
                self._add(owner, Block(" ".join(lines), form, level))

    def _add(self, element: HtmlElement, *blocks: Block) -> None:
        self.blocks += blocks
        self.elements += [element] * len(blocks)

    def _preformatted(self, element: HtmlElement) -> None:
        text = element.text_content()
        lines = list(filter(None, map(clean_line, text.splitlines())))
        if element.find("code") is None:
            self._add(element, *line_blocks(flowed(lines)))
        elif len(lines) <= _LONGEST_CODE:
            self._add(element, *(Block(line, SentenceForm.ITEM, 1) for line in lines))
        else:
            self.left_out += left_out("program code", text)

    def _table(self, table: HtmlElement) -> None:
        if caption := " ".join(map(_cell_text, table.findall("caption"))).strip():
            self._add(table, lead_in(caption))
        rows = [row for row in table.iter("tr") if row.text_content().strip()]
        headers = next((at for at, row in enumerate(rows) if not _is_header(row)), 0)
        body = table_body(_grid(rows), headers)
        self._add(table, *body.blocks)
        self.left_out += body.left_out


def _number_items(listing: HtmlElement) -> None:
    """The numbers of steps, or of a ranking, are among its facts."""
    start = listing.get("start", "")[:4]
    items = listing.findall("li")
    numbers = range(len(items), 0, -1) if "reversed" in listing.attrib else None
    first = int(start) if start.isdecimal() else 1
    for number, item in zip(numbers or count(first), items, strict=False):
        opening = item[0] if len(item) and not (item.text or "").strip() else item
        if item.text_content().strip():
            opening.text = f"{number}. {opening.text or ''}"


def _cell_text(element: HtmlElement) -> str:
    """Its words in one line, with a comma where one line gave way to the next."""
    for inner in element.iterdescendants("br", *BLOCK_TAGS):
        inner.text, inner.tail = _BREAK + (inner.text or ""), _BREAK + (inner.tail or "")
    lines = filter(None, map(clean_line, element.text_content().split(_BREAK)))
    return re.sub(r"(?<=[.,;:!?]),(?= )", "", ", ".join(lines))


def _short_definition(term: HtmlElement) -> HtmlElement | None:
    following = term.getnext()
    if following is None or following.tag != "dd" or term.text_content().strip().endswith("?"):
        return None
    return following if len(following.text_content()) < 200 else None


def _holds_data(table: HtmlElement) -> bool:
    cells = table.xpath("./tr/*|./*/tr/*")
    is_wide = any(len(row) > 1 for row in table.iter("tr"))
    if not is_wide or table.get("role") == "presentation" or table.find(".//table") is not None:
        return False
    sizes = [len("".join(cell.text_content().split())) for cell in cells]
    captions = (len("".join(each.text_content().split())) for each in table.findall("caption"))
    has_strays = sum(sizes) + sum(captions) < len("".join(table.text_content().split()))
    is_marked = any(cell.tag == "th" for cell in cells)
    return not has_strays and (is_marked or max(sizes, default=0) <= _LONGEST_CELL)


def _is_header(row: HtmlElement) -> bool:
    def is_marked(cell: HtmlElement) -> bool:
        bold = "".join(cell.xpath(".//b//text()|.//strong//text()"))
        return bool(cell.tag == "th" or bold.split() == cell.text_content().split())

    return bool(row.getparent().tag == "thead") or all(map(is_marked, row))


def _grid(rows: list[HtmlElement]) -> list[list[str]]:
    grid: list[dict[int, str]] = [{} for _ in rows]
    for number, row in enumerate(rows):
        column = 0
        for cell in row:
            while column in grid[number]:
                column += 1
            text, width = _cell_text(cell), _span(cell, "colspan")
            for covered in grid[number : number + _span(cell, "rowspan")]:
                covered.update(dict.fromkeys(range(column, column + width), text))
    return [[row.get(at, "") for at in range(max(row, default=0) + 1)] for row in grid]


def _span(cell: HtmlElement, name: str) -> int:
    given = cell.get(name, "").strip()[:4]
    return min(max(int(given), 1), _WIDEST_SPAN) if given.isdecimal() else 1
