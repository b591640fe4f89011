import json

import docx
import pytest

from graph.model import PostKind
from ingest.files.source import read_path
from tests.ingest.files.reading import epoch, failures, read, read_rows, reasons
from tests.ingest.files.writers import saved, workbook

POST = {"title": "Gate code changes", "text": "The code is 7731."}


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("draft", "true", "a draft"),
        ("published", "false", "a draft"),
        ("is_private", "1", "private"),
        ("Post Status", "Trash", "in the trash"),
        ("status", "pending", "awaiting review"),
        ("status", "Draft (needs photos)", "a draft"),
        ("visibility", "members", "for members only"),
        ("password", "fern", "password-protected"),
        ("date", "2999-01-01", "scheduled for later"),
        ("expiryDate", "2001-01-01", "past its expiry date"),
        ("moderation_state", "draft", "a draft"),
        ("status", "0", "a draft"),
        ("active", "no", "a draft"),
        ("Show on website", "No", "a draft"),
        ("draft", "false", None),
        ("published", "true", None),
        ("status", "published", None),
    ],
)
def test_every_format_with_fields_marks_it_alike(name, value, reason):
    for file, content in {
        "a.jsonl": json.dumps({**POST, name: value}),
        "a.csv": f"title,text,{name}\n{POST['title']},{POST['text']},{value}",
        "a.md": f"---\n{name}: {value}\n---\n# {POST['title']}\n{POST['text']}",
    }.items():
        [post] = read(file, content)
        assert (post.unpublished, post.text) == (reason, "" if reason else POST["text"]), file


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "Title: Gate\nTags: locks\nStatus: draft\n\nThe code is 7731."),
        ("a.md", '{\n"title": "Gate",\n"draft": true\n}\nThe code is 7731.'),
        ("a.md", "+++\n[params]\nprivate = true\n+++\nThe code is 7731."),
        ("a.html", "---\npublished: false\n---\n<p>The code for the gate is 7731.</p>"),
        ("a.json", json.dumps({**POST, "status": {"name": "Draft"}})),
        ("a.json", json.dumps({**POST, "meta": {"visibility": "private"}})),
        ("a.json", json.dumps({"published": [], "drafts": [POST]})),
        ("a.csv", "Name,Code,Status (internal)\nGate,7731,Draft - to be checked"),
        (
            "a.ttl",
            '@prefix : <http://schema.org/>. <g> :name "Gate"; :creativeWorkStatus "Draft".',
        ),
        ("a.xlsx", saved(workbook(Drafts=[["Name", "Code"], ["Gate", 7731]]))),
        (
            "a.xml",
            "<rss><channel><item><title>Protected: Gate code 7731</title><description>There is no "
            "excerpt because this is a protected post.</description></item></channel></rss>",
        ),
    ],
    ids=lambda value: value if str(value).startswith("a.") else "",
)
def test_marks_that_only_some_formats_have(name, content):
    [post] = read(name, content)
    assert (bool(post.unpublished), post.text, post.thing) == (True, "", None)


def test_word_keeps_its_status_among_its_properties():
    document = docx.Document()
    document.add_paragraph(POST["text"])
    document.core_properties.content_status = "Draft"
    assert read("a.docx", saved(document))[0].unpublished == "a draft"


def test_only_a_folder_of_drafts_below_the_named_one_is_unpublished(tmp_path):
    site = tmp_path / "private" / "site"
    (site / "Drafts").mkdir(parents=True)
    for folder in (site, site / "Drafts"):
        (folder / "gate.json").write_text(json.dumps(POST))
    assert [post.unpublished for post in read_path(site)] == ["in a folder named “Drafts”", None]


@pytest.mark.parametrize(
    "private",
    [
        {"internalNotes": "Key 9902"},
        {"Description (internal)": "Key 9902"},
        {"Staff only": "Key 9902"},
        {"care": {"internal_notes": "Key 9902"}},
    ],
)
def test_a_private_column_is_counted_and_not_kept(private):
    for row in (POST, {"name": "Gate", "maker": "Ada Fenn"}):
        [post] = read_rows(row | private)
        assert reasons(post) == {"a column marked as internal"}
        assert b"9902" not in post.as_original()


def test_coming_events_are_not_scheduled_posts():
    events = read("a.csv", "title,date,description\nFair,2999-04-05,Stalls.\nWalk,2999-05-06,Bats.")
    assert [("2999" in event.text, event.unpublished) for event in events] == [(True, None)] * 2


def test_a_post_keeps_its_key_when_it_is_unpublished():
    for post in (POST, {"text": POST["text"]}):
        assert read_rows({**post, "draft": True})[0].key == read_rows(post)[0].key


def test_hidden_comments_are_counted_and_not_kept():
    comments = [{"text": "Good news."}, {"text": "Buy pills.", "status": "spam"}]
    [post] = read_rows({**POST, "comments": comments})
    assert [comment.text for comment in post.comments] == ["Good news."]
    assert reasons(post) == {"a hidden comment"}
    assert b"pills" not in post.as_original()


def wordpress(*items):
    return (
        '<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/" '
        'xmlns:wp="http://wordpress.org/export/1.2/"><channel><title>Tarn Club</title>'
        + "".join(
            f"<item><title>Item {number}</title><link>https://tarn.example/?p={number}</link>"
            f"<content:encoded><![CDATA[{fields.pop('text', POST['text'])}]]></content:encoded>"
            + "".join(f"<wp:{name}>{value}</wp:{name}>" for name, value in fields.items())
            + "</item>"
            for number, fields in enumerate(items)
        )
        + "</channel></rss>"
    )


def test_a_wordpress_export():
    story = {
        "text": '<!-- wp:paragraph -->We won [sic].\n\n[gallery ids="1"][private]7731[/private]',
        "post_date": "2024-03-14 20:30:00",
        "post_date_gmt": "2024-03-15 01:30:00",
        "comment": "<wp:comment_content>Buy pills.</wp:comment_content>"
        "<wp:comment_approved>0</wp:comment_approved>",
    }
    hidden = [{"status": status} for status in ("draft", "private", "future", "trash", "odd")]
    hidden += [{"post_password": "fern"}, {"post_type": "nav_menu_item"}]
    post, page, *others = read("a.xml", wordpress(story, {"post_type": "page"}, *hidden))
    assert (post.text, post.comments, post.publisher) == ("We won [sic].", (), "Tarn Club")
    assert (post.published, post.utc_offset) == (epoch(2024, 3, 15, 1, 30), -5 * 3600)
    assert reasons(post) == {"a shortcode", "hidden text", "a hidden comment"}
    assert page.kind is PostKind.REFERENCE
    assert [bool(other.unpublished) and not other.text for other in others] == [True] * 7


def test_an_export_that_is_cut_off_before_a_posts_status_does_not_publish_it():
    export = wordpress({"text": "We won."}, {"status": "private"})
    entries = read("a.xml", export[: export.index("<wp:status>")])
    assert entries[0].text == "We won."
    assert failures(entries[1:]) == [("a.xml", "the export is cut off after item 1")]


def test_a_ghost_export():
    words = [{"text": "We "}, {"text": "lost ", "format": 4}, {"text": "won."}]
    lexical = {"root": {"children": [{"type": "paragraph", "children": words}]}}
    posts = [
        {"id": "a", "title": "Cup", "status": "published", "lexical": json.dumps(lexical)},
        {
            "id": "b",
            "title": "Pay",
            "status": "published",
            "visibility": "paid",
            "html": "<p>A</p>",
        },
        {"id": "c", "title": "Soon", "status": "scheduled", "html": "<p>B</p>"},
    ]
    export = {"db": [{"meta": {"exported_on": 1}, "data": {"posts": posts, "users": [POST]}}]}
    found = [(post.text, post.unpublished) for post in read("a.json", json.dumps(export))]
    assert found == [("We won.", None), ("", "for members only"), ("", "scheduled for later")]


def test_atoms_drafts_and_tombstones():
    def feed(inner):
        spaces = 'xmlns:app="http://www.w3.org/2007/app" xmlns:at="http://purl.org/atompub/tombstones/1.0"'
        return read("a.atom", f'<feed xmlns="http://www.w3.org/2005/Atom" {spaces}>{inner}</feed>')

    entry = "<entry><id>urn:tarn:pond-drained</id><title>Pond drained</title>{}</entry>"
    [live] = feed(entry.format(""))
    [draft] = feed(entry.format("<app:control><app:draft>yes</app:draft></app:control>"))
    [gone] = feed('<at:deleted-entry ref="urn:tarn:pond-drained"/>')
    assert [each.unpublished for each in (live, draft, gone)] == [None, "a draft", "retracted"]
    assert live.key == draft.key == gone.key
