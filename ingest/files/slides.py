"""PowerPoint presentations. Each slide is a section, under its title."""

from collections.abc import Iterator
from html import escape

from lxml import etree

from ingest.blocks import Body, left_out
from ingest.document import Entry
from ingest.files.inline import HIDDEN_COMMENT, HIDDEN_TEXT
from ingest.files.limits import UnreadableError
from ingest.files.markup import html_body
from ingest.files.origin import Origin
from ingest.files.package import Package, opened
from ingest.files.prose import document_entries
from ingest.files.tables import table_body

_DECK = "ppt/presentation.xml"
_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_ON = ("1", "true")
_TITLES = ("title", "ctrTitle")
_MARGINS = ("sldNum", "dt", "ftr", "hdr")
_ATTACHED = {
    "notesSlides": "a speaker's notes",
    "comments": HIDDEN_COMMENT,
    "charts": "a chart",
}


def slides_entries(origin: Origin) -> Iterator[Entry]:
    with opened(origin, "PPTX") as package:
        related, marks = package.related(_DECK), package.marks()
        names = [related[slide.get(_ID)] for slide in package.tree(_DECK).iterfind("{*}sldIdLst/*")]
        slides = [_slide(package, name, number) for number, name in enumerate(names, 1)]
    body = sum(slides, Body())
    if not body.blocks:
        raise UnreadableError("no slide that is shown has any text")
    yield from document_entries(origin, body, marks, known_as=origin.label)


def _slide(package: Package, name: str, number: int) -> Body:
    tree = package.tree(name)
    attached = package.related(name).values()
    unsaid = Body()
    for part in attached:
        if why := _ATTACHED.get(part.split("/")[-2] if "/" in part else ""):
            words = _words(package.tree(part)) if part in package.names else ""
            unsaid += Body(left_out=left_out(why, words, private=why != "a chart"))
    if tree.get("show") in ("0", "false"):
        return unsaid + Body(left_out=left_out("a hidden slide", _words(tree), private=True))
    shapes = sorted(tree.iter("{*}sp", "{*}graphicFrame"), key=lambda s: _role(s) not in _TITLES)
    body = Body()
    if number > 1 and not any(_role(shape) in _TITLES and _words(shape) for shape in shapes):
        body = html_body(f"<h2>Slide {number}</h2>")  # lest it seem part of the slide before
    for shape in shapes:
        body += _shape(shape, is_first=number == 1)
    for part in attached:
        if "/diagrams/data" in part:
            points = map(_line, package.tree(part).iter("{*}p"))
            body += html_body("".join(f"<li>{point}</li>" for point in points))
    return body + unsaid


def _shape(shape: etree._Element, is_first: bool) -> Body:
    role = _role(shape)
    if shape.xpath("ancestor-or-self::*/*/*[local-name()='cNvPr'][@hidden='1' or @hidden='true']"):
        return Body(left_out=left_out(HIDDEN_TEXT, _words(shape), private=True))
    if role in _MARGINS:
        return Body(left_out=left_out("a page's header or footer", _words(shape)))
    if (table := shape.find(".//{*}tbl")) is not None:
        return _table(table)
    paragraphs = list(shape.iter("{*}p"))
    if role in _TITLES:
        tag = "h1" if is_first else "h2"
        return html_body(f"<{tag}>{' '.join(map(_line, paragraphs))}</{tag}>")
    if role in (None, "subTitle"):
        return html_body("".join(f"<p>{_line(paragraph)}</p>" for paragraph in paragraphs))
    body = Body()
    for paragraph in paragraphs:
        depth = int(next((each.get("lvl", 0) for each in paragraph.iter("{*}pPr")), 0))
        body += html_body("<ul><li>" * (min(depth, 8) + 1) + _line(paragraph))
    return body


def _table(table: etree._Element) -> Body:
    grid: list[list[str]] = []
    gone = Body()
    for row in table.iterfind("{*}tr"):
        cells: list[str] = []
        for cell in row.iterfind("{*}tc"):
            body = html_body("<p>".join(map(_line, cell.iter("{*}p"))))
            gone += Body(left_out=body.left_out)
            if cell.get("hMerge") in _ON:
                cells.append(cells[-1])
            elif cell.get("vMerge") in _ON:
                cells.append(grid[-1][len(cells)])
            else:
                cells.append(body.text.replace("\n", ", "))
        grid.append(cells)
    has_header = any(each.get("firstRow") in _ON for each in table.iterfind("{*}tblPr"))
    return table_body(grid, int(has_header)) + gone


def _role(shape: etree._Element) -> str | None:
    """What the slide's layout has it for; None for a box that was drawn by hand."""
    return next((str(each.get("type", "body")) for each in shape.iter("{*}ph")), None)


def _line(paragraph: etree._Element) -> str:
    """A paragraph as HTML."""
    parts = []
    for run in paragraph.iterchildren("{*}r", "{*}fld", "{*}br"):
        text = "<br>" if run.tag.endswith("}br") else escape(run.findtext("{*}t", ""))
        style = {name: value for each in run.iterchildren("{*}rPr") for name, value in each.items()}
        if not style.get("baseline", "0").startswith(("0", "-")):
            text = f"<sup>{text}</sup>"
        parts.append(text if style.get("strike", "noStrike") == "noStrike" else f"<s>{text}</s>")
    return "".join(parts)


def _words(element: etree._Element) -> str:
    return " ".join(each.text or "" for each in element.iter("{*}t", "{*}text", "{*}v")).strip()
