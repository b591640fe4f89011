"""Fits the rule that chooses an answer or declines: python -m training.answers DATA

It reads dialog/reading.jsonl.gz (SQuAD 2.0), news/wikinews_2019_2020.jsonl.gz and the
model-written questions in examples/. Each question is also put with its source left out.
"""

import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import typer
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax

from dialog.answering.evidence import WEIGHTS_FILE, Evidence, Weights
from dialog.answering.question import read_question
from dialog.answering.ranking import PassageRanker
from ingest.files.source import FileSource
from language.minilm import Vector
from language.models import Models
from segue.runtime import Runtime
from segue.settings import Settings
from training.answer_spans import examples_of, fit_span_head
from training.rows import Row, read_rows

EXAMPLES = Path(__file__).parent / "examples"
FOR_THE_RULE = 5  # one question in so many; the others fit the span head
WRITTEN_WEIGHT = 3.0  # they are few, and more like what users ask
SHRINKAGE = 0.002
OF_PAGES = ("cosine", "is_faq")
PAGES_IN_SQUAD = 0.15  # their weight: unlike visitors', SQuAD's questions borrow the page's words
# Added to the bias. Half of the cases have no answer, which is more than in use.
LENIENCE = {"news": 0.25, "pages": 0.8}


@dataclass(frozen=True, slots=True)
class Case:
    """One question's candidates, and which of them answer it."""

    evidence: Sequence[Evidence]
    right: Sequence[bool]
    weight: float = 1.0


@contextmanager
def ranker_over(content: Path, span_head: Vector) -> Iterator[PassageRanker]:
    with TemporaryDirectory() as folder:
        settings = Settings.model_validate({"data_dir": folder, "ingest": {"workers": 0}})
        with Runtime(settings) as runtime:
            runtime.job.run([FileSource(content)])
            unfitted = Weights({}, {}, span_head)
            ranker = PassageRanker(runtime.store.reader, runtime.models, unfitted)
            ranker.vectors.keep_up(patience=None)
            yield ranker


def cases_of(
    ranker: PassageRanker, text: str, answer: str | None, weight: float, leave_out: bool
) -> Iterator[Case]:
    """`answer` is a pattern. `leave_out` adds the case in which no post holds it."""
    question = read_question(text)
    found = list(ranker.gather(question))
    sources = {each.post.id for each in found if answer and re.search(answer, each.text)}
    others = [each for each in found if each.post.id not in sources]
    for passages in (found, others) if leave_out and sources else (found,):
        if ranked := ranker.weigh(question, passages):
            right = [bool(answer and re.search(answer, each.passage.text)) for each in ranked]
            yield Case([each.evidence for each in ranked], right, weight)


def written_cases(content: Path, name: str, span_head: Vector) -> list[Case]:
    written = tomllib.loads((EXAMPLES / f"{name}.toml").read_text("utf-8"))
    unanswered = dict.fromkeys(written.get("unanswered", ()))
    with ranker_over(content, span_head) as ranker:
        return [
            case
            for text, answer in (written["answered"] | unanswered).items()
            for case in cases_of(ranker, text, answer, WRITTEN_WEIGHT, not unanswered)
        ]


def squad_cases(paragraphs: Sequence[Row], asked: Sequence[Row], span_head: Vector) -> list[Case]:
    with TemporaryDirectory() as folder:
        for number, paragraph in enumerate(paragraphs):
            title = paragraph["title"].replace("_", " ")
            page = f"---\nkind: reference\n---\n# {title}\n\n{paragraph['passage']}"
            Path(folder, f"{number}.md").write_text(page, "utf-8")
        with ranker_over(Path(folder), span_head) as ranker:
            return [
                case
                for row in asked
                if (answer := "|".join(re.escape(each["text"]) for each in row["answers"]))
                for case in cases_of(ranker, row["question"], answer, 1.0, True)
            ]


def fit_rule(cases: Sequence[Case], names: Sequence[str], lenience: float) -> dict[str, float]:
    """A softmax over each question's candidates and declining, whose score is 0."""
    shape = len(cases), 1 + max(len(case.right) for case in cases)
    rows, right = np.zeros((*shape, len(names))), np.zeros(shape, bool)
    for at, case in enumerate(cases):
        rows[at, 1 : 1 + len(case.right)] = [[e.get(n, 0) for n in names] for e in case.evidence]
        right[at, : 1 + len(case.right)] = [not any(case.right), *case.right]
    real = rows[..., names.index("bias")] > 0
    spread = rows[real].std(axis=0)
    scale = np.where(spread > 0, spread, 0.1)  # the bias is hardly shrunk
    rows /= scale
    real[:, 0] = True
    weights = np.array([case.weight for case in cases])
    weights /= weights.sum()

    def loss(values: Vector) -> tuple[float, Vector]:
        every, wanted = (np.where(mask, rows @ values, -np.inf) for mask in (real, right))
        value = weights @ (logsumexp(every, axis=1) - logsumexp(wanted, axis=1))
        gap = weights[:, None] * (softmax(every, axis=1) - softmax(wanted, axis=1))
        slope = np.einsum("qc,qcf->f", gap, rows)
        return value + SHRINKAGE * values @ values, slope + 2 * SHRINKAGE * values

    fitted = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x / scale
    fitted[names.index("bias")] += lenience
    return dict(zip(names, fitted.round(4).tolist(), strict=True))


def fit_and_save(squad: list[Case], news: list[Case], museum: list[Case], head: Vector) -> None:
    of_news = [name for name in museum[0].evidence[0] if name not in OF_PAGES]
    pages = museum + [replace(case, weight=PAGES_IN_SQUAD) for case in squad]
    stored = {
        "news": fit_rule(squad + news, of_news, LENIENCE["news"]),
        "pages": fit_rule(pages, [*of_news, *OF_PAGES], LENIENCE["pages"]),
        "span_head": head.T.astype(float).round(4).tolist(),
    }
    WEIGHTS_FILE.write_text(json.dumps(stored) + "\n", "utf-8")


def main(data: Path) -> None:
    paragraphs = read_rows(data / "dialog" / "reading.jsonl.gz")
    asked = [(p["passage"], q) for p in paragraphs for q in p["questions"] if q["answers"]]
    for_spans = (each for at, each in enumerate(asked) if at % FOR_THE_RULE)
    head = fit_span_head([e for each in for_spans for e in examples_of(Models().reranker, *each)])
    fit_and_save(
        squad_cases(paragraphs, [question for _, question in asked[::FOR_THE_RULE]], head),
        written_cases(data / "news" / "wikinews_2019_2020.jsonl.gz", "news_questions", head),
        written_cases(EXAMPLES / "museum", "museum", head),
        head,
    )


if __name__ == "__main__":
    typer.run(main)
