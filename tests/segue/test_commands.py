import json
import os
import subprocess
import sys
from importlib.metadata import version

import httpx2
import pytest

from tests.servers.segue import segue, serving

ARTICLE = {
    "id": 1,
    "title": "Porto restores its oldest tram",
    "text": "Porto has put its oldest tram back on the rails after three years of restoration. "
    "Carpenters rebuilt the wooden body from drawings that were made in 1904. "
    "The tram will carry passengers along the Douro every weekend until October. "
    "Steven Spielberg filmed the first journey for a documentary about old machines.",
}


@pytest.fixture
def articles(tmp_path):
    file = tmp_path / "inbox" / "articles.jsonl"
    file.parent.mkdir()
    file.write_text(json.dumps(ARTICLE) + "\n")
    return file


def counts(result):
    report = json.loads(result.stdout)
    return [report[name] for name in ("added", "updated", "unchanged", "skipped", "failed")]


def test_a_bad_row_is_named_and_the_rest_can_be_talked_about(tmp_path, articles):
    articles.write_text(articles.read_text() + "{broken\n")
    ingested = segue(tmp_path / "data", "ingest", articles, "--json")
    assert (ingested.returncode, counts(ingested)) == (1, [1, 0, 0, 0, 1])
    assert "articles.jsonl, line 2" in ingested.stderr
    chat = segue(tmp_path / "data", "chat", "--json", stdin="\ufeffthe news\r\n\r\nbye\nhello\n")
    _, headline, goodbye = map(json.loads, chat.stdout.splitlines())
    assert headline["sources"][0]["external_id"] == "1"
    assert goodbye["ended"]


def test_commands_go_through_a_running_server(own_sample_folder, articles):
    folder = own_sample_folder
    assert counts(segue(folder, "ingest", articles, "--json")) == [1, 0, 0, 0, 0]
    alone = segue(folder, "read", articles, "--json").stdout
    with serving(folder) as server:
        assert httpx2.get(f"{server.url}/readyz", timeout=60).is_success
        assert segue(folder, "read", articles, "--json").stdout == alone
        articles.write_text(articles.read_text().replace("three years", "four years"))
        (articles.parent / "README.md").write_text("Drop articles here.")
        assert counts(segue(folder, "ingest", articles.parent, "--json")) == [0, 1, 0, 1, 0]
        assert "four years" in segue(folder, "chat", stdin="news about porto\nyes\n").stdout
        asked = segue(folder, "ask", "How long did Porto's tram take to restore?", "--json")
        assert "four years" in json.loads(asked.stdout)["sources"][0]["quote"]
        assert json.loads(segue(folder, "stats", "--json").stdout)["posts"] > 100
        articles.unlink()
        assert "suddenly empty" in segue(folder, "ingest", articles.parent).stderr
        second = segue(folder, "serve", "--port", "0")
        assert second.returncode == 1
        assert str(folder) in second.stderr
    telling = json.loads(alone)
    assert len(telling["summary"]) == 3
    assert {"id": "Q8877", "label": "Steven Spielberg"} in telling["topics"]


def test_init_writes_settings_that_load_and_never_overwrites(tmp_path):
    assert segue(tmp_path / "data", "init", "--no-starter").returncode == 0
    assert json.loads(segue(tmp_path / "data", "stats", "--json").stdout)["posts"] == 0
    (tmp_path / "segue.toml").write_text("# mine")
    assert segue(tmp_path / "data", "init").returncode == 1
    assert (tmp_path / "segue.toml").read_text() == "# mine"


def test_wrong_usage_exits_with_2(tmp_path):
    assert segue(tmp_path / "data", "chat", "--seed", "x").returncode == 2


def test_the_sample_has_one_name_through_a_server_too(tmp_path):
    folder = tmp_path / "data"
    with serving(folder, curator_token="desk", ingest__workers=0) as server:
        assert segue(folder, "chat", "--sample").returncode == 0
        runs = httpx2.get(f"{server.url}/v1/runs", headers={"Authorization": "Bearer desk"})
    [source] = runs.json()["items"][0]["sources"]
    assert source["name"] == "sample"
    assert source["added"] > 100


def test_the_version_is_the_packages(tmp_path):
    assert segue(tmp_path / "data", "--version").stdout == f"segue {version('segue')}\n"


def test_no_idle_maths_thread_is_left_to_spin():
    script = (
        "import atexit, segue.cli, threadpoolctl\n"
        "atexit.register(lambda: __import__('numpy') and print(max("
        "pool['num_threads'] for pool in threadpoolctl.threadpool_info())))\n"
        "segue.cli.main()"
    )
    unset = {name: value for name, value in os.environ.items() if "NUM_THREADS" not in name}
    printed = subprocess.check_output([sys.executable, "-c", script, "--version"], env=unset)
    assert printed.split()[-1] == b"1"
