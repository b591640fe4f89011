import subprocess

from filelock import FileLock

from graph.store import open_embedded
from tests.servers.segue import COMMAND, environment


def test_a_second_ingest_waits_for_the_first_to_close_the_graph(tmp_path):
    options = {"env": environment(tmp_path, ingest__workers=0), "cwd": tmp_path, "text": True}
    with FileLock(tmp_path / "ingest-command.lock"), open_embedded(tmp_path / "graph"):
        second = subprocess.Popen([*COMMAND, "ingest"], stderr=subprocess.PIPE, **options)
        assert "Waiting for another" in second.stderr.readline()
    assert "Another Segue process" not in second.communicate()[1]
    assert second.returncode == 0
