"""Fits the rules that choose an answer or decline: python -m training.answers.rule DATA

It reads dialog/reading.jsonl.gz (SQuAD 2.0), news/wikinews_2019_2020.jsonl.gz and model-written
questions, none of which the reranker was tuned on. Some are also put with their source left out.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

import numpy as np
import typer
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax

from dialog.answering.evidence import WEIGHTS_FILE, Evidence, Rule, Rules
from dialog.answering.question import read_question
from dialog.answering.ranking import PassageRanker
from graph.names import name_key
from ingest.files.source import FileSource
from language.minilm import Vector
from language.models import Models
from language.reranker import Reranker
from segue.runtime import Runtime
from segue.settings import Settings
from training.answers.matters import EXAMPLES, site_questions, tested_questions
from training.answers.spans import examples_of, fit_span_head
from training.rows import Row, read_rows
from training.tested import HELD_OUT

FOR_THE_RULE = 5  # one question in so many; the others fit the span head
SHRINKAGE = 0.002
SQUAD_WEIGHT = {"news": 0.33, "pages": 0.1}  # unlike users', its questions borrow the text's words
FRONT_MATTER = {"news": "date: 2016-06-16", "pages": "kind: reference"}
# Added to the bias. About half of the cases have no answer, which is more than in use.
LENIENCE = {"news": 0.0, "pages": 0.5}
CAUTION = {"news": 1.0, "pages": 1.5}  # divides the scores, so that more answers are hedged
# The fit gives it no weight, but it rescues a plain answer that shares no word with its question.
PRESET: dict[str, dict[str, float]] = {"news": {}, "pages": {"has_span": 0.25}}
# More evidence than this did worse on sites that were left out.
OF_PAGES = ["relevance", "cosine", "unmatched", "names_missing", "lacks_a_figure", "bias"]


@dataclass(frozen=True, slots=True)
class Case:
    """One question's candidates, and which of them answer it."""

    evidence: Sequence[Evidence]
    right: Sequence[bool]
    weight: float = 1.0


@contextmanager
def ranker_over(content: Path, unfitted: Rules) -> Iterator[PassageRanker]:
    with TemporaryDirectory() as folder:
        settings = Settings.model_validate({"data_dir": folder, "ingest": {"workers": 0}})
        with Runtime(settings) as runtime:
            runtime.job.run([FileSource(content)])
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


def written_cases(content: Path, questions: Path, unfitted: Rules, leave_out: bool) -> list[Case]:
    with ranker_over(content, unfitted) as ranker:
        tested = tested_questions(HELD_OUT.parent)
        asked = [
            each for each in site_questions(questions).items() if name_key(each[0]) not in tested
        ]
        return [case for each in asked for case in cases_of(ranker, *each, 1.0, leave_out)]


def squad_cases(paragraphs: Sequence[Row], sort: str, unfitted: Rules) -> list[Case]:
    """The paragraphs are stored as the `sort` of post that is being fitted for."""
    with TemporaryDirectory() as folder:
        for number, paragraph in enumerate(paragraphs):
            title = paragraph["title"].replace("_", " ")
            page = f"---\n{FRONT_MATTER[sort]}\n---\n# {title}\n\n{paragraph['passage']}"
            Path(folder, f"{number}.md").write_text(page, "utf-8")
        with ranker_over(Path(folder), unfitted) as ranker:
            return [
                case
                for _, row in _answerable(paragraphs, for_the_rule=True)
                if (answer := "|".join(re.escape(each["text"]) for each in row["answers"]))
                for case in cases_of(ranker, row["question"], answer, SQUAD_WEIGHT[sort], True)
            ]


def _answerable(paragraphs: Sequence[Row], for_the_rule: bool) -> Iterator[tuple[str, Row]]:
    for paragraph in paragraphs:
        for row in paragraph["questions"]:
            if row["answers"] and (crc32(row["id"].encode()) % FOR_THE_RULE == 0) == for_the_rule:
                yield paragraph["passage"], row


def span_rule(paragraphs: Sequence[Row], reranker: Reranker) -> Rule:
    """With its span head, but no weights yet."""
    asked = _answerable(paragraphs, for_the_rule=False)
    return Rule({}, fit_span_head([e for each in asked for e in examples_of(reranker, *each)]))


def fit_weights(cases: Sequence[Case], sort: str) -> dict[str, float]:
    """A softmax over each question's candidates and declining, whose score is 0."""
    names = OF_PAGES if sort == "pages" else list(cases[0].evidence[0])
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
    fitted[names.index("bias")] += LENIENCE[sort]
    fitted /= CAUTION[sort]
    return dict(zip(names, fitted.round(4).tolist(), strict=True))


def save(cases: Mapping[str, Sequence[Case]], unfitted: Rules) -> None:
    stored = {
        sort: {
            "weights": fit_weights(own, sort) | PRESET[sort],
            "span_head": getattr(unfitted, sort).span_head.T.astype(float).round(4).tolist(),
        }
        for sort, own in cases.items()
    }
    WEIGHTS_FILE.write_text(json.dumps(stored) + "\n", "utf-8")


def main(data: Path) -> None:
    paragraphs, models = read_rows(data / "dialog" / "reading.jsonl.gz"), Models()
    rules = Rules(*(span_rule(paragraphs, e) for e in (models.reranker, models.page_reranker)))
    wikinews = data / "news" / "wikinews_2019_2020.jsonl.gz"
    news = written_cases(wikinews, EXAMPLES / "news_questions", rules, leave_out=True)
    sites = [each for each in sorted((EXAMPLES / "sites").iterdir()) if each.is_dir()]
    pages = [case for site in sites for case in written_cases(site, site, rules, leave_out=False)]
    news += squad_cases(paragraphs, "news", rules)
    pages += squad_cases(paragraphs[::2], "pages", rules)
    save({"news": news, "pages": pages}, rules)


if __name__ == "__main__":
    typer.run(main)
