"""The publisher's latest word holds, and a page that is not the article never does."""

import pytest

from graph.model import PostKind
from tests.ingest.sources.content import BRIDGE, BRIDGE_TEXT, DAY, item, page, rss, with_etag
from tests.servers.site import Reply

TEASER = "The crossing will keep running through the winter, the council said."
WALL = [
    f"We and our partners will keep purpose {number} running through your device with your consent."
    for number in range(20)
]


@pytest.fixture
def night(crawler, site):
    """Runs the crawl a day later each time, and gives its posts."""
    site["/bridge"] = page(BRIDGE, BRIDGE_TEXT)
    site["/feed"] = with_etag(rss(item(BRIDGE, site.url("/bridge"), summary=TEASER)))

    def run(**settings):
        crawler.now += DAY
        run.report = crawler.run(feeds=[{"url": site.url("/feed"), **settings}])
        return crawler.posts(run.report)

    return run


def test_a_long_consent_wall_is_not_the_story(crawler, site, night):
    site["/feed"] = rss(item(BRIDGE, site.url("/bridge"), summary=BRIDGE_TEXT[3]))
    site["/bridge"] = page("Your choices", WALL)
    assert night()[BRIDGE].kind is PostKind.HEADLINE
    assert night.report.notes == {"page not read: the page is not the article": 1}
    site["/bridge"] = page(BRIDGE, BRIDGE_TEXT)
    assert night()[BRIDGE].kind is PostKind.ARTICLE
    site["/bridge"] = page("Your choices", WALL)
    assert BRIDGE_TEXT[0] in crawler.text(night()[BRIDGE])


def test_a_corrected_page_replaces_its_post_even_off_the_feed(crawler, site, night):
    night()
    site["/feed"] = rss()
    title = "Port Ellery opens half of its new harbour bridge"
    site["/bridge"] = page(title, [line.replace("six", "five") for line in BRIDGE_TEXT])
    (post,) = night().values()
    assert (post.title, "five years" in crawler.text(post)) == (title, True)
    night()
    assert night.report.updated == 0


def test_so_does_one_whose_feed_gave_the_whole_text(crawler, site, night, monkeypatch):
    monkeypatch.setattr("ingest.sources.full_text._WHOLE_STORY_WORDS", 60)
    site["/feed"] = rss(item(BRIDGE, site.url("/bridge"), summary=" ".join(BRIDGE_TEXT)))
    night()
    night()
    assert night.report.updated == 0
    site["/bridge"] = page(BRIDGE, [line.replace("six", "two") for line in BRIDGE_TEXT])
    assert "two years" in crawler.text(night()[BRIDGE])


def test_checks_grow_rare_and_end(site, night):
    for _ in range(10):
        night()
    assert site.paths.count("/bridge") == 4  # on days 0, 1, 2 and 4


@pytest.mark.parametrize(("status", "stays"), [(410, False), (404, True), (503, True)])
def test_only_a_page_that_is_gone_for_good_is_withdrawn(site, night, status, stays):
    night()
    site["/bridge"] = Reply(status=status)
    assert bool(night()) == stays
    site["/bridge"] = page(BRIDGE, BRIDGE_TEXT)
    assert night()[BRIDGE].kind is PostKind.ARTICLE


@pytest.mark.parametrize("where", ["feed", "page", "password"])
def test_a_retracted_item_stops_being_told(site, night, where):
    night()
    if where == "feed":
        site["/feed"] = rss(item(f"[Retracted] {BRIDGE}", site.url("/bridge")))
    elif where == "password":
        site["/bridge"] = Reply(
            '<input name="post_password">', headers={"Content-Type": "text/html"}
        )
    else:
        notice = "We have taken this story down, because it did not meet our standards."
        site["/bridge"] = page(f"RETRACTED: {BRIDGE}", [notice])
    assert not night()
    assert not night()


def test_no_page_is_ever_asked_for_without_full_text(site, night):
    night(full_text=False)
    assert night(full_text=False, licence="CC BY 4.0")[BRIDGE].licence == "CC BY 4.0"
    assert set(site.paths) == {"/feed"}


def test_a_relative_link_is_followed_and_a_useless_one_noted(site, night):
    site["/feed"] = rss(item(BRIDGE, "bridge"), item("The tide mill turns again", "tel:123"))
    assert night()[BRIDGE].url == site.url("/bridge")
    assert night.report.notes == {"page not read: the item has no http or https link": 1}
