"""OPML files and sitemaps."""

import gzip

import pytest

from ingest.files.source import FileSource
from ingest.sources.configured import source_for
from ingest.sources.files import WatchedFiles
from tests.ingest.sources.content import (
    BRIDGE,
    BRIDGE_TEXT,
    DAY,
    ORCHARD,
    ORCHARD_TEXT,
    item,
    page,
    rss,
)
from tests.servers.site import Reply


def opml(*urls):
    outlines = "".join(f'<outline type="rss" xmlUrl="{url}"/>' for url in urls)
    return f'<?xml version="1.0"?><opml version="2.0"><body>{outlines}</body></opml>'


def sitemap(*urls, lastmod="", root="urlset", tag="url"):
    entries = "".join(
        f"<{tag}><loc>{url}</loc><lastmod>{lastmod}</lastmod></{tag}>" for url in urls
    )
    return f'<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'


@pytest.fixture(autouse=True)
def pages(site):
    site["/bridge"], site["/orchard"] = page(BRIDGE, BRIDGE_TEXT), page(ORCHARD, ORCHARD_TEXT)
    site["/feed"] = rss(item(BRIDGE, site.url("/bridge")))


def test_each_feed_of_an_opml_file_is_a_source_in_every_run(crawler, site):
    (crawler.folder / "desk.opml").write_text(opml(site.url("/feed"), site.url("/closed")))
    job = crawler.job(files=["desk.opml"])
    _, feed, closed = job.run().sources
    assert BRIDGE_TEXT[0] in crawler.text(crawler.posts(feed)[BRIDGE])
    assert "HTTP 404" in closed.error
    site["/feed"] = rss(item(ORCHARD, site.url("/orchard")))
    assert job.run().totals["added"] == 1
    assert job.health.last(closed.name).failed_nights == 1


def test_a_downloaded_list_vouches_only_for_its_own_host(crawler, site, other_site):
    site["/all.opml"] = opml(site.url("/feed"), other_site.url("/feed"), site.url("/more.opml"))
    site["/more.opml"] = opml(site.url("/endless"))
    site["/sitemap.xml"] = sitemap(other_site.url("/inside"))
    job = crawler.job()
    run = job.run(
        [source_for(site.url(path), job.config) for path in ("/all.opml", "/sitemap.xml")]
    )
    assert run.totals["added"] == 1
    assert str(run).count("is a private address") == 2
    assert not other_site.requests
    assert "/endless" not in site.paths


def test_a_site_is_kept_in_step_with_its_sitemap(crawler, site):
    def night(*paths, lastmod="2026-01-01"):
        site["/pages.xml.gz"] = gzip.compress(
            sitemap(*map(site.url, paths), lastmod=lastmod).encode()
        )
        site.requests.clear()
        crawler.now += DAY
        return crawler.job(feeds=[site.url("/sitemap.xml")], keep_days=1).run().sources[1]

    site["/sitemap.xml"] = sitemap(site.url("/pages.xml.gz"), root="sitemapindex", tag="sitemap")
    site["/robots.txt"] = "User-agent: *\nDisallow: /staff"
    report = night("/bridge", "/orchard", "/staff", "/typo")
    assert crawler.posts(report).keys() == {BRIDGE, ORCHARD}
    assert (report.skipped, report.failed, "/staff" in site.paths) == (1, 1, False)

    assert night("/bridge", "/orchard").unchanged == 2
    assert "/bridge" not in site.paths

    site["/bridge"] = page(BRIDGE, [line.replace("six", "five") for line in BRIDGE_TEXT])
    site["/orchard"] = Reply(status=404)
    (post,) = crawler.posts(night("/bridge", lastmod="2026-02-02")).values()
    assert "five years" in crawler.text(post)


@pytest.mark.parametrize(
    "reply", [Reply(status=403), Reply(status=301, headers={"Location": "/in"})]
)
def test_a_page_that_leaves_the_sitemap_and_the_public_is_withdrawn(crawler, site, reply):
    site["/sitemap.xml"] = sitemap(site.url("/bridge"), site.url("/orchard"))
    job = crawler.job(feeds=[site.url("/sitemap.xml")])
    job.run()
    site["/sitemap.xml"] = sitemap(site.url("/bridge"))
    site["/orchard"], site["/in"] = reply, page("Sign in", ["Give your name and your password."])
    assert crawler.posts(job.run().sources[1]).keys() == {BRIDGE}


def test_a_file_with_an_expiry_date_is_read_again_although_it_has_not_changed(tmp_path):
    (tmp_path / "fair.md").write_text(
        "---\nexpiryDate: 2999-01-01\n---\n# Fair\nIt is on the green."
    )
    source, cursor = WatchedFiles(FileSource(tmp_path)), {}
    assert list(source.fetch(cursor, None)) == list(source.fetch(cursor, None))
