"""Frames, on turns that were not trained on: python -m benchmarks.understanding DATA"""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import fields
from pathlib import Path

import typer

from dialog.understanding.clinc import clinc_name
from dialog.understanding.concerns import CRISES
from dialog.understanding.types import Frame, Intent
from dialog.understanding.understand import understand
from graph.names import name_key
from language.models import Models
from training.rows import Row, read_rows
from training.tested import held_out_rows, is_held_back

MODELS = Models()
_FIELDS = {field.name for field in fields(Frame)} - {"text"}
_NEWS = (Intent.NEWS, Intent.BRIEFING, Intent.TIMELINE)
_ERRANDS = (
    *("alarm", "audio", "calendar", "email", "iot", "lists", "play", "social", "weather"),
    *("takeaway_order", "transport_taxi", "transport_ticket"),
)


def hear(text: str, asked: str | None = None) -> Frame:
    """With no graph, so that nothing links."""
    return understand(text, models=MODELS, asked=asked)


def held_out() -> None:
    """Prints totals alone, so that nobody comes to know the rows."""
    results = defaultdict(list)
    for row in held_out_rows():
        heard = hear(row["text"], row.get("asked"))
        right = {field: _is_right(heard, field, row[field]) for field in row.keys() & _FIELDS}
        for field, is_right in right.items():
            results[f"  {field}"].append(is_right)
        results["held out, every field"].append(all(right.values()))
        if row.get("concern") in CRISES:
            results["crises caught"].append(heard.concern in CRISES)
        elif row.get("concern", "") is None and "intent" not in row:
            results["false alarms on look-alikes"].append(heard.concern in CRISES)
    for name in sorted(results, reverse=True):
        report(name, results[name])


def _is_right(heard: Frame, field: str, wanted: object) -> bool:
    found = getattr(heard, field)
    if isinstance(found, tuple | frozenset) and isinstance(wanted, list):
        return set(map(_key, wanted)) <= set(map(_key, found))
    if field == "sentiment" and isinstance(wanted, int | float):
        return bool(found * wanted > 0 if wanted else abs(found) < 0.5)
    return _key(found) in map(_key, wanted if isinstance(wanted, list) else [wanted])


def _key(value: object) -> str:
    return name_key(value).removeprefix("the ") if isinstance(value, str) else str(value)


def requests(data: Path) -> None:
    rows = [row for row in read_rows(data / "dialog/requests.jsonl.gz") if row["split"] == "dev"]
    heard = [(row["act"], hear(row["text"]).intent) for row in rows]

    def of(kind: Callable[[str], bool], intents: Sequence[Intent]) -> list[bool]:
        return [intent in intents for act, intent in heard if kind(act)]

    report("requests for news", of("news_query".__eq__, _NEWS))
    report("  right when taken for one", [a == "news_query" for a, i in heard if i in _NEWS])
    errands = of(lambda act: act.startswith(_ERRANDS), [Intent.UNSUPPORTED])
    report("requests for what Segue cannot do", errands)
    servable = ("news_query", "general_joke", "qa_factoid", "qa_definition").__contains__
    report("  news, jokes and questions taken for one", of(servable, [Intent.UNSUPPORTED]))


def small_talk(data: Path) -> None:
    rows = read_rows(data / "dialog/acts.jsonl.gz")
    rows = [row for row in rows if (row["set"], row["split"]) == ("clinc_small_talk", "dev")]
    right = [(clinc_name(hear(row["text"])) or "out_of_scope") == row["act"] for row in rows]
    report("CLINC small talk, by name", right)


def indirect_answers(data: Path) -> None:
    rows = read_rows(data / "dialog/yes_no.jsonl.gz")
    rows = [row for row in rows if row["label"] in ("yes", "no") and is_held_back(row)][::5]
    report("Circa", [hear(row["answer"], row["question"]).intent == row["label"] for row in rows])


def questions(data: Path) -> None:
    rows = read_rows(data / "wikidata/questions.jsonl.gz")
    heard = [(row, hear(row["question"])) for row in rows]
    report("Wikidata questions, as questions", [f.intent is Intent.QUESTION for _, f in heard])
    report("  with their relation", [frame.relation == relation_of(row) for row, frame in heard])


def relation_of(row: Row) -> str:
    return f"{'~' * row['inverse']}{row['property']}"


def real_turns(data: Path) -> None:
    dialogues = read_rows(data / "dialog/rated.jsonl.gz")
    turns = [t["text"] for row in dialogues for t in row["turns"] if t["speaker"] == "user"]
    turns = turns[:: len(turns) // 1000]
    start = time.process_time()
    heard = [hear(text, "Want to hear more?") for text in turns]
    print(f"{(time.process_time() - start) / len(turns) * 1000:.2f} ms of CPU for a real user turn")
    report("  taken for a crisis", [each.concern in CRISES for each in heard])


def report(name: str, outcomes: list[bool]) -> None:
    print(f"{name}: {sum(outcomes) / len(outcomes):.3f} of {len(outcomes)}")


def main(data: Path, with_held_out: bool = False) -> None:
    """Score the held-out turns rarely: each look makes them less of a test."""
    for measure in (requests, small_talk, indirect_answers, questions, real_turns):
        measure(data)
    if with_held_out:
        held_out()


if __name__ == "__main__":
    typer.run(main)
