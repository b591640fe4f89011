import json

import pytest

from graph.model import PostKind
from tests.ingest.files.reading import epoch, failures, read, read_rows, reasons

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
