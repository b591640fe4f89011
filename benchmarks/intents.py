"""Intent accuracy on rows that were not fitted: python -m benchmarks.intents DATA"""

import time
import tomllib
from pathlib import Path

import typer

from benchmarks.rows import read_rows
from dialog.understanding.meaning import Meaning
from dialog.understanding.types import Frame, Intent
from dialog.understanding.understand import understand
from dialog.understanding.wording import plain_text
from language.models import Models
from training.intents import is_held_back
from training.linear import entries

MODELS = Models()
_AGREEING = {
    Intent.YES: "yes",
    Intent.LIKE: "yes",
    Intent.MORE: "yes",
    Intent.NO: "no",
    Intent.DISLIKE: "no",
}


def hear(text: str, asked: str | None = None) -> Frame:
    """With no graph, so that nothing links."""
    return understand(text, models=MODELS, asked=asked)


def small_talk(data: Path) -> None:
    rows = read_rows(data / "dialog/acts.jsonl.gz")
    rows = [row for row in rows if row["set"] == "clinc_small_talk" and row["split"] == "dev"]
    right = [(hear(row["text"]).detail or "out_of_scope") == row["act"] for row in rows]
    report("CLINC small talk, by detail", right)
    report(
        "  in scope", [ok for ok, r in zip(right, rows, strict=True) if r["act"] != "out_of_scope"]
    )


def indirect_answers(data: Path) -> None:
    rows = read_rows(data / "dialog/yes_no.jsonl.gz")
    rows = [row for row in rows if row["label"] in ("yes", "no") and is_held_back(row)]
    forced = [Meaning(plain_text(row["answer"]), MODELS).likeliest("yes_no")[0] for row in rows]
    report(
        "circa yes/no, forced choice", [a == r["label"] for a, r in zip(forced, rows, strict=True)]
    )
    taken = [(_AGREEING.get(hear(r["answer"], r["question"]).intent), r["label"]) for r in rows]
    report("  taken as an answer in a turn", [answer is not None for answer, _ in taken])
    report("  right when taken", [answer == label for answer, label in taken if answer])


def fresh_wordings() -> None:
    written = tomllib.loads(Path(__file__).with_name("wordings.toml").read_text(encoding="utf-8"))
    for table, field in (("intents", "intent"), ("concerns", "concern")):
        outcomes = []
        for label, texts in written[table].items():
            for text in entries(texts):
                found = getattr(hear(text, "Want to hear more?"), field) or "none"
                outcomes.append(found == label)
                if found != label:
                    print(f"  {text!r}: {found}, not {label}")
        report(f"fresh wordings, {table}", outcomes)


def real_turns(data: Path) -> None:
    dialogues = read_rows(data / "dialog/rated.jsonl.gz")
    turns = [
        turn["text"] for row in dialogues for turn in row["turns"] if turn["speaker"] == "user"
    ]
    turns = turns[:: len(turns) // 2000]
    start = time.process_time()
    heard = [hear(text) for text in turns]
    print(f"{(time.process_time() - start) / len(turns) * 1000:.2f} ms of CPU for a real user turn")
    report("  with a concern", [each.concern is not None for each in heard])


def report(name: str, outcomes: list[bool]) -> None:
    print(f"{name}: {sum(outcomes) / len(outcomes):.3f} of {len(outcomes)}")


def main(data: Path) -> None:
    small_talk(data)
    fresh_wordings()
    real_turns(data)
    indirect_answers(data)


if __name__ == "__main__":
    typer.run(main)
