"""Recorded replies, replayed on loopback. Their links lead to real sites, so no page is fetched."""

import gzip
import json

from ingest.document import Document, Failed, Skipped
from ingest.files.source import read_path
from tests.servers.services import RedditServer
from tests.servers.site import Reply


def crawled(crawler, **settings):
    (source,) = crawler.job(keep_days=36_500, **settings).configured()
    return list(source.fetch({}, crawler.graph))


def said(entries):
    return [(e.kind, e.title, e.text, e.url) for e in entries if isinstance(e, Document)]


def test_a_crawled_feed_gives_the_posts_of_its_file(crawler, site, real_data):
    paths = sorted((real_data / "feeds").glob("*.xml"))
    assert paths
    for path in paths:
        site["/feed"] = path.read_bytes()
        entries = crawled(crawler, feeds=[{"url": site.url("/feed"), "full_text": False}])
        assert entries
        assert sorted(said(entries), key=str) == sorted(said(read_path(path)), key=str), path


def test_newsapi_replies_give_posts_or_a_reason(crawler, site, real_data):
    paths = sorted((real_data / "newsapi").glob("[et][vo]*.json"))
    assert paths
    for path in paths:
        site["/top-headlines"] = path.read_bytes()
        entries = crawled(crawler, newsapi={"endpoint": site.url(), "full_text": False})
        assert said(entries) == said(read_path(path)), path
        assert all(isinstance(entry, Document | Skipped) for entry in entries)


def test_reddit_listings_give_posts_or_a_reason(crawler, site, real_data):
    RedditServer(site)
    urls = {"endpoint": site.url(), "login_endpoint": site.url()}
    wanted = {"username": "desk", "subreddits": ["all"], "min_score": 5, **urls}
    paths = sorted((real_data / "reddit" / "api").glob("listing_*.gz"))
    assert paths
    for path in paths:
        listing = json.loads(gzip.decompress(path.read_bytes()))
        site["/r/all/top"] = Reply(listing)
        count = len(listing["data"]["children"])
        entries = crawled(crawler, reddit=wanted | {"posts_per_subreddit": count})
        assert said(entries) == said(read_path(path)), path
        assert not any(isinstance(entry, Failed) for entry in entries)
