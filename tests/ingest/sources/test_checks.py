"""What `segue check` asks of the sources that need a key."""

import pytest

from ingest.sources.errors import FetchError
from tests.ingest.sources.content import newsapi_reply
from tests.servers.services import RedditServer
from tests.servers.site import Reply


def test_newsapi_spends_one_call_and_names_a_bad_key(crawler, site):
    refusal = Reply({"status": "error", "code": "apiKeyInvalid", "message": "No."}, 401)
    site["/top-headlines"] = [newsapi_reply(), refusal]
    (source,) = crawler.job(newsapi={"endpoint": site.url(), "queries": ["tides"]}).configured()
    assert (source.check(), len(site.requests)) == ("the key works", 1)
    with pytest.raises(FetchError, match="SEGUE_NEWSAPI_KEY"):
        source.check()


def test_reddit_names_a_subreddit_that_is_closed(crawler, site):
    RedditServer(site).post("jokes", "aaaa1", "A pun")
    urls = {"endpoint": site.url(), "login_endpoint": site.url()}
    wanted = {"username": "desk", "subreddits": ["jokes", "shut"], **urls}
    with pytest.raises(FetchError, match="r/shut is private"):
        crawler.job(reddit=wanted).configured()[0].check()
