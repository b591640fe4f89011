from dataclasses import replace
from types import SimpleNamespace

import pytest

from graph.errors import SegueError
from graph.model import Comment, Item, PostKind, Topic
from ingest.document import Discussion, Document, Erased
from ingest.files.formats import read_bytes
from ingest.workers import Workers
from tests.sample import NOW, runtime_in

BRIDGE = Document(
    key="bridge",
    title="Ada Lovelace bridge opens in Leeds",
    text="A footbridge named after Ada Lovelace opened in Leeds after two years of work. "
    "Ada Lovelace wrote the first published computer program in the nineteenth century. "
    "The bridge cost nine million pounds and links the station to the university.",
)
LOVELACE = Item(
    topic=Topic(
        id="Q7259",
        label="Ada Lovelace",
        description="English mathematician",
        types=("Q5",),
        sitelinks=130,
    )
)


@pytest.fixture
def runtime(tmp_path):
    with runtime_in(tmp_path) as runtime:
        yield runtime


def load(runtime, entries):
    report = runtime.job.pipeline.load("test", entries)
    runtime.job.pipeline.finish(NOW)
    return report


def spoken(runtime):
    return " ".join(s.text for s in runtime.store.reader.sentences(BRIDGE.post_id))


def test_a_second_run_changes_nothing(runtime):
    load(runtime, [BRIDGE])
    before = runtime.store.reader.stats()
    report = load(runtime, [replace(BRIDGE, where="another line")])
    assert (report.added, report.updated, report.unchanged) == (0, 0, 1)
    assert runtime.store.reader.stats() == before


def test_what_reading_skipped_is_not_read_again_until_it_changes(runtime, monkeypatch):
    def run(text):
        entries = [replace(BRIDGE, title=None, text=text)]
        source = SimpleNamespace(name="test", fetch=lambda *_: iter(entries))
        return runtime.job.run([source]).sources[0]

    load(runtime, [LOVELACE])  # an empty graph forgets its cursors
    french = "Le nouveau pont relie enfin la gare et les quartiers situés sur l'autre rive."
    assert run(french).skip_reasons == {"not English": 1}
    with monkeypatch.context() as patch:
        patch.delattr(Workers, "read")
        assert run(french).skip_reasons == {"not English": 1}
    assert run(BRIDGE.text).added == 1


def test_a_changed_article_replaces_its_sentences(runtime):
    load(runtime, [BRIDGE])
    assert load(runtime, [replace(BRIDGE, text=BRIDGE.text.replace("nine", "ten"))]).updated == 1
    assert "ten million" in spoken(runtime)
    assert "nine million" not in spoken(runtime)


def test_a_bare_headline_does_not_replace_its_article(runtime):
    load(runtime, [BRIDGE])
    assert load(runtime, [replace(BRIDGE, kind=PostKind.HEADLINE, text="")]).unchanged == 1
    assert "nine million" in spoken(runtime)


@pytest.mark.parametrize(
    "runs", [[[BRIDGE], [LOVELACE]], [[LOVELACE], [BRIDGE]], [[BRIDGE, LOVELACE]]]
)
def test_posts_link_to_items_whichever_came_first(runtime, runs):
    for entries in runs:
        load(runtime, entries)
    assert "Q7259" in [topic.id for topic in runtime.store.reader.topics_of(BRIDGE.post_id)]


def test_what_came_before_a_source_broke_off_is_kept(runtime):
    def entries():
        yield BRIDGE
        raise SegueError("the connection dropped")

    report = load(runtime, entries())
    assert (report.added, report.failed, report.error) == (1, 1, "the connection dropped")


def test_an_erased_post_is_gone(runtime):
    load(runtime, [BRIDGE])
    assert load(runtime, [Erased(BRIDGE.post_id)]).erased == 1
    assert runtime.store.reader.stats()["posts"] == 0


def test_a_later_comment_is_screened_and_placed_on_its_sentence(runtime):
    load(runtime, [BRIDGE])
    texts = ["Nine million pounds is a lot to reach the university.", "What a load of shit."]
    comments = tuple(Comment(id=text, text=text, attribution="a reader") for text in texts)
    load(runtime, [Discussion(None, BRIDGE.title, comments)])
    (kept,) = runtime.store.reader.comments(BRIDGE.post_id)
    assert "nine million" in runtime.store.reader.sentences(BRIDGE.post_id)[kept.position].text


def test_the_report_counts_what_was_left_out_and_a_draft_withdraws_its_post(runtime):
    page = "# Gate\n\nThe gate opens at ~~eight~~ nine. <!-- Ask the keeper -->"
    [post] = entries = list(read_bytes("gate.md", page.encode()))
    assert load(runtime, entries).left_out == {"a hidden comment": 3, "struck out": 1}
    assert runtime.store.reader.post(post.post_id).kind is PostKind.REFERENCE
    report = load(runtime, read_bytes("gate.md", f"---\ndraft: true\n---\n{page}".encode()))
    assert report.skip_reasons == {"a draft": 1}
    assert runtime.store.reader.post(post.post_id) is None
