"""Black-box conversations on the real data, where it is present."""

import json
import re

import pytest

from ingest.files.source import FileSource
from tests.sample import Chat, runtime_in

FILES = [
    "wikidata/wikidata.nt.gz",
    "reddit/posts.jsonl.gz",
    "news/bbc_2004_2005.jsonl.gz",
    "news/allsides_2017_2020.jsonl.gz",
    "news/wikinews_2019_2020.jsonl.gz",
]


def unmet(expect, reply, earlier):
    """The keys of `expect` that do not hold for the reply."""
    topic = reply.topic.id if reply.topic else None
    post = reply.sources[0].post_id if reply.sources else None
    sources = [past.sources[0] for past in earlier if past.sources]
    quotes = {source.quote for past in earlier for source in past.sources}
    holds = {
        "skill": lambda name: reply.skill == name,
        "not_skill": lambda names: reply.skill not in names,
        "topic": lambda ids: topic in ids,
        "not_topic": lambda ids: topic not in ids,
        "options": lambda ids: set(ids) <= {option.id for option in reply.options},
        "answer": lambda ok: any(a.id in ok or a.value.startswith(tuple(ok)) for a in reply.answer),
        "no_answer": lambda _: not reply.answer,
        "text": lambda pattern: re.search(pattern, reply.text, re.I),
        "not_text": lambda pattern: not re.search(pattern, reply.text, re.I),
        "sourced": lambda wanted: bool(reply.sources) == wanted,
        "post": lambda how: (how == "same") == bool(post and post == sources[-1].post_id),
        "quote": lambda _: reply.sources and reply.sources[0].quote not in quotes,
        "ended": lambda wanted: reply.ended == wanted,
    }
    return [key for key, wanted in expect.items() if not holds[key](wanted)]


def failures(conversations, real_data, seed):
    for line in (real_data / "scenarios/conversations.jsonl").read_text().splitlines():
        scenario, chat = json.loads(line), Chat(conversations, seed=seed)
        for turn in scenario["turns"]:
            reply = chat.say(turn["say"])
            if keys := unmet(turn.get("expect", {}), reply, chat.replies[:-1]):
                yield f"{scenario['name']}: {turn['say']!r} -> {reply.text!r} fails {keys}"
                break


@pytest.fixture(scope="module")
def conversations(real_data, tmp_path_factory):
    with runtime_in(tmp_path_factory.mktemp("real"), ingest={"workers": 2}) as runtime:
        assert runtime.job.run([FileSource(real_data / name) for name in FILES]).ok
        yield runtime.conversations


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_every_scenario_passes(conversations, real_data, seed):
    assert list(failures(conversations, real_data, seed)) == []
