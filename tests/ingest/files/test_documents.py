import io
import re
from dataclasses import replace
from datetime import date, time

import docx
import pptx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.comments import Comment
from openpyxl.styles import Font
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from graph.model import PostKind
from ingest.document import Document, Skipped
from ingest.files import limits
from tests.ingest.files import writers
from tests.ingest.files.reading import documents, failures, read, read_out, reasons, said
from tests.ingest.files.writers import WRITERS, saved

LONG = (
    "The garden was laid out by Ada Fenn on the site of a brickworks, and its glasshouse holds "
    "ferns from five continents, some of which are older than the building itself."
)
GUIDE = [
    ("heading", "History"),
    ("prose", LONG),
    ("heading", "Prices"),
    ("list", ["Adults: £8", "Students: £5"]),
    ("heading", "Opening hours"),
    ("table", [["Day", "Opens", "Closes"], ["Monday", "9am", "5pm"], ["Sunday", "11am", "4pm"]]),
    ("heading", "Can I bring a picnic?"),
    ("prose", "Yes. There are tables by the pond."),
]


@pytest.mark.parametrize("extension", WRITERS)
def test_every_format_gives_the_same_passages(extension):
    content = WRITERS[extension]("Fenn Garden", GUIDE)
    [page] = read(f"guide.{extension}", content)
    assert (page.kind, page.title) == (PostKind.REFERENCE, "Fenn Garden")
    assert Document.from_original(page.as_original()) == page
    assert [passage.text for passage in read_out(page)[0]] == [
        "History",
        LONG,
        "Prices",
        "Prices: Adults, £8.",
        "Prices: Students, £5.",
        "Opening hours",
        "Opening hours: Monday, opens 9am, closes 5pm.",
        "Opening hours: Sunday, opens 11am, closes 4pm.",
        "Can I bring a picnic? Yes. There are tables by the pond.",
    ]


PHRASES = st.builds(
    "{}{}{}".format,
    st.sampled_from(["", "", "The ", "Read more: ", "Please ", "OSLO - ", "Correction: ", "Note "]),
    st.sampled_from(["@", "@ @", "@: @", "@ said the @ and @. Then @", "@ " * 90 + "@"]),
    st.sampled_from(["", ".", "?", ":", "..."]),
)
OUTLINES = st.lists(
    st.tuples(st.sampled_from(["heading", "prose"]), PHRASES)
    | st.tuples(st.just("list"), st.lists(PHRASES, min_size=1, max_size=3))
    | st.tuples(
        st.just("table"),
        st.lists(
            st.lists(st.sampled_from(["@", "@ @", ""]), min_size=3, max_size=3),
            min_size=1,
            max_size=3,
        ),
    ),
    max_size=6,
)


def numbered(part, words):
    """The part with a word of its own in the place of each "@"."""
    if not isinstance(part, str):
        return [numbered(each, words) for each in part]
    return re.sub("@", lambda _: words.append(f"fern{len(words)}x") or words[-1], part)


@pytest.mark.parametrize("extension", WRITERS)
@settings(max_examples=6)
@given(outline=OUTLINES, kind=st.sampled_from([PostKind.ARTICLE, PostKind.REFERENCE]))
def test_every_word_is_stored_or_accounted_for(extension, outline, kind):
    words = []
    content = WRITERS[extension]("Fenn Garden", [("prose", LONG), *numbered(outline, words)])
    [page] = read(f"a.{extension}", content)
    passages, left_out = read_out(replace(page, kind=kind))
    kept = [f"{passage.text} {passage.quote}" for passage in passages]
    found = re.findall(r"fern\d+x", " ".join([*kept, *(part.text for part in left_out)]))
    assert set(found) == set(words)


@pytest.mark.parametrize("extension", ["docx", "pptx", "epub", "pdf", "xlsx"])
def test_a_file_that_is_cut_off_says_so(extension):
    whole = WRITERS.get(extension, writers.word)("Fenn Garden", GUIDE)
    [(_, cause)] = failures(read(f"a.{extension}", whole[: len(whole) // 2]))
    assert "damaged, cut off" in cause


def test_locked_files_say_so():
    lock = {"META-INF/encryption.xml": '<e><CipherReference URI="OPS/b.xhtml"/></e>'}
    for name, content, cause in [
        ("a.pdf", writers.pdf("Plans", GUIDE, encrypt="fern"), "password-protected"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + bytes(600), "password-protected"),
        ("a.epub", writers.epub("Plans", GUIDE, **lock), "DRM"),
    ]:
        assert cause in failures(read(name, content))[0][1]


@pytest.mark.parametrize(
    ("limit", "extension"),
    [("MAX_MARKUP_BYTES", "docx"), ("MAX_PDF_PAGES", "pdf"), ("MAX_DOCUMENT_TEXT", "pdf")],
)
def test_limits(monkeypatch, limit, extension):
    monkeypatch.setattr(limits, limit, 0)
    [(_, cause)] = failures(read(f"a.{extension}", WRITERS[extension]("Fenn Garden", GUIDE)))
    assert "limit of" in cause


def test_scanned_pages_are_named():
    def scan(*texts):
        canvas = Canvas(stream := io.BytesIO())
        for text in texts:
            canvas.drawImage(ImageReader(Image.new("L", (4, 4))), 0, 0, 500, 700)
            canvas.drawString(70, 400, text)
            canvas.showPage()
        canvas.save()
        return read("a.pdf", stream.getvalue())

    assert "scanned" in failures(scan("", ""))[0][1]
    skipped, page = scan("The pond is deep.", "")
    assert skipped == Skipped("a.pdf, page 2", "a scanned page, with no text layer")
    assert page.text == "The pond is deep."


def test_lines_that_differ_in_their_numbers_are_no_running_footer():
    canvas = Canvas(stream := io.BytesIO())
    for room in range(4):
        canvas.drawString(70, 700, f"Room {room} holds ferns.")
        canvas.drawString(70, 30, f"Fenn Garden, sheet {room}")
        canvas.showPage()
    canvas.save()
    assert said("a.pdf", stream.getvalue()) == [f"Room {room} holds ferns." for room in range(4)]


def test_a_pdfs_markup_changes_no_fact():
    marked = "Entry is <strike>£9</strike> £8 for 10<super>4</super> m<super>2</super>"
    marked += " since 1987<super>3</super> or so."
    assert said("a.pdf", writers.pdf("Prices", [("prose", marked)])) == [
        "Entry is £8 for 10⁴ m² since 1987 or so."
    ]


def test_a_long_pdf_is_cut_at_its_headings_and_not_at_its_pages():
    def chapter(number):
        return " ".join(
            f"Bed {number}.{bed} was dug by Ada Fenn and her crew." for bed in range(500)
        )

    outline = [part for n in range(3) for part in (("heading", f"Plot {n}"), ("prose", chapter(n)))]
    parts = read("a.pdf", writers.pdf("Handbook", outline))
    assert [part.title for part in parts] == ["Handbook", "Handbook: Plot 1", "Handbook: Plot 2"]
    assert len({part.key for part in parts}) == 3
    assert [part.text.split() for part in parts] == [
        f"Plot {n} {chapter(n)}".split() for n in range(3)
    ]
    assert all(block.text.endswith("crew.") for part in parts for block in part.blocks[1:])
    assert reasons(parts[0]) == {"a page's header or footer"}


def test_what_word_hides_is_counted_and_not_kept():
    document = docx.Document()
    paragraph = document.add_paragraph("The gate opens at ")
    paragraph.add_run("eight ").font.strike = True
    paragraph.add_run("(code 7731) ").font.hidden = True
    document.add_comment(paragraph.add_run("nine."), "Ask the keeper")
    [page] = read("gate.docx", saved(document))
    assert page.text == "The gate opens at nine."
    assert reasons(page) == {"struck out", "hidden text", "a hidden comment"}
    assert not re.search(rb"7731|keeper|eight", page.as_original())


def test_hidden_slides_and_notes_are_counted_and_not_kept():
    deck = pptx.Presentation(io.BytesIO(writers.slides("Fenn Garden", GUIDE)))
    deck.slides[1].notes_slide.notes_text_frame.text = "Skip the lawsuit"
    deck.slides[2].element.set("show", "0")
    [page] = read("a.pptx", saved(deck))
    assert reasons(page) == {"a hidden slide", "a speaker's notes"}
    assert not re.search(rb"lawsuit|Adults", page.as_original())


def test_a_sheet_of_labels_has_no_header_and_a_formula_needs_its_value():
    book = writers.workbook(
        Contact=[["Address", "4 Kiln Lane"], ["Phone", "01632 9"], ["Sum", "=1+1"]]
    )
    assert said("a.xlsx", saved(book))[:2] == [
        "Contact: Address, 4 Kiln Lane.",
        "Contact: Phone, 01632 9.",
    ]
    assert "1 of its formulas" in failures(read("a.xlsx", saved(book)))[0][1]


def test_a_workbook_is_read_as_it_is_shown():
    book = writers.workbook(
        Plants=[
            ["Stock list"],
            ["Name", "Price", "Off", "Sown", "Cost", "Bed"],
            ["Royal fern", 1250.5, 0.15, date(2024, 3, 14), 7731, "North"],
            ["Secret orchid", 9, 0, None, 1, "South"],
        ],
        Hours=[["Day", "Opens"], ["Monday", time(9, 30)]],
        Wages=[["Name", "Pay"], ["Ada", 1]],
    )
    plants = book["Plants"]
    plants["B3"].number_format, plants["C3"].number_format = '"£"#,##0.00', "0%"
    plants["F3"].font, plants["A3"].comment = Font(strike=True), Comment("Ask the keeper", "Ada")
    plants.column_dimensions["E"].hidden = plants.row_dimensions[4].hidden = True
    book["Wages"].sheet_state = "hidden"
    fern, orchid, hours, wages = entries = read("a.xlsx", saved(book))
    assert fern.columns == (("Price", "£1,250.50"), ("Off", "15%"), ("Sown", "2024-03-14"))
    assert not re.search(rb"7731|keeper|North", fern.as_original())
    assert (orchid.unpublished, orchid.text) == ("a hidden row", "")
    assert [passage.text for passage in read_out(hours)[0]] == ["Hours: Monday, opens 09:30."]
    assert (wages.unpublished, wages.text) == ("a hidden sheet", "")
    assert len({document.key for document in documents(entries)}) == 4


@pytest.mark.parametrize(
    ("value", "style", "shown"),
    [
        (time(0, 3, 45), "mm:ss", "3:45"),
        (time(9, 3, 45), "h:mm:ss", "09:03:45"),
        (date(1921, 3, 1), "mmm yyyy", "March 1921"),
        (date(1921, 1, 1), "yyyy", "1921"),
    ],
)
def test_a_cells_time_is_as_exact_as_it_is_shown(value, style, shown):
    book = writers.workbook(Songs=[["Name", "Measure"], ["Gull", value]])
    book["Songs"]["B2"].number_format = style
    [song] = read("a.xlsx", saved(book))
    assert song.columns[0].value == shown
