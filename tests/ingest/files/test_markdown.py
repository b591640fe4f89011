import pytest

from tests.ingest.files.reading import epoch, failures, read

BODY = "The bridge is open again."


@pytest.mark.parametrize(
    "top",
    [
        "---\ntitle: Bridge reopens\ndate: 2024-03-14\n---\n",
        "---\n\n# checked\n'title': Bridge reopens\ndate: 2024-03-14\n---\n",
        '+++\ntitle = "Bridge reopens"\ndate = 2024-03-14\n[params]\nwide = true\n+++\n',
        "---\ndate: 2024-03-14\n---\n<!-- checked -->\n![](a.png)\n\n# Bridge reopens\n",
    ],
)
def test_site_generators_front_matter_gives_the_fields(top):
    (post,) = read("a.md", top + BODY)
    assert (post.title, post.published, post.text) == ("Bridge reopens", epoch(2024, 3, 14), BODY)


def test_the_marks_of_footnotes_and_template_tags_are_not_said():
    tags = '{{< figure src="a" >}}\n{% include more.html %}'
    (post,) = read("a.md", f"---\n---\n# Bridge\n\n{BODY}[^1]\n\n{tags}\n\n[^1]: Ibid.")
    assert (post.title, post.text) == ("Bridge", f"{BODY}\nIbid.")


@pytest.mark.parametrize(
    "top", ["---\nid: 1\ntitle: Bridge: open\n---\n", "+++\nid = 1\ntitle = Bridge\n+++\n"]
)
def test_bad_front_matter_is_reported_by_its_line_in_the_file(top):
    ((_, cause),) = failures(read("a.md", top + BODY))
    assert "front matter" in cause
    assert "line 3" in cause
