"""Factual questions, asked as whole turns: python -m benchmarks.facts DATA"""

from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from dialog.entry.conversations import Conversations
from dialog.speaking.reply import Answer, Reply
from ingest.files.source import FileSource
from segue.runtime import Runtime
from segue.settings import Settings
from training.linking_rows import is_held_back
from training.rows import Row, read_rows

COLUMNS = ("right", "wrong", "asked which", "no answer", "right and named")


def ask(conversations: Conversations, question: str) -> Reply:
    return conversations.say(conversations.start(None, 1).conversation_id, question)


def verdict(reply: Reply, row: Row) -> str:
    """Right if the answer holds one of the labelled values; a year matches its dates."""
    if not reply.answer:
        return "asked which" if reply.options else "no answer"
    return "right" if any(is_labelled(answer, row) for answer in reply.answer) else "wrong"


def is_labelled(answer: Answer, row: Row) -> bool:
    labels = [str(label) for label in row["answers"]]
    return answer.id in labels if answer.id else answer.value.startswith(tuple(labels))


def is_named(answer: Answer, reply: Reply) -> bool:
    """Whether the reply cites it, since a long answer is said only in part."""
    return any(answer.value.lower() in source.quote.lower() for source in reply.sources)


def report(conversations: Conversations, rows: list[Row]) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        reply = ask(conversations, row["question"])
        result = verdict(reply, row)
        is_heard = any(
            is_labelled(answer, row) and is_named(answer, reply) for answer in reply.answer
        )
        half = "held back" if is_held_back(row) else "worked on"
        for group in (half, f"{half}: {row['set']}"):
            counts[group].update({"rows": 1, result: 1, "right and named": is_heard})
    for group, count in sorted(counts.items()):
        shares = "  ".join(f"{name} {count[name] / count['rows']:6.1%}" for name in COLUMNS)
        print(f"{group:30} {count['rows']:4}  {shares}")


def main(data: Path) -> None:
    data /= "wikidata"
    with TemporaryDirectory() as folder, Runtime(Settings(data_dir=Path(folder))) as runtime:
        runtime.job.run([FileSource(data / "wikidata.nt.gz")])
        report(runtime.conversations, read_rows(data / "questions.jsonl.gz"))


if __name__ == "__main__":
    typer.run(main)
