import json

import pytest

from graph.model import PostKind
from ingest.sources.config import SourceSecrets
from tests.ingest.sources.content import (
    BRIDGE,
    BRIDGE_TEXT,
    DAY,
    ORCHARD,
    newsapi_article,
    newsapi_reply,
    page,
)
from tests.ingest.sources.crawler import NEWSAPI_KEY
from tests.servers.site import Reply


def error(code, status):
    return Reply({"status": "error", "code": code, "message": f"No, {NEWSAPI_KEY}."}, status)


def settings(site, **more):
    return {"endpoint": site.url("/v2")} | more


def test_a_page_completes_an_article_and_without_one_it_is_a_headline(crawler, site, other_site):
    other_site["/bridge"] = page(BRIDGE, BRIDGE_TEXT)
    site["/v2/top-headlines"] = newsapi_reply(
        newsapi_article(BRIDGE, other_site.url("/bridge")),
        newsapi_article(ORCHARD, other_site.url("/gone")),
        {"title": "[Removed]", "url": other_site.url("/removed")},
    )
    options = {
        "newsapi": settings(site, categories=["business"]),
        "allowed_hosts": [f"127.0.0.1:{other_site.port}"],
    }
    report = crawler.run(**options)
    posts = crawler.posts(report)
    assert (posts[BRIDGE].kind, posts[BRIDGE].category) == (PostKind.ARTICLE, "business")
    assert posts[ORCHARD].kind is PostKind.HEADLINE
    assert "Officials" not in crawler.text(posts[ORCHARD])
    assert report.skip_reasons == {"removed by NewsAPI": 1}
    (request,) = site.requests
    assert request.query == {
        "country": "us",
        "category": "business",
        "pageSize": "100",
        "page": "1",
    }
    assert request.headers["Authorization"] == NEWSAPI_KEY
    assert not any("Authorization" in request.headers for request in other_site.requests)
    other_site.requests.clear()
    assert (crawler.run(**options).unchanged, other_site.requests) == (2, [])


def test_paging_ends_quietly_at_the_plans_limit_and_publishers_replace_countries(crawler, site):
    site["/v2/top-headlines"] = newsapi_reply()
    site["/v2/everything"] = [
        newsapi_reply(newsapi_article(BRIDGE, site.url("/a")), total=900),
        newsapi_reply(newsapi_article(ORCHARD, site.url("/b")), total=900),
        error("maximumResultsReached", 426),
    ]
    wanted = settings(site, publishers=["gull", "tern"], queries=["port"], pages=9, full_text=False)
    report = crawler.run(newsapi=wanted)
    assert (report.added, report.failed) == (2, 0)
    assert [request.query["page"] for request in site.requests] == ["1", "1", "2", "3"]
    assert all(
        r.query["sources"] == "gull,tern" and "country" not in r.query for r in site.requests
    )


@pytest.mark.parametrize(
    ("code", "status", "calls"),
    [
        ("apiKeyInvalid", 401, 1),
        ("apiKeyDisabled", 401, 1),
        ("apiKeyExhausted", 429, 1),
        ("rateLimited", 429, 1),
        ("parameterInvalid", 400, 2),
        ("unexpectedError", 500, 6),
    ],
)
def test_key_and_quota_errors_stop_the_source_and_others_one_search(
    crawler, site, code, status, calls
):
    site["/v2/top-headlines"] = error(code, status)
    job = crawler.job(newsapi=settings(site, categories=["health", "science"]))
    job.run()
    stored = json.dumps(job.history()[0].as_json())
    assert code in stored
    assert NEWSAPI_KEY not in stored
    assert len(site.requests) == calls


def test_a_rate_limit_holds_into_the_next_run(crawler, site):
    site["/v2/top-headlines"] = error("rateLimited", 429)
    crawler.run(newsapi=settings(site))
    assert "waiting until" in crawler.run(newsapi=settings(site)).error
    assert len(site.requests) == 1


def test_the_daily_quota_is_kept_across_runs(crawler, site):
    site["/v2/top-headlines"] = newsapi_reply()
    wanted = settings(site, categories=["health", "science"], calls_per_day=3)
    assert crawler.run(newsapi=wanted).error is None
    assert "calls_per_day" in crawler.run(newsapi=wanted).error
    assert len(site.requests) == 3
    crawler.now += DAY + 1
    assert crawler.run(newsapi=wanted).error is None


def test_a_missing_key_or_a_gateways_page_is_explained(crawler, site):
    assert "SEGUE_NEWSAPI_KEY" in crawler.run(secrets=SourceSecrets(), newsapi=settings(site)).error
    site["/v2/top-headlines"] = Reply("<html>Bad gateway</html>", 502)
    assert "HTTP 502" in crawler.run(newsapi=settings(site)).error
