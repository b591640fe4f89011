"""RSS and Atom feeds."""

import calendar
import io
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import urljoin

from ingest.document import Document, Entry, Failed, Skipped
from ingest.files import limits
from ingest.files.dates import date_or_none
from ingest.files.keys import Keys, shared_urls
from ingest.files.plain import host_name, plain_line, plain_text, web_url
from ingest.files.teasers import as_news, without_publisher
from language.categories import category_named

NOT_A_FEED = "not an RSS or Atom feed"
_FEED_WORDS = re.compile(
    r"\b(?:rss|atom|feeds?|channel|latest|top stories|headlines|all (?:posts|content|stories)"
    r"|home(?:page)?|articles|front page)\b",
    re.I,
)


def feed_entries(data: bytes, where: str, *, scope: str | None = None) -> Iterator[Entry]:
    """The items of a feed. `scope` names the feed from run to run, if `where` does not."""
    import feedparser

    if len(data) > limits.MAX_PAGE_BYTES:
        yield Failed(where, str(limits.too_large("the feed", limits.MAX_PAGE_BYTES)))
        return
    # Given bytes or a string, feedparser would take them for a path or an address.
    parsed = feedparser.parse(io.BytesIO(data), sanitize_html=False, resolve_relative_uris=False)
    if not parsed.entries:
        yield _why_empty(parsed, where)
        return
    keys = Keys(scope or where, shared_urls(_link(item, parsed.feed) for item in parsed.entries))
    for number, item in enumerate(parsed.entries, 1):
        document = _document(item, parsed.feed, f"{where}, item {number}")
        if document.title or document.text:
            yield keys.assign(document)
        else:
            yield Skipped(document.where, "no title or text")
    if parsed.bozo and not re.search(rb"</(?:rss|feed|\w+:RDF)\s*>", data, re.I):
        yield Failed(where, f"the feed is cut off after item {len(parsed.entries)}")


def _why_empty(parsed: Any, where: str) -> Entry:
    if not parsed.get("version"):
        return Failed(where, NOT_A_FEED)
    if parsed.bozo:
        return Failed(where, f"the feed is damaged: {parsed.bozo_exception}")
    return Skipped(where, "a feed with no items")


def _link(item: Any, feed: Any) -> str | None:
    link = item.get("feedburner_origlink") or item.get("link") or ""
    site = web_url(feed.get("link"))
    return web_url(urljoin(site, link) if site and re.match(r"/\w", link) else link)


def _document(item: Any, feed: Any, where: str) -> Document:
    url = _link(item, feed)
    publisher = plain_line(item.get("source", {}).get("title", "")) if _is_gathered(url) else ""
    publisher = publisher or _publisher(feed) or host_name(url) or ""
    title = without_publisher(plain_line(item.get("title", "")), publisher, host_name(url))
    contents = [plain_text(content.get("value", "")) for content in item.get("content", ())]
    summary = plain_text(item.get("summary", ""))
    if "yt_videoid" in item:  # below its first paragraph, a video's blurb is links and hashtags
        summary = summary.partition("\n")[0]
    return as_news(
        Document(
            key="",
            title=title or None,
            external_id=plain_line(item.get("id", "")) or None,
            url=url,
            publisher=publisher or None,
            published=_published(item),
            licence=plain_line(item.get("rights") or feed.get("rights") or "") or None,
            category=_category(item, feed),
            where=where,
        ),
        content=max(contents, key=len, default=""),
        summary=summary,
    )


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


def _published(item: Any) -> int | None:
    for name in ("published", "updated", "created"):
        if name in item:
            moment = item.get(f"{name}_parsed")
            return calendar.timegm(moment) if moment else date_or_none(item[name])
    return None
