import json
from io import BytesIO

import pytest
import requests
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import Literal, NamedNode, Quad, QueryResultsFormat, RdfFormat, Store

from graph.model import Item, PostKind
from ingest.document import Failed
from ingest.sources.config import WikidataConfig
from ingest.wikidata.sparql import Sparql
from ingest.wikidata.triples import triples_entries
from tests.ingest.sources.content import BRIDGE, BRIDGE_TEXT, DAY
from tests.ingest.wikidata.world import ENTITIES, REDIRECTS, world_triples
from tests.servers.services import wikipedia
from tests.servers.site import Reply
from tests.servers.wikidata import wbgetentities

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


@pytest.fixture
def services(relay):
    """The settings for lists by SPARQL and entities by the API."""
    relay["/w/api.php"] = wbgetentities(ENTITIES.get, REDIRECTS, fitting=3)
    return {"endpoint": relay.url("/sparql"), "api": relay.url("/w/api.php")}


def fetched(crawler, **settings):
    return list(crawler.job(wikidata=settings).configured()[0].fetch({}, crawler.graph))


def queries(site):
    return [request.body for request in site.requests if request.path == "/sparql"]


def test_the_api_gives_what_the_endpoint_gives(crawler, relay, services):
    def film(**settings):
        entries = fetched(crawler, kinds=["films"], **settings)
        return [e for e in entries if isinstance(e, Item) and e.topic.id == "Q901"]

    by_api = film(**services)
    assert not any(b"rank" in query for query in queries(relay))
    assert by_api == film(endpoint=services["endpoint"]) != []


def test_only_wikidatas_own_endpoint_implies_its_api():
    assert WikidataConfig().entity_api == "https://www.wikidata.org/w/api.php"
    assert WikidataConfig(endpoint="http://graph.test/sparql").entity_api is None


def test_cut_off_anywhere_a_crawl_has_named_all_that_its_facts_point_to(crawler, services):
    named = set()
    for entry in fetched(crawler, **services):
        if isinstance(entry, Item):
            named.add(entry.topic.id)
            people = {s.object_id for s in entry.statements if s.property in ("P6", "P57", "P161")}
            assert people <= named
    assert named >= {"Q901", "Q902", "Q903", "Q904"}


@pytest.mark.parametrize(
    "timeout",
    [
        Reply('{"head": {"vars": ["item"]}, "results": {"bindings": [{"it'),
        Reply("upstream request timeout", 504),
        Reply({"status": "ERROR", "exception": "Operation timed out"}, 429, {"Retry-After": 0}),
        Reply("java.util.concurrent.TimeoutException", 500),
    ],
    ids=["cut off", "504", "429", "500"],
)
def test_a_query_that_timed_out_is_never_sent_again(crawler, relay, services, timeout):
    relay["/sparql"] = [relay.forward, timeout, relay.forward]
    assert not any(isinstance(e, Failed) for e in fetched(crawler, kinds=["films"], **services))
    assert len(set(queries(relay))) == len(queries(relay))
    relay["/sparql"] = [relay.forward, timeout]
    relay.requests.clear()
    assert "timed out" in fetched(crawler, **services)[0].cause
    assert len(set(queries(relay))) == len(queries(relay)) == 4


def test_a_rate_limit_is_waited_out_or_else_remembered(crawler, relay, services):
    relay["/sparql"] = [Reply("Too many requests", 429, {"Retry-After": 0}), relay.forward]
    assert not any(isinstance(e, Failed) for e in fetched(crawler, **services))
    relay["/sparql"] = Reply("Too many requests", 429)
    relay.requests.clear()
    job = crawler.job(wikidata=services)
    assert "limits the rate" in job.run().sources[0].error
    assert "pause" in job.run().sources[0].error
    assert len(queries(relay)) == 1


def test_a_refusal_is_quoted_with_what_to_mend(crawler, relay, services):
    relay["/w/api.php"] = Reply("<html><body><p>Please set a user-agent.</p></body></html>", 403)
    (failure,) = fetched(crawler, **services)
    assert '"Please set a user-agent."' in failure.cause
    assert "set sources.contact" in failure.cause


def test_an_endpoint_loaded_from_a_dump_gives_its_lists():
    store = Store()
    store.load(
        """<http://www.wikidata.org/entity/Q1> <http://www.wikidata.org/prop/direct/P31>
            <http://www.wikidata.org/entity/Q2> .
        [] <http://schema.org/about> <http://www.wikidata.org/entity/Q1> ;
            <http://wikiba.se/ontology#sitelinks> 30 .""",
        RdfFormat.TURTLE,
    )
    assert in_memory(store).popular(["Q2"], 25, 10) == ["Q1"]


def in_memory(store):
    def select(query):
        reply = store.query(query).serialize(format=QueryResultsFormat.JSON)
        return json.loads(reply)["results"]["bindings"]

    return Sparql(select)


@given(st.text(st.sampled_from("ab \"'{}<>#@%$.;é"), min_size=1))
def test_any_name_stays_a_name_in_the_query(name):
    store = Store()
    label = NamedNode("http://www.w3.org/2000/01/rdf-schema#label")
    for item, text in (("Q1", name), ("Q2", "other")):
        iri = NamedNode(f"http://www.wikidata.org/entity/{item}")
        store.add(Quad(iri, label, Literal(text, language="en")))
    assert in_memory(store).called([name]) == ["Q1"]


def test_rounds_store_the_best_known_with_their_leads_first(crawler, relay, services, monkeypatch):
    monkeypatch.setattr("ingest.sources.wikidata.FIRST_ROUND", 1)
    film = {"extract": "The Salt Road is a film from 1994. It was made on the northern coast."}
    relay["/api"] = wikipedia({"The Salt Road": film, "Port Ellery": {"extract": LEAD}})
    run = crawler.job(wikidata=services, wikipedia={"endpoint": relay.url("/api")}).run()
    assert [(source.name, source.failed) for source in run.sources] == [
        ("wikidata", 0),
        ("wikidata names", 0),
        ("wikipedia", 0),
    ]
    assert crawler.posts(run.sources[2]).keys() == {"The Salt Road", "Port Ellery"}
    assert run.sources[2].added == 2
    asked = [r.query.get("titles") or r.query.get("ids") or "" for r in relay.requests]
    assert next(a for a in asked if "Salt Road" in a or "Q904" in a).startswith("The Salt Road")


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
