import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graph.model import PostKind
from ingest.document import Failed, Skipped
from ingest.files.feed import feed_entries
from ingest.files.page import page_document
from ingest.files.teasers import whole_sentences
from tests.ingest.files.reading import epoch, read

STORY = " ".join(f"The ferry made crossing number {n} without any trouble." for n in range(12))


def feed(*items):
    body = "".join(f"<item>{item}</item>" for item in items)
    head = "<title>Sport | Bay Courier - RSS</title><link>https://courier.example</link>"
    return f'<rss version="2.0"><channel>{head}{body}</channel></rss>'.encode()


@pytest.mark.parametrize(
    ("teaser", "kept"),
    [
        ("Fares will rise in May. The operator sa… [+900 chars]", "Fares will rise in May."),
        ("Fares will rise, according to Dr. Quill of the […]", ""),
        ("Fares will rise across the U.S. ...", ""),
        ('She said: "We had no choice. It was the only', ""),
        ("Photo: staff\nFares will rise in May. Read more", "Fares will rise in May."),
        (", which is a lot of money. Fares will rise in May.", "Fares will rise in May."),
        ("Fares will rise across the U.S.", "Fares will rise across the U.S."),
    ],
)
def test_only_whole_sentences_are_kept(teaser, kept):
    assert whole_sentences(teaser) == kept


@given(st.integers(0, len(STORY)), st.sampled_from(["", "…", "...", " […]", "… [+12 chars]"]))
def test_a_story_cut_anywhere_ends_at_a_sentence(length, mark):
    kept = whole_sentences(STORY[:length] + mark)
    assert STORY.startswith(kept)
    assert not kept or kept.endswith("trouble.")


def test_feed_items():
    full, teaser, cut, empty = feed_entries(
        feed(
            f"<title>Ferry runs</title><link>/a-1</link><description>{STORY}</description>"
            "<pubDate>Thu, 14 Mar 2024 01:00:00 +0100</pubDate>",
            "<title>Fares &amp;amp; fees</title><link>javascript:x()</link>"
            "<description>&lt;p&gt;Fares will rise in May. More...&lt;/p&gt;</description>",
            f"<title>Ferry</title><description>{STORY} Then […]\n© Bay Courier.</description>",
            "",
        ),
        "feed",
    )
    assert (full.kind, full.text, full.published) == (PostKind.ARTICLE, STORY, epoch(2024, 3, 14))
    assert (full.url, full.publisher) == ("https://courier.example/a-1", "Bay Courier")
    assert full.category == "Sport"
    assert (teaser.kind, teaser.title, teaser.url) == (PostKind.HEADLINE, "Fares & fees", None)
    assert teaser.text == "Fares will rise in May."
    assert (cut.kind, cut.text) == (PostKind.HEADLINE, STORY)
    assert empty == Skipped("feed, item 4", "no title or text")


def test_a_cut_off_feed_is_reported():
    *items, last = feed_entries(feed("<title>One</title>", "<title>Two</title>")[:-30], "feed")
    assert items[0].title == "One"
    assert "cut off" in last.cause


def test_a_feed_is_never_taken_for_a_path(tmp_path):
    (tmp_path / "feed.xml").write_bytes(feed("<title>One</title>"))
    entries = list(feed_entries(bytes(tmp_path / "feed.xml"), "feed"))
    assert entries == [Failed("feed", "not an RSS or Atom feed")]


def test_a_newsapi_reply():
    article = {
        "source": {"id": None, "name": "Bay Courier"},
        "title": "Fares rise - and fast - Bay Courier",
        "description": None,
        "content": "<li>Ferry fares will rise in May.\r\nThe opera… [+812 chars]",
    }
    consent = {"title": "Rovers win", "content": "We use cookies on our site. Acc… [+9 chars]"}
    reply = {
        "status": "ok",
        "totalResults": 3,
        "articles": [article, consent, {"title": "[Removed]"}],
    }
    headline, bare, removed = read("reply.json", json.dumps(reply))
    assert (headline.kind, headline.title) == (PostKind.HEADLINE, "Fares rise - and fast")
    assert (headline.text, bare.text) == ("Ferry fares will rise in May.", "")
    assert removed.reason == "removed by NewsAPI"


def test_a_saved_newsapi_error():
    [failed] = read("reply.json", '{"status": "error", "code": "rateLimited", "message": "Wait."}')
    assert "rateLimited: Wait." in failed.cause


def test_a_page():
    html = f"""<html><head><title>Ferry runs</title>
    <meta property="og:site_name" content="Bay Courier">
    <meta property="article:published_time" content="2024-03-14T09:00:00Z"></head>
    <body><nav><a href="/">Home</a></nav><article><h1>Ferry runs</h1><p>{STORY}</p></article>
    <footer>Copyright 2019</footer></body></html>"""
    page = page_document(html.encode(), "https://courier.example/a-1", "page")
    assert (page.title, page.text, page.publisher) == ("Ferry runs", STORY, "Bay Courier")
    assert page.published == epoch(2024, 3, 14, 9)
    assert read("saved.htm", html)[0].text == STORY


def test_a_page_without_an_article():
    entry = page_document(b"<html><body><p>Not found</p></body></html>", None, "page")
    assert entry == Skipped("page", "no article on the page")
