import gzip
import tempfile
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graph.model import Item
from ingest.document import Failed, Skipped
from ingest.files import limits
from ingest.files.source import FileSource, read_path
from ingest.files.uploads import Upload
from tests.ingest.files.reading import documents, epoch, failures, read


def test_a_folder_says_what_it_passes_over(tmp_path):
    files = {
        "mon/story.txt": "Monday's story.",
        "tue/story.txt": "Tuesday's story.",
        "README.md": "About these files.",
        ".notes.txt": "Private.",
        "index.jsonl": '{"title": "A list"}',
        "sums.csv": "1,2\n3,4\n",
        "sitemap.xml": "<urlset></urlset>",
        "logo.png": "PNG",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "loop").symlink_to(tmp_path)
    entries = list(FileSource(tmp_path).fetch({}, None))
    assert len({document.key for document in documents(entries)}) == 2
    assert sum(isinstance(entry, Skipped) for entry in entries) == 7
    for name in ("sums.csv", "sitemap.xml", "logo.png", "absent.txt"):
        assert [type(entry) for entry in read_path(tmp_path / name)] == [Failed]


def test_a_file_has_one_key_however_it_is_reached(tmp_path, monkeypatch):
    path = tmp_path / "story.txt"
    path.write_text("A story.")
    monkeypatch.chdir(tmp_path)
    ways = (read_path(tmp_path), read_path(path.relative_to(tmp_path)), read(str(path), "A story."))
    assert len({entry.key for way in ways for entry in way}) == 1


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_an_upload_is_read_like_a_file(pack):
    data = pack("".join(f'{{"text": "Story {n}."}}\n' for n in range(3000)).encode())
    with tempfile.SpooledTemporaryFile(max_size=100) as stream:
        stream.write(data)
        entries = list(Upload("upload", [("a.jsonl", stream)]).fetch({}, None))
    assert len(documents(entries)) == 3000
    assert [each.text for each in documents(entries)] == [e.text for e in read("a.jsonl", data)]


def test_wrapped_text():
    [post] = read(
        "a.txt",
        "Fares rise\r\n\r\nThe ferry will cost more from May, said the operator of\r\n"
        "Bay Lines on Monday.\r\n\r\nNobody cheered.\r\n",
    )
    assert post.title == "Fares rise"
    assert post.text.splitlines() == [
        "The ferry will cost more from May, said the operator of Bay Lines on Monday.",
        "Nobody cheered.",
    ]


def test_an_opening_sentence_is_not_a_title():
    [post] = read("a.txt", "Fares will rise.\n\nNobody cheered.")
    assert (post.title, post.text) == (None, "Fares will rise.\nNobody cheered.")


def test_markdown():
    [post] = read(
        "a.md",
        "---\ndate: 2024-03-14\nsource: Bay Courier\n---\n# Fares *rise*\n\n![A boat](b.png)\n\n"
        "The [ferry](https://a.example) will\ncost **more**.\n\n```\n" + "code()\n" * 4 + "```\n",
    )
    assert (post.title, post.text) == ("Fares rise", "The ferry will cost more.")
    assert (post.publisher, post.published) == ("Bay Courier", epoch(2024, 3, 14))


def test_triples():
    label = '<http://www.w3.org/2000/01/rdf-schema#label> "Oslo"@en .\n'
    data = gzip.compress(f"<http://www.wikidata.org/entity/Q585> {label}".encode())
    assert [e.topic.label for e in read("a.nt.gz", data) if isinstance(e, Item)] == ["Oslo"]


def test_rows_before_the_damage_in_a_gzip_file_load():
    data = gzip.compress("".join(f'{{"text": "Story {n}."}}\n' for n in range(9000)).encode())
    entries = read("a.jsonl.gz", data[:-200])
    assert len(documents(entries)) > 8000
    assert "cut off" in entries[-1].cause


@pytest.mark.parametrize(
    ("limit", "name", "content"),
    [
        ("MAX_FILE_BYTES", "a.jsonl", '{"text": "Words."}\n' * 20),
        ("MAX_FILE_BYTES", "a.jsonl", gzip.compress(b'{"text": "Words."}\n' * 20, mtime=0)),
        ("MAX_JSON_BYTES", "a.json", "[" + '{"text": "Words."},' * 20 + "]"),
        ("MAX_PAGE_BYTES", "a.html", "<p>Words.</p>" * 20),
        ("MAX_PAGE_BYTES", "a.txt", gzip.compress(b"a" * 5_000_000, mtime=0)),
        ("MAX_TEXT", "a.jsonl", '{"text": "' + "Words. " * 20 + '"}'),
        ("MAX_DOCUMENT_TEXT", "a.md", "Words. " * 20),
    ],
    ids=lambda value: str(value)[:16],
)
def test_limits(monkeypatch, limit, name, content):
    monkeypatch.setattr(limits, limit, 100)
    [failed] = read(name, content)
    assert "limit of" in failed.cause


def test_a_row_past_the_limit_costs_only_itself(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAGE_BYTES", 100)
    entries = read("a.jsonl", f'{{"text": "A."}}\n{{"text": "{"b" * 500}"}}\n{{"text": "C."}}')
    assert [document.where for document in documents(entries)] == [
        "a.jsonl, line 1",
        "a.jsonl, line 3",
    ]
    assert "the row is over the limit" in failures(entries)[0][1]


def test_a_file_of_nothing_but_bad_rows_is_given_up():
    entries = read("a.jsonl", '{"text": "A."}\n' + "{oops\n" * 5000)
    assert len(entries) == limits.MAX_BAD_ROWS_IN_A_RUN + 2
    assert "not read" in entries[-1].cause


SCRAPS = b'{|}|[|]|"|,|:|\n|\r|text|title|<|>|<rss>|<item>|<![|&#0;|---\n|\xff|\0|\x1f\x8b|# '


@pytest.mark.parametrize(
    "extension", ["json", "csv", "txt", "md", "html", "xml", "gz", "pdf", "docx"]
)
@given(scraps=st.lists(st.sampled_from(SCRAPS.split(b"|")), max_size=25))
def test_any_bytes_give_posts_or_reasons(extension, scraps):
    entries = read(f"a.{extension}", b"".join(scraps))
    assert entries
    assert all(document.title or document.text for document in documents(entries))


def test_the_real_articles(real_data):
    entries = list(read_path(real_data / "news"))
    assert len({document.key for document in documents(entries)}) == 3830
    assert not failures(entries)


@pytest.mark.parametrize("folder", ["feeds", "newsapi", "reddit/api"])
def test_only_real_error_replies_fail(real_data, folder):
    for path in sorted((real_data / folder).glob("*_*")):
        found = Counter(type(entry) for entry in read_path(path))
        assert found
        assert bool(found[Failed]) == path.name.startswith("error"), path
