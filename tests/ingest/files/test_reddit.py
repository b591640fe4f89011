import json

import pytest

from graph.model import PostKind
from ingest.document import Discussion, Erased, Skipped
from ingest.files.reddit import Subreddit, reddit_entry
from tests.ingest.files.reading import read, read_rows

LINK = "https://courier.example/fares-rise"


def row(subreddit, title, selftext="", **more):
    post = {"id": "abc123", "subreddit": subreddit, "title": title, "selftext": selftext}
    return {**post, "score": 50, "url": LINK, **more}


def post(*parts, **more):
    return reddit_entry(row(*parts, **more), "here")


@pytest.mark.parametrize(
    ("title", "said"),
    [
        ("TIL that otters hold hands", "Otters hold hands."),
        ("TIL: iPods &amp; radios can share a dock [BBC]", "iPods & radios can share a dock."),
        ("Today I learned, snails sleep for years!", "Snails sleep for years!"),
        ("TIL of Ada Lovelace, who wrote an early program", "Ada Lovelace wrote an early program."),
        (
            "TIL about the Moat Race, a contest in which two towns row bathtubs",
            "Consider the Moat Race, a contest in which two towns row bathtubs.",
        ),
        ("Tilapia can live in brackish water", "Tilapia can live in brackish water."),
    ],
)
def test_facts_stand_as_sentences(title, said):
    fact = post("TodayILearned", title)
    assert (fact.kind, fact.text, fact.publisher) == (PostKind.FACT, said, "r/todayilearned")


@pytest.mark.parametrize(
    ("title", "body", "said"),
    [
        ("Why is the gate calm", "**No** hinge :)\n\nEDIT: wow", "Why is the gate calm? No hinge."),
        ("I sold my clock...", "...it was time. Edit 2: typo", "I sold my clock... it was time."),
        ("A duck buys soap", "A duck buys soap. On its bill.", "A duck buys soap. On its bill."),
        (
            "My job is hard.",
            "I edit [erasers](http://a.example)",
            "My job is hard. I edit erasers.",
        ),
    ],
)
def test_jokes_are_told_whole(title, body, said):
    assert post("jokes", title, body).text == said


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        (row("todayilearned", "TIL about moats"), "does not state a fact"),
        (row("todayilearned", "TIL how to fold a sheet"), "does not state a fact"),
        (row("todayilearned", "TIL a baby puffin looks like this"), "depends on a picture or link"),
        (row("showerthoughts", "Upvotes are just tiny hats"), "about Reddit itself"),
        (row("jokes", "A long walk", "He walked on. " * 40), "too long to say"),
        (row("jokes", "Why is the gate so calm?"), "a joke without its punchline"),
        (row("jokes", "One rude thing", "And another.", over_18="TRUE"), "NSFW"),
        (row("jokes", "[NSFW] One rude thing", "And another."), "NSFW"),
        (row("news", "Ferry fares rise again", score=1), "score too low"),
        (row("news", "Please read the new rules", stickied=True), "a moderators' notice"),
        (
            row("space", "Saturn over the bay", url="https://i.redd.it/a"),
            "not a link to a news story",
        ),
        (
            row("knitting", "Ferry fares rise again"),
            "not a subreddit of facts, thoughts, jokes or news",
        ),
    ],
)
def test_what_is_left_out(given, reason):
    assert reddit_entry(given, "here") == Skipped("here", reason)


@pytest.mark.parametrize("gone", [{"selftext": "[removed]"}, {"removed_by_category": "deleted"}])
def test_a_removed_post_erases_the_stored_one(gone):
    stored = post("jokes", "Why is the gate calm?", "No hinge.")
    assert post("jokes", "Why is the gate calm?", **gone) == Erased(stored.post_id)


def test_subreddits_can_be_mapped():
    assert post("worldnews", "Ferry fares rise again").category == "world"
    mapping = {"knitting": Subreddit(PostKind.THOUGHT, "crafts")}
    thought = reddit_entry(row("Knitting", "Socks are foot hats"), "", subreddits=mapping)
    assert (thought.kind, thought.category) == (PostKind.THOUGHT, "crafts")


@pytest.mark.parametrize("score", ["1200", "1,200", "1.200", "1\u00a0200", "1.2E+03"])
def test_scores_from_spreadsheets(score):
    assert post("news", "Ferry fares rise again", score=score).kind is PostKind.HEADLINE


def test_a_dump_row_with_comments():
    comments = ["That is far too much money", "[deleted]", "see https://a.example for more of it"]
    [headline] = read_rows(
        {"subreddit": "news", "title": "Ferry fares rise again", "comments": comments}
    )
    assert [comment.text for comment in headline.comments] == ["That is far too much money."]


def listing(kind, *rows):
    return {"kind": "Listing", "data": {"children": [{"kind": kind, "data": r} for r in rows]}}


def test_a_thread_on_a_news_link():
    replies = listing(
        "t1",
        {"body": "Remember to keep things civil here.", "stickied": True},
        {
            "body": "I would *rather* swim across.\n\nEdit: thanks",
            "score": 9,
            "permalink": "/r/n/1",
        },
        {"body": "Nobody agrees with this one.", "score": -4},
        {"body": "> fares rise\n\nThey always do that.", "score": 5},
    )
    thread = [listing("t3", row("news", "Ferry fares rise again")), replies]
    headline, discussion = read("thread.json", json.dumps(thread))
    [comment] = headline.comments
    assert (comment.text, comment.attribution) == (
        "I would rather swim across.",
        "a reader on Reddit",
    )
    assert discussion == Discussion(LINK, "Ferry fares rise again", (comment,))


def test_a_saved_error():
    [failed] = read("reply.json", '{"message": "Forbidden", "error": 403}')
    assert "403 Forbidden" in failed.cause
