"""Two servers on one real Neo4j and one real PostgreSQL."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx2
import pytest

from segue.runtime import SAMPLE
from tests.api.conftest import CURATOR, TOKEN
from tests.servers.segue import serving

pytestmark = pytest.mark.slow

ARTICLE = {
    "title": "Tromso opens a museum of snow",
    "text": "Tromso opened a museum of snow on Friday in a former fish warehouse by the harbour.",
}


def until(condition, seconds=240):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.25)
    return result


class Replica(httpx2.Client):
    def __init__(self, process):
        super().__init__(base_url=process.url, headers=CURATOR, timeout=120, trust_env=False)
        self.process = process

    def start(self):
        return self.post("/v1/conversations").json()["conversation_id"]

    def turn(self, conversation, text):
        return self.post(f"/v1/conversations/{conversation}/turns", json={"text": text})

    def say(self, conversation, text):
        return self.turn(conversation, text).raise_for_status().json()

    def runs(self):
        return self.get("/v1/runs").json()["items"]


@pytest.fixture(scope="module")
def replicas(neo4j_server, postgres_server, tmp_path_factory):
    neo4j_server.wipe()
    settings = {
        "neo4j_uri": neo4j_server.uri,
        "database_url": postgres_server.new_database(),
        "curator_token": TOKEN,
        "sources__files": json.dumps([str(SAMPLE)]),
    }
    with ExitStack() as running:
        folders = [tmp_path_factory.mktemp("replica") / "data" for _ in range(2)]
        pair = [Replica(running.enter_context(serving(f, **settings))) for f in folders]
        until(lambda: any(run["finished"] for run in pair[0].runs()))
        yield pair


def test_the_nightly_job_runs_once(replicas):
    (run,) = [run for run in replicas[1].runs() if run["trigger"] == "nightly"]
    assert run["added"] > 100
    assert not run["error"]


def test_one_conversation_alternates_between_them(replicas):
    conversation = replicas[0].start()
    script = ["what's in the news", "yes", "go on", "who directed jurassic park", "stop"]
    replies = [replicas[n % 2].say(conversation, text) for n, text in enumerate(script)]
    assert len({reply["sources"][0]["post_id"] for reply in replies[:3]}) == 1
    assert len({reply["sources"][0]["quote"] for reply in replies[:3]}) == 3
    assert "Spielberg" in replies[3]["text"]
    assert replies[4]["ended"]


def test_simultaneous_turns_are_ordered(replicas):
    conversation = replicas[0].start()
    with ThreadPoolExecutor(8) as threads:
        replies = list(threads.map(lambda r: r.say(conversation, "tell me a joke"), replicas * 4))
    assert sorted(reply["turn"] for reply in replies) == list(range(1, 9))
    assert len({reply["text"] for reply in replies}) == 8


def test_an_ingest_and_an_edit_on_one_show_on_the_other(replicas):
    one, other = replicas
    assert one.post("/v1/ingest", files={"files": ("a.json", json.dumps(ARTICLE))}).json()["added"]
    conversation = other.start()
    source = other.say(conversation, "any news about tromso")["sources"][0]
    assert source["title"] == ARTICLE["title"]
    one.patch(f"/v1/posts/{source['post_id']}", json={"hidden": True}).raise_for_status()
    assert "snow" not in other.say(conversation, "repeat that")["text"]


def test_while_neo4j_is_away_turns_get_an_honest_reply(replicas, neo4j_server):
    replica, conversation = replicas[0], replicas[0].start()
    story = replica.say(conversation, "what's in the news")["sources"][0]["post_id"]
    neo4j_server.stop()
    try:
        assert replica.get("/readyz").status_code == 503
        holding = replica.say(conversation, "yes")
        assert (holding["skill"], holding["sources"]) == ("fallback", [])
        assert replica.say(conversation, "i want to kill myself")["safety"] == "crisis"
        conversation = replica.start()
    finally:
        neo4j_server.start()
    until(lambda: all(each.get("/readyz").is_success for each in replicas))
    assert replica.say(conversation, "what's in the news")["sources"][0]["post_id"] == story


def test_while_postgresql_is_away_turns_are_refused_and_none_is_lost(replicas, postgres_server):
    replica, conversation = replicas[0], replicas[0].start()
    replica.say(conversation, "my name is ingrid")
    postgres_server.stop()
    try:
        refusal = replica.turn(conversation, "what's my name")
        assert refusal.status_code == 503
        assert "conversation database" in refusal.json()["detail"]
    finally:
        postgres_server.start()
    assert "Ingrid" in replica.say(conversation, "what's my name")["text"]


def test_killing_one_loses_nothing(replicas):
    doomed, survivor = replicas
    conversation = doomed.start()
    headline = doomed.say(conversation, "what's in the news")
    doomed.process.kill()
    assert survivor.say(conversation, "repeat that")["text"] == headline["text"]
