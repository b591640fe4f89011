import json
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graph.errors import UnavailableError
from graph.model import NEWS_KINDS
from ingest.document import Document, Unchanged
from ingest.runs import INTERRUPTED, RunReport
from ingest.schedule import Schedule, last_due
from ingest.sources.remote import RemoteSource
from tests.ingest.sources.content import BRIDGE, BRIDGE_TEXT, DAY, NOW, item, rss
from tests.ingest.sources.crawler import NEWSAPI_KEY, eventually
from tests.servers.site import Reply

STORY = Document(key="bridge", title=BRIDGE, text=" ".join(BRIDGE_TEXT))


@dataclass
class Scripted(RemoteSource):
    name: str
    script: object

    def fetch(self, cursor, graph):
        return self.script(cursor)


def one_story(cursor):
    yield STORY
    cursor["done"] = True


def test_hanging_endless_and_buggy_sources_cost_the_others_nothing(crawler, caplog):
    release = threading.Event()

    def hanging(cursor):
        cursor["moved"] = True
        yield Unchanged()
        release.wait()

    def endless(cursor):
        for number in count():
            release.wait(0.01)
            yield Unchanged()
            cursor["at"] = number

    def buggy(cursor):
        yield Unchanged()
        raise KeyError(NEWSAPI_KEY)

    job = crawler.job(deadline_minutes=0.02)
    scripts = (hanging, endless, buggy, one_story)
    run = job.run([Scripted(script.__name__, script) for script in scripts])
    release.set()
    hung, slow, broken, sound = run.sources
    assert "deadline_minutes" in hung.error
    assert "moved" not in job.log.cursor("hanging")
    assert job.log.cursor("endless")["at"] < slow.unchanged
    assert "KeyError" in broken.error
    assert "KeyError" in caplog.text
    assert NEWSAPI_KEY not in caplog.text
    assert (sound.added, sound.error, run.ok) == (1, None, False)
    assert job.history() == [run]


def test_a_cursor_moves_only_after_its_posts_are_stored(crawler, monkeypatch):
    def full_disk(*_):
        raise UnavailableError("The disk is full.")

    job, source = crawler.job(), Scripted("wire", one_story)
    with monkeypatch.context() as patch:
        patch.setattr(crawler.store.writer, "store_readings", full_disk)
        assert job.run([source]).sources[0].error == "The disk is full."
    assert "done" not in job.log.cursor("wire")
    assert job.run([source]).totals["added"] == 1
    assert job.log.cursor("wire")["done"]


def test_a_run_shows_its_progress_and_a_second_waits_for_it(crawler):
    release, steps = threading.Event(), []

    def slow(cursor):
        yield STORY
        release.wait()

    first, second = crawler.job(), crawler.job()
    with ThreadPoolExecutor() as pool:
        try:
            pool.submit(first.run, [Scripted("slow", slow)])
            eventually(lambda: [run.fetching for run in second.history()] == [{"slow": 1}])
            later = pool.submit(second.run, [Scripted("wire", one_story)], steps.append)
            assert "waiting" in eventually(lambda: steps)[0].step
            assert [run.finished for run in second.history()] == [None]
        finally:
            release.set()
    assert later.result().totals["unchanged"] == 1


def test_stored_news_is_ranked_while_a_slow_source_goes_on(crawler, monkeypatch):
    monkeypatch.setattr("ingest.job.RANK_AFTER_IDLE_SECONDS", 0)

    def until_ranked(cursor):
        yield Unchanged(len(eventually(lambda: list(crawler.graph.front_page(NEWS_KINDS)))))

    run = crawler.job().run([Scripted("slow", until_ranked), Scripted("wire", one_story)])
    assert (run.ok, run.sources[0].unchanged) == (True, 1)


def test_configured_files_are_read_again_only_if_changed_or_faulty(crawler):
    row = json.dumps({"id": "bridge", "title": BRIDGE, "text": STORY.text})
    file = crawler.folder / "news.jsonl"
    file.write_text(row)
    job = crawler.job(files=[file.name])
    assert job.run().totals["added"] == 1
    (source,) = job.configured()
    assert list(source.fetch(job.log.cursor(source.name), crawler.graph)) == [Unchanged(1)]
    file.write_text(row.replace("six years", "ten years") + "\n{broken")
    assert [job.run().totals[count] for count in ("updated", "failed")] == [1, 1]


def test_an_empty_graph_is_filled_again_whatever_the_cursors_say(crawler, site):
    site["/feed"] = rss(item(BRIDGE, site.url("/bridge")))
    report = crawler.run(feeds=[site.url("/feed")])
    crawler.store.writer.erase(crawler.graph.post_ids_from(report.name))
    assert crawler.run(feeds=[site.url("/feed")]).added == 1


def test_two_servers_do_a_night_once_and_redo_one_that_was_killed(crawler):
    jobs = [crawler.job(), crawler.job()]
    jobs[0].log.save(RunReport("nightly", NOW))
    assert jobs[1].history()[0].error == INTERRUPTED
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda job: job.run_nightly(NOW - 60), jobs))
    assert runs.count(None) == 1
    crawler.now += DAY
    assert jobs[0].run_nightly(crawler.now - 60).ok


def test_a_source_that_fails_two_nights_running_raises_one_alert(crawler, site):
    site["/feed"], alerts = Reply(status=404), []
    job = replace(
        crawler.job(feeds=[{"url": site.url("/feed"), "name": "gull"}]), alert=alerts.append
    )
    job.run()
    job.run()
    assert not alerts
    for _ in range(2):
        crawler.now += DAY
        job.run()
    last = job.health.last("gull")
    assert (last.failed_nights, last.last_success, last.at) == (3, None, crawler.now)
    site["/feed"] = rss()
    job.run()
    failed, mended = alerts
    assert "gull has failed two nights running" in failed
    assert "HTTP 404" in failed
    assert "works again" in mended
    assert job.health.last("gull").problem is None


def test_the_schedule_fires_at_its_time(crawler):
    soon = datetime.fromtimestamp(datetime.now(UTC).timestamp() + 2, UTC)
    job = crawler.job(nightly_at=soon.time())
    schedule = Schedule(job)
    schedule.start()
    try:
        eventually(lambda: any(run.finished for run in job.history()))
    finally:
        schedule.stop()
    assert [run.trigger for run in job.history()] == ["nightly"]


def test_shutdown_ends_a_run_which_is_then_still_due(crawler, site):
    site["/feed"] = site.hang
    job = crawler.job(feeds=[site.url("/feed")])
    schedule = Schedule(job)
    schedule.start()
    eventually(lambda: site.requests)
    schedule.stop()
    assert job.history()[0].error == INTERRUPTED
    assert not job.log.nightly_done_since(0)
    with pytest.raises(UnavailableError, match="shutting down"):
        job.run()


@given(st.times(), st.integers(DAY, 2**33))
def test_the_last_due_time_is_within_a_day(at, now):
    due = last_due(at, now)
    assert now - DAY < due <= now
    assert datetime.fromtimestamp(due, UTC).time() == at.replace(microsecond=0)
