"""How often a question gets the right sentence: python -m benchmarks.answers DATA [--neural]"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

import typer

from benchmarks.rows import read_rows
from dialog.answering.find import Found, find_answer
from graph.model import Sentence
from graph.names import name_key
from ingest.questions.generate import ask_about
from language.models import Models

STORY_PASSAGES = 6  # about 30 sentences, the length of a news article


@dataclass(frozen=True)
class Case:
    question: str  # as typed in a chat: lower case, no question mark
    answers: tuple[str, ...]
    right: frozenset[str]  # ids of the sentences that hold an answer
    title: str
    passage: Sequence[Sentence]
    story: Sequence[Sentence]  # the passage among its neighbours


def load_cases(data: Path, models: Models, *, held_out: bool) -> list[Case]:
    """Every other article, by title, is held out from fitting."""
    rows = sorted(read_rows(data / "dialog" / "reading.jsonl.gz"), key=lambda row: row["title"])
    articles = [list(group) for _, group in groupby(rows, key=lambda row: row["title"])]
    return [
        case
        for article in articles[held_out::2]
        for start in range(0, len(article), STORY_PASSAGES)
        for case in _story_cases(article[start : start + STORY_PASSAGES], models)
    ]


def _story_cases(rows: Sequence[dict[str, Any]], models: Models) -> Iterator[Case]:
    story: list[Sentence] = []
    for row in rows:
        spans = list(models.nlp(row["passage"]).sents)
        passage = []
        for span in spans:
            asked = ask_about(span, "\n".join(sentence.text for sentence in story))
            sentence = Sentence(
                id=f"{row['id']}:{span.start}",
                position=len(story),
                text=span.text,
                quote=span.text,
                question=asked.question if asked else None,
            )
            passage.append(sentence)
            story.append(sentence)
        for item in row["questions"]:
            right = frozenset(
                sentence.id
                for sentence, span in zip(passage, spans, strict=True)
                if any(span.start_char <= a["start"] < span.end_char for a in item["answers"])
            )
            answers = tuple(answer["text"] for answer in item["answers"])
            question = item["question"].lower().rstrip("? ")
            yield Case(question, answers, right, row["title"], passage, story)


def _manner(found: Found | None) -> str:
    return "declined" if found is None else "sure" if found.sure else "hedged"


def _shares(outcomes: Sequence[Found | None]) -> str:
    counts = Counter(map(_manner, outcomes))
    return ", ".join(f"{counts[m] / len(outcomes):.1%} {m}" for m in ("sure", "hedged", "declined"))


def report(cases: Sequence[Case], scope: str, models: Models) -> None:
    def answer(question: str, case: Case) -> Found | None:
        return find_answer(question, getattr(case, scope), None, models)

    answerable = [(case, answer(case.question, case)) for case in cases if case.answers]
    right = [found for case, found in answerable if found and found.sentence.id in case.right]
    outcomes = [found for _, found in answerable]
    print(f"Searching the {scope}: right sentence first {len(right) / len(answerable):.1%}")
    for manner in ("sure", "hedged"):
        share = sum(_manner(f) == manner for f in right) / sum(
            _manner(f) == manner for f in outcomes
        )
        print(f"  right when {manner}: {share:.1%}")
    print(f"  {len(answerable)} answerable: {_shares(outcomes)}")
    unanswerable = [answer(case.question, case) for case in cases if not case.answers]
    print(f"  {len(unanswerable)} unanswerable: {_shares(unanswerable)}")
    opposite = zip(cases, [*cases[len(cases) // 2 :], *cases], strict=False)
    foreign = [
        answer(other.question, case) for case, other in opposite if other.title != case.title
    ]
    print(f"  {len(foreign)} on another article: {_shares(foreign)}")


def report_general_questions(data: Path, cases: Sequence[Case], models: Models) -> None:
    acts = read_rows(data / "dialog" / "acts.jsonl.gz")
    texts = [row["text"] for row in acts if row["act"] == "out_of_scope"]
    questions = [text for text in texts if text.startswith(("wh", "how"))]
    stories = list({case.story[0].id: case.story for case in cases}.values())
    outcomes = [
        find_answer(text, story, story[0], models) for text in questions for story in stories
    ]
    print(f"{len(questions)} general questions, put to {len(stories)} stories: {_shares(outcomes)}")


def report_spans(cases: Sequence[Case]) -> None:
    sample = [case for case in cases if case.answers][::4]
    found = [(c, find_answer(c.question, c.passage, None, Models(neural=True))) for c in sample]
    spans = [(case, _plain(f.span)) for case, f in found if f and f.span]
    exact = sum(span in map(_plain, case.answers) for case, span in spans)
    print(
        f"Spans for {len(spans)} of {len(sample)} questions; exact match {exact / len(spans):.1%}"
    )


def _plain(answer: str) -> list[str]:
    return [word for word in name_key(answer).split() if word not in ("a", "an", "the")]


def main(data: Path, neural: bool = False) -> None:
    models = Models()
    cases = load_cases(data, models, held_out=True)
    report(cases, "passage", models)
    report(cases, "story", models)
    report_general_questions(data, cases, models)
    if neural:
        report_spans(cases)


if __name__ == "__main__":
    typer.run(main)
