"""What speaks for a passage as the answer, and the one rule that weighs it."""

import json
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from dialog.answering.kinds import NUMERIC, stretches
from dialog.answering.question import Question, terms_in, terms_in_post
from graph.model import Sentence
from graph.searching.passages import Passage
from language.minilm import Vector

WEIGHTS_FILE = Path(__file__).parent / "weights" / "answers.json"

Evidence = Mapping[str, float]


@dataclass(frozen=True, slots=True)
class Weights:
    """Questions to a page paraphrase it more than those to news do, so each has its weights."""

    news: Evidence
    pages: Evidence
    span_head: Vector

    def score(self, evidence: Evidence) -> float:
        """Log odds against declining. A story that is leaned on is weighed as a page is."""
        weights = self.pages if "cosine" in evidence else self.news
        return sum(weight * evidence[name] for name, weight in weights.items())


@cache
def shipped_weights() -> Weights:
    stored = json.loads(WEIGHTS_FILE.read_text("utf-8"))
    return Weights(stored["news"], stored["pages"], np.array(stored["span_head"], np.float32).T)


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
        "names_missing": min(len(question.names - anywhere), 2),
        "lacks_a_figure": question.kind in NUMERIC and not fresh,
        "is_title": passage.sentence is None,
        "adds_little": 1 / (1 + len(own - question.terms.keys())),
    }


def share_of(question: Question, terms: Container[str]) -> float:
    total = sum(question.terms.values())
    return sum(weight for term, weight in question.terms.items() if term in terms) / (total or 1)
