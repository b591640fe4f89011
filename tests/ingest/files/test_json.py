import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graph.model import PostKind
from ingest.document import Document, Failed, Skipped
from tests.ingest.files.reading import documents, epoch, failures, read, read_rows

ROWS = [{"id": n, "title": f"Bridge {n} opens", "text": f"Bridge {n} is open."} for n in (1, 2, 3)]
LINES = [json.dumps(row) for row in ROWS]
COLUMNS = {name: dict(enumerate(row[name] for row in ROWS)) for name in ROWS[0]}


@pytest.mark.parametrize(
    "content",
    [
        "\n".join(LINES),
        "\ufeff" + "\r\n\r\n".join(LINES),
        "\r".join(LINES),
        "// exported today\n" + "\n".join(LINES),
        "```json\n" + "\n".join(LINES) + "\n```\n",
        "[\n" + ",\n".join(LINES) + ",\n]",
        json.dumps(ROWS),
        json.dumps(ROWS, indent=2),
        "\n".join(json.dumps(row, indent=2) for row in ROWS),
        json.dumps({"title": "Export", "articles": ROWS}),
        json.dumps({"response": {"docs": ROWS}}, indent=1),
        json.dumps({"bulletins": ROWS}),
        json.dumps({name: [row[name] for row in ROWS] for name in ROWS[0]}),
        json.dumps(COLUMNS),
        json.dumps({"exported": "today", **COLUMNS}),
        json.dumps({row["id"]: {"title": row["title"], "text": row["text"]} for row in ROWS}),
        gzip.compress("\n".join(LINES).encode(), mtime=0),
    ],
)
@pytest.mark.parametrize("name", ["a.json", "A.JSONL.GZ"])
def test_every_layout_gives_the_same_posts(name, content):
    found = [(entry.external_id, entry.title, entry.text) for entry in read(name, content)]
    assert found == [(str(row["id"]), row["title"], row["text"]) for row in ROWS]


@pytest.mark.parametrize(
    "row",
    [
        {"title": ["Bridge opens"], "text": ["It is open.", "Cars cross it."]},
        {
            "title": {"rendered": "Bridge opens"},
            "text": {"rendered": "It is open.\nCars cross it."},
        },
    ],
)
def test_a_post_in_parts_is_not_taken_for_a_table(row):
    (post,) = read_rows(row)
    assert (post.title, post.text) == ("Bridge opens", "It is open.\nCars cross it.")


@pytest.mark.parametrize("place", [0, 1, 3])
@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b'{"title": "Cut', "not valid JSON"),
        (b'{"title": "Cut", "text":', "not valid JSON"),
        (b"42", "expected an object"),
        (b'{"id": 9}', "no title and no text"),
        (b'{"text": 7}', "not words"),
        (b'{"text": "caf\x81"}', "not UTF-8"),
        (b'{"kind": "poem", "text": "Roses."}', "'poem' is not one of"),
        (b'{"kind": "encyclopedia", "text": "Oslo is a city."}', "needs a Wikidata id"),
        (b'{"text": ' + b"[" * 300 + b"]" * 300 + b"}", "nested deeper"),
        (b'{"text": ' + b"[" * 50_000 + b"}", "nested deeper"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_row_is_reported_and_the_rest_load(bad, cause, place):
    lines = [line.encode() for line in LINES]
    lines.insert(place, bad)
    entries = read("a.jsonl", b"\n".join(lines))
    assert len(documents(entries)) == 3
    [(where, reported)] = failures(entries)
    assert where == f"a.jsonl, line {place + 1}"
    assert cause in reported


def test_a_bad_item_of_an_array_costs_only_itself():
    entries = read("a.json", json.dumps(ROWS, indent=2).replace('"id": 2,', '"id": 2'))
    assert [document.external_id for document in documents(entries)] == ["1", "3"]
    assert [where for where, _ in failures(entries)] == ["a.json, line 7"]


def test_an_array_that_stops_early_is_reported():
    entries = read("a.json", "[" + ",".join(LINES))
    assert len(documents(entries)) == 3
    assert "cut off" in failures(entries)[0][1]


def test_every_field_is_kept_as_plain_text():
    [post] = read_rows(
        {
            "Article ID": 7.0,
            "Headline": "Fish &amp;amp; <b>chips</b>",
            "articleBody": "<p>One\nline.</p><script>x()</script><p>Is 2 < 3 at AT&T?</p>",
            "source": {"id": None, "name": "Bay Courier"},
            "Section": ["food", "local"],
            "License": "CC BY 4.0",
            "Link": "https://ed:secret@courier.example/a?x=1&amp;y=2",
            "Publish Date (UTC)": "1969-07-20",
            "comments": ["Too salty.", {"text": "<i>Just right.</i>", "attribution": "a cook"}],
        }
    )
    assert (post.external_id, post.title) == ("7", "Fish & chips")
    assert post.text == "One line.\nIs 2 < 3 at AT&T?"
    assert (post.publisher, post.category, post.licence) == ("Bay Courier", "food", "CC BY 4.0")
    assert (post.url, post.published) == ("https://courier.example/a?x=1&y=2", epoch(1969, 7, 20))
    said = [(comment.text, comment.attribution) for comment in post.comments]
    assert said == [("Too salty.", "a reader"), ("Just right.", "a cook")]


@pytest.mark.parametrize("url", ["javascript:alert(1)", "file:///notes", "http://[", 5])
def test_only_web_addresses_are_kept(url):
    assert read_rows({"text": "Words.", "url": url})[0].url is None


def test_kinds():
    entry, joke, fact, headline = read_rows(
        {"kind": "encyclopedia", "about": "Q585", "text": "Oslo is a city."},
        {"kind": "Joke", "title": "Why is the gate calm?", "text": "it never loses its hinge"},
        {"kind": "fact", "title": "Otters", "text": "Otters hold hands"},
        {"title": "Fares rise", "description": "Fares will rise in May. The operator sa..."},
    )
    assert (entry.kind, entry.about) == (PostKind.ENCYCLOPEDIA, "Q585")
    assert joke.text == "Why is the gate calm? It never loses its hinge."
    assert fact.text == "Otters hold hands."
    assert (headline.kind, headline.text) == (PostKind.HEADLINE, "Fares will rise in May.")


def test_a_catalogue_of_descriptions_is_not_taken_for_articles():
    [(_, cause)] = failures(read_rows({"label": "Oslo", "description": "capital of Norway"}))
    assert "not posts" in cause


def test_a_story_in_an_unknown_column_is_kept():
    [post] = read_rows({"title": "Fares rise", "prose": "word " * 80})
    assert post.text.count("word") == 80


def test_every_list_of_posts_is_read():
    lists = {"sport": ROWS[:1], "tags": [{"name": "Local"}], "business": ROWS[1:]}
    cup, tags, *others = read("a.json", json.dumps(lists))
    assert [post.category for post in (cup, *others)] == ["sport", "business", "business"]
    assert tags == Skipped("a.json, line 1, tags", "a list that holds no posts")


VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=30),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=5,
)
NAMES = "id title text url published source kind about comments subreddit score selftext created"


@given(st.dictionaries(st.sampled_from(NAMES.split()), VALUES, min_size=1), st.booleans())
def test_any_row_gives_a_post_or_a_reason(row, from_reddit):
    entries = read_rows(ROWS[0], {**row, "subreddit": "jokes"} if from_reddit else row)
    assert len(entries) >= 2
    assert all(isinstance(entry, Document | Failed | Skipped) for entry in entries)
