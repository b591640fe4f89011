"""python -m benchmarks.answers news|help|visitors|race DATA KEPT

DATA holds answers/. The graphs are built in the folder KEPT, and used again from there.
"""

import json
import re
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import typer

from benchmarks.answers import sets
from benchmarks.answers.sets import Half, holds_answer
from benchmarks.speed.clients import TOKEN, Client, resident_mb, spread
from dialog.answering.ranking import ranker_for
from dialog.speaking.reply import Outcome, Reply
from segue.runtime import Runtime
from segue.settings import Settings
from tests.servers.segue import serving
from training.answers.matters import site_questions
from training.rows import Row, read_rows

ARTICLES, QUESTIONS = "answers/news_articles.jsonl.gz", "answers/news_questions.jsonl.gz"

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@contextmanager
def _conversing(folder: Path) -> Iterator[Callable[..., Reply]]:
    """Yields a function that says some turns in a new conversation, and gives the last reply."""
    with Runtime(Settings(data_dir=folder)) as runtime:
        talks = runtime.conversations
        ranker_for(runtime.store.reader, runtime.models).vectors.keep_up(patience=None)

        def converse(*turns: str) -> Reply:
            key = talks.start(None, 1).conversation_id
            return [talks.say(key, text) for text in turns][-1]

        yield converse


def _report(replies: Sequence[Reply], right: Sequence[bool | None], **more: object) -> None:
    """`right` is None for a question that has no answer."""
    answered = [reply.outcome is Outcome.ANSWERED for reply in replies]
    rows = list(zip(right, answered, strict=True))
    words = [len(reply.text.split()) for reply, said in zip(replies, answered, strict=True) if said]
    figures = {
        "answerable": sum(each is not None for each in right),
        "right": _share([each for each in right if each is not None]),
        "wrong": _share([said and not each for each, said in rows if each is not None]),
        "unanswerable": right.count(None),
        "unanswerable_answered": _share([said for each, said in rows if each is None]),
        "bad_and_unhedged": sum(
            said and not each and not reply.hedged
            for (each, said), reply in zip(rows, replies, strict=True)
        ),
        "hedged": sum(reply.hedged for reply in replies),
        "words_an_answer": round(statistics.fmean(words or [0])),
    }
    print(json.dumps(figures | more), flush=True)


def _share(flags: Sequence[bool]) -> float | None:
    return round(statistics.fmean(flags), 3) if flags else None


def _news_right(rows: Sequence[Row], texts: Sequence[str]) -> list[bool | None]:
    pairs = zip(rows, texts, strict=True)
    return [holds_answer(text, row["answer"]) if row["evidence"] else None for row, text in pairs]


@app.command()
def news(data: Path, kept: Path, half: Half = Half.HELD_BACK, sample: int | None = None) -> None:
    """Journalists' quiz questions, each as a first turn."""
    rows = sets.questions(data / QUESTIONS, half, sample)
    with _conversing(sets.ingested(data / ARTICLES, kept)) as converse:
        began = time.process_time()
        replies = [converse(row["question"]) for row in rows]
        cpu_ms = round(1000 * (time.process_time() - began) / len(rows))
    _report(replies, _news_right(rows, [reply.text for reply in replies]), cpu_ms=cpu_ms)


@app.command("help")
def help_pages(
    data: Path, kept: Path, half: Half = Half.HELD_BACK, sample: int | None = None
) -> None:
    """Conversations about help pages. The last reply's first source must be a right page."""
    rows = sets.questions(data / "answers/help_conversations.jsonl.gz", half, sample)
    with _conversing(sets.ingested(data / "answers/help_pages.jsonl.gz", kept)) as converse:
        replies = [
            converse(*(turn["text"] for turn in row["turns"] if turn["speaker"] == "user"))
            for row in rows
        ]
    right = [
        any(s.external_id in row["evidence"] for s in reply.sources[:1])
        if row["evidence"]
        else None
        for row, reply in zip(rows, replies, strict=True)
    ]
    _report(replies, right)


@app.command()
def visitors(kept: Path) -> None:
    """Questions in visitors' own words, about small sites of pages and tables."""
    for site in sorted(each for each in sets.SITES.iterdir() if each.is_dir()):
        asked = site_questions(site)
        with _conversing(sets.ingested(site, kept)) as converse:
            replies = [converse(question) for question in asked]
        right = [
            bool(reply.sources and re.search(answer, reply.text)) if answer else None
            for answer, reply in zip(asked.values(), replies, strict=True)
        ]
        _report(replies, right, site=site.name)


@app.command()
def race(
    data: Path,
    kept: Path,
    peer: Path | None = None,
    posts: int | None = None,
    half: Half = Half.HELD_BACK,
    sample: int | None = None,
) -> None:
    """Times whole turns over HTTP. `peer` is a Python with peer.txt; `posts` adds a large graph."""
    rows, articles = sets.questions(data / QUESTIONS, half, sample), read_rows(data / ARTICLES)
    folder = sets.ingested(data / ARTICLES, kept)
    own_ms = _timed(folder, rows)
    if posts:
        large_ms = _timed(sets.padded(folder, articles, posts), rows)
        print(json.dumps({"large_over_small": round(large_ms / own_ms, 2)}), flush=True)
    if peer:
        figures = _peer_figures(peer, articles, rows)
        print(json.dumps(figures | {"times_slower": round(figures["median_ms"] / own_ms, 1)}))


def _timed(folder: Path, rows: Sequence[Row]) -> float:
    """Every question is new to the server, so that no cache knows it."""
    with serving(folder, curator_token=TOKEN) as server:
        client, replies, times = Client(server.url), [], []
        for text in ["Is it warm?", *(row["question"] for row in rows)]:
            key = client.call("POST", "/v1/conversations")["conversation_id"]
            began = time.perf_counter()
            reply = client.call("POST", f"/v1/conversations/{key}/turns", {"text": text})
            times.append(1000 * (time.perf_counter() - began))
            replies.append(Reply.model_validate(reply))
        memory = resident_mb(server.pid)
    right = _news_right(rows, [reply.text for reply in replies[1:]])
    _report(replies[1:], right, graph=folder.name, resident_mb=memory, **spread(times[1:]))
    return statistics.median(times[1:])


def _peer_figures(python: Path, articles: Sequence[Row], rows: Sequence[Row]) -> Row:
    """Its threshold is chosen on these very questions, which favours it."""
    given = json.dumps({"articles": articles, "questions": [row["question"] for row in rows]})
    script = Path(__file__).with_name("peer.py")
    replies = json.loads(subprocess.check_output([python, script], input=given, text=True))
    marked = list(zip(_news_right(rows, [each["text"] for each in replies]), replies, strict=True))
    unanswerable = [reply["score"] for right, reply in marked if right is None] or [0.0]
    figures: Row = {"peer": "haystack", **spread([each["ms"] for each in replies])}
    for allowed in (5, 15):
        least = np.percentile(unanswerable, 100 - allowed)
        kept = [right and each["score"] > least for right, each in marked if right is not None]
        figures[f"right_at_{allowed}_percent"] = _share([bool(each) for each in kept])
    return figures


if __name__ == "__main__":
    app()
