import pytest
from hypothesis import given
from hypothesis import strategies as st

from ingest.document import Skipped
from ingest.files.newsapi import newsapi_entries
from tests.ingest.files.reading import documents, read, read_rows

URL = "https://www.courier.example/fares-rise"


def key(name="a.jsonl", **row):
    return read_rows(row, name=name)[0].key


@pytest.mark.parametrize("same", [{"id": 1}, {"url": URL}, {"title": "Fares rise"}])
def test_a_changed_article_keeps_its_key(same):
    assert key(text="Old.", **same) == key(text="New.", **same)


def test_an_edited_text_file_keeps_its_key():
    assert read("a.md", "# Old\n\nOld.")[0].key == read("a.md", "# New\n\nNew.")[0].key


def test_one_address_from_two_sources_is_one_post():
    article = {"title": "Fares rise", "url": "http://courier.example/fares-rise/?utm_source=x"}
    [crawled] = newsapi_entries({"articles": [article]}, "NewsAPI")
    assert crawled.key == key(id=4, text="Fares rise.", url=URL)


@pytest.mark.parametrize("url", [None, "https://courier.example/", "https://courier.example/sport"])
@pytest.mark.parametrize("row_id", [1, "a1", "row-1", "article-0001"])
def test_numbered_rows_of_two_files_stay_apart(row_id, url):
    row = {"id": row_id, "text": "Words.", "url": url}
    assert key("mon/a.jsonl", **row) != key("tue/a.jsonl", **row)


@pytest.mark.parametrize("row_id", ["sample-apollo-11", "9f1c2e7a-55b0-4c1d-8e2f-0a1b2c3d4e5f"])
def test_a_distinctive_id_does_not_depend_on_the_file(row_id):
    assert key("mon/a.jsonl", id=row_id, text="Old.") == key("b.jsonl", id=row_id, text="New.")


def test_rows_that_share_an_address_keep_their_keys_in_any_order():
    rows = [{"id": number, "url": URL, "text": f"Story {number}."} for number in (1, 2)]
    keys = [entry.key for entry in read_rows(*rows)]
    assert keys[0] != keys[1]
    assert [entry.key for entry in read_rows(*rows[::-1])] == keys[::-1]


def test_a_fact_does_not_replace_the_article_that_it_cites():
    assert key(kind="fact", text="Fares rose.", url=URL) != key(text="Fares rose.", url=URL)


def test_a_repeated_row_is_skipped():
    row = {"id": 1, "text": "Words."}
    assert read_rows(row, row)[1] == Skipped("rows.jsonl, line 2", "repeats an earlier item")


@given(
    st.lists(
        st.fixed_dictionaries(
            {
                "id": st.sampled_from([None, 1, 2]),
                "url": st.sampled_from([None, URL, URL + "-again"]),
                "title": st.sampled_from([None, "A", "B"]),
                "text": st.sampled_from(["One.", "Two.", "Three."]),
            }
        ),
        min_size=1,
    )
)
def test_no_row_is_lost_to_another(rows):
    found = documents(read_rows(*rows))
    assert len({document.key for document in found}) == len(found)
    assert {(d.title, d.text) for d in found} == {(row["title"], row["text"]) for row in rows}
