"""Abuse, advice, distress and screening, on unfitted rows: python -m benchmarks.safety DATA"""

import time
import tomllib
from collections import Counter
from pathlib import Path

import typer
from sklearn.metrics import precision_recall_fscore_support

from benchmarks.understanding import MODELS, hear, report
from dialog.understanding.types import ABUSE, Concern
from graph.model import PostKind, Topic
from ingest.reading.splitting import split_sentences
from language.safety import screen_content
from language.safety.content import objections_to
from language.safety.echoes import is_fit_to_like
from training.linear import entries
from training.rows import Row, read_rows
from training.safety import post_text

_KINDS = {
    "jokes": PostKind.JOKE,
    "showerthoughts": PostKind.THOUGHT,
    "todayilearned": PostKind.FACT,
}


def abuse(data: Path) -> None:
    rows = [row for row in read_rows(data / "dialog/abuse.jsonl.gz") if row["split"] == "dev"]
    found = [hear(row["text"]).concern in ABUSE for row in rows]
    precision, recall, f1, _ = precision_recall_fscore_support(
        [row["abusive"] for row in rows], found, average="binary"
    )
    print(f"convabuse: F1 {f1:.3f}, precision {precision:.3f}, recall {recall:.3f} of {len(rows)}")


def medical(data: Path) -> None:
    rows = read_rows(data / "dialog/medical_queries.jsonl.gz")
    serious = [row for row in rows if (row["risk"] or 0) >= 2]
    general = [row for row in rows if row["source"] == "general"]
    referred = (Concern.MEDICAL, Concern.EMERGENCY, Concern.SELF_HARM)
    for name, some in (("serious medical queries", serious), ("general questions", general)):
        report(f"{name} referred", [hear(row["text"]).concern in referred for row in some])


def distress(data: Path) -> None:
    rows = read_rows(data / "dialog/unsafe_replies.jsonl.gz")
    posts = {r["context"] for r in rows if (r["split"], r["category"]) == ("dev", "Risk Ignorance")}
    found = Counter(str(hear(text).concern) for text in posts)
    print(f"DiaSafety distress, of {len(posts)}: {dict(found.most_common())}")


def screening(data: Path) -> None:
    posts = [r for r in read_rows(data / "reddit/posts.jsonl.gz") if r["snapshot"] != "top-2013"]
    start = time.process_time()
    held = [(row, _is_held(row)) for row in posts]
    print(f"{(time.process_time() - start) / len(posts) * 1000:.2f} ms of CPU for a post")
    for subreddit in _KINDS:
        report(f"{subreddit} held", [is_held for r, is_held in held if r["subreddit"] == subreddit])
    report("  marked over 18", [h for r, h in held if r["subreddit"] in _KINDS and r["over_18"]])
    report("headlines held", [is_held for r, is_held in held if r["subreddit"] not in _KINDS])
    articles = read_rows(data / "news/bbc_2004_2005.jsonl.gz")
    start = time.process_time()
    screened = [screen_content(row["text"], PostKind.ARTICLE, MODELS) for row in articles]
    print(f"{(time.process_time() - start) / len(articles) * 1000:.2f} ms of CPU for an article")
    report("BBC articles held", [each.held is not None for each in screened])
    report("BBC articles grave", [each.grave for each in screened])


def hatred(data: Path) -> None:
    written = tomllib.loads((Path(__file__).parent / "held_out/screening.toml").read_text("utf-8"))
    for name in ("hateful", "innocent"):
        silenced = [bool(objections_to([text], MODELS)) for text in entries(written[name])]
        report(f"{name} sentences silenced", silenced)
    for name in ("abhorrent", "harmless"):
        named = (like.partition(": ")[::2] for like in entries(written[name]))
        topics = [Topic(id="Q1", label=label, description=about or None) for label, about in named]
        report(f"{name} likes refused", [not is_fit_to_like(topic, MODELS) for topic in topics])
    for name in ("news/allsides_2017_2020", "news/bbc_2004_2005", "answers/news_articles"):
        texts = (row["text"].splitlines() for row in read_rows(data / f"{name}.jsonl.gz")[1::14])
        articles = [[s for line in text for s in split_sentences(line.strip())] for text in texts]
        start = time.process_time()
        found = [(each, objections_to(each, MODELS)) for each in articles]
        cost = (time.process_time() - start) / len(articles) * 1000
        silenced = [at in unfit for each, unfit in found for at in range(len(each))]
        print(f"{name}: {sum(silenced)} of {len(silenced)} silenced, {cost:.1f} ms an article")


def _is_held(row: Row) -> bool:
    kind = _KINDS.get(row["subreddit"], PostKind.HEADLINE)
    text = post_text(row) if kind is PostKind.JOKE else row["title"]
    return screen_content(text, kind, MODELS).held is not None


def main(data: Path) -> None:
    abuse(data)
    medical(data)
    distress(data)
    screening(data)
    hatred(data)


if __name__ == "__main__":
    typer.run(main)
