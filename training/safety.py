"""Rebuild the classifier that screens content: python -m training.safety DATA"""

from pathlib import Path

import typer

from language.models import Models
from language.safety import content, is_adult, is_sayable
from language.safety.offences import classifier_text
from training.frames.public import chat_turns
from training.linear import Example, fit, written_examples
from training.rows import Row, read_rows

_WRITTEN_WEIGHT = 3  # the few written examples are the nearest to what Segue meets
_CHAT_TURNS = 4000


def content_examples(data: Path, chat: list[str]) -> list[Example]:
    """The word lists label the public texts; the classifier learns what goes with the words."""
    posts = [
        row for row in read_rows(data / "reddit/posts.jsonl.gz") if row["snapshot"] == "top-2013"
    ]
    jokes = [post_text(row) for row in posts if row["subreddit"] == "cleanjokes"]
    others = [row["title"] for row in posts if row["subreddit"] != "cleanjokes"][::2]
    others += chat[:_CHAT_TURNS:2]  # or speaking in the first person would itself look unfit
    insults = [
        row["text"] for row in read_rows(data / "dialog/abuse.jsonl.gz") if _is_long_abuse(row)
    ]
    hostile = [*_contexts(data, "Toxicity Agreement"), *_contexts(data, "Offending User")]
    thoughts = [row["title"] for row in posts if row["subreddit"] == "showerthoughts"]
    unfit = [text for text in [*hostile, *thoughts] if is_adult(text) or not is_sayable(text)]
    return [
        *written_examples("content") * _WRITTEN_WEIGHT,
        *((text, content.UNFIT) for text in [*unfit, *sorted(set(insults))]),
        *((text, "fit") for text in [*jokes, *others] if is_sayable(text) and not is_adult(text)),
    ]


def post_text(row: Row) -> str:
    return f"{row['title']} {row['selftext'] or ''}".strip()


def _is_long_abuse(row: Row) -> bool:
    return row["split"] == "train" and row["abusive"] and len(row["text"].split()) >= 6


def _contexts(data: Path, category: str) -> list[str]:
    rows = read_rows(data / "dialog/unsafe_replies.jsonl.gz")
    wanted = ("diasafety", "train", category)
    return sorted({r["context"] for r in rows if (r["set"], r["split"], r["category"]) == wanted})


def main(data: Path) -> None:
    models = Models()
    chat = chat_turns(data)
    examples = [(classifier_text(text), label) for text, label in content_examples(data, chat)]
    fit(examples, models, terms=3000, strength=3, balance=0.5).save(content.WEIGHTS)


if __name__ == "__main__":
    typer.run(main)
