"""Whichever service fails on the first night, the rest is stored and the report names the cause."""

import pytest
import requests

from graph.model import NEWS_KINDS, Item, Topic
from tests.ingest.sources.content import BRIDGE, BRIDGE_TEXT, item, page, rss
from tests.ingest.wikidata.world import ENTITIES, REDIRECTS
from tests.servers.services import wikipedia
from tests.servers.site import Reply
from tests.servers.wikidata import wbgetentities

LEAD = "The Salt Road is a film from 1994. It was made on the northern coast."


@pytest.mark.parametrize(
    ("down", "status", "lacking", "advice"),
    [
        ("/feed", 404, {"news"}, "correct the address"),
        ("/sparql", 504, set(), "timed out"),
        ("/entities", 403, {"facts"}, "sources.contact"),
        ("/leads", 503, {"leads"}, "HTTP 503"),
    ],
)
def test_one_failing_service_costs_only_what_it_gives(
    crawler, site, sparql, down, status, lacking, advice
):
    starter = Topic(id="Q901", label="The Salt Road", sitelinks=60, wikipedia_title="The Salt Road")
    crawler.store.writer.store_items([Item(topic=starter)])
    form = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "application/json"}
    site["/sparql"] = lambda request: requests.post(sparql, request.body, headers=form).content
    site["/entities"] = wbgetentities(ENTITIES.get, REDIRECTS)
    site["/leads"] = wikipedia({"The Salt Road": {"extract": LEAD}})
    site["/feed"] = rss(item(BRIDGE, site.url("/bridge")))
    site["/bridge"] = page(BRIDGE, BRIDGE_TEXT)
    site[down] = Reply(status=status)
    run = crawler.job(
        feeds=[site.url("/feed")],
        wikidata={"endpoint": site.url("/sparql"), "api": site.url("/entities")},
        wikipedia={"endpoint": site.url("/leads")},
    ).run()
    graph = crawler.graph
    held = {
        "news": list(graph.front_page(NEWS_KINDS)),
        "facts": {"Ilse Varga", "Tomas Rehn"} <= {fact.words for fact in graph.facts("Q901")},
        "leads": graph.post_ids_from("wikipedia"),
    }
    assert {name for name, found in held.items() if not found} == lacking
    assert advice in str([(source.error, source.failures) for source in run.sources])
