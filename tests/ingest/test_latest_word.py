import io
import json
import shutil
from dataclasses import replace

import pytest
from sqlalchemy import func, select

from graph.curation.views import Paging
from graph.errors import ConflictError
from graph.records.tables import deliveries, originals
from graph.storing.schema import FORMER, POST
from ingest.document import Document, Withdrawn
from ingest.files.source import FileSource
from ingest.files.uploads import Upload
from ingest.loading import SET_ASIDE
from ingest.versions import ledger
from tests.sample import NOW, runtime_in

FERRY = "The ferry to Skarn costs four pounds for every passenger. It sails from the north quay."
MAZE = "The hedge maze at Torr House is open every afternoon. It was planted with yew trees."
CHOIR = "A choir from Dunmore won the county prize on Friday. Its members rehearse in a barn."
OTTERS = "Otters have returned to the river below the weir. Anglers saw three cubs there in May."


class Desk:
    def __init__(self, runtime, folder):
        self.runtime, self.store, self.folder = runtime, runtime.store, folder

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)

    def ingest(self, name=""):
        return self.run(FileSource(self.folder / name))

    def upload(self, name, text):
        return self.run(Upload(name, [(name, io.BytesIO(text.encode()))]))

    def run(self, source):
        return self.load(source.name, source.fetch({}, self.store.reader))

    def load(self, name, entries):
        return self.runtime.job.pipeline.load(name, entries)

    def posts(self):
        """Title to id."""
        return {row["title"]: row["id"] for row in self.store.engine.scan(POST, "id", "title")}

    def text(self, title):
        return " ".join(s.quote for s in self.store.reader.sentences(self.posts()[title]))

    def restore(self, title):
        [version, *_] = (
            v
            for v in self.store.former_versions.latest(None, Paging()).items
            if v.before.post.title == title
        )
        return self.store.former_versions.restore("tester", version.id)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with runtime_in(tmp_path_factory.mktemp("latest")) as runtime:
        yield runtime


@pytest.fixture
def desk(shared, tmp_path):
    yield Desk(shared, tmp_path)
    with shared.database.transaction() as connection:
        ids = list(connection.scalars(select(deliveries.c.post_id)))
    shared.store.writer.erase(ids)
    ledger.Ledger(shared.database).forget(ids)


def rows(*given):
    names = ("id", "title", "text")
    return "\n".join(json.dumps(dict(zip(names[-len(row) :], row, strict=True))) for row in given)


def feed(*items):
    parts = (
        f"<item><title>{title}</title><link>https://skarn.example/{path}</link>"
        f'<guid isPermaLink="false">{guid}</guid><description>{text}</description></item>'
        for guid, path, title, text in items
    )
    return f'<rss version="2.0"><channel><title>Skarn</title>{"".join(parts)}</channel></rss>'


def test_a_corrected_address_replaces_its_post_and_can_be_undone(desk):
    desk.write("feed.xml", feed(("7", "fare-four", "Fare is four", FERRY)))
    desk.ingest("feed.xml")
    [post] = desk.posts().values()
    desk.write("feed.xml", feed(("7", "fare-six", "Fare is six", FERRY.replace("four", "six"))))
    assert desk.ingest("feed.xml").updated == 1
    assert desk.posts() == {"Fare is six": post}
    assert desk.restore("Fare is four").is_current
    assert desk.ingest("feed.xml").unchanged == 1
    assert desk.posts() == {"Fare is four": post}
    with pytest.raises(ConflictError):
        desk.restore("Fare is four")
    desk.restore("Fare is six")
    assert desk.posts() == {"Fare is six": post}


def test_an_item_that_drops_off_a_feed_stays_even_if_its_guid_is_reused(desk):
    desk.write("feed.xml", feed(("1", "ferry-fare", "Ferry fare", FERRY)))
    desk.ingest()
    desk.write("feed.xml", feed(("1", "choir-wins", "Choir wins", CHOIR)))
    desk.ingest()
    assert set(desk.posts()) == {"Ferry fare", "Choir wins"}


def test_a_corrected_headline_or_fact_needs_no_id(desk):
    fact = '\n{"kind": "fact", "text": "The tower at Torr House is ninety feet tall."}'
    desk.write("a.jsonl", rows(("Mayor charged", "The mayor was charged with fraud.")) + fact)
    desk.ingest("a.jsonl")
    before = set(desk.posts().values())
    corrected = rows(("Mayor not charged", "The mayor was not charged with fraud, police say."))
    desk.write("a.jsonl", corrected + fact.replace("ninety", "sixty"))
    assert desk.ingest("a.jsonl").updated == 2
    assert set(desk.posts().values()) == before
    assert "sixty" in desk.text(None)
    assert desk.ingest("a.jsonl").unchanged == 2


def test_a_folder_is_mirrored(desk):
    for name, text in {"Ferry": FERRY, "Maze": MAZE, "Choir": CHOIR}.items():
        desk.write(f"{name}.md", f"# {name}\n\n{text}")
    desk.ingest()
    before = desk.posts()
    (desk.folder / "Maze.md").unlink()
    (desk.folder / "Ferry.md").unlink()
    (desk.folder / "Choir.md").rename(desk.folder / "singing.md")
    desk.write("Choir.md", f"# Otters\n\n{OTTERS}")
    desk.write("travel/boats.md", f"# Ferry\n\n{FERRY.replace('four', 'seven')}")
    report = desk.ingest()
    assert (report.added, report.updated, report.unchanged) == (1, 1, 1)
    assert report.withdrawals == ["Maze: its file is gone"]
    assert {title: desk.posts()[title] for title in ("Ferry", "Choir")}.items() <= before.items()
    assert "seven pounds" in desk.text("Ferry")
    desk.restore("Maze")
    again = desk.ingest()
    assert (again.unchanged, again.withdrawn) == (3, 0)
    assert desk.posts()["Maze"] == before["Maze"]


def test_replicas_mirror_a_folder_too(empty_neo4j_uri, postgres_server, tmp_path, monkeypatch):
    monkeypatch.setenv("SEGUE_DATABASE_URL", postgres_server.new_database())
    with runtime_in(tmp_path / "data", neo4j_uri=empty_neo4j_uri) as runtime:
        desk = Desk(runtime, tmp_path / "notes")
        test_a_folder_is_mirrored(desk)
        desk.write("works.csv", "title,artist,year\nLow Tide,Una Vell,1930\nEbb,Una Vell,1931")
        desk.ingest()
        desk.write("works.csv", "title,artist,year\nLow Tide,Una Vell,1930")
        desk.ingest()
        [fact] = runtime.store.reader.facts_pointing_at("own:una-vell")
        assert runtime.store.reader.post(fact.statement.source).publisher == "works.csv"


def test_a_moved_file_stays_deleted(desk):
    desk.write("maze.md", f"# Maze\n\n{MAZE}")
    desk.ingest()
    with desk.store.curator.edit("tester") as draft:
        draft.delete(desk.posts()["Maze"])
    (desk.folder / "maze.md").rename(desk.folder / "hedges.md")
    assert desk.ingest().skip_reasons == {"deleted by a curator": 1}


def test_a_renamed_folder_keeps_its_posts_and_a_copied_one_leaves_the_first_alone(desk):
    for title, text in (("Choir", CHOIR), ("Ferry", FERRY), ("Maze", MAZE), ("Otters", OTTERS)):
        desk.write(f"notes/{title}.md", f"# {title}\n\n{text}")
    desk.ingest("notes")
    before = desk.posts()
    (desk.folder / "notes").rename(desk.folder / "pages")
    (desk.folder / "pages/Otters.md").unlink()
    desk.write("pages/Maze.md", f"# Maze\n\n{MAZE.replace('yew', 'beech')}")
    assert desk.ingest("pages").withdrawn == 1
    assert desk.posts() == {title: before[title] for title in ("Choir", "Ferry", "Maze")}
    assert "beech" in desk.text("Maze")
    assert desk.ingest("pages").unchanged == 3
    shutil.copytree(desk.folder / "pages", desk.folder / "copy")
    (desk.folder / "copy/Maze.md").unlink()
    assert desk.ingest("copy").withdrawn == 0


@pytest.mark.parametrize("mishap", ["emptied", "missing", "damaged"])
def test_a_mishap_withdraws_nothing(desk, mishap):
    desk.write("notes/a.jsonl", rows(("Ferry", FERRY), ("Maze", MAZE)))
    desk.ingest("notes")
    shutil.rmtree(desk.folder / "notes")
    if mishap == "emptied":
        desk.write("notes/.DS_Store", "")
    elif mishap == "damaged":
        desk.write("notes/a.jsonl", rows(("Ferry", FERRY), ("Maze", MAZE))[:-20])
    report = desk.ingest("notes")
    assert (report.failed, report.withdrawn, len(desk.posts())) == (1, 0, 2)


def test_rows_keep_their_posts_when_one_is_deleted_and_the_rest_renumbered(desk):
    desk.write("a.jsonl", rows((1, "Ferry", FERRY), (2, "Maze", MAZE), (3, "Choir", CHOIR)))
    desk.ingest("a.jsonl")
    before = desk.posts()
    desk.write("a.jsonl", rows((1, "Maze", MAZE), (2, "Choir", CHOIR)))
    assert desk.ingest("a.jsonl").withdrawals == ["Ferry: it is no longer in its file"]
    assert desk.posts() == {title: before[title] for title in ("Maze", "Choir")}
    desk.write("a.jsonl", rows((1, "Maze", MAZE), (2, "Choir", CHOIR), (3, "Ferry", FERRY)))
    desk.ingest("a.jsonl")
    assert desk.posts() == before


@pytest.mark.parametrize("prefix", ["", "town-news-"])
def test_two_exports_numbered_alike_stay_apart(desk, prefix):
    first = rows((f"{prefix}1", "Ferry", FERRY), (f"{prefix}2", "Maze", MAZE))
    second = rows((f"{prefix}1", "Choir", CHOIR), (f"{prefix}2", "Otters", OTTERS))
    for export in (first, second, first, second):
        desk.upload("export.jsonl", export)
    assert len(desk.posts()) == 4
    assert desk.store.engine.count(FORMER) == 0


def test_reports_written_to_one_pattern_on_other_days_stay_apart(desk):
    for day, price in (("14", "four"), ("15", "six")):
        text = FERRY.replace("four", price)
        row = {"id": 1, "title": f"Fare is {price}", "text": text, "date": f"2024-03-{day}"}
        assert desk.upload("export.jsonl", json.dumps(row)).added == 1


def test_uploads_of_one_name_replace_only_their_own_earlier_version(desk):
    desk.upload("notes.md", f"# Notes\n\n{FERRY}")
    assert desk.upload("notes.md", f"# Notes\n\n{MAZE}").added == 1
    assert desk.upload("notes.md", f"# Notes\n\n{FERRY.replace('four', 'six')}").updated == 1
    assert desk.store.reader.stats()["posts"] == 2


WHOLE = Document(key="url:skarn.example/fare", title="Fare rises", text=FERRY, in_feed=True)
TEASER = replace(WHOLE, text=FERRY[:57], excerpt=True)


@pytest.mark.parametrize(
    "versions", [(WHOLE, TEASER), (TEASER, WHOLE), (WHOLE, replace(WHOLE, publisher="Skarn"))]
)
@pytest.mark.parametrize("is_one_folder", [False, True])
def test_one_article_from_two_sources_settles_on_the_fuller(desk, versions, is_one_folder):
    def run():
        if is_one_folder:
            given = [replace(each, file=f"in/{at}") for at, each in enumerate(versions)]
            return [desk.load("in", given)]
        return [desk.load(f"source {at}", [each]) for at, each in enumerate(versions)]

    run()
    assert sum(report.unchanged for report in run()) == 2
    assert desk.text("Fare rises") == FERRY


def test_a_teaser_with_a_corrected_headline_replaces_the_whole(desk):
    desk.load("feed", [WHOLE])
    desk.load("feed", [replace(TEASER, title="Fare does not rise")])
    assert list(desk.posts()) == ["Fare does not rise"]


@pytest.mark.parametrize(
    "retraction", [WHOLE.withheld("private"), Withdrawn(WHOLE.post_id, "gone")]
)
def test_a_retraction_holds_until_its_source_publishes_again(desk, retraction):
    desk.load("feed", [WHOLE])
    assert desk.load("feed", [retraction]).withdrawn == 1
    assert desk.load("aggregator", [TEASER]).skipped == 1
    assert desk.posts() == {}
    desk.restore("Fare rises")
    assert desk.load("feed", [retraction]).withdrawn == 0
    desk.load("feed", [WHOLE])
    assert desk.load("feed", [retraction]).withdrawn == 1
    assert desk.load("feed", [WHOLE]).added == 1


def test_a_hidden_posts_copy_stays_silent_when_the_post_is_withdrawn(desk):
    copy = replace(WHOLE, key="a copy")
    desk.load("feed", [WHOLE, copy])
    with desk.store.curator.edit("tester") as draft:
        draft.hide(WHOLE.post_id)
    desk.load("feed", [Withdrawn(WHOLE.post_id, "gone")])
    assert desk.store.reader.post(copy.post_id) is None
    desk.restore("Fare rises")
    desk.store.curator.undo("tester", draft.saved.id)
    assert desk.store.reader.post(copy.post_id)


def test_expired_news_leaves_no_original_and_no_former_version(desk):
    crawled = replace(WHOLE, expires=True, published=NOW - 100)
    other = replace(crawled, key="other", title="Maze", text=MAZE)
    desk.load("feed", [crawled, other])
    desk.load("feed", [replace(crawled, title="Fare falls"), Withdrawn(other.post_id, "gone")])
    assert desk.store.engine.count(FORMER) == 2
    desk.runtime.job.pipeline.expire(NOW)
    assert desk.store.engine.count(FORMER) == 0
    with desk.runtime.database.transaction() as connection:
        assert connection.scalar(select(func.count()).select_from(originals)) == 0


def test_a_better_reader_reads_the_originals_but_leaves_approved_words(desk, monkeypatch):
    from ingest.reading import reader

    approved = replace(WHOLE, key="other", title="Maze", text=MAZE)
    desk.load("feed", [WHOLE, approved])
    with desk.store.curator.edit("tester") as draft:
        draft.approve(approved.post_id)
    monkeypatch.setattr(reader, "clean_title", lambda title, _: title.upper())
    assert desk.runtime.job.pipeline.read_again().items == 0
    monkeypatch.setattr(ledger, "READER_VERSION", ledger.READER_VERSION + 1)
    assert [report.updated for report in desk.runtime.job.run([]).sources] == [1]
    assert set(desk.posts()) == {"FARE RISES", "Maze"}
    assert desk.runtime.job.pipeline.read_again().items == 0
    assert desk.load("feed", [WHOLE]).unchanged == 1
    assert desk.store.engine.count(FORMER) == 0


@pytest.mark.parametrize("names", [[""], ["a.md", "b.md"]], ids=["together", "in turn"])
def test_two_pages_that_cite_one_address_stay_apart(desk, names):
    top = "---\nsource: https://torr.example/guide\n---\n"
    desk.write("a.md", f"{top}# The maze\n{MAZE}")
    desk.write("b.md", f"{top}# The ferry\n{FERRY}")
    assert sum(desk.ingest(name).added for name in names) == 2
    desk.write("b.md", f"{top}# The choir\n{CHOIR}")
    assert sum(desk.ingest(name).updated for name in names) == 1
    assert desk.posts().keys() == {"The maze", "The choir"}


def test_a_corrected_headline_may_bring_a_new_date(desk):
    for title, day in (("Choir wins prize", "2024-03-01"), ("Choir shares prize", "2024-03-02")):
        desk.write("news.jsonl", json.dumps({"title": title, "date": day, "text": CHOIR}))
        desk.ingest("news.jsonl")
    assert desk.posts().keys() == {"Choir shares prize"}


def test_a_row_is_withdrawn_even_if_it_is_retitled_as_it_becomes_a_draft(desk):
    for title, status in (("The maze", "published"), ("Old notes", "draft")):
        desk.write("pages.csv", f"id,title,text,status\n1,{title},{MAZE},{status}")
        desk.ingest("pages.csv")
    assert not desk.posts()


def test_the_report_says_what_stays_of_an_earlier_upload(desk):
    desk.upload("notes.md", f"# The maze\n{MAZE}")
    assert desk.upload("notes.md", f"# The ferry\n{FERRY}").notes == {SET_ASIDE: 1}
