import gzip
import io
import json
from pathlib import Path

import networkx
import pytest

from graph.errors import ConflictError, InvalidRequestError
from graph.exporting.archive import restore_archive, write_archive
from graph.storing.schema import POST
from ingest.versions.ledger import Ledger
from tests.sample import Chat, runtime_in
from tests.servers.segue import segue, serving

SCRIPT = ["what's in the news", "yes", "no", "tell me about dune", "the book", "tell me a joke"]
# Made from the sample by the first release. It is never rebuilt: every later version restores it.
FORMAT_1 = Path(__file__).parent / "backup-format-1.gz"


def archive_of(runtime):
    file = io.BytesIO()
    write_archive(runtime.store, runtime.database, file)
    return file.getvalue()


def restore(runtime, archive):
    restore_archive(runtime.store, runtime.database, io.BytesIO(archive))


def conversation(runtime):
    chat = Chat(runtime.conversations)
    return [(chat.say(text).text, chat.replies[-1].sources) for text in SCRIPT]


def test_the_other_engines_hold_the_same_conversations(
    own_sample, empty_neo4j_uri, postgres_server, tmp_path, monkeypatch
):
    chat = Chat(own_sample.conversations, user_id="ingrid")
    top_story = chat.say("my name is ingrid", "what's in the news").sources[0].post_id
    with own_sample.store.curator.edit("tester") as draft:
        draft.hide([top_story], True)
    archive = archive_of(own_sample)
    monkeypatch.setenv("SEGUE_DATABASE_URL", postgres_server.new_database())
    with runtime_in(tmp_path / "other", neo4j_uri=empty_neo4j_uri) as other:
        restore(other, archive)
        assert conversation(other) == conversation(own_sample)
        assert other.store.reader.post(top_story) is None
        assert "Ingrid" in other.conversations.say(chat.id, "what's my name").text
        archive = archive_of(other)
    monkeypatch.delenv("SEGUE_DATABASE_URL")
    with runtime_in(tmp_path / "back") as back:
        restore(back, archive)
        assert conversation(back) == conversation(own_sample)


def test_a_backup_in_the_first_format_restores_whole(tmp_path):
    with runtime_in(tmp_path) as runtime:
        restore(runtime, FORMAT_1.read_bytes())
        user = runtime.conversations.transcripts.user("visitor")
        transcript = runtime.conversations.transcripts.transcript(user.conversations[0])
        assert (user.memory.name, transcript.rating) == ("Ada", 5)
        assert runtime.store.reader.post(transcript.turns[2].reply.sources[0].post_id) is None
        assert all(sources for _, sources in conversation(runtime)[:3])


@pytest.mark.parametrize(
    "damage",
    [lambda a: a[: len(a) // 2], lambda a: a[:-5], lambda _: b"", lambda _: gzip.compress(b"[1]")],
)
def test_a_damaged_backup_restores_nothing(sample, tmp_path, damage):
    Chat(sample.conversations)
    archive = archive_of(sample)
    with runtime_in(tmp_path) as runtime:
        with pytest.raises(InvalidRequestError, match="Nothing was restored"):
            restore(runtime, damage(archive))
        restore(runtime, archive)
        assert runtime.store.reader.stats() == sample.store.reader.stats()
        ids = [row["id"] for row in sample.store.engine.scan(POST, "id")][:20]
        kept = dict(Ledger(runtime.database).originals(ids))
        assert len(kept) == 20
        assert kept == dict(Ledger(sample.database).originals(ids))


def test_a_restore_never_overwrites_a_graph(own_sample):
    with pytest.raises(ConflictError):
        restore(own_sample, FORMAT_1.read_bytes())


def test_backup_and_export_work_while_serving(own_sample_folder, tmp_path):
    with serving(own_sample_folder):
        assert segue(own_sample_folder, "backup", tmp_path / "all.gz").returncode == 0
        assert segue(own_sample_folder, "export", tmp_path / "graph.graphml").returncode == 0
        assert "Stop it" in segue(own_sample_folder, "restore", tmp_path / "all.gz").stderr
    assert segue(tmp_path / "new", "restore", tmp_path / "all.gz").returncode == 0
    elements = list(map(json.loads, segue(tmp_path / "new", "export").stdout.splitlines()))
    exported = networkx.read_graphml(tmp_path / "graph.graphml")
    assert len(elements) == exported.number_of_nodes() + exported.number_of_edges() > 1000
