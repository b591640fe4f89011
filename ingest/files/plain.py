"""Fields that may or may not hold markup."""

import html
import re
from urllib.parse import urlsplit

from ingest.blocks import Block, Body
from ingest.files.lines import INVISIBLE, clean_line
from ingest.files.markdown import markdown_body
from ingest.files.markup import BLOCK_TAGS, escape_stray, html_body

_LAID_OUT = re.compile(rf"</?(?:{'|'.join(sorted(BLOCK_TAGS))}|br)\b", re.I)
# Only with its semicolon: "&copy" in "cut&copy" is no entity.
_ENTITY = re.compile(r"&(?:[a-zA-Z]\w{1,31}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});")
_MARKDOWN = re.compile(
    r"\]\((?:https?://|/)|(?<![\w*])\*\*\w[^*\n]{0,300}\*\*(?![\w*])|^#+ \w|~~\S[^~\n]{0,300}~~"
    r"|^\|? ?:?--+:? ?\|",
    re.M,
)


def marked_body(text: str) -> Body:
    """A field of plain text, with a paragraph to a line, or of HTML."""
    for _ in range(3):  # feeds and exports often escape their markup twice
        if "<" in text:
            marked, has_tags = escape_stray(text.replace("<![CDATA[", "").replace("]]>", ""))
            if has_tags:
                marked = re.sub(r"&(?:amp;)+(?=#?\w+;)", "&", marked)
                return html_body(marked if _LAID_OUT.search(marked) else _with_lines(marked))
        text, before = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text), text
        if text == before:
            break
    return Body(tuple(map(Block, filter(None, map(clean_line, text.splitlines())))))


def _with_lines(marked: str) -> str:
    return re.sub(r"(<[^<>]*>)|\n", lambda found: found[1] or "<br><br>", marked)


def field_body(text: str) -> Body:
    """A field that may also be unmistakable Markdown."""
    may_be = any(sign in text for sign in ("](", "**", "# ", "~~", "|"))
    if may_be and _MARKDOWN.search(text) and not _LAID_OUT.match(text):
        return markdown_body(text, keep_lines=True)
    return marked_body(text)


def plain_text(text: str) -> str:
    """Text without tags, entities or control characters, a paragraph to a line."""
    return marked_body(text).text


def plain_line(text: str) -> str:
    return field_body(text).text.replace("\n", " ")


def markdown_text(text: str) -> str:
    return markdown_body(text).text


def web_url(value: object) -> str | None:
    """The value as an http or https address, or None if it is anything else."""
    if not isinstance(value, str):
        return None
    url = INVISIBLE.sub("", value).strip().replace("&amp;", "&")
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
