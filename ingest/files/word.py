"""Word documents, which mammoth turns into HTML."""

import re
from collections.abc import Iterator

import mammoth
from lxml import etree

from graph.model import LeftOut
from ingest.blocks import Body, left_out
from ingest.document import Entry
from ingest.files.inline import HIDDEN_COMMENT, HIDDEN_TEXT, STRUCK
from ingest.files.limits import UnreadableError
from ingest.files.markup import html_body
from ingest.files.origin import Origin
from ingest.files.package import Package, opened
from ingest.files.prose import document_entries

_W = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}
_ON = "[not(@w:val='0' or @w:val='false' or @w:val='off')]"
_MAIN = re.compile(r"word/document\d*\.xml")
_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Caption'] => figcaption:fresh
p[style-name='List Bullet'] => ul > li:fresh
p[style-name='List Number'] => ol > li:fresh
p[style-name='List Bullet 2'] => ul|ol > li > ul > li:fresh
p[style-name='List Number 2'] => ul|ol > li > ol > li:fresh
"""
_BESIDE_THE_TEXT = {
    r"word/comments\.xml": HIDDEN_COMMENT,
    r"word/(?:header|footer)\d*\.xml": "a page's header or footer",
}


def word_entries(origin: Origin) -> Iterator[Entry]:
    with opened(origin, "DOCX") as package:
        main = next(filter(_MAIN.fullmatch, package.names), "word/document.xml")
        tree, marks = package.tree(main), package.marks()
        gone = [*_remove_unseen(tree, package), *_beside_the_text(package)]
        converted = mammoth.convert_to_html(
            package.repacked({main: etree.tostring(tree)}),
            style_map=_STYLES,
            convert_image=mammoth.images.img_element(lambda _: {}),
            include_embedded_style_map=False,
        )
    notes = '<h1>Notes</h1><ol><li id="'
    body = html_body(re.sub(r'<ol><li id="(?=(?:foot|end)note-)', notes, converted.value, count=1))
    if not body.blocks:
        raise UnreadableError("the document has no text; if it holds scans, run OCR on them")
    body += Body(left_out=tuple(gone))
    yield from document_entries(origin, body, marks, known_as=origin.label)


def _words(element: etree._Element) -> str:
    paragraphs = element.xpath("descendant-or-self::w:p", namespaces=_W) or [element]
    runs = (each.xpath(".//w:t/text()|.//w:delText/text()", namespaces=_W) for each in paragraphs)
    return " ".join(map("".join, runs))


def _remove_unseen(tree: etree._Element, package: Package) -> Iterator[LeftOut]:
    """What mammoth would keep though it is hidden, or would drop without saying so."""
    styles = package.tree("word/styles.xml") if "word/styles.xml" in package.names else tree
    for why, marks, tracked in (
        (HIDDEN_TEXT, f"w:vanish{_ON}", ""),
        (STRUCK, f"*[self::w:strike or self::w:dstrike]{_ON}", "|//w:del[w:r]|//w:moveFrom[w:r]"),
    ):
        named = styles.xpath(f"//w:style[w:rPr/{marks}]/@w:styleId", namespaces=_W)
        found = tree.xpath(f"//w:r[w:rPr/{marks}]{tracked}", namespaces=_W)
        for name in named:
            styled = (
                "//w:r[w:rPr/w:rStyle/@w:val=$name or ancestor::w:p/w:pPr/w:pStyle/@w:val=$name]"
            )
            found += tree.xpath(styled, namespaces=_W, name=name)
        for element in dict.fromkeys(found):
            yield from left_out(why, _words(element), private=True)
            element.clear()
    for raised in tree.xpath("//w:r/w:rPr[w:sz]/w:position[@w:val > 0]", namespaces=_W):
        raised.tag = f"{{{_W['w']}}}vertAlign"
        raised.set(f"{{{_W['w']}}}val", "superscript")
    for moved in tree.xpath("//w:moveTo", namespaces=_W):
        moved.tag = f"{{{_W['w']}}}ins"


def _beside_the_text(package: Package) -> Iterator[LeftOut]:
    for pattern, why in _BESIDE_THE_TEXT.items():
        for name in (name for name in package.names if re.fullmatch(pattern, name)):
            yield from left_out(why, _words(package.tree(name)), private=why == HIDDEN_COMMENT)
