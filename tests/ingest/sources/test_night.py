"""A whole scheduled run over every kind of source, one of them down."""

import pytest

from graph.model import NEWS_KINDS, PostKind
from ingest.schedule import Schedule
from tests.ingest.sources import content
from tests.ingest.sources.content import BRIDGE, BRIDGE_TEXT, DAY, ORCHARD, ORCHARD_TEXT, page
from tests.ingest.sources.crawler import eventually
from tests.servers.services import RedditServer, wikipedia
from tests.servers.site import Reply


@pytest.fixture
def settings(site, other_site, sparql, tmp_path):
    site["/bridge"], site["/orchard"] = page(BRIDGE, BRIDGE_TEXT), page(ORCHARD, ORCHARD_TEXT)
    site["/feed"] = content.with_etag(content.rss(content.item(BRIDGE, site.url("/bridge"))))
    orchard = content.newsapi_article(ORCHARD, site.url("/orchard"))
    site["/top-headlines"] = content.newsapi_reply(orchard)
    site["/api"] = wikipedia({"Port Ellery": {"extract": "Port Ellery is a city on the coast."}})
    RedditServer(site).post("todayilearned", "aaaa1", "TIL that wombats leave square droppings")
    other_site["/feed"] = Reply(status=503)
    (tmp_path / "desk.txt").write_text(
        "The tide mill\n\nThe old mill ground flour again on Friday."
    )
    here = {"endpoint": site.url()}
    reddit = {"login_endpoint": site.url(), "username": "desk", "subreddits": ["todayilearned"]}
    return {
        "files": ["desk.txt"],
        "feeds": [{"url": other_site.url("/feed"), "name": "down"}, site.url("/feed")],
        "allowed_hosts": [f"127.0.0.1:{site.port}"],
        "newsapi": here,
        "reddit": here | reddit,
        "wikidata": {"endpoint": sparql, "kinds": ["films"]},
        "wikipedia": {"endpoint": site.url("/api")},
    }


@pytest.mark.parametrize("crawler", ["embedded", "neo4j"], indirect=True)
def test_a_missed_night_runs_at_start_and_the_next_finds_nothing_new(crawler, site, settings):
    job, graph = crawler.job(**settings), crawler.graph
    schedule = Schedule(job)
    schedule.start()
    try:
        (run,) = eventually(lambda: [run for run in job.history() if run.finished])
    finally:
        schedule.stop()
    assert (run.trigger, run.error, len(run.sources)) == ("nightly", None, 8)
    assert [source.name for source in run.sources if source.failed or not source.items] == ["down"]
    assert "HTTP 503" in run.sources[1].error
    news = {post.title: post.kind for post in graph.front_page(NEWS_KINDS)}
    assert news.items() >= {BRIDGE: PostKind.ARTICLE, ORCHARD: PostKind.ARTICLE}.items()
    assert len(list(graph.front_page([PostKind.FACT]))) == 1
    assert graph.topic("Q901").label == "The Salt Road"
    about_the_port = {post.title for post in graph.best_posts("Q904", list(PostKind))}
    assert about_the_port == {BRIDGE, "Port Ellery"}
    assert 0 < schedule.next_run - crawler.now <= DAY

    stats = graph.stats()
    site.requests.clear()
    crawler.now += DAY
    again = crawler.job(**settings).run_nightly(crawler.now - 60)
    assert (again.totals["added"], again.totals["updated"], graph.stats()) == (0, 0, stats)
    assert (site.paths.count("/bridge"), site.paths.count("/api")) == (1, 0)  # for corrections
