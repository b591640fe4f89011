"""However the first night goes wrong, the graph holds a conversation and the report says why."""

import time
from types import SimpleNamespace

import pytest
import requests

from graph.model import Item, Topic
from segue.runtime import Runtime
from segue.settings import Settings
from tests.ingest.sources.content import BRIDGE, BRIDGE_TEXT, item, page, rss
from tests.ingest.wikidata.world import ENTITIES, REDIRECTS
from tests.sample import Chat
from tests.servers.services import wikipedia
from tests.servers.site import Reply
from tests.servers.wikidata import wbgetentities

LEAD = "The Salt Road is a film from 1994. It was shot among the herring boats of Orkney."
ASKED = {
    "news": ("what's in the news", BRIDGE),
    "facts": ("who directed The Salt Road", "Ilse Varga"),
    "leads": ("where was The Salt Road shot", "Orkney"),
}


@pytest.fixture
def services(site, sparql):
    form = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "application/json"}
    story = item(BRIDGE, site.url("/bridge")).replace("<title>", "<author>Ada Fenn</author><title>")
    replies = {
        "/sparql": lambda request: requests.post(sparql, request.body, headers=form).content,
        "/entities": wbgetentities(ENTITIES.get, REDIRECTS),
        "/leads": wikipedia({"The Salt Road": {"extract": LEAD}}),
        "/feed": lambda _: rss(story),
        "/bridge": lambda _: page(BRIDGE, BRIDGE_TEXT),
    }
    for path, reply in replies.items():
        site[path] = reply
    return replies


@pytest.fixture
def runtime(site, services, tmp_path):
    sources = {
        "pace_seconds": 0,
        "feeds": [{"url": site.url("/feed"), "licence": "CC BY 4.0"}],
        "wikidata": {"endpoint": site.url("/sparql"), "api": site.url("/entities")},
        "wikipedia": {"endpoint": site.url("/leads")},
    }
    starter = Topic(id="Q901", label="The Salt Road", sitelinks=60, wikipedia_title="The Salt Road")
    with Runtime(Settings(data_dir=tmp_path, ingest={"workers": 0}, sources=sources)) as opened:
        opened.store.writer.store_items([Item(topic=starter)])
        yield opened


def unanswered(runtime):
    """What one conversation could not get. That is declined, and never made up."""
    chat, lacking = Chat(runtime.conversations), set()
    for name, (question, answer) in ASKED.items():
        reply = chat.say(question)
        if answer not in reply.text:
            lacking.add(name)
            assert reply.outcome != "not_understood", reply.text
            assert "Tomas Rehn" not in reply.text
    return lacking


def problems(run):
    return str([(source.error, source.failures) for source in run.sources])


@pytest.mark.parametrize(
    ("down", "status", "lacking", "advice"),
    [
        ("/feed", 404, {"news"}, "correct the address"),
        ("/sparql", 504, set(), "timed out"),
        ("/entities", 403, {"facts"}, "sources.contact"),
        ("/leads", 503, {"leads"}, "HTTP 503"),
    ],
)
def test_one_failing_service_costs_only_what_it_gives(runtime, site, down, status, lacking, advice):
    site[down] = Reply(status=status)
    assert advice in problems(runtime.job.run())
    assert unanswered(runtime) == lacking


@pytest.mark.parametrize(
    ("last", "at_risk"),
    [
        ("/bridge", {"facts"}),
        ("/sparql", {"news", "facts"}),
        ("/entities", {"news", "facts"}),
        ("/leads", {"leads"}),
    ],
)
def test_a_night_that_is_cut_off_is_talked_about_and_then_completed(
    runtime, site, services, monkeypatch, last, at_risk
):
    """The deadline passes during a call to `last`, for every source that is running."""
    clock = SimpleNamespace(time=time.time, monotonic=lambda: 0)
    monkeypatch.setattr("ingest.fetching.time", clock)

    def slowly(request):
        clock.monotonic = lambda: runtime.settings.sources.deadline_minutes * 60 + 1
        return services[last](request)

    site[last] = slowly
    assert "sources.deadline_minutes" in problems(runtime.job.run())
    assert unanswered(runtime) <= at_risk
    runtime.job.run()
    assert not unanswered(runtime)
    assert "Ada Fenn at The Gull" in Chat(runtime.conversations).say("what's in the news").text
