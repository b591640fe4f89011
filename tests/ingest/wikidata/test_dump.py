import gzip
import json
from io import BytesIO

import pytest

from graph.model import Item, Property, Statement
from ingest.document import Failed, Skipped
from ingest.wikidata.dump import dump_entries, is_dump
from ingest.wikidata.triples import triples_entries
from tests.ingest.wikidata.world import ENTITIES, world_triples

# A dump has no redirects.
LINES = [json.dumps(each).replace("Q990", "Q903") for each in ENTITIES.values()]
DUMP = "[\n" + ",\n".join(LINES) + "\n]\n"


def read(text):
    return list(dump_entries(BytesIO(text.encode()), "dump.json"))


def items(entries):
    return {entry.topic.id: entry for entry in entries if isinstance(entry, Item)}


def test_a_dump_gives_what_the_triples_give():
    entries = read(DUMP)
    from_json, from_rdf = items(entries), items(triples_entries(BytesIO(world_triples()), ""))
    for key in ("Q901", "Q904"):
        assert from_json[key] == from_rdf[key]
    assert from_json["Q902"].statements == from_rdf["Q902"].statements
    assert Property(id="P57", label="director", aliases=("directed by",)) in entries
    assert Skipped("dump.json, line 11", "no English label") in entries


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + DUMP.replace("\n", "\r\n"),
        "\n".join(LINES),
        DUMP.replace("\n", ""),
        json.dumps(json.loads(DUMP), indent=2),
        json.dumps({"entities": {each["id"]: each for each in json.loads(DUMP)}}, indent=1),
    ],
    ids=["windows", "lines", "one line", "indented", "reply"],
)
def test_it_may_be_saved_in_other_ways(text):
    assert is_dump(text.encode()[:4096])
    assert items(read(text)) == items(read(DUMP))


def test_other_json_is_no_dump():
    assert not is_dump(b'[{"id": "Q1", "type": "item", "title": "A question", "labels": []}]')


def test_a_bad_line_is_named_and_the_rest_load():
    entries = read(DUMP.replace("[\n", '[\n{"id": "Q1", "labels": {"en": 3}},\n{"cut\n', 1))
    assert [e.where for e in entries if isinstance(e, Failed)] == [
        "dump.json, line 2",
        "dump.json, line 3",
    ]
    assert items(entries) == items(read(DUMP))


def test_recorded_entities(real_data):
    def recorded(key):
        with gzip.open(real_data / "wikidata" / "raw" / f"entitydata_{key}.json.gz") as file:
            (item,) = dump_entries(file, key)
        return item

    adams, constantine = recorded("Q42"), recorded("Q8413")
    assert (adams.topic.label, adams.topic.types) == ("Douglas Adams", ("Q5",))
    assert Statement(property="P569", value="1952-03-11") in adams.statements
    assert "0337-05-22" in [s.value for s in constantine.statements if s.property == "P570"]
