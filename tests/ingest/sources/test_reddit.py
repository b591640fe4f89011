import pytest

from graph.model import PostKind
from ingest.sources.config import SourceSecrets
from tests.ingest.sources.content import BRIDGE, BRIDGE_TEXT, NOW, item, page, rss
from tests.servers.services import CLIENT_ID, RedditServer
from tests.servers.site import Reply

FACT = "Sea otters keep a favourite stone in a pouch under the arm."
OPINION = "The ferry was slow but I will miss the view from it."


@pytest.fixture
def reddit(site):
    server = RedditServer(site)
    server.post("todayilearned", "aaaa1", f"TIL that s{FACT[1:]}")
    return server


def settings(reddit, *subreddits, **more):
    urls = {"endpoint": reddit.site.url(), "login_endpoint": reddit.site.url()}
    return {"username": "desk", "subreddits": subreddits or ["todayilearned"], **urls, **more}


def test_posts_are_filtered_and_a_closed_subreddit_costs_the_others_nothing(crawler, reddit):
    reddit.post("todayilearned", "aaaa2", "TIL that owls cannot move their eyes", score=99)
    reddit.post("todayilearned", "aaaa3", "TIL that bats can live forty years", over_18=True)
    joke = "It had too many problems.\n\nEdit: thanks, everyone"
    reddit.post("cleanjokes", "bbbb1", "Why was the maths book sad?", selftext=joke)
    reddit.site["/r/facts/top"] = Reply({"reason": "private", "error": 403}, 403)
    report = crawler.run(reddit=settings(reddit, "facts", "todayilearned", "cleanjokes"))
    assert {text: post.kind for text, post in crawler.posts(report).items()} == {
        FACT: PostKind.FACT,
        "Why was the maths book sad? It had too many problems.": PostKind.JOKE,
    }
    assert report.skip_reasons == {"score too low": 1, "NSFW": 1}
    assert report.failures == ["r/facts: private, banned or missing (HTTP 403)"]
    request = reddit.site.requests[-1]
    assert request.query["raw_json"] == "1"
    assert "(by /u/desk)" in request.headers["User-Agent"]


def test_a_subreddit_can_be_given_a_kind_and_a_category(crawler, reddit):
    reddit.post("otterfacts", "dddd1", FACT)
    declared = {"name": "otterfacts", "kind": "fact", "category": "animals"}
    post = crawler.posts(crawler.run(reddit=settings(reddit, declared)))[FACT]
    assert (post.kind, post.category) == (PostKind.FACT, "animals")


def test_paging_stops_at_the_number_asked_for(crawler, reddit):
    for number in range(300):
        reddit.post("todayilearned", f"low{number:03}", "TIL little", score=1)
    assert crawler.run(reddit=settings(reddit, posts_per_subreddit=150)).items == 150


def test_what_is_deleted_on_reddit_is_erased_here(crawler, reddit, other_site):
    link = other_site.url("/bridge")
    other_site["/bridge"], other_site["/feed"] = page(BRIDGE, BRIDGE_TEXT), rss(item(BRIDGE, link))
    reddit.post("news", "cccc1", BRIDGE, [OPINION], url=link, created_utc=NOW - 60)
    job = crawler.job(
        feeds=[other_site.url("/feed")], reddit=settings(reddit, "todayilearned", "news")
    )
    feed, first = job.run().sources
    article = crawler.posts(feed)[BRIDGE]
    assert [comment.text for comment in crawler.graph.comments(article.id)] == [OPINION]
    assert job.run().totals == {"added": 0, "updated": 0, "unchanged": 3, "skipped": 0, "failed": 0}

    reddit.things["t3_aaaa1"]["removed_by_category"] = "deleted"
    reddit.things["t1_cccc10"]["body"] = "[deleted]"
    job.run()
    (headline,) = crawler.posts(first).values()
    assert headline.title == BRIDGE
    assert not crawler.graph.comments(article.id)
    assert not crawler.graph.comments(headline.id)


@pytest.mark.parametrize("reply", [{"error": 500}, "<html>", Reply(status=429), Reply(status=403)])
def test_a_bad_reply_erases_nothing(crawler, reddit, reply):
    crawler.run(reddit=settings(reddit))
    reddit.site["/api/info"] = reply
    report = crawler.run(reddit=settings(reddit))
    assert report.error
    assert "unexpected" not in report.error
    assert list(crawler.posts(report)) == [FACT]


def test_a_refused_login_names_the_variables(crawler, reddit):
    wrong = crawler.run(secrets=SourceSecrets(None, CLIENT_ID, "wrong"), reddit=settings(reddit))
    reddit.site["/api/v1/access_token"] = {"error": "invalid_grant"}
    for report in (wrong, crawler.run(reddit=settings(reddit))):
        assert "SEGUE_REDDIT_CLIENT_SECRET" in report.error
