"""WordPress's export, WXR."""

import re
from collections.abc import Iterator
from datetime import datetime, timezone
from typing import Any

from lxml import etree

from graph.model import LeftOut
from ingest.blocks import left_out
from ingest.document import Entry, Failed, Skipped
from ingest.files import limits
from ingest.files.dates import moment_or_none
from ingest.files.inline import HIDDEN_TEXT
from ingest.files.origin import Origin
from ingest.files.rows import Record
from ingest.files.status import why_unpublished
from ingest.files.xml_trees import parse_xml
from language.categories import category_named

NOT_A_POST = "an attachment, menu item or setting"

_MACHINERY = re.compile(r"attachment|nav_menu_item|revision|custom_css|oembed|customize|wp_|acf-")
_CAPTION = re.compile(r"\[(?:wp_)?caption\b[^\[\]]*\](.{0,5000}?)\[/(?:wp_)?caption\]", re.S)
_RESTRICTED = re.compile(
    r"\[(private|restrict\w*|members?\w*|hidden?|protected|logged[_-]?in\w*)\b[^\[\]]*\].*?(?:\[/\1\]|\Z)",
    re.S,
)
_EMBEDDED = re.compile(r"\[(embed|video|audio)\b[^\[\]]*\][^\[\]]*\[/\1\]")
_SHORTCODE = re.compile(r"\[/?([a-z][\w-]*)((?: [^\[\]]*)?)\]")
_BARE = ("gallery", "playlist", "audio", "video")


def wordpress_records(origin: Origin) -> Iterator[Record | Entry]:
    data = origin.read(limits.MAX_JSON_BYTES)
    root = parse_xml(re.sub(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]", b"", data))
    items = [] if root is None else list(root.iter("item"))
    if root is None or not items:
        yield Skipped(origin.name, "a WordPress export with no posts")
        return
    is_whole = b"</rss>" in data[-2000:]
    # The marks that keep an item private come last, so one that is cut off may have lost them.
    for number, item in enumerate(items if is_whole else items[:-1], 1):
        yield _record(item, root.findtext("channel/title"), f"{origin.name}, item {number}")
    if not is_whole:
        yield Failed(origin.name, f"the export is cut off after item {len(items) - 1}")


def _record(item: etree._Element, site: str | None, where: str) -> Record:
    def text(name: str) -> str:
        return str(item.findtext(f"{{*}}{name}", "")).strip()

    kind, link = text("post_type") or "post", text("link").replace("__trashed", "")
    # A type that has no page of its own holds such things as the messages sent through a form.
    is_post = kind in ("post", "page") or not (_MACHINERY.match(kind) or "post_type=" in link)
    encoded = {each.prefix: each.text or "" for each in item.iterfind("{*}encoded")}
    content, gone = _without_shortcodes(encoded.get("content", ""))
    fields = (m for m in item.iterfind("{*}postmeta") if m.findtext("{*}meta_key", "_")[:1] != "_")
    custom = " ".join(meta.findtext("{*}meta_value", "") for meta in fields)
    status = text("status") or "publish"
    row = {
        "id": text("guid"),
        "title": text("title"),
        "text": re.sub(r"\n\s*\n", "<p>", content) if "<" in content else content,
        "summary": encoded.get("excerpt"),
        "kind": "article" if kind == "post" else "page",
        "url": link,
        "published": _published(text("post_date"), text("post_date_gmt"), text("pubDate")),
        "publisher": site,
        "category": next(filter(category_named, item.xpath("category/text()")), None),
        "comments": list(_comments(item)),
        "password": bool(text("post_password")),
    }
    why = None if is_post else NOT_A_POST
    if not why and status != "publish":
        why = why_unpublished({"status": status}) or "not published"
    return Record(where, row, gone + left_out("a custom field", custom, private=True), why)


def _published(local: str, universal: str, in_feed: str) -> datetime | None:
    here, there = moment_or_none(local), moment_or_none(universal) or moment_or_none(in_feed)
    if here and there and abs(here - there).days == 0:
        return here.replace(tzinfo=timezone(here - there))
    return there or here


def _comments(item: etree._Element) -> Iterator[dict[str, Any]]:
    for comment in item.iterfind("{*}comment"):
        if comment.findtext("{*}comment_type", "") in ("", "comment"):  # not a pingback
            yield {
                "text": comment.findtext("{*}comment_content"),
                "author": comment.findtext("{*}comment_author"),
                "approved": comment.findtext("{*}comment_approved", "").strip() == "1",
            }


def _without_shortcodes(content: str) -> tuple[str, tuple[LeftOut, ...]]:
    hidden = " ".join(found[0] for found in _RESTRICTED.finditer(content))
    content = _CAPTION.sub(r"<figcaption>\1</figcaption>", _RESTRICTED.sub("", content))
    codes = [found[0] for found in _EMBEDDED.finditer(content)]
    closed = {*_BARE, *re.findall(r"\[/([\w-]+)\]", content)}

    def unless_words(found: re.Match[str]) -> str:
        if "=" not in found[2] and found[1] not in closed and not re.search("[_-]", found[1]):
            return found[0]  # such as "[sic]"
        codes.append(found[0])
        return ""

    content = _SHORTCODE.sub(unless_words, _EMBEDDED.sub("", content))
    gone = left_out("a shortcode", " ".join(codes)) + left_out(HIDDEN_TEXT, hidden, private=True)
    return content, gone
