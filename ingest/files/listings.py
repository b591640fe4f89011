"""Reddit's listings: a page of posts, or a post and its comments."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from graph.model import PostKind
from ingest.document import Discussion, Document, Entry, Skipped
from ingest.files import spoken
from ingest.files.columns import Row, scalar
from ingest.files.comments import thread_comments
from ingest.files.plain import web_url
from ingest.files.reddit import is_in_good_standing, is_story, reddit_entry


def is_listing(value: object) -> bool:
    return isinstance(value, dict) and value.get("kind") == "Listing"


def is_listing_of_replies(value: Any) -> bool:
    return is_listing(value) and not _children(value, "t3")


def _children(listing: Row, kind: str) -> list[dict[str, Any]]:
    data = listing.get("data")
    children = data.get("children") if isinstance(data, dict) else None
    return [
        child["data"]
        for child in (children if isinstance(children, list) else ())
        if isinstance(child, dict) and child.get("kind") == kind
        if isinstance(child.get("data"), dict)
    ]


def listing_entries(listing: Row, where: str) -> Iterator[Entry]:
    posts = _children(listing, "t3")
    if not posts:
        yield Skipped(where, "a Reddit listing with no posts")
    for number, post in enumerate(posts, 1):
        yield reddit_entry(post, f"{where}, post {number}")


def thread_entries(listing: Row, replies: Row, where: str) -> Iterator[Entry]:
    """A comments reply: the post with its best comments, which also go to the story it links."""
    comments = thread_comments(_children(replies, "t1"))
    for post in _children(listing, "t3"):
        entry = reddit_entry(post, where)
        yield replace(entry, comments=comments) if isinstance(entry, Document) else entry
        url = web_url(post.get("url"))
        is_news = not isinstance(entry, Document) or entry.kind is PostKind.HEADLINE
        if comments and is_news and url and is_story(url) and is_in_good_standing(post):
            yield Discussion(url, spoken.reddit_title(scalar(post.get("title"))), comments)
