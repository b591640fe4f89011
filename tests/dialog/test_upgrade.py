"""Conversations stored by the last release go on. Its own code wrote the fixture, on the sample."""

import json
from pathlib import Path

import pytest
from sqlalchemy import insert

from graph.records.tables import conversations, turns
from tests.sample import NOW

LINES = Path(__file__).with_name("released_conversations.jsonl").read_text("utf-8").splitlines()
STORED = {row["name"]: row for row in map(json.loads, LINES)}


@pytest.fixture
def resume(sample, request):
    def resumed(name, *texts):
        key, row = request.node.name, STORED[name]
        when = {"turn": row["state"]["turn"], "started": NOW, "updated": NOW}
        last = {"number": when["turn"], "at": NOW, "text": row["text"], "candidates": "[]"}
        reply = json.dumps(row["reply"] | {"conversation_id": key})
        with sample.database.transaction() as sql:
            sql.execute(
                insert(conversations).values(id=key, state=json.dumps(row["state"]), **when)
            )
            sql.execute(insert(turns).values(conversation_id=key, reply=reply, **last))
        return [sample.conversations.say(key, text) for text in texts][-1]

    return resumed


@pytest.mark.parametrize(
    ("name", "texts", "expected"),
    [
        ("meaning", ["the 1984 film"], "David Lynch"),
        ("topic_meaning", ["the first one"], "Frank Herbert"),
        ("question", ["what about germany"], "Berlin"),
        ("question", ["what is my name"], "Ingrid"),
        ("quiz", ["yes", "no", "no"], "curious, imaginative"),
        ("facts", ["yes"], "Jaws"),
        ("name", ["Tomasz"], "meet you, Tomasz"),
    ],
)
def test_the_open_question_and_the_last_request_are_kept(resume, name, texts, expected):
    assert expected in resume(name, *texts).text


def test_the_story_goes_on_from_its_place(resume):
    told, before = resume("story", "yes").sources[0], STORED["story"]["reply"]["sources"][0]
    assert told.post_id == before["post_id"]
    assert told.quote != before["quote"]


def test_an_offer_is_taken_up(resume):
    assert resume("joke", "yes").sources[0].kind == "joke"


def test_a_listed_topic_is_picked(resume):
    assert resume("topics", "the second one").sources[0].category == "technology"


def test_a_crisis_is_still_stayed_with(resume):
    assert resume("crisis", "who directed jaws", "tell me a joke").safety == "crisis"
