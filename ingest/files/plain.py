"""Turning marked-up fields into plain text."""

import html
import re
import unicodedata
from functools import cache
from html.parser import HTMLParser
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_BLOCKS = (
    "p|div|li|ul|ol|dl|dd|dt|h1|h2|h3|h4|h5|h6|blockquote|tr|table|section|article|header|main|hr"
)
_UNSPOKEN = (
    "script|style|head|figure|figcaption|noscript|iframe|svg|video|audio|form|nav|aside|footer"
    "|pre|template|button"
)
_INLINE = "a|b|i|u|s|em|strong|span|br|img|font|sup|sub|small|code|cite|abbr|time|mark|body|html"
_TAG = re.compile(rf"<!--|</[a-z]\w*>|<(?:{_BLOCKS}|{_UNSPOKEN}|{_INLINE})(?:\s[^<>]*|/)?>", re.I)
_LAID_OUT = re.compile(rf"</?(?:{_BLOCKS}|br)\b", re.I)
_BREAKING = {*_BLOCKS.split("|"), "br"}
_HIDDEN = set(_UNSPOKEN.split("|"))
# Only with its semicolon: "&copy" in "cut&copy" is no entity.
_ENTITY = re.compile(r"&(?:[a-zA-Z]\w{1,31}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});")
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e"
    r"\u2060\u2066-\u2069\ufeff\ufffc\ud800-\udfff]"
)
_MARKDOWN = re.compile(
    r"\]\((?:https?://|/)|(?<![\w*])\*\*\w[^*\n]{0,300}\*\*(?![\w*])|^#+ \w", re.M
)


class _Text(HTMLParser):
    def __init__(self, keep_lines: bool) -> None:
        super().__init__(convert_charrefs=True)
        self.parts: list[str] = []
        self._keep_lines = keep_lines
        self._hidden: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _HIDDEN:
            self._hidden.append(tag)
        self._separate(tag)

    def handle_endtag(self, tag: str) -> None:
        if self._hidden and tag == self._hidden[0]:
            self._hidden = self._hidden[1:] if self._hidden.count(tag) > 1 else []
        self._separate(tag)

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self.parts.append(data if self._keep_lines else re.sub(r"[\r\n]", " ", data))

    def _separate(self, tag: str) -> None:
        if tag in _BREAKING or tag in _HIDDEN:
            self.parts.append("\n")
        elif tag in ("td", "th"):
            self.parts.append(" ")


def _without_markup(text: str) -> str:
    if "<" in text and _TAG.search(text):
        parser = _Text(keep_lines=not _LAID_OUT.search(text))
        # The parser raises on "<![" sections, and drops a closing "AT&T" unless more follows.
        parser.feed(text.replace("<![CDATA[", "").replace("]]>", "").replace("<![", "<!") + " ")
        parser.close()
        return "".join(parser.parts)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def plain_text(text: str) -> str:
    """Text without tags, entities or control characters, a paragraph to a line."""
    for _ in range(3):  # feeds and exports often escape their markup twice
        text, before = _without_markup(text), text
        if text == before:
            break
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return "\n".join(" ".join(words) for line in text.splitlines() if (words := line.split()))


def plain_line(text: str) -> str:
    return field_text(text).replace("\n", " ")


def field_text(text: str) -> str:
    """A field that may hold HTML, or unmistakable Markdown."""
    if ("](" in text or "**" in text or "# " in text) and _MARKDOWN.search(text):
        return markdown_text(text, keep_lines=True)
    return plain_text(text)


@cache
def _markdown(keep_lines: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"breaks": keep_lines}).enable(["table", "strikethrough"])
    return parser.disable("code")  # people indent prose far more often than code


def markdown_text(text: str, *, keep_lines: bool = False) -> str:
    return plain_text(_markdown(keep_lines).render(_INVISIBLE.sub("", text)))


def web_url(value: object) -> str | None:
    """The value as an http or https address, or None if it is anything else."""
    if not isinstance(value, str):
        return None
    url = _INVISIBLE.sub("", value).strip().replace("&amp;", "&")
    if url.startswith("www."):
        url = "https://" + url
    try:
        parts = urlsplit(url)
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or not parts.hostname or " " in parts.netloc:
        return None
    # A password in an address must not be shown as a post's source.
    return parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl().replace(" ", "%20")


def host_name(url: str | None) -> str | None:
    return (urlsplit(url).hostname or "").removeprefix("www.") if url else None
