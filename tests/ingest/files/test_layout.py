"""Tables as people lay them out: with units, several to a sheet, as FAQs, and tightly printed."""

import io
import json

import pytest
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from graph.model import SentenceForm
from tests.ingest.files.reading import documents, failures, read, read_out, said
from tests.ingest.files.writers import saved, workbook

POTS = [["Name", "Height", "Price"], ["Tall Jug", "40", "90"], ["Salt Pig", "12", "25"]]
HOURS = [["Day", "Opens"], ["Monday", "9am"], ["Tuesday", "10am"], ["Friday", "8am"]]


def as_file(ending, rows):
    if ending == "xlsx":
        return "Pots.xlsx", saved(workbook(Sheet1=rows))
    if ending == "md":
        lines = [f"| {' | '.join(row)} |" for row in rows]
        return "Pots.md", "\n".join([lines[0], "|-" * len(rows[0]) + "|", *lines[1:]])
    return "Pots.csv", "".join(",".join(row) + "\n" for row in rows)


@pytest.mark.parametrize("ending", ["csv", "xlsx", "md"])
@pytest.mark.parametrize("units", [["", "cm", "£"], ["Units", "(cm)", "[£]"]])
def test_a_row_of_units_joins_the_header(ending, units):
    clean = [["Name", "Height (cm)", "Price (£)"], *POTS[1:]]
    assert said(*as_file(ending, [POTS[0], units, *POTS[1:]])) == said(*as_file(ending, clean))


def test_a_first_row_of_words_is_no_row_of_units():
    rows = [POTS[0], ["Egg Cup", "tiny", "free"], *POTS[1:]]
    assert documents(read(*as_file("csv", rows)))[0].title == "Egg Cup"


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_each_table_on_a_sheet_has_its_own_header(ending):
    entries = read(*as_file(ending, [*POTS, [], ["Opening hours"], *HOURS]))
    assert [each.title for each in entries] == ["Tall Jug", "Salt Pig", "Opening hours"]
    assert "Day: Tuesday; Opens: 10am" in entries[-1].text


def test_tables_side_by_side_are_read_apart():
    rows = [[*left, None, *right] for left, right in zip([*POTS, [None] * 3], HOURS, strict=True)]
    jug, _, hours = read(*as_file("xlsx", rows))
    assert dict(jug.columns) == {"Height": "40", "Price": "90"}
    assert "Day: Friday; Opens: 8am" in hours.text


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_an_empty_row_alone_parts_no_table(ending):
    more = [["Garden Urn", "unknown", "sold"], ["Milk Pan", "9", "14"]]
    assert said(*as_file(ending, [*POTS, [], *more])) == said(*as_file(ending, POTS + more))


ASKED = {"Can I bring a dog?": "Only guide dogs.", "Is there a lift?": "Yes, by the shop."}


@pytest.mark.parametrize(
    "names",
    [("q", "a"), ("Question", "Answer"), ("prompt", "response"), ("FAQ question", "answer_text"),
     ("title", "reply")],
)  # fmt: skip
def test_questions_and_answers_are_an_faq_under_any_usual_names(names):
    rows = [dict(zip(names, pair, strict=True)) for pair in ASKED.items()]
    for name, content in (
        ("faq.json", json.dumps(rows)),
        ("faq.json", json.dumps({"title": "Help", "faqs": rows})),
        ("faq.json", json.dumps(ASKED)),
        ("faq.csv", "\n".join(f'"{one}","{other}"' for one, other in [names, *ASKED.items()])),
    ):
        passages = [each for page in read(name, content) for each in read_out(page)[0]]
        assert {each.question: each.quote for each in passages} == ASKED
        assert {each.form for each in passages} == {SentenceForm.FAQ}


def test_a_pdf_tables_cells_may_nearly_touch():
    rows = [["Pot", "Made by", "Price"], ["Tall salt jug", "Ada Fenn", "£90"], ["Pan", "Bo", "£5"]]
    stream = io.BytesIO()
    canvas, left = Canvas(stream), [70]
    for column in zip(*rows, strict=True):
        left.append(left[-1] + max(stringWidth(cell, "Helvetica", 12) for cell in column) + 5)
    for number, row in enumerate(rows):
        for x, cell in zip(left, row, strict=False):
            canvas.drawString(x, 700 - 18 * number, cell)
    canvas.save()
    [page] = read("Pots.pdf", stream.getvalue())
    assert page.text.splitlines()[0] == "Pot: Tall salt jug; Made by: Ada Fenn; Price: £90"


def test_a_dump_in_utf16_is_refused_by_name():
    item = {"type": "item", "id": "Q1", "labels": {"en": {"language": "en", "value": "Clay"}}}
    [(_, cause)] = failures(read("dump.json", json.dumps([item]).encode("utf-16")))
    assert "UTF-16" in cause


@pytest.mark.parametrize(
    ("content", "first"),
    [
        ("Opens,Closes,Day\nclosed,closed,Monday\n9am,5pm,Friday", "opens closed, closes closed"),
        ("Opens,Closes\nclosed,closed\n9am,5pm\n9am,8pm", "closed, closes closed"),
        ("NAME,YEAR,ISBN\nClay,1990.0,12\nKilns,1991.0,13", "Clay, year 1990, ISBN 12."),
    ],
)
def test_a_row_is_said_alike_however_it_was_saved(content, first):
    assert first in said("Pots.csv", content)[0]


def test_json_ld_is_known_wherever_its_context_stands():
    thing = {"name": "Tall Jug", "@id": "http://pots.example/jug", "@context": "https://schema.org"}
    assert "@" not in " ".join(said("jug.json", json.dumps(thing)))
