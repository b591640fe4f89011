"""Replies that draw on several stories, on an archive that has no Wikidata."""

import feedparser
import pytest

from ingest.document import Document
from tests.api.conftest import client_for
from tests.sample import NOW, Chat, runtime_in

DAY = 86_400
STORIES = {
    "plan": (
        "Harbour Post, 700, business",
        "Velmora Shipping plans a tunnel",
        "Velmora Shipping announced a plan for a freight tunnel under the estuary.",
    ),
    "vote": (
        "Northern Wire, 500, business",
        "Council approves Velmora Shipping scheme",
        "Councillors voted to let Velmora Shipping start digging next spring.",
    ),
    "hire": (
        "Harbour Post, 300, business",
        "Velmora Shipping appoints Ingrid Halvard",
        "Velmora Shipping has named Ingrid Halvard as its chief engineer.",
    ),
    "flood": (
        "Harbour Post, 40, business",
        "Flood traps workers in Velmora Shipping tunnel",
        "A flood trapped 12 workers in the Velmora Shipping tunnel for three hours.",
    ),
    "flood-wire": (
        "Northern Wire, 40, business",
        "Workers trapped as Velmora Shipping tunnel floods",
        "Rising water trapped 15 workers in the Velmora Shipping tunnel, the fire service said.",
    ),
    "open": (
        "Harbour Post, 1, business",
        "Velmora Shipping opens its freight line",
        "Velmora Shipping ran the first freight train beneath the estuary at dawn.",
    ),
    "choir": (
        "Northern Wire, 6, music",
        "Ingrid Halvard to lead Tessaly Choir",
        "Ingrid Halvard will conduct Tessaly Choir at its spring concerts.",
    ),
    "cup": (
        "Track Weekly, 0, sport",
        "Rovers lift the cup",
        "The home side won the final with a goal in the last minute of extra time.",
    ),
}
MORE = (
    "The news about the {0} matter was made public in a short statement to the press.",
    "People who live nearby have asked for a meeting on the {0} matter before the summer.",
)


def document(key, details, title, lead):
    publisher, age, category = details.split(", ")
    return Document(
        key=key,
        external_id=key,
        title=title,
        text=" ".join([lead, *(line.format(key) for line in MORE[len(key) % 2 :][:1])]),
        publisher=publisher,
        published=NOW - int(age) * DAY - 60,
        category=category,
        url=f"https://example.org/{key}",
    )


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    with runtime_in(tmp_path_factory.mktemp("archive")) as runtime:
        runtime.job.pipeline.load("test", [document(key, *story) for key, story in STORIES.items()])
        runtime.job.pipeline.finish(NOW)
        yield runtime


@pytest.fixture
def chat(archive):
    return Chat(archive.conversations)


def told(reply):
    return [source.external_id for source in reply.sources]


@pytest.mark.parametrize(
    ("request_", "stories"),
    [
        ("what's the latest on Velmora Shipping", {"open"}),
        ("Velmora Shipping stories from 2025", {"plan", "vote"}),
        ("any news from March 2026", {"hire"}),
        ("what did Northern Wire say about Velmora Shipping", {"vote", "flood-wire"}),
        ("what happened last week", {"choir", "open"}),
        ("any news but sport", set(STORIES) - {"cup"}),
        ("any news except sport and business", {"choir"}),
    ],
)
def test_time_publisher_order_and_exclusion_narrow_the_news(chat, request_, stories):
    assert told(chat.say(request_))[0] in stories


def test_another_story_keeps_to_what_was_asked_for(chat):
    first, second = chat.say("Velmora Shipping stories from 2025"), chat.say("another one")
    assert {*told(first), *told(second)} == {"plan", "vote"}
    assert chat.say("another one").outcome == "declined"


def test_when_nothing_fits_it_says_so_and_offers_the_nearest(chat):
    reply = chat.say("news about Velmora Shipping from September 2019")
    assert (reply.outcome, reply.sources) == ("declined", ())
    assert "news about Velmora Shipping from September 2019." in reply.text
    assert "Velmora" in chat.say("yes").sources[0].title


def test_a_story_that_only_mentions_the_subject_comes_last_and_is_called_a_mention(chat):
    replies = [chat.say("any news about the tunnel"), *(chat.say("another one") for _ in range(2))]
    assert {key for reply in replies for key in told(reply)} == {"plan", "flood", "flood-wire"}
    assert not any("mentions" in reply.text or "comes up" in reply.text for reply in replies)
    reply = chat.say("any news about the estuary")
    assert told(reply) == ["open"] and ("mentions" in reply.text or "comes up" in reply.text)


def test_a_timeline_on_more_words_than_its_stories_have_keeps_to_the_name(chat):
    reply = chat.say("catch me up on the Velmora Shipping saga")
    assert told(reply) == ["plan", "vote", "hire"] and "about Velmora Shipping" in reply.text
    assert chat.say("go on").text.startswith("Next, ")


def test_a_timeline_goes_by_date_and_a_visit_to_one_story_returns_to_it(chat):
    assert told(chat.say("catch me up on Velmora Shipping")) == ["plan", "vote", "hire"]
    entered = chat.say("tell me about the second one")
    assert "Councillors voted" in entered.text
    assert told(chat.say("go on")) in (["flood", "open"], ["flood-wire", "open"])


def test_a_briefing_has_different_stories_and_none_that_was_heard(archive):
    first = told(Chat(archive.conversations, user_id="briefed").say("give me my briefing"))
    second = told(Chat(archive.conversations, user_id="briefed").say("give me my briefing"))
    assert len(first) == 4 and {"cup", "open"} <= set(first)
    assert not {"flood", "flood-wire"} <= set(first)
    assert second and set(first).isdisjoint(second)


def test_a_briefing_starts_with_what_the_user_likes(chat):
    chat.say("I love music")
    assert "choir" in told(chat.replies[-1]) + told(chat.say("give me my briefing"))[:1]


def test_what_is_new_since_yesterday(chat):
    assert set(told(chat.say("what's new since yesterday"))) == {"cup", "open"}


def test_two_names_are_connected_through_the_stories_that_they_share(chat):
    reply = chat.say("how are Velmora Shipping and Tessaly Choir connected")
    assert told(reply) == ["hire", "choir"]
    assert [answer.value for answer in reply.answer] == ["Ingrid Halvard"]
    assert {step.edge for step in reply.path} == {"mentions"}


def test_other_reports_come_with_the_figures_on_which_they_differ(chat):
    assert told(chat.say("Harbour Post news from December 2026")) == ["flood"]
    reply = chat.say("who else reported that")
    assert told(reply)[0] == "flood-wire"
    assert "12 workers" in reply.text and "15 workers" in reply.text


def test_other_reports_keep_to_the_publisher_that_is_named(chat):
    chat.say("Harbour Post news from December 2026")
    reply = chat.say("did Track Weekly report that too")
    assert (reply.outcome, reply.sources) == ("declined", ())


def test_a_story_that_nobody_else_reported(chat):
    assert chat.say("sport news", "who else reported that").outcome == "declined"


def test_without_facts_two_names_are_compared_by_their_stories(chat):
    reply = chat.say("compare Velmora Shipping and Tessaly Choir")
    assert "no facts" in reply.text and told(reply)[1] == "choir"


def test_the_briefing_route_and_its_feed_give_the_same_stories(archive):
    client = client_for(archive)
    query = {"topic": "Velmora Shipping", "since": "2026-12-01"}
    items = client.get("/v1/briefing", params=query).json()["items"]
    assert [item["external_id"][:5] for item in items] == ["open", "flood"]
    feed = feedparser.parse(client.get("/v1/briefing.atom", params=query).content)
    assert not feed.bozo
    assert [(entry.title, entry.link) for entry in feed.entries] == [
        (item["title"], item["url"]) for item in items
    ]
    assert client.get("/v1/briefing", params={"since": "2030-01-01"}).json()["items"] == []


def test_items_are_connected_by_statements_and_not_by_being_human(talk):
    reply = talk().say("how are John Lennon and Paul McCartney connected")
    assert [answer.value for answer in reply.answer] == ["The Beatles"]
    assert len(reply.path) == 2 and {source.kind for source in reply.sources} == {"wikidata"}


def test_a_comparison_says_what_is_shared_and_what_differs(talk):
    reply = talk().say("compare France and Japan")
    assert "Paris" in reply.text and "Tokyo" in reply.text


def test_a_recommendation_gives_its_reason(talk):
    reply = talk().say("recommend a film like Apollo 13")
    assert reply.outcome == "answered" and reply.answer[0].value != "Apollo 13"
    assert "Like Apollo 13" in reply.text
    assert {source.title for source in reply.sources} == {"Apollo 13", reply.answer[0].value}


def test_a_recommendation_needs_only_a_kind_and_can_be_turned_down(talk):
    chat = talk()
    first, second = chat.say("recommend a film"), chat.say("no")
    assert first.skill == second.skill == "recommendation"
    assert first.answer != second.answer and first.sources and second.sources


def test_which_of_those_compares_what_was_just_named(talk):
    chat = talk()
    named = {answer.id for answer in chat.say("what did Ron Howard direct").answer}
    assert chat.say("which of those came out first").answer[0].id in named
