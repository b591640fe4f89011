import pytest

from graph.errors import InvalidRequestError
from graph.model import PostKind
from ingest.sources.configured import source_for
from tests.ingest.sources.content import (
    BRIDGE,
    BRIDGE_TEXT,
    DAY,
    ORCHARD,
    ORCHARD_TEXT,
    item,
    page,
    rss,
    with_etag,
)
from tests.servers.site import Reply


@pytest.fixture
def gull(site):
    site["/bridge"] = page(BRIDGE, BRIDGE_TEXT)
    site["/orchard"] = page(ORCHARD, ORCHARD_TEXT)
    site["/feed"] = with_etag(rss(item(BRIDGE, site.url("/bridge"))))
    return site


def test_an_item_gets_its_full_text_and_the_next_run_is_one_conditional_get(crawler, gull):
    feeds = [{"url": gull.url("/feed"), "category": "travel"}]
    post = crawler.posts(crawler.run(feeds=feeds))[BRIDGE]
    assert (post.kind, post.publisher, post.category) == (PostKind.ARTICLE, "The Gull", "travel")
    assert BRIDGE_TEXT[0] in crawler.text(post)
    again = crawler.run(feeds=feeds)
    assert (again.added, again.updated, again.unchanged) == (0, 0, 1)
    assert gull.paths == ["/feed", "/robots.txt", "/bridge", "/feed"]
    assert gull.requests[-1].headers["If-None-Match"] == '"v1"'


def test_only_new_items_are_fetched_and_a_correction_never_loses_the_text(crawler, gull):
    feeds = [gull.url("/feed")]
    crawler.run(feeds=feeds)
    orchard = item(ORCHARD, gull.url("/orchard"))
    gull["/feed"] = rss(item(BRIDGE, gull.url("/bridge")), orchard)
    assert (crawler.run(feeds=feeds).added, gull.paths.count("/bridge")) == (1, 1)

    gull["/feed"] = rss(item(f"{BRIDGE} early", gull.url("/bridge")), orchard)
    gull["/bridge"] = Reply(status=503)
    assert crawler.posts(crawler.run(feeds=feeds))[BRIDGE].kind is PostKind.ARTICLE

    gull["/bridge"] = page(BRIDGE, [line.replace("six", "five") for line in BRIDGE_TEXT])
    report = crawler.run(feeds=feeds)
    assert report.updated == 1
    assert "five years" in crawler.text(crawler.posts(report)[f"{BRIDGE} early"])


def test_a_page_that_was_down_is_fetched_later_but_not_for_ever(crawler, gull):
    both = rss(item(BRIDGE, gull.url("/bridge")), item(ORCHARD, gull.url("/orchard")))
    gull["/feed"], gull["/bridge"], gull["/orchard"] = with_etag(both), *[Reply(status=500)] * 2
    feeds = [gull.url("/feed")]
    assert crawler.posts(crawler.run(feeds=feeds))[BRIDGE].kind is PostKind.HEADLINE
    gull["/bridge"] = page(BRIDGE, BRIDGE_TEXT)
    assert crawler.posts(crawler.run(feeds=feeds))[BRIDGE].kind is PostKind.ARTICLE
    crawler.run(feeds=feeds)
    crawler.run(feeds=feeds)
    gull.requests.clear()
    crawler.run(feeds=feeds)
    assert gull.paths == ["/feed"]


def test_two_feeds_with_one_story_fetch_its_page_once(crawler, gull):
    gull["/other"] = rss(item(BRIDGE, gull.url("/bridge")))
    run = crawler.job(feeds=[gull.url("/feed"), gull.url("/other")]).run()
    assert (run.totals["added"], gull.paths.count("/bridge")) == (1, 1)


def test_pages_that_may_not_or_cannot_be_read_stay_headlines(crawler, gull, other_site):
    gull["/robots.txt"] = "User-agent: *\nDisallow: /\nAllow: /open/\nDisallow: /open/*.php$"
    gull["/open/moved"] = Reply(status=301, headers={"Location": "/bridge"})
    gull["/open/inside"] = Reply(status=302, headers={"Location": other_site.url("/")})
    gull["/open/wall"] = page("Cookies", ["Please accept our cookies to go on reading today."] * 3)
    gull["/open/sound"] = Reply(b"ID3", headers={"Content-Type": "audio/mpeg"})
    paths = ["/bridge", "/open/a.php", "/open/moved", "/open/inside", "/open/wall", "/open/sound"]
    links = [*map(gull.url, paths), other_site.url("/story")]
    gull["/feed"] = rss(*(item(f"{BRIDGE} {n} days late", url) for n, url in enumerate(links, 2)))
    report = crawler.run(feeds=[gull.url("/feed")])
    assert [post.kind for post in crawler.posts(report).values()] == [PostKind.HEADLINE] * 7
    assert not other_site.requests
    assert not {"/bridge", "/open/a.php"} & set(gull.paths)
    reasons = ("forbids", "private address", "not the article", "not a web page")
    counts = [sum(n for note, n in report.notes.items() if why in note) for why in reasons]
    assert (counts, report.failed) == ([3, 2, 1, 1], 0)


def test_a_broken_robots_txt_forbids(crawler, gull):
    gull["/robots.txt"] = Reply(status=503)
    assert crawler.run(feeds=[gull.url("/feed")]).added == 1
    assert "/bridge" not in gull.paths


@pytest.mark.parametrize("age", [DAY, None], ids=["dated", "undated"])
def test_old_news_expires_and_stays_gone_while_the_feed_lists_it(crawler, gull, age):
    (crawler.folder / "own.txt").write_text("\n".join(ORCHARD_TEXT))
    bridge = item(BRIDGE, gull.url("/bridge"), age)
    gull["/feed"] = rss(bridge)
    job = crawler.job(feeds=[gull.url("/feed")], files=["own.txt"])
    assert job.run().totals["added"] == 2
    crawler.now += 32 * DAY
    assert job.run().expired == 1
    gull["/feed"] = rss(bridge) + "\n"
    assert job.run().totals["added"] == 0
    assert crawler.graph.stats()["posts"] == 1


def test_a_named_url_may_be_an_old_feed_a_page_or_a_file(crawler, gull):
    gull["/feed"] = rss(item(BRIDGE, gull.url("/bridge"), age=900 * DAY))
    gull["/rows.csv"] = "title,text\nThe tide mill turns again,The old mill ground flour on Friday."
    job = crawler.job(feeds=[gull.url("/unused")])
    urls = [gull.url(path) for path in ("/feed?key=hush", "/orchard?key=hush", "/rows.csv")]
    run = job.run([source_for(url, job.config) for url in urls])
    assert [source.added for source in run.sources] == [1, 1, 1]
    assert "hush" not in f"{run} {[crawler.posts(source) for source in run.sources]}"
    assert job.run().expired == 0


def test_a_page_in_place_of_a_feed_fails_every_time(crawler, gull):
    for _ in range(2):
        assert "not an RSS or Atom feed" in crawler.run(feeds=[gull.url("/bridge")]).failures[0]


@pytest.mark.parametrize("url", ["ftp://127.0.0.1/feed", "http://", "http://a b/", "http://a:x/"])
def test_a_bad_url_is_refused(crawler, url):
    with pytest.raises(InvalidRequestError, match="http:// or https://"):
        source_for(url, crawler.job().config)
