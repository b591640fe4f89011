import json

import pytest

from graph.model import PostKind, SentenceForm
from ingest.document import Listed
from ingest.files.feed import feed_entries
from tests.ingest.files.reading import epoch, read, read_out, read_rows, reasons, said


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("The pond is ~~two~~ three feet deep.", "The pond is three feet deep."),
        ("It took <del>ten</del> <ins>six</ins> men a week.", "It took six men a week."),
        (
            "The bed is 2*3*4 feet, or 10<sup>3</sup> cm<sup>2</sup>.",
            "The bed is 2*3*4 feet, or 10³ cm².",
        ),
        ("It is 9 metres<sup>2</sup> at 2 week<sup>-1</sup>.", "It is 9 metres² at 2 week⁻¹."),
        ("It has {--ten--}{++six++} beds and ~two~ 10^3^ bees.", "It has six beds and 10³ bees."),
        ("It opens on {~~Monday~>Friday~~} at ~9 or ~10.", "It opens on Friday at ~9 or ~10."),
        ("Dug in 1902<sup>4</sup> on the 3<sup>rd</sup> of May.", "Dug in 1902 on the 3rd of May."),
        ("Frost kills when x<b or else y>z holds.", "Frost kills when x<b or else y>z holds."),
        (
            "[[People/Ada|Ada Fenn]] dug [[Beds/North Bed#Soil]] by hand.",
            "Ada Fenn dug North Bed by hand.",
        ),
        (
            "The gate is ==always== shut %%but see Bob%% at night. ^gate",
            "The gate is always shut at night.",
        ),
        ("The gate <!-- code > 7731 --> is shut at night.", "The gate is shut at night."),
        ("The gate <span hidden>7731</span> is shut at night.", "The gate is shut at night."),
        (
            "Fenn et al. [1998] saw approx. 40 newts there.",
            "Fenn et al. saw approx. 40 newts there.",
        ),
        (
            "Tickets (£6) are free for children (below five).",
            "Tickets (£6) are free for children (below five).",
        ),
    ],
)
def test_markup_never_changes_a_fact(written, meant):
    assert said("a.md", f"# Notes\n\n{written}") == [meant]


@pytest.mark.parametrize(
    ("name", "content", "last"),
    [
        ("a.md", "# Rules\n\nYou may not bring:\n\n- Bicycles", "You may not bring: Bicycles."),
        ("a.md", "# Fees\n\n- Winter\n  - Adults: £4", "Fees, Winter: Adults, £4."),
        ("a.md", "# Hours\n\nMonday: closed\nFriday: 9 to 5", "Hours: Friday, 9 to 5."),
        ("a.md", "# Find us\n\n4 Kiln Lane\nTarn\nTN1 2AB", "Find us: 4 Kiln Lane, Tarn, TN1 2AB."),
        ("a.md", "# Help\n\n**Is there a lift?** No.", "Is there a lift? No."),
        ("a.txt", "Help\n\nQ: Is there a lift?\nA: No.", "Is there a lift? No."),
        ("a.txt", "Visits\n\nPrices\n* Adults £4\n* Dogs £1", "Prices: Dogs £1."),
        ("a.csv", "Question,Answer\nIs there a lift?,No.", "Is there a lift? No."),
        (
            "opening-hours.csv",
            "Day,Hours\nFriday,9-5\nMonday,closed",
            "Opening hours: Monday, closed.",
        ),
    ],
)
def test_a_passage_makes_sense_alone(name, content, last):
    assert said(name, content)[-1] == last


@pytest.mark.parametrize(
    ("html", "last"),
    [
        ("<details><summary>Is there a lift?</summary>No.</details>", "Is there a lift? No."),
        ("<table><tr><td>Ticket<td>Price<tr><td>Adult<td>£4</table>", "Visits: Adult, price £4."),
        ("<ol><li>Ring.<li>Wait.</ol>", "Visits: 2. Wait."),
        (
            "<style>.a{text-decoration:line-through}</style><li>Pay <span class=a>£5</span> £4",
            "Visits: Pay £4.",
        ),
        ("<dl><dt>Adults</dt><dd>£4</dd></dl>", "Visits: Adults, £4."),
        ("<table><tr><td>Child<td>Free<tr><td>Adult<td>£4</table>", "Visits: Adult, £4."),
        (
            "<table><caption>Fees</caption><tr><th>Who<th>When<th>Lift"
            "<tr><td rowspan=2>Adult<td>May<td>✓<tr><td>June<td>✗</table>",
            "Fees: Adult, when June, lift no.",
        ),
        (
            "<h3><button aria-controls=a>Is there a lift?</button></h3><div id=a hidden>No.</div>",
            "Is there a lift? No.",
        ),
    ],
)
def test_a_pages_structure_is_kept(html, last):
    page = (
        f"<html><body><h1>Visits</h1><p>The garden is open to all who come.</p>{html}</body></html>"
    )
    assert said("a.html", page)[-1] == last


def test_an_unpunctuated_transcript_is_kept_in_sayable_pieces():
    words = " ".join(f"and then we dug bed number {n}" for n in range(200))
    for text in (words, words.replace(" and", "\nand")):
        pieces = said("talk.txt", text)
        assert " ".join(pieces) == words
        assert max(map(len, pieces)) < 300


def test_news_keeps_what_is_not_its_story_and_accounts_for_the_rest():
    kept = [
        "The pond was drained on Monday, the council said.",
        "Please keep off the bank.",
        "Write to pond@tarn.example with any finds.",
        "Correction: it was drained on Tuesday.",
    ]
    html = "<figure><figcaption>The pond in May.</figcaption></figure>"
    html += "".join(f"<p>{text}</p>" for text in (*kept, "Advertisement", "Read more: Ten ponds"))
    [post] = read_rows({"title": "Pond drained", "text": html, "author": "Ada Fenn"})
    caption, *passages, author = read_out(post)[0]
    assert (caption.form, author.quote) == (SentenceForm.CAPTION, "author: Ada Fenn")
    assert [passage.text for passage in passages] == kept
    assert [passage.in_story for passage in passages] == [True, False, False, True]
    assert reasons(post) == {"an advert", "a link to other stories"}


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("# Ferry fares\n\nA return costs £4.", PostKind.REFERENCE),
        ("# Ada Fenn\n\nAda Fenn was born in 1850.", PostKind.REFERENCE),
        ("---\ndate: 2024-03-14\n---\n# Prices\n\n- Adults: £4", PostKind.REFERENCE),
        ("# Fares rise\n\nFares will rise in May.", PostKind.ARTICLE),
        ("# Ferry trouble\n\nThe ferry sank, the operator said.", PostKind.ARTICLE),
        ("---\nkind: article\n---\n# Ferry fares\n\nA return costs £4.", PostKind.ARTICLE),
    ],
)
def test_a_page_to_consult_is_no_story(content, kind):
    assert read("a.md", content)[0].kind is kind


def test_a_catalogues_rows_are_things_with_all_their_columns():
    first, _ = read(
        "art.csv",
        "Title,Artist,Date,Kind,Status,Internal notes\n"
        "Low Tide,Ada Fenn,c. 1890,oil,scheduled,a fake\nThe Kiln,Bo Lund,1902,print,on show,\n",
    )
    assert (first.kind, first.title, first.published) == (PostKind.REFERENCE, "Low Tide", None)
    assert dict(first.columns) == {
        "Artist": "Ada Fenn", "Date": "c. 1890", "Kind": "oil", "Status": "scheduled"
    }  # fmt: skip
    assert b"fake" not in first.as_original()


@pytest.mark.parametrize(
    ("date", "moment", "offset"),
    [
        ("2024-03-14T20:30-05:00", (2024, 3, 15, 1, 30), -5 * 3600),
        ("Thu, 14 Mar 2024 01:00:00 +0900", (2024, 3, 13, 16), 9 * 3600),
        ("Thurs, 14 Mar 2024 01:00 +0900 JST", (2024, 3, 13, 16), 9 * 3600),
        ("2024/3/14 08:30", (2024, 3, 14, 8, 30), None),
    ],
)
def test_a_date_keeps_its_publishers_zone(date, moment, offset):
    item = {"id": "1", "title": "Pond drained", "date_published": date}
    meta = f'<meta property="article:published_time" content="{date}">'
    for name, content in {
        "a.xml": f"<rss><item><title>A</title><pubDate>{date}</pubDate></item></rss>",
        "a.json": json.dumps({"version": "https://jsonfeed.org/version/1.1", "items": [item]}),
        "a.md": f"---\ndate: {date}\n---\nThe pond was drained.",
        "a.html": f"<html><head>{meta}</head><body><p>The pond was drained by hand.</p></html>",
    }.items():
        [post] = read(name, content)
        assert (post.published, post.utc_offset) == (epoch(*moment), offset), name


def test_a_feeds_links_are_resolved():
    feed = (
        '<feed xmlns="http://www.w3.org/2005/Atom"><entry xml:base="2024/"><title>A</title>'
        '<link href="a.html"/></entry><entry><title>B</title><link href="../b"/></entry></feed>'
    )
    entries = feed_entries(feed.encode(), "feed", base="https://tarn.example/news/feed")
    assert [entry.url for entry in entries] == [
        "https://tarn.example/news/2024/a.html",
        "https://tarn.example/b",
    ]


def test_lists_of_addresses():
    url = "https://tarn.example/f?a=1&b=2"
    opml = f'<opml><body><outline><outline xmlUrl="{url}"/><outline xmlUrl="file:///x"/></outline></body></opml>'
    assert read("a.opml", opml) == [Listed("a.opml", feeds=(url,))]
    sitemap = f"<urlset><url><loc>{url}</loc><lastmod>2024</lastmod></url></urlset>"
    assert read("a.xml", sitemap) == [Listed("a.xml", pages=((url, "2024"),))]


@pytest.mark.parametrize(
    "content",
    [
        "# Plan your visit\n\nThe doors were widened.\n\n## Prices\n\n- Adults: £4\n- Children: £2",
        "# Kiln reopens\n\nIt was rebuilt, he said.\n\n|Day|Firing|\n|-|-|\n|1|a|\n|2|b|",
        "# Ada Fenn\n\nAda Fenn was a potter. She said that clay was her first language.",
        "# The old mill\n\nThe mill was built in 1790. It is said to be haunted, as Fenn wrote.",
        "# A short history of the brickworks and its garden\n\nThe works were opened in 1850.",
        "# Groups get in free\n\nPlease book if your party has more than ten people.",
        "Parking costs four pounds a day.",
        "# Guided walks\n\nGuided walks leave the gate at 10.30am and 3pm. Each takes an hour.",
    ],
)
def test_a_museums_undated_page_is_no_story(content):
    assert read("a.md", content)[0].kind is PostKind.REFERENCE


def test_a_catalogue_may_name_pictures_and_give_dates_as_a_spreadsheet_counts_them():
    [fern] = read("a.csv", "name,file,Date planted,Sold to date\nFern,fern.jpg,45123,45123")
    assert [cell.value for cell in fern.columns] == ["fern.jpg", "2023-07-16", "45123"]


@pytest.mark.parametrize(
    ("name", "content", "last"),
    [
        (
            "a.html",
            '<h1>Help</h1><h3>Any lift?</h3><div style="display:none">Yes, by the shop.</div>',
            "Any lift? Yes, by the shop.",
        ),
        ("a.txt", "Help\n\nMay I smoke? ❌ Ask at the desk.", "May I smoke? ❌ Ask at the desk."),
        ("a.md", "# Courses\n\nTerm\n: Ten weeks", "Courses: Term, Ten weeks."),
        ("fares.csv", "Adults,£6\nChildren,£3", "Fares: Children, £3."),
        (
            "a.xml",
            "<rss><channel><item><title>New fares</title><description><![CDATA[<ul><li>Adults £6"
            "</li></ul>]]></description></item></channel></rss>",
            "Adults £6.",
        ),
    ],
)
def test_short_and_folded_content_is_kept(name, content, last):
    assert said(name, content)[-1] == last
