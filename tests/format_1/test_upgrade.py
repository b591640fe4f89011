"""What the first release stored opens whole."""

import gzip
import json
import os
import subprocess
import sys
import tarfile
from contextlib import contextmanager
from pathlib import Path

import neo4j
import pytest

from graph.curation.views import Paging
from graph.engines.neo4j import Neo4jEngine
from graph.exporting.archive import restore_archive
from graph.store import open_neo4j
from graph.storing.schema import FORMAT, POST
from tests.conftest import CHECKOUT
from tests.format_1.content import FILES, folder
from tests.sample import runtime_in

HERE = Path(__file__).parent
KILLED_AT = """
import os, pathlib, sys
from sqlalchemy import Engine, event
from graph.engines import embedded, embedded_session
from graph.records.database import Database

def stop_at(text):
    if sys.argv[2] in text:
        os._exit(9)

execute = embedded.execute_on
stopping = lambda on, text, values: stop_at(text) or execute(on, text, values)
embedded.execute_on = embedded_session.execute_on = stopping
event.listen(Engine, "before_cursor_execute", lambda _, __, text, *___: stop_at(text))
embedded.EmbeddedEngine(pathlib.Path(sys.argv[1], "graph"))
Database(pathlib.Path(sys.argv[1]))
"""


def unpacked(into):
    with tarfile.open(HERE / "data.tar.xz") as archive:
        archive.extractall(into, filter="data")
    return into / "data"


def fill_neo4j(uri):
    stored = json.loads(gzip.decompress((HERE / "neo4j.json.gz").read_bytes()))
    with neo4j.GraphDatabase.driver(uri) as driver:
        run = driver.execute_query
        for (name,) in run("SHOW CONSTRAINTS YIELD name").records:
            run(f"DROP CONSTRAINT `{name}`")
        for (statement,) in stored["schema"]:
            run(statement)
        for label, values in stored["nodes"]:
            run(f"CREATE (n:{label}) SET n = $values", values=values)
        for start, a, kind, values, end, b in stored["edges"]:
            found = f"MATCH (a:{start} {{id: $a}}) MATCH (b:{end} {{id: $b}})"
            run(f"{found} CREATE (a)-[e:{kind}]->(b) SET e = $values", a=a, b=b, values=values)


def break_off_every_step(uri):
    """Start again and again, each time stopping as soon as the schema has changed."""
    run, transaction = Neo4jEngine._plain_transaction, Neo4jEngine.transaction

    @contextmanager
    def until_a_change(engine):
        before = engine.glance("neo4j.constraints")
        with run(engine) as opened:
            yield opened
        if len(engine.glance("neo4j.constraints")) > len(before):
            raise InterruptedError("schema")

    @contextmanager
    def never_committed(engine):
        with transaction(engine) as opened:
            yield opened
            raise InterruptedError("format")

    stops = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Neo4jEngine, "_plain_transaction", until_a_change)
        patch.setattr(Neo4jEngine, "transaction", never_committed)
        while "format" not in stops:
            with pytest.raises(InterruptedError) as stop:
                open_neo4j(uri)
            stops.append(str(stop.value))
    assert "schema" in stops


@pytest.fixture(params=["folder", "backup", "neo4j"])
def upgraded(request, tmp_path):
    settings = {}
    if request.param == "neo4j":
        settings["neo4j_uri"] = request.getfixturevalue("empty_neo4j_uri")
        fill_neo4j(settings["neo4j_uri"])
        break_off_every_step(settings["neo4j_uri"])
    data = tmp_path if request.param == "backup" else unpacked(tmp_path)
    with runtime_in(data, **settings) as runtime:
        if request.param == "backup":
            with (HERE / "backup.gz").open("rb") as backup:
                restore_archive(runtime.store, runtime.database, backup)
        yield runtime


def ids_by_title(runtime):
    return {row["title"]: row["id"] for row in runtime.store.engine.scan(POST, "id", "title")}


def check_edits(runtime):
    graph, ids = runtime.store.reader, ids_by_title(runtime)
    ferry = ids["Ferry fare rises"]
    assert graph.snapshot.meta["format"] == FORMAT
    assert graph.post(ferry).title == "Skarn ferry to cost more"
    assert graph.sentences(ferry)[0].text == "A crossing will be four pounds."
    assert runtime.store.catalog.post(ferry).card.approved
    assert graph.post(ids["The cafe"]) is None
    assert graph.is_pinned(ids["The maze"])
    assert "Otters return" not in ids


def check_records(runtime):
    user = runtime.conversations.transcripts.user("visitor")
    transcript = runtime.conversations.transcripts.transcript(user.conversations[0])
    assert user.memory.name == "Ada"
    assert transcript.turns[-1].reply.sources[0].post_id in user.memory.heard
    assert [turn.text for turn in transcript.turns][-2:] == ["what's in the news", "yes"]
    return user.conversations[0]


def test_it_opens_whole_and_its_posts_keep_their_edits_when_read_anew(upgraded):
    check_edits(upgraded)
    assert "Ada" in upgraded.conversations.say(check_records(upgraded), "what is my name").text
    before = ids_by_title(upgraded)
    files = dict(FILES)
    files["visiting/food.md"] = files.pop("cafe.md")
    del files["shop.md"], before["The shop"]

    [report] = upgraded.job.run([folder(files)]).sources
    assert (report.added, report.failed, report.withdrawn) == (0, 0, 1)
    assert ids_by_title(upgraded) == before
    check_edits(upgraded)
    maze = upgraded.store.reader.sentences(before["The maze"])
    assert "Prices: Adults, £6" in " ".join(sentence.text for sentence in maze)
    [version] = upgraded.store.former_versions.latest(None, Paging()).items
    assert version.before.post.title == "The shop"
    assert upgraded.job.run([folder(files)]).totals["updated"] == 0

    deletion = upgraded.store.catalog.history(None, Paging()).items[0]
    upgraded.store.curator.undo("day desk", deletion.id)
    assert upgraded.store.reader.sentences(ids_by_title(upgraded)["Otters return"])


def test_an_upgrade_that_is_killed_at_any_step_is_finished_by_the_next_start(tmp_path):
    data = unpacked(tmp_path)
    for step in ("`section`", "CHECKPOINT", "CREATE TABLE originals"):
        command = [sys.executable, "-c", KILLED_AT, data, step]
        killed = subprocess.run(command, env=os.environ | {"PYTHONPATH": str(CHECKOUT)})
        assert killed.returncode == 9, step
    with runtime_in(data) as runtime:
        check_edits(runtime)
        check_records(runtime)
