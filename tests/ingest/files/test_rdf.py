import json

import pytest
from pyoxigraph import RdfFormat, parse, serialize

from ingest.files.formats import read_bytes

TURTLE = """
@prefix : <https://torr.example/id/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix schema: <http://schema.org/> .
:p3 rdfs:label "painted by" .
:w1 a :OilPainting ; rdfs:label "Low Tide"@en, "Marée basse"@fr ; :p3 :a1 ;
    schema:dateCreated "1930" ; rdfs:comment "It shows the sands at dawn." ;
    :place <http://www.wikidata.org/entity/Q585> ; :donor :per_aske ;
    :frame [ :wood "oak" ] ; :tags ( "sea" "sand" ) .
:a1 a schema:Person ; schema:name "Una Vell" ; schema:alternateName "Vell of Skarn" .
:a2 a schema:Person ; schema:name "Una Vell" .
"""


def read_as(name, content):
    return list(read_bytes(name, content.encode() if isinstance(content, str) else content))


def written_as(rdf_format):
    return serialize(parse(TURTLE, RdfFormat.TURTLE), format=rdf_format)


@pytest.mark.parametrize("syntax", [RdfFormat.TURTLE, RdfFormat.JSON_LD, RdfFormat.N_TRIPLES])
def test_each_syntax_gives_the_same_things(syntax):
    documents = read_as(f"works.{syntax.file_extension}", written_as(syntax))
    work, painter, namesake = sorted(documents, key=lambda d: (d.title, d.external_id))
    assert (work.title, work.thing.topic.description) == ("Low Tide", "oil painting")
    stated = {
        (s.property.removeprefix("own:"), s.value or s.object_id) for s in work.thing.statements
    }
    assert stated == {
        ("type", "oil painting"),
        ("painted by", "Una Vell"),
        ("date created", "1930"),
        ("place", "Q585"),
        ("donor", "Per Aske"),
        ("frame wood", "oak"),
        ("tags", "sea"),
        ("tags", "sand"),
    }
    objects = {statement.object_id for statement in work.thing.statements}
    assert painter.thing.topic.id in objects
    assert namesake.thing.topic.id not in objects
    assert (painter.thing.topic.aliases, painter.thing.topic.types) == (("Vell of Skarn",), ("Q5",))
    assert work.text.startswith("It shows the sands at dawn.\nName: Low Tide; ")
    assert [part.text for part in work.left_out] == ["Marée basse"]


def test_schema_org_needs_no_fetch_and_no_iris():
    work = {"@context": "https://schema.org", "@type": "Painting", "name": "Low Tide"}
    work["creator"] = {"@type": "Person", "name": "Una Vell"}
    things = {d.title: d.thing for d in read_as("work.json", json.dumps(work))}
    assert things["Una Vell"].topic.id in {s.object_id for s in things["Low Tide"].statements}


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.ttl", TURTLE[:-9], "not valid Turtle: Parser error at line 11"),
        ("a.jsonld", '{"@context": ', "not valid JSON-LD"),
        ("a.jsonld", '{"@context": "context.jsonld"}', "does not fetch"),
    ],
)
def test_a_bad_file_names_the_cause(name, text, cause):
    [failure] = read_as(name, text)
    assert cause in failure.cause


def test_schema_orgs_questions_keep_their_answers():
    question = {"name": "May I pick apples?", "acceptedAnswer": {"text": "<p>Only windfalls.</p>"}}
    page = {"@context": "https://schema.org", "@type": "FAQPage", "mainEntity": [question]}
    [entry] = read_bytes("faq.jsonld", json.dumps(page).encode())
    assert (entry.title, entry.text, entry.thing) == (question["name"], "Only windfalls.", None)
