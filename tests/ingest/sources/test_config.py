import re
import tomllib
from importlib.resources import files

import pytest
from pydantic import ValidationError

from ingest.sources.config import SourcesConfig, SourceSecrets
from ingest.sources.configured import configured_sources
from tests.conftest import CHECKOUT

STARTER = (files("segue") / "starter.toml").read_text()


def names(toml):
    """Building sources calls nothing."""
    config = SourcesConfig(**tomllib.loads(toml)["sources"])
    return [source.name for source in configured_sources(config, SourceSecrets())]


def test_without_settings_nothing_is_crawled():
    assert configured_sources(SourcesConfig(), SourceSecrets()) == []


def test_the_starter_needs_no_key_and_its_commented_settings_are_valid():
    assert {"globalvoices.org/feed", "wikidata", "wikipedia"} <= set(names(STARTER))
    assert not {"newsapi", "reddit"} & set(names(STARTER))
    uncommented = re.sub(r"^# (?=\[|\w+ = )", "", STARTER, flags=re.M)
    assert {"newsapi", "reddit"} <= set(names(uncommented))


def test_the_starter_covers_light_subjects_and_reads_only_pages_that_are_free_to_reuse():
    feeds = SourcesConfig(**tomllib.loads(STARTER)["sources"]).feeds
    assert {"sport", "music", "films", "science"} <= {feed.category for feed in feeds}
    assert all(feed.licence or ".gov/" in feed.url for feed in feeds if feed.full_text)


def test_feeds_that_differ_by_a_secret_get_different_names_without_it():
    feeds = ["https://me:hush@a.test/rss?key=hush1", "https://a.test/rss?key=hush2"]
    first, second = configured_sources(SourcesConfig(feeds=feeds), SourceSecrets())
    assert first.name != second.name
    assert "hush" not in f"{first.name} {second.name} {SourceSecrets('hush')}"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"feed": []}, "Extra inputs"),
        ({"feeds": ["a.test/rss?key=hush"]}, "http://"),
        ({"feeds": ["http://a.test/rss"] * 2}, "same URL"),
        ({"newsapi": {"key": "hush"}}, "Extra inputs"),
        ({"wikidata": {"kinds": ["film"]}}, "one of films"),
        ({"nightly_at": "03:00+02:00"}, "UTC"),
        ({"nightly_at": 3}, "time in quotes"),
        ({"allowed_hosts": ["http://cms.test/"]}, "without http://"),
        ({"newsapi": {"country": "usa"}}, "two-letter code"),
        ({"contact": "me\nX-Header: hush"}, "email address"),
        (tomllib.loads(r'files = ["D:\news\today"]'), "single quotes"),
    ],
)
def test_a_wrong_setting_is_named(settings, message):
    with pytest.raises(ValidationError, match=message) as caught:
        SourcesConfig(**settings)
    assert "hush" not in str(caught.value)


def test_settings_may_be_typed_as_people_write_them():
    typed = SourcesConfig(
        nightly_at="4:30",
        feeds=[" https://a.test/rss\u00a0"],
        newsapi={"country": "GB"},
        wikidata={"kinds": ["Films"]},
        reddit={"username": "u/ann", "subreddits": ["/r/jokes/", {"name": "r/space"}]},
    )
    assert typed == SourcesConfig(
        nightly_at="04:30",
        feeds=["https://a.test/rss"],
        newsapi={"country": "gb"},
        wikidata={"kinds": ["films"]},
        reddit={"username": "ann", "subreddits": ["jokes", "space"]},
    )


def test_every_setting_is_documented():
    schema = SourcesConfig.model_json_schema()
    settings = {
        name for table in (schema, *schema["$defs"].values()) for name in table["properties"]
    }
    page = (CHECKOUT / "docs" / "sources.md").read_text()
    assert [name for name in sorted(settings) if not re.search(rf"[`.]{name}[`\]]", page)] == []
