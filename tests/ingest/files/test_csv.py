import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.ingest.files.reading import documents, epoch, failures, read

WANTED = [("Fares rise", "Fares rise, again."), ("Rovers win", "They won.")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'title,text\nFares rise,"Fares rise, again."\nRovers win,They won.\n'),
        (
            "a.csv",
            "\ufeffsep=;\r\nHeadline;Body\r\nFares rise;Fares rise, again.\r\nRovers win;They won.",
        ),
        (
            "a.csv",
            "Story;;\n;;\nHED ;Copy;\nFares rise;Fares rise, again.;\n;;\nRovers win;They won.;\n",
        ),
        ("a.csv", 'title, text, date\nFares rise, "Fares rise, again."\nRovers win, They won.\n'),
        ("a.csv", "title|text\nFares rise|Fares rise, again.\ntitle|text\nRovers win|They won.\n"),
        ("a.txt", "Headline\tBody\nFares rise\tFares rise, again.\nRovers win\tThey won.\n"),
    ],
)
def test_spreadsheets_as_they_are_saved(name, content):
    assert [(entry.title, entry.text) for entry in read(name, content)] == WANTED


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b"2,Fares rise,Fares rise, again.", "4 cells under 3"),
        (b'2,Fares rise,"Never closed.', "never closed"),
        (b"the rest of a broken line,x,", "only 3 of"),
        (b"2,Fares rise", "only 2 of"),
    ],
)
def test_a_bad_row_is_reported_and_the_rest_load(bad, cause):
    header = b"id,title,text,date" if "only" in cause else b"id,title,text"
    entries = read("a.csv", header + b'\n1,A,"Two\nlines."\n' + bad + b'\n3,C,"Last, too."\n')
    assert [document.text for document in documents(entries)] == ["Two\nlines.", "Last, too."]
    [(where, reported)] = failures(entries)
    assert where == "a.csv, line 4"
    assert cause in reported


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Tea,2,4\nCake,3,5\n", "no header names"),
        ("title,text,Text\na,b,c\n", "two columns named 'text'"),
        ("title,text\n", "no rows"),
        ("title,text\nA,B\n".encode("utf-16-le"), "not UTF-8"),
    ],
)
def test_a_table_that_cannot_be_read_says_why(content, cause):
    [failed] = read("a.csv", content)
    assert cause in failed.cause


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", "title;text\r\nCafé opens;{}\r\n"), ("a.txt", "Café opens\r\n\r\n{}")],
)
def test_text_as_windows_saves_it(name, content, encoding):
    text = "Zoë’s crêpes cost £3 – or €4."
    [post] = read(name, content.format(text).encode(encoding))
    assert (post.title, post.text) == ("Café opens", text)


def test_sound_utf8_is_never_taken_for_windows_text():
    rows = "name,artist\n玖铃懂锤玖铃懂锤,Zoë Fenn\nThe Kiln,Bo Lund\n"
    assert read("a.csv", rows)[0].title == "玖铃懂锤玖铃懂锤"


def dated(*dates):
    return read("a.csv", "text;date\n" + "".join(f"Story {n}.;{d}\n" for n, d in enumerate(dates)))


@pytest.mark.parametrize(
    "date",
    [
        "2024-03-14", "14/03/2024", "3/14/24", "14.03.2024", "2024/03/14", "14 March 2024",
        "March 14th, 2024", "45365", "20240314", "1710374400", "1710374400000",
        "2024-03-14T05:30:00+05:30", "Wed, 13 Mar 2024 19:00:00 EST", "14 Mar 2024 02:00 GMT+2",
    ],
)  # fmt: skip
def test_date_spellings(date):
    assert [entry.published for entry in dated(date)] == [epoch(2024, 3, 14)]


def test_a_later_row_settles_an_ambiguous_date():
    assert dated("01/02/2024", "25/02/2024")[0].published == epoch(2024, 2, 1)
    assert dated("01/02/2024", "02/25/2024")[0].published == epoch(2024, 1, 2)


@pytest.mark.parametrize(
    "dates", [["01/02/2024"], ["01/02/2024", "25/02/2024", "02/25/2024"], ["March 2024"], ["soon"]]
)
def test_a_date_is_never_guessed(dates):
    entries = dated(*dates)
    [(where, cause)] = failures(entries)
    assert where == "a.csv, line 2"
    assert dates[0] in cause
    assert documents(entries)[0].published is None


@given(
    st.lists(st.text('ab ,;"\n\t', max_size=12), min_size=1, max_size=5), st.sampled_from(",;\t|")
)
def test_whatever_a_csv_writer_writes_is_read_back(scraps, separator):
    texts = [f"Row{number} {scrap} end" for number, scrap in enumerate(scraps)]
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([("id", "text"), *enumerate(texts)])
    found = [entry.text.split() for entry in read("a.csv", out.getvalue())]
    assert found == [text.split() for text in texts]
