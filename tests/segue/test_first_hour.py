"""`segue init`, `starter` and `check`. No test here calls the sources that `init` writes."""

import json
import shutil
import sys
import tomllib

import pytest

from graph.errors import SegueError
from graph.model import Item, Statement, Topic
from segue.commands.check import check
from segue.commands.init import init
from segue.commands.starter import load_sample, remove_starter
from tests.ingest.sources.content import BRIDGE, BRIDGE_TEXT, item, page, rss
from tests.sample import Chat, runtime_in
from tests.servers.services import wikipedia
from tests.servers.site import Reply, serve_site
from tests.servers.wikidata import entity, wbgetentities


@pytest.fixture
def settings(tmp_path, monkeypatch):
    monkeypatch.setenv("SEGUE_CONFIG", str(tmp_path / "segue.toml"))
    monkeypatch.setenv("SEGUE_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("SEGUE_INGEST__WORKERS", "0")
    return tmp_path / "segue.toml"


def test_init_gives_jokes_and_facts_but_no_news_and_they_can_be_removed(
    settings, tmp_path, monkeypatch
):
    init(None, starter=True)
    shutil.copytree(tmp_path / "data", tmp_path / "copy")
    with runtime_in(tmp_path / "data") as runtime:
        assert Chat(runtime.conversations).say("tell me a joke").sources[0].kind == "joke"
        assert runtime.store.reader.stats()["article_posts"] == 0
        assert runtime.store.reader.facts("Q8877")
        crawled = (Statement(property="P569", value="1946"),)
        spielberg = Item(topic=Topic(id="Q8877", label="Steven Spielberg"), statements=crawled)
        runtime.store.writer.store_items([spielberg])
    remove_starter()
    with runtime_in(tmp_path / "data") as runtime:
        graph = runtime.store.reader
        assert graph.stats()["posts"] == 0
        assert [topic.id for topic in graph.all_items() if graph.facts(topic.id)] == ["Q8877"]
        assert not graph.topics_named("Jurassic Park")
    monkeypatch.delenv("SEGUE_DATA_DIR")
    with runtime_in(tmp_path / "copy") as runtime:  # the starter content does not keep it out
        load_sample(runtime, None)
        assert runtime.store.reader.stats()["article_posts"] > 0


def test_a_terminal_is_asked_for_a_contact_until_it_is_one(settings, monkeypatch):
    answers = iter(["yes", ' "Desk" desk@example.org '])
    monkeypatch.setattr("builtins.input", lambda _: next(answers))
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    with pytest.raises(SegueError, match="email address"):
        init("me\nallowed_hosts = ['a.test']", starter=False)
    init(None, starter=False)
    assert tomllib.loads(settings.read_text())["sources"]["contact"] == '"Desk" desk@example.org'


def test_check_tries_every_part_and_says_what_to_mend(settings, capsys):
    with serve_site() as site:
        site["/feed"] = rss(item(BRIDGE, site.url("/bridge")))
        site["/bridge"], site["/wikipedia"] = page(BRIDGE, BRIDGE_TEXT), wikipedia({})
        site["/sparql"] = Reply("Say who you are.", 403)
        site["/api"] = wbgetentities({"Q5": entity("Q5", "human")}.get, {})
        settings.write_text(f"""
            [sources]
            pace_seconds = 0
            files = ["newsroom"]
            feeds = [
                {{ url = "{site.url("/feed")}", name = "gull" }},
                {{ url = "{site.url("/moved?key=hush")}", name = "moved" }},
            ]
            newsapi = {{ endpoint = "{site.url()}" }}
            wikidata = {{ endpoint = "{site.url("/sparql")}", api = "{site.url("/api")}" }}
            wikipedia = {{ endpoint = "{site.url("/wikipedia")}" }}
        """)
        assert not check(as_json=True)
    printed = capsys.readouterr().out
    found = json.loads(printed)["checks"]
    passed = {each["name"]: each["detail"] for each in found if each["ok"]}
    assert passed.keys() >= {"graph", "database", "models", "gull", "wikidata names", "wikipedia"}
    assert passed["graph"].startswith("0 posts")
    advice = ("sources.files", "correct the address", "SEGUE_NEWSAPI_KEY", "sources.contact")
    failures = [each["detail"] for each in found if not each["ok"]]
    assert all(words in detail for words, detail in zip(advice, failures, strict=True))
    assert "hush" not in printed
