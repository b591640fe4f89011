import json
from io import BytesIO

import pytest
import requests
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import Literal, NamedNode, Quad, Store

from graph.model import Item, PostKind
from ingest.wikidata.search import called
from ingest.wikidata.sparql import Wikidata
from ingest.wikidata.triples import triples_entries
from tests.ingest.sources.content import BRIDGE, BRIDGE_TEXT, DAY
from tests.ingest.wikidata.world import world_triples
from tests.servers.services import wikipedia
from tests.servers.site import Reply

LEAD = "Port Ellery is a city on the northern coast. It is known for its lighthouse."


@pytest.fixture
def relay(site, sparql):
    """The real server behind one that records, and that a test can break."""

    def forward(request):
        headers = {name: request.headers[name] for name in ("Accept", "Content-Type")}
        return requests.post(sparql, data=request.body, headers=headers).content

    site["/sparql"] = site.forward = forward
    return site


@pytest.fixture
def news(crawler):
    film = "Critics praised The Salt Road on Friday, when The Salt Road returned to cinemas."
    rows = [{"title": BRIDGE, "text": " ".join(BRIDGE_TEXT)}, {"title": "A revival", "text": film}]
    (crawler.folder / "news.json").write_text(json.dumps(rows))
    unambiguous = [line for line in world_triples().splitlines() if b"/Q905>" not in line]
    (crawler.folder / "world.nt").write_bytes(b"\n".join(unambiguous))


def test_the_endpoint_gives_what_the_file_gives_and_is_then_left_alone(crawler, relay):
    job = crawler.job(wikidata={"endpoint": relay.url("/sparql"), "kinds": ["people", "films"]})
    assert job.run().ok
    entries = triples_entries(BytesIO(world_triples()), "world.nt")
    from_file = {entry.topic.id: entry for entry in entries if isinstance(entry, Item)}
    for item in ("Q901", "Q902", "Q903"):
        assert crawler.graph.topic(item) == from_file[item].topic
    stored = {fact.statement for fact in crawler.graph.facts("Q901")}
    assert stored == {each for each in from_file["Q901"].statements if each.property != "P910"}
    assert crawler.graph.properties()["P57"].label == "director"
    assert crawler.graph.topic("Q909") is None  # too few sitelinks
    relay.requests.clear()
    assert job.run().ok
    assert not relay.requests
    crawler.now += 31 * DAY
    assert job.run().totals["updated"] == 0
    assert relay.requests


def test_a_name_in_the_news_is_looked_up_and_linked_once(crawler, relay, news):
    job = crawler.job(files=["news.json"], wikidata={"endpoint": relay.url("/sparql"), "kinds": []})
    post = crawler.posts(job.run().sources[0])[BRIDGE]
    assert "Q904" in [topic.id for topic in crawler.graph.topics_of(post.id)]
    assert crawler.graph.topic("Q905") is None  # the disambiguation page
    relay.requests.clear()
    job.run()
    assert not relay.requests


def test_a_crawl_keeps_the_facts_of_items_that_it_only_points_to(crawler, sparql, news):
    crawler.run(files=["world.nt"])
    before = crawler.graph.facts("Q902")
    crawler.job(wikidata={"endpoint": sparql, "kinds": ["films"]}).run()
    assert crawler.graph.facts("Q902") == before


def test_a_cut_off_reply_is_asked_again_and_errors_end_the_source_early(crawler, relay):
    cut_off = '{"head": {"vars": ["item"]}, "results": {"bindings": [{"it'
    relay["/sparql"] = [relay.forward, cut_off, relay.forward]
    assert crawler.job(wikidata={"endpoint": relay.url("/sparql"), "kinds": ["films"]}).run().ok
    assert crawler.graph.topic("Q901").label == "The Salt Road"
    relay["/sparql"] = cut_off
    relay.requests.clear()
    report = crawler.job(wikidata={"endpoint": relay.url("/sparql")}).run().sources[0]
    assert "cut off" in report.error
    assert len(relay.requests) == 3


@given(st.text(st.sampled_from("ab \"'{}<>#@%$.;é"), min_size=1))
def test_any_name_stays_a_name_in_the_query(name):
    store = Store()
    label = NamedNode("http://www.w3.org/2000/01/rdf-schema#label")
    for item, text in (("Q1", name), ("Q2", "other")):
        iri = NamedNode(f"http://www.wikidata.org/entity/{item}")
        store.add(Quad(iri, label, Literal(text, language="en")))
    wikidata = Wikidata(lambda q: [[t and t.value for t in row] for row in store.query(q)], 50)
    assert called(wikidata, [name]) == ["Q1"]


def leads(crawler, site):
    job = crawler.job(files=["world.nt", "news.json"], wikipedia={"endpoint": site.url("/api")})
    return job.run().sources[-1]


def test_lead_sections_are_credited_refreshed_and_dropped_with_their_page(crawler, site, news):
    pages = {"Port Ellery (city)": {"extract": LEAD, "pageprops": {"wikibase_item": "Q904"}}}
    site["/api"] = wikipedia(pages, {"Port Ellery": "Port Ellery (city)"})
    (post,) = crawler.posts(leads(crawler, site)).values()
    assert (post.kind, post.publisher) == (PostKind.ENCYCLOPEDIA, "Wikipedia")
    assert post.url == "https://en.wikipedia.org/wiki/Port_Ellery_(city)"
    assert post.licence.startswith("CC BY-SA 4.0")
    assert list(crawler.graph.best_posts("Q904", [PostKind.ENCYCLOPEDIA])) == [post]
    site.requests.clear()
    leads(crawler, site)
    assert not site.requests
    crawler.now += 31 * DAY
    pages.clear()
    assert not crawler.posts(leads(crawler, site))


@pytest.mark.parametrize(
    ("properties", "reason"),
    [
        ({"disambiguation": ""}, "a disambiguation page"),
        ({"wikibase_item": "Q1"}, "redirects to another subject"),
    ],
)
def test_a_page_about_something_else_is_skipped(crawler, site, news, properties, reason):
    lagging = Reply({"error": {"code": "maxlag"}}, headers={"Retry-After": 0})
    site["/api"] = [lagging, wikipedia({"Port Ellery": {"extract": LEAD, "pageprops": properties}})]
    report = leads(crawler, site)
    assert (report.added, report.skip_reasons[reason]) == (0, 1)
