"""What speaks for a passage as the answer, and the rules that weigh it."""

import json
import math
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from dialog.answering.kinds import NAMED, NUMERIC, stretches
from dialog.answering.question import Question, terms_in, terms_in_post
from graph.model import Sentence
from graph.searching.passages import Passage
from language.minilm import Vector

WEIGHTS_FILE = Path(__file__).parent / "weights" / "answers.json"

Evidence = Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Rule:
    weights: Evidence
    span_head: Vector

    def score(self, evidence: Evidence) -> float:
        """Log odds against declining."""
        return sum(weight * evidence[name] for name, weight in self.weights.items())


@dataclass(frozen=True, slots=True)
class Rules:
    """Questions to a page paraphrase it more than those to news do, so each has its rule."""

    news: Rule
    pages: Rule


@cache
def shipped_rules() -> Rules:
    stored = json.loads(WEIGHTS_FILE.read_text("utf-8"))
    return Rules(
        **{
            name: Rule(rule["weights"], np.array(rule["span_head"], np.float32).T)
            for name, rule in stored.items()
        }
    )


def overlap(question: Question, passage: Passage, whole: Sequence[Sentence]) -> dict[str, float]:
    """How much of the question is in the passage, near it, and anywhere in its post."""
    title = terms_in(passage.post.title or "")
    own = terms_in(passage.text)
    near = [s for s in whole if -2 <= s.position - passage.position <= 1]
    headings = terms_in(" ".join(passage.sentence.section)) if passage.sentence else ()
    nearby = own.union(title, headings, *(terms_in(s.text) for s in near))
    anywhere = nearby | terms_in_post(whole)
    of_the_kind = [terms_in(each) for each in stretches(question.kind, passage.text)]
    fresh = [each for each in of_the_kind if not each or each - question.terms.keys()]
    return {
        "in_passage": share_of(question, own),
        "nearby": share_of(question, nearby),
        "in_post": share_of(question, anywhere),
        "unmatched": sum(weight for term, weight in question.terms.items() if term not in nearby),
        "names_missing": min(len(question.names - anywhere), 2),
        "lacks_a_figure": question.kind in NUMERIC and not fresh,
        "lacks_a_name": question.kind in NAMED and not fresh,
        "is_title": passage.sentence is None,
        "adds_little": 1 / (1 + len(own - question.terms.keys())),
        "asks_much": math.log1p(sum(question.terms.values())),
        "bias": 1.0,
    }


def share_of(question: Question, terms: Container[str]) -> float:
    total = sum(question.terms.values())
    return sum(weight for term, weight in question.terms.items() if term in terms) / (total or 1)
