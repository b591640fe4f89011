"""RSS, Atom and JSON feeds."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from html import escape
from typing import Any
from urllib.parse import urljoin

from graph.model import PostKind, SentenceForm
from ingest.blocks import Body, left_out
from ingest.document import Document, Entry, Failed, Skipped
from ingest.files import limits
from ingest.files.columns import Row, scalar
from ingest.files.dates import dated, moment_or_none
from ingest.files.keys import Keys, shared_urls
from ingest.files.lines import typed_blocks
from ingest.files.plain import host_name, marked_body, plain_line, web_url
from ingest.files.status import DRAFT, PROTECTED, RETRACTED, is_retraction, why_unpublished
from ingest.files.teasers import as_news, is_cut_off, without_publisher
from ingest.files.xml_trees import parse_xml
from language.categories import category_named

NOT_A_FEED = "not an RSS or Atom feed"
_LOCKED = re.compile(r"protected post|password")  # what WordPress gives in place of the text
_FEED_WORDS = re.compile(
    r"\b(?:rss|atom|feeds?|channel|latest|top stories|headlines|all (?:posts|content|stories)"
    r"|home(?:page)?|articles|front page)\b",
    re.I,
)


def feed_entries(
    data: bytes, where: str, *, scope: str | None = None, base: str | None = None
) -> Iterator[Entry]:
    """The items of a feed. `scope` names it from run to run, and `base` is its own address."""
    import feedparser

    if len(data) > limits.MAX_PAGE_BYTES:
        yield Failed(where, str(limits.too_large("the feed", limits.MAX_PAGE_BYTES)))
        return
    with suppress(ValueError, RecursionError):
        if is_json_feed(value := json.loads(data)):
            yield from json_feed_entries(value, where, scope or where, base)
            return
    # Given bytes or a string, feedparser would take them for a path or an address. Told `base`,
    # it would change every id that is no address, so it is told only where xml:base needs it.
    headers = {"content-location": base} if base and b"xml:base" in data else None
    parsed = feedparser.parse(
        io.BytesIO(data), sanitize_html=False, resolve_relative_uris=False, response_headers=headers
    )
    items = [*parsed.entries, *_tombstones(data)]
    if not items:
        yield _why_empty(parsed, where)
        return
    yield from _items(items, parsed.feed, where, scope or where, base)
    if parsed.bozo and not re.search(
        rb"</(?:rss|feed|\w+:RDF)\s*>", data.replace(b"\0", b""), re.I
    ):
        yield Failed(where, f"the feed is cut off after item {len(parsed.entries)}")


def is_json_feed(value: object) -> bool:
    return isinstance(value, dict) and "jsonfeed.org/version" in scalar(value.get("version"))


def json_feed_entries(
    feed: Row, where: str, scope: str, base: str | None = None
) -> Iterator[Entry]:
    listed = feed.get("items")
    items = [_as_parsed(item) for item in listed] if isinstance(listed, list) else []
    about = {"title": scalar(feed.get("title")), "link": scalar(feed.get("home_page_url"))}
    if items:
        yield from _items(items, about, where, scope, base or web_url(feed.get("feed_url")))
    else:
        yield Skipped(where, "a feed with no items")


def _as_parsed(item: object) -> dict[str, Any]:
    """A JSON Feed's item, under the names that feedparser gives."""
    given = item if isinstance(item, dict) else {}
    names = {"id": "id", "title": "title", "summary": "summary", "link": "url"}
    names |= {"published": "date_published", "updated": "date_modified"}
    text = escape(Body(typed_blocks(scalar(given.get("content_text")))).text)
    return {
        **{name: scalar(given[own]) for name, own in names.items() if given.get(own)},
        "content": [{"value": scalar(given.get("content_html")) or text}],
        "tags": [{"term": tag} for tag in scalar(given.get("tags")).splitlines()],
        "unpublished": why_unpublished(given),
    }


def _tombstones(data: bytes) -> Iterator[dict[str, Any]]:
    """Atom's notices of entries that were taken back (RFC 6721)."""
    root = parse_xml(data) if b"deleted-entry" in data else None
    for notice in () if root is None else root.iter("{*}deleted-entry"):
        links = [link.get("href", "") for link in notice.iter("{*}link")]
        reference = notice.get("ref", "")
        yield {"id": reference, "link": next(iter(links), reference), "unpublished": RETRACTED}


def _items(
    items: list[Any], feed: Any, where: str, scope: str, base: str | None
) -> Iterator[Entry]:
    links = [_link(item, feed, base) for item in items]
    keys = Keys(scope, shared_urls(links))
    for number, (item, url) in enumerate(zip(items, links, strict=True), 1):
        document = _document(item, feed, url, f"{where}, item {number}")
        why = item.get("unpublished") or _why_not_public(item)
        if not (document.title or document.text or why):
            yield Skipped(document.where, "no title or text")
            continue
        entry = keys.assign(document)
        yield entry.withheld(why) if why and isinstance(entry, Document) else entry


def _why_not_public(item: Any) -> str | None:
    if item.get("app_draft", "").strip() == "yes":
        return DRAFT
    if is_retraction(item.get("title")):
        return RETRACTED
    if item.get("title", "").startswith("Protected: ") and _LOCKED.search(item.get("summary", "")):
        return PROTECTED
    names = ("status", "wp_status", "blogger_status")
    marks = [{"status": item.get(name)} for name in names] + [
        {"password": item.get("wp_post_password")}
    ]
    return next(filter(None, map(why_unpublished, marks)), None)


def _why_empty(parsed: Any, where: str) -> Entry:
    if not parsed.get("version"):
        return Failed(where, NOT_A_FEED)
    if parsed.bozo:
        return Failed(where, f"the feed is damaged: {parsed.bozo_exception}")
    return Skipped(where, "a feed with no items")


def _link(item: Any, feed: Any, base: str | None) -> str | None:
    link = (item.get("feedburner_origlink") or item.get("link") or "").strip()
    is_guid = item.get("guidislink") and link == item.get("id") and "/" not in link
    if not link or is_guid or web_url(link):
        return web_url(link)
    try:
        return web_url(urljoin(web_url(feed.get("link")) or base or "", link))
    except ValueError:
        return None


def _document(item: Any, feed: Any, url: str | None, where: str) -> Document:
    publisher = plain_line(item.get("source", {}).get("title", "")) if _is_gathered(url) else ""
    publisher = publisher or _publisher(feed) or host_name(url) or ""
    title = without_publisher(plain_line(item.get("title", "")), publisher, host_name(url))
    contents = [marked_body(content.get("value", "")) for content in item.get("content", ())]
    summary = marked_body(item.get("summary", ""))
    if "yt_videoid" in item:  # below its first paragraph, a video's blurb is links and hashtags
        rest = Body(summary.blocks[1:]).text
        summary = Body(summary.blocks[:1], left_out("the links below a video", rest))
    document = Document(
        key="",
        title=title or None,
        external_id=plain_line(item.get("id", "")) or None,
        url=url,
        publisher=publisher or None,
        licence=plain_line(item.get("rights") or feed.get("rights") or "") or None,
        author=_author(item),
        category=_category(item, feed),
        in_feed=True,
        where=where,
    )
    dates = (item[name] for name in ("published", "updated", "created") if name in item)
    document = dated(document, next(filter(None, map(moment_or_none, dates)), None))
    content = max(contents, key=lambda body: len(body.text), default=Body())
    news = as_news(document, content, summary)
    given = content if content.blocks else summary
    if news.kind is PostKind.HEADLINE and not _is_gathered(url) and _is_a_notice(news, given):
        return document.with_body(given)
    return news


def _is_a_notice(headline: Document, given: Body) -> bool:
    """Short because it is a list, a table or a remark, and not because it is cut off."""
    is_laid_out = any(
        block.form is SentenceForm.ITEM or (block.cells and block.cells[-1].column)
        for block in given.blocks
    )
    is_lost = not (headline.title or headline.text)
    return bool(given.blocks) and (is_laid_out or is_lost) and not is_cut_off(given.blocks)


def _author(item: Any) -> str | None:
    names = (plain_line(each.get("name") or "") for each in item.get("authors", ()))
    return " and ".join(dict.fromkeys(name for name in names if 0 < len(name) < 80)) or None


def _is_gathered(url: str | None) -> bool:
    return host_name(url) == "news.google.com"


def _title_parts(feed: Any) -> list[str]:
    return re.split(r" [-–—|>»•:/]+ |: ", plain_line(feed.get("title", "")))


def _publisher(feed: Any) -> str:
    """The part of a title such as "World | The Courier - RSS" that names the publisher."""
    parts = [
        part
        for part in _title_parts(feed)
        if part and not category_named(part) and _FEED_WORDS.sub("", part).strip()
    ]
    host = (host_name(web_url(feed.get("link"))) or "").replace("-", "")

    def in_host(part: str) -> bool:
        return any(word in host for word in re.findall(r"\w{3,}", part.lower()) if word != "news")

    name = next(filter(in_host, parts), parts[0] if parts else "")
    return " ".join(_FEED_WORDS.sub("", name).split()) if len(name.split()) <= 6 else ""


def _category(item: Any, feed: Any) -> str | None:
    terms = [plain_line(tag.get("term") or "") for tag in item.get("tags", ())]
    return next(filter(category_named, (*terms, *_title_parts(feed))), None)
