from contextlib import closing
from dataclasses import replace

import pytest
from sqlalchemy import func, select, update

from graph.records import tables
from graph.records.database import Database
from graph.times import DAY
from learning.insights import judging, reports
from learning.insights.grouping import grouped
from learning.insights.marks import Facet
from learning.model_store import ModelStore, shipped
from tests.api.conftest import CURATOR, client_for
from tests.sample import NOW, Chat, runtime_in


@pytest.fixture
def api(own_sample):
    client = client_for(own_sample)
    client.headers.update(CURATOR)
    return client


@pytest.fixture
def get(api):
    def get(path, **params):
        response = api.get(f"/v1/insights/{path}", params=params)
        assert response.status_code == 200, response.text
        return response.json()

    return get


def rows_in(runtime, *names):
    with runtime.database.transaction() as connection:
        counts = (select(func.count()).select_from(getattr(tables, name)) for name in names)
        return [connection.scalar(count) for count in counts]


def age(runtime, days):
    with runtime.database.transaction() as connection:
        connection.execute(update(tables.conversations).values(updated=NOW - days * DAY))


def test_empty_logs_give_empty_figures_and_only_to_curators(api, get):
    assert get("days") == get("standings/topic") == get("transcripts")["items"] == []
    assert [row["share"] for row in get("acts")] == [None] * 12
    assert get("judgments/next") is None and get("judgments")["overall"] is None
    assert api.get("/v1/insights/days", headers={"Authorization": ""}).status_code == 401
    assert api.get("/v1/insights/transcripts?facet=topic").status_code == 422
    assert api.get("/v1/insights/transcripts/unknown").status_code == 404


def test_the_figures_tell_what_pleased_and_lead_to_the_transcripts(hold, get):
    pleased = [hold("tell me a joke", "haha good one", rating=5, seed=n).id for n in range(3)]
    bored = [hold("tell me a fact", "boring", "bye", rating=1, seed=n).id for n in range(3)]

    [day] = get("days", days=7)
    assert (day["conversations"], day["rated"], day["rating"], day["length"]) == (6, 6, 3, 2.5)
    shares = {row["act"]: row["share"] for row in get("acts")}
    assert shares["PositiveToContent"]["r"] > 0.9 > -0.9 > shares["NotInterestedInContent"]["r"]
    assert get("standings/skill", order="best")[0]["key"] == "jokes"
    worst = get("standings/skill", order="worst")[0]
    assert (worst["key"], worst["skipped"]) == ("fun_facts", 3)

    def listed(**filters):
        return sorted(row["id"] for row in get("transcripts", **filters)["items"])

    assert listed(facet="act", key="NotInterestedInContent") == listed(rating=1) == sorted(bored)
    assert listed(facet="skill", key="jokes") == sorted(pleased)
    assert listed(day=day["day"]) == sorted(pleased + bored) and not listed(day="2001-01-01")
    first = get("transcripts", limit=4)
    assert len(first["items"]) == 4 and len(listed(cursor=first["next"])) == 2
    part = get(f"transcripts/{bored[0]}")["subdialogs"][1]["microsegments"][0]
    assert part["posts"] and part["lines"][1]["text"] == "boring"
    assert "NotInterestedInContent" in part["lines"][1]["acts"]


def test_later_turns_and_ratings_are_taken_up(own_sample, hold, get):
    chat = hold("tell me a joke")
    assert get("days")[0]["length"] == 1
    assert get("standings/post", order="leaving") == []  # the user may still be listening
    chat.say("another one")
    own_sample.conversations.transcripts.rate(chat.id, 2)
    assert [(day["length"], day["rating"]) for day in get("days")] == [(2, 2)]
    first, last = (reply.sources[0].post_id for reply in chat.replies[1:])
    posts = {
        row["key"]: (row["lost"], row["left"]) for row in get("standings/post", order="leaving")
    }
    assert posts == {first: (1, 0), last: (1, 1)}  # a poor rating counts against both


def test_what_the_graph_lacks_is_listed(hold, get):
    hold("any news about quidditch", "tell me a joke", "who founded Zembla")
    chat = hold("Any news about Quidditch?", "tell me about numismatics")
    gaps = {row["key"]: row["conversations"] for row in get("standings/gap")}
    assert gaps == {"news about quidditch": 2, "who founded zembla": 1, "numismatics": 1}
    assert get("transcripts", facet="gap", key="numismatics")["items"][0]["id"] == chat.id


def test_judgments_are_checked_against_the_scores(api, hold, get):
    for seed in range(4):
        hold(
            "tell me a joke",
            "haha good one",
            "tell me a fact",
            "boring",
            "any news",
            "no",
            seed=seed,
        )
    seen = set()
    for _ in range(8):
        pair = get("judgments/next")
        lead = pair["first"]["score"] - pair["second"]["score"]
        vote = pair | {"vote": (lead > 0) - (lead < 0)}
        assert api.post("/v1/insights/judgments", json=vote).status_code == 201
        seen.add(frozenset((side["conversation_id"], side["turn"]) for side in pair.values()))
    agreement = get("judgments")
    assert len(seen) == agreement["pairs"] == 8 and agreement["overall"]["r"] > 0.8
    assert api.post("/v1/insights/judgments", json=vote | {"first": vote["second"]}).is_client_error
    vote["first"]["turn"] = 999
    assert api.post("/v1/insights/judgments", json=vote).status_code == 404


@pytest.mark.parametrize("way", ["forget me", "erase", "expire"])
def test_nothing_derived_outlives_the_transcript(own_sample, api, hold, get, way):
    chat = hold("any news about quidditch", "tell me a joke", "any space news", "no", user_id="u")
    get("days")
    api.post("/v1/insights/judgments", json=get("judgments/next") | {"vote": 1})
    assert all(rows_in(own_sample, "digests", "marks", "judgments"))
    if way == "forget me":
        chat.say("forget everything about me", "yes")
    elif way == "erase":
        api.delete("/v1/users/u")
    else:
        age(own_sample, 91)
        own_sample.job.run_nightly(NOW)  # no sources are configured
    assert rows_in(own_sample, "digests", "marks", "judgments") == [0, 0, 0]


def test_only_the_configured_run_expires_and_only_the_old(own_sample, hold):
    hold("hello")
    age(own_sample, 91)
    hold("hello")
    own_sample.job.run()  # these settings name no sources, so may not be the server's
    assert rows_in(own_sample, "conversations") == [2]
    own_sample.job.run_nightly(NOW)
    assert rows_in(own_sample, "conversations") == [1]


def test_a_post_that_keeps_losing_listeners_sinks_until_they_expire(own_sample, hold):
    def rank():
        return own_sample.store.reader.post(post_id).rank

    post_id = hold("what's in the news").replies[-1].sources[0].post_id
    at_first = rank()
    for _ in range(2):
        hold("what's in the news", "bye")
    own_sample.digester.catch_up()
    assert reports.engagement(own_sample.database, NOW) == {post_id: 1}  # two may be chance
    for _ in range(6):
        hold("what's in the news", "bye")
    own_sample.job.run_nightly(NOW)
    assert rank() < at_first / 2
    assert reports.standings(own_sample.database, Facet.POST, "leaving", NOW)[0].left == 8
    age(own_sample, 91)
    own_sample.job.run_nightly(NOW + DAY)
    assert rank() == at_first


def test_replicas_share_models_and_insights_through_postgresql(
    postgres_server, own_sample_folder, tmp_path, monkeypatch
):
    url = postgres_server.new_database()
    monkeypatch.setenv("SEGUE_DATABASE_URL", url)
    with closing(Database(tmp_path, url)) as other, runtime_in(own_sample_folder) as runtime:
        version = ModelStore(other).put("ranker", shipped("ranker"), NOW)
        chat = Chat(runtime.conversations)
        chat.say("you choose", "boring", "tell me a joke", "haha")
        runtime.conversations.transcripts.rate(chat.id, 4)
        assert runtime.conversations.controller.ranker.version == version
        assert runtime.digester.catch_up() == 0
        assert [(day.rating, day.length) for day in reports.days(other)] == [(4, 4)]
        assert reports.standings(other, Facet.POST, "leaving", NOW)[0].skipped == 1
        pair = judging.next_pair(other, runtime.models, "ann")
        sides = [judging.Place(chat.id, side.turn) for side in (pair.first, pair.second)]
        judging.record(other, runtime.models, "ann", *sides, 1)
        assert judging.agreement(other, runtime.models).pairs == 1


def test_what_users_said_outranks_the_prediction(own_sample, hold, get):
    chats = [hold("tell me a joke", "haha good one", rating=1, seed=seed) for seed in range(5)]
    hold("tell me a fact", "boring")
    worst = get("standings/skill", order="worst")
    jokes, facts = ({row["key"]: row for row in worst}[key] for key in ("jokes", "fun_facts"))
    assert jokes["score"] > facts["score"] and worst.index(jokes) < worst.index(facts)
    assert (jokes["verdict"], jokes["rating"], jokes["rated"]) == (1, 1, 5)
    best, _ = reports.ends(own_sample.database, Facet.SKILL, NOW, 0, 20)
    assert "jokes" not in [each.key for each in best]
    parts = [row["part_score"] for row in get("transcripts", facet="skill", key="jokes")["items"]]
    assert jokes["score"] == pytest.approx(sum(parts) / 5)

    for chat in chats:  # a thumb is about the one reply, and is taken up without a further turn
        own_sample.conversations.transcripts.thumb(chat.id, 1, 1)
    best = get("standings/skill", order="best")[0]
    assert (best["key"], best["thumbs_up"], best["verdict"]) == ("jokes", 5, 5)


@pytest.mark.parametrize(
    ("rating", "thumb", "lost"), [(5, None, 0), (5, -1, 4), (1, None, 4), (1, 1, 0), (3, None, 4)]
)
def test_a_post_sinks_by_what_its_listeners_said(own_sample, hold, get, rating, thumb, lost):
    for _ in range(4):
        chat = hold("what's in the news", rating=rating)
        own_sample.conversations.transcripts.thumb(chat.id, 1, thumb)
    key = chat.replies[1].sources[0].post_id
    assert len(get("transcripts", facet="post", key=key, lost=True)["items"]) == lost
    assert (reports.engagement(own_sample.database, NOW)[key] < 1) == bool(lost)


def test_gaps_are_grouped_answered_and_cleared(own_sample, api, hold, get):
    def gaps():
        return {
            tuple(each["words"] for each in gap["wordings"]): gap["is_answered"]
            for gap in get("gaps")["items"]
        }

    founder = ("who founded zembla", "who was the founder of zembla")
    for question in (
        founder[0],
        *founder,
        "how deep is lake quendle",
        "what is tom hanks's shoe size",
    ):
        hold(question)
    assert next(iter(gaps())) == founder and len(gaps()) == 3 and not any(gaps().values())
    assert len(get("gaps", limit=2, cursor=2)["items"]) == 1

    api.patch("/v1/topics/Q2263", json={"blocked": True})
    answer = {"title": "Who founded Zembla?", "sentences": ["Ada Quill founded Zembla."]}
    api.post("/v1/posts", json=answer | {"kind": "reference"})
    assert gaps() == {founder: True, ("how deep is lake quendle",): False}

    api.post("/v1/insights/gaps/clear", json={"wordings": [*founder, "how deep is lake quendle"]})
    assert gaps() == {}
    own_sample.conversations.clock = lambda: NOW + 1
    hold("how deep is lake quendle")
    assert gaps() == {("how deep is lake quendle",): False}


def test_a_hedged_answer_is_a_gap(own_sample, hold, get, monkeypatch):
    controller = own_sample.conversations.controller
    take_turn = controller.take_turn

    def hedging(*arguments):
        taken = take_turn(*arguments)
        return replace(taken, reply=taken.reply.model_copy(update={"hedged": True}))

    hold("who directed forrest gump")
    monkeypatch.setattr(controller, "take_turn", hedging)
    hold("who directed jurassic park")
    [gap] = get("gaps")["items"]
    [wording] = gap["wordings"]
    assert wording["words"] == "who directed jurassic park"
    assert wording["now"]["is_hedged"] and not gap["is_answered"]


@pytest.mark.parametrize(
    ("one", "other", "groups"),
    [
        ("why did the dam burst", "what caused the dam to burst", 1),
        ("why did the dam burst", "when did the dam burst", 2),
        ("who won the race in 2011", "who won the race in 2012", 2),
        ("jokes about herons", "facts about herons", 2),
    ],
)
def test_only_wordings_that_want_one_answer_are_grouped(models, one, other, groups):
    assert len(grouped([one, other], models.encoder)) == groups


def test_a_topic_that_was_only_declined_earns_no_rating(hold, get):
    hold("who directed jurassic park", rating=5)
    hold("what is tom hanks's shoe size", rating=5)
    assert [row["label"] for row in get("standings/topic")] == ["Jurassic Park"]
