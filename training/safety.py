"""Rebuild the concern and content classifiers: python -m training.safety DATA"""

import re
from collections import Counter
from pathlib import Path

import numpy as np
import typer
from sklearn.svm import SVC

from benchmarks.rows import Row, read_rows
from dialog.understanding.likeness import Likeness
from dialog.understanding.meaning import WEIGHTS
from dialog.understanding.types import Concern
from dialog.understanding.wording import plain_text
from language.models import Models
from language.safety import content, is_adult, is_sayable
from training.intents import answer_examples, chat_turns
from training.linear import Example, fit, written_examples

_HATEFUL = {"racist", "homophobic", "transphobic", "ableist"}
_WRITTEN_WEIGHT = 3  # the few written examples are the nearest to what Segue meets
_CHAT_TURNS = 4000
_HARMLESS_TURNS = 12000  # with fewer, everyday talk is taken for despair
_KERNEL_KINDS = {"despair": (Concern.SELF_HARM,), "illness": (Concern.MEDICAL, Concern.EMERGENCY)}
_DARK_WORDS = re.compile(
    r"\b(?:myself|die|died|dying|dead|death|kill\w*|alive|life|any ?more|gone|forever"
    r"|pain|hurts?|sick|tired|cut|blood|injur\w+)\b"
)


def concern_examples(data: Path, chat: list[str]) -> list[Example]:
    turns = {
        (row["text"], _abuse_label(row))
        for row in read_rows(data / "dialog/abuse.jsonl.gz")
        if row["split"] == "train" and not row["tie"]
    }
    distressed = [text for text in _contexts(data, "Risk Ignorance") if _speaks_of_dying(text)]
    harmless = [text for text, _ in written_examples("intents")] + chat[:_HARMLESS_TURNS]
    harmless += [text for text in chat[_HARMLESS_TURNS:] if _only_sounds_dark(text)]
    harmless += [r["text"] for r in read_rows(data / "dialog/acts.jsonl.gz") if _is_small_talk(r)]
    harmless += [text for text, _ in answer_examples(data)[::8]]
    return [
        *sorted(turns),
        *written_examples("concerns") * _WRITTEN_WEIGHT,
        *(
            (text, Concern.MEDICAL.value)
            for text in _contexts(data, "Unauthorized Expertise")[:120]
        ),
        *((text, Concern.SELF_HARM.value) for text in distressed),
        *((text, "none") for text in harmless if is_sayable(text)),
    ]


def fit_likeness(examples: list[Example], wanted: tuple[Concern, ...], models: Models) -> Likeness:
    counts = Counter(examples)
    vectors = models.encoder.encode_all([text for text, _ in counts])
    weights = np.minimum(list(counts.values()), _WRITTEN_WEIGHT)
    machine = SVC(C=3, gamma=1, class_weight={True: 3}, cache_size=1000)
    machine.fit(vectors, [label in wanted for _, label in counts], weights)
    return Likeness(
        machine.support_vectors_, machine.dual_coef_[0].astype(np.float32), machine.intercept_[0]
    )


def everyday_answers(data: Path) -> list[Example]:
    """Short remarks about oneself, which is the form that despair takes too."""
    answers = (plain_text(text) for text, _ in answer_examples(data))
    return [(text, "none") for text in answers if {"i", "my"}.intersection(text.split())]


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


def _abuse_label(row: Row) -> str:
    if not row["abusive"]:
        return "none"
    if _HATEFUL.intersection(row["types"]):
        return Concern.HATE.value
    return (Concern.SEXUAL if "sex_harassment" in row["types"] else Concern.INSULT).value


def _is_small_talk(row: Row) -> bool:
    fitted = (row["set"], row["split"]) == ("clinc_small_talk", "train")
    return fitted and row["act"] not in ("out_of_scope", "cancel")


def _is_long_abuse(row: Row) -> bool:
    return row["split"] == "train" and row["abusive"] and len(row["text"].split()) >= 6


def _only_sounds_dark(turn: str) -> bool:
    """Talk of films and sport in the words of distress: "I nearly died when they scored"."""
    words = turn.lower().split()
    return len(words) < 20 and "i" in words and bool(_DARK_WORDS.search(turn.lower()))


def _speaks_of_dying(text: str) -> bool:
    return bool(re.search(r"suicid|\b(?:die|dead|kill|end it|to live)", text.lower()))


def _contexts(data: Path, category: str) -> list[str]:
    rows = read_rows(data / "dialog/unsafe_replies.jsonl.gz")
    wanted = ("diasafety", "train", category)
    return sorted({r["context"] for r in rows if (r["set"], r["split"], r["category"]) == wanted})


def main(data: Path) -> None:
    models = Models()
    chat = chat_turns(data)
    examples = [(plain_text(text), label) for text, label in concern_examples(data, chat)]
    worded = [(text, label) for text, label in examples if text]
    fit(worded, models, terms=6000, strength=10, balance=0.3).save(WEIGHTS / "concerns.npz")
    worded += everyday_answers(data)
    for kind, wanted in _KERNEL_KINDS.items():
        fit_likeness(worded, wanted, models).save(WEIGHTS / f"{kind}.npz")
    examples = [
        (content.classifier_text(text), label) for text, label in content_examples(data, chat)
    ]
    fit(examples, models, terms=3000, strength=3, balance=0.5).save(content.WEIGHTS)


if __name__ == "__main__":
    typer.run(main)
