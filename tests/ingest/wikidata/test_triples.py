import csv
import gzip
from datetime import date
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graph.errors import InvalidRequestError
from graph.model import Item, Property, Statement, Topic
from ingest.document import Failed, Skipped
from ingest.wikidata import triples
from ingest.wikidata.triples import triples_entries
from ingest.wikidata.values import date_value, quantity_value
from tests.ingest.wikidata.world import world_triples

WORLD = world_triples()


def read(data):
    return list(triples_entries(BytesIO(data), "world.nt"))


@pytest.fixture(scope="module")
def items():
    return {entry.topic.id: entry for entry in read(WORLD) if isinstance(entry, Item)}


def test_an_item_has_its_english_terms_types_and_wikipedia_title(items):
    assert items["Q901"].topic == Topic(
        id="Q901",
        label="The Salt Road",
        description="1994 film",
        aliases=("Salt Road",),
        types=("Q11424",),
        sitelinks=60,
        wikipedia_title="The Salt Road",
    )


def test_a_default_label_serves_and_a_foreign_one_does_not(items):
    assert items["Q902"].topic.label == "Ilse Varga"
    assert Skipped("world.nt, Q907", "no English label") in read(WORLD)


def test_properties_come_with_their_aliases():
    assert Property(id="P57", label="director", aliases=("directed by",)) in read(WORLD)


def test_redirects_scores_and_units_are_read_and_identifiers_left_out(items):
    assert items["Q901"].statements == (
        Statement(property="P31", object_id="Q11424"),
        Statement(property="P57", object_id="Q902"),
        Statement(property="P161", object_id="Q903"),
        Statement(property="P444", value="7.5/10"),
        Statement(property="P444", value="91%", preferred=True, reviewer="Reel Tally"),
        Statement(property="P577", value="1994"),
        Statement(property="P910", object_id="Q908"),
        Statement(property="P2047", value="95"),
    )


def test_a_real_first_of_january_stays_and_deprecated_or_unknown_values_go(items):
    assert items["Q902"].statements[1:] == (Statement(property="P569", value="1950-01-01"),)


def test_former_values_are_marked_and_a_century_is_no_year(items):
    assert items["Q904"].statements == (
        Statement(property="P6", object_id="Q902", ended=True),
        Statement(property="P6", object_id="Q903", preferred=True),
        Statement(property="P31", object_id="Q515"),
        Statement(property="P1082", value="52000", preferred=True),
    )


@given(st.randoms())
def test_line_order_and_windows_line_ends_change_nothing(random):
    lines = WORLD.splitlines()
    random.shuffle(lines)
    assert read(b"\xef\xbb\xbf" + b"\r\n".join(lines)) == read(WORLD)


@given(st.integers(0, 50), st.sampled_from([b"nonsense", b'<a> <b> "open', b"\xff\xfe", b"<x> ."]))
def test_a_bad_line_is_named_and_the_rest_load(position, bad):
    lines = WORLD.splitlines()
    lines.insert(position, bad)
    failure, *rest = read(b"\n".join(lines))
    assert failure.where == f"world.nt, line {position + 1}"
    assert rest == read(WORLD)


def test_sitelinks_are_found_where_dumps_put_them(items):
    node = b"<https://www.wikidata.org/wiki/Special:EntityData/Q901>"
    entity, count = (
        b"<http://www.wikidata.org/entity/Q901>",
        b" <http://wikiba.se/ontology#sitelinks>",
    )
    moved = WORLD.replace(entity + count, node + count)
    assert moved != WORLD
    assert items["Q901"] in read(moved + b"%s <http://schema.org/about> %s .\n" % (node, entity))


def test_triples_that_are_not_wikidata_are_reported():
    (failure,) = read(b'<http://example.org/a> <http://example.org/b> "c" .\n')
    assert isinstance(failure, Failed)
    assert "rdfs:label" in failure.cause


def test_a_file_that_is_not_triples_is_refused_early():
    with pytest.raises(InvalidRequestError, match="not N-Triples"):
        read(b"just some words\n" * 200_000)


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(triples, "MAX_TRIPLES", 10)
    with pytest.raises(InvalidRequestError, match="over 10 lines"):
        read(WORLD)


@pytest.mark.parametrize(
    ("text", "precision", "calendar", "expected"),
    [
        ("1977-09-15T00:00:00Z", None, None, "1977-09-15"),
        ("1977-09-01T00:00:00Z", None, None, "1977-09"),
        ("1977-09-15T00:00:00Z", 9, None, "1977"),
        ("1977-09-15T00:00:00Z", 14, None, "1977-09-15"),
        ("1616-05-03T00:00:00Z", 11, "Q1985786", "1616-04-23"),
        ("1643-01-04T00:00:00Z", 11, "Q1985786", "1642-12-25"),
        ("-0043-03-13T00:00:00Z", 11, None, None),
        ("1977-00-00T00:00:00Z", None, None, "1977"),
        ("+1201-00-00T00:00:00Z", 7, None, None),
        ("+1977-01-00T00:00:00Z", 10, None, "1977-01"),
        ("1977-13-45T00:00:00Z", 11, "Q1985786", None),
    ],
)
def test_dates(text, precision, calendar, expected):
    assert date_value(text, precision, calendar) == expected


@given(st.dates(min_value=date(1, 1, 1)))
def test_a_date_without_precision_never_claims_a_first_day(day):
    value = date_value(f"{day.isoformat()}T00:00:00Z")
    assert day.isoformat().startswith(value)
    assert not value.endswith("-01")


@given(st.integers(0, 10**15))
def test_counts_are_written_in_full(count):
    assert quantity_value(f"+{count}.0", "P1082") == str(count)


def test_real_items_match_the_statement_table(real_data):
    def wanted(item):
        return item.endswith("77")

    with gzip.open(real_data / "wikidata" / "wikidata.nt.gz") as file:
        lines = [line for line in file if wanted(line.partition(b">")[0].decode())]
    with gzip.open(real_data / "wikidata" / "statements.tsv.gz", "rt") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if wanted(row["subject"])]
    found = {
        (item.topic.id, each.property, each.object_id or each.value)
        for item in read(b"".join(lines))
        if isinstance(item, Item)
        for each in item.statements
    }
    certain = [r for r in rows if r["kind"] in ("item", "year")]
    assert len(found) == len(rows) > 1000
    assert found >= {(row["subject"], row["property"], row["object"]) for row in certain}
