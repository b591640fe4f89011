"""The content of a web page."""

import re
import warnings
from copy import deepcopy
from dataclasses import replace
from functools import cache

from lxml.html import HtmlElement

from graph.model import PostKind, SentenceForm
from ingest.blocks import Block, Body, left_out
from ingest.document import Document, Failed, Skipped
from ingest.files import limits
from ingest.files.dates import dated, moment_or_none
from ingest.files.genre import genre
from ingest.files.inline import resolve_inline
from ingest.files.keys import url_key
from ingest.files.markup import Layout, parse_html
from ingest.files.plain import host_name, plain_line, web_url
from ingest.files.status import PROTECTED
from ingest.files.teasers import without_publisher

_FEWEST_WORDS = 5
_SHORTEST_SURE = 30  # letters; a shorter line may be in the article's text by chance
_AROUND = "outside the page's main content"
_MAIN = "//main|//*[@role='main']"
_FRAME = re.compile(r"(?:^|[ _-])(?:nav\w*|menu|sidebar|footer|breadcrumbs?|cookies?|share)(?:$| )")
_PUBLISHED = (
    "//meta[@property='article:published_time' or @itemprop='datePublished']/@content"
    "|//time[@itemprop='datePublished']/@datetime"
)


def page_document(html: bytes, url: str | None, where: str) -> Document | Skipped | Failed:
    """The page's content. Without `url`, the address that the page gives for itself is used."""
    with warnings.catch_warnings(action="ignore"):  # its downloader, unused here, asks for PySocks
        import trafilatura
        from trafilatura.utils import decode_file

    if len(html) > limits.MAX_PAGE_BYTES:
        return Failed(where, str(limits.too_large("the page", limits.MAX_PAGE_BYTES)))
    source = decode_file(html)
    if not re.search(r"<[a-zA-Z]", source):
        return Failed(where, "not an HTML page")
    tree = parse_html(source, is_whole=True)
    # The wide search for a date takes any year on the page, such as a copyright's.
    dates = {"extensive_search": False, "original_date": True}
    about = trafilatura.extract_metadata(deepcopy(tree), date_config=dates)
    moment = next(filter(None, map(moment_or_none, [*tree.xpath(_PUBLISHED), about.date])), None)
    is_locked = bool(tree.xpath("//input[@name='post_password']"))
    gone = resolve_inline(tree)
    found = trafilatura.bare_extraction(deepcopy(tree), include_comments=False)
    url = web_url(url) or web_url(about.url)
    publisher = plain_line(about.sitename or "") or host_name(url)
    title = without_publisher(plain_line(about.title or ""), publisher, host_name(url))
    try:
        page = _Page(tree, title, getattr(found, "text", None) or "")
    except limits.UnreadableError as error:
        return Failed(where, str(error))
    body = page.article()
    kind = genre(title, body if body.blocks else page.whole(), is_dated=moment is not None)
    if kind is PostKind.REFERENCE or not body.blocks:
        body = page.whole()
    document = Document(
        key=url_key(url) or f"page:{where}",
        kind=kind,
        title=title or None,
        url=url,
        publisher=publisher,
        where=where,
    )
    if is_locked:
        return document.withheld(PROTECTED)
    if len(body.text.split()) < _FEWEST_WORDS:
        return Skipped(where, "no article on the page")
    return dated(document, moment).with_body(replace(body, left_out=(*gone, *body.left_out)))


class _Page:
    """All of a page's blocks. Trafilatura only says which are the article: it loses structure."""

    def __init__(self, tree: HtmlElement, title: str, extracted: str) -> None:
        self._layout = Layout(tree)
        self._is_mostly_links = cache(_is_mostly_links)  # one element may hold every block
        self._title = _letters(title)
        self._mains = set(tree.xpath(_MAIN))
        text, lines = _letters(extracted), set(map(_letters, extracted.splitlines()))
        self._sure: list[int] = []
        self._found: set[int] = set()
        for place, block in enumerate(self._layout.blocks):
            own = _letters("".join(cell.value for cell in block.cells) or block.text)
            if len(own) >= _SHORTEST_SURE and (own[:60] in text or own[-60:] in text):
                self._sure.append(place)
            elif own in lines:
                self._found.add(place)

    def article(self) -> Body:
        """What was found, with the headings, lists, tables and captions that lie within it."""
        found = self._sure or sorted(self._found)
        if not found:
            return Body()
        kept = {*found, *(at for at in self._found if found[0] - 3 <= at <= found[-1] + 3)}
        holders = {self._layout.elements[at].getparent() for at in found}
        for place in range(max(0, found[0] - 1), len(self._layout.blocks)):
            block, element = self._layout.blocks[place], self._layout.elements[place]
            is_within = place < found[-1] or block.form is SentenceForm.ROW
            if (
                is_within
                and _is_beside(block, element, holders)
                and not self._is_links(block, element)
            ):
                kept.add(place)
        return self._body(kept)

    def whole(self) -> Body:
        """Everything but the site's own frame."""
        places = enumerate(zip(self._layout.blocks, self._layout.elements, strict=True))
        return self._body({*self._sure, *(at for at, pair in places if self._is_own(*pair))})

    def _is_own(self, block: Block, element: HtmlElement) -> bool:
        for outer in (element, *element.iterancestors()):
            names = f"{outer.get('class', '')} {outer.get('id', '')}"
            if outer in self._mains or outer.tag == "article" or "entry-header" in names:
                return True
            is_frame = outer.tag not in ("body", "html") and _FRAME.search(names)
            if is_frame or outer.tag in ("header", "footer", "aside"):
                return False
        return not self._mains and not self._is_links(block, element)

    def _is_links(self, block: Block, element: HtmlElement) -> bool:
        return block.form is not SentenceForm.ROW and self._is_mostly_links(element)

    def _body(self, kept: set[int]) -> Body:
        blocks, rest = [], []
        for place, block in enumerate(self._layout.blocks):
            if place not in kept:
                rest.append(block.text)
            elif _letters(block.text) != self._title:
                blocks.append(block)
        return Body(tuple(blocks), (*self._layout.left_out, *left_out(_AROUND, " ".join(rest))))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).lower()


def _is_beside(block: Block, element: HtmlElement, holders: set[HtmlElement]) -> bool:
    """Whether it is structure that stands among the article's own paragraphs."""
    near = list(element.iterancestors())[: 3 if block.form is SentenceForm.CAPTION else 2]
    return block.form is not SentenceForm.PROSE and not holders.isdisjoint(near)


def _is_mostly_links(element: HtmlElement) -> bool:
    links = element.xpath(".//a[not(starts-with(@href,'mailto:') or starts-with(@href,'tel:'))]")
    linked = sum(len(_letters(link.text_content())) for link in links)
    return linked > 0.8 * len(_letters(element.text_content())) or bool(
        element.xpath("ancestor::a")
    )
