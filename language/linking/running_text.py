"""Links the names in running text, where nothing says which words are names."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from language.linear import sigmoid
from language.linking.features import Evidence
from language.linking.index import Meaning, NameIndex
from language.linking.link import Link
from language.linking.naming import rivals_of
from language.linking.own import is_own_name, own_odds
from language.linking.spans import NameSpan, find_spans
from language.words import tokenize

WEIGHTS = Path(__file__).parent / "weights" / "linker.npz"
THRESHOLD = 0.33
_AS_MARKED = 1.5  # log odds

Marked = Sequence[tuple[int, int]]  # where the names are thought to be, by their characters


@cache
def _model() -> dict[str, NDArray[Any]]:
    with np.load(WEIGHTS) as saved:
        return dict(saved)


def find_links(
    index: NameIndex, text: str, context: Sequence[str] = (), marked: Marked = ()
) -> list[Link]:
    tokens = tokenize(text)
    evidence = Evidence(index, text, tokens, context)
    readings = list(evidence.readings(find_spans(index, tokens)))
    if not readings:
        return []
    odds = _log_odds(np.array([features for _, _, features in readings], np.float32))
    odds += [evidence.familiarity(each) + own_odds(each, span.key) for span, each, _ in readings]
    odds += [_agreement(tokens[span.first].start, span.end, marked) for span, _, _ in readings]
    scores = sigmoid(odds).tolist()
    chosen: list[tuple[NameSpan, Meaning, float]] = []
    for place in np.argsort(-odds, kind="stable").tolist():
        span, meaning, _ = readings[place]
        if scores[place] < THRESHOLD:
            break
        if not any(span.overlaps(other) for other, _, _ in chosen):
            chosen.append((span, meaning, scores[place]))
    links = []
    for span, meaning, score in sorted(chosen, key=lambda each: each[0].first):
        if is_own_name(span.meanings[0]) and meaning.topic.id not in context:
            meaning = span.meanings[0]
        start = tokens[span.first].start
        rivals = rivals_of(meaning, span.meanings)
        links.append(Link(start, span.end, text[start : span.end], meaning.topic, score, rivals))
    return links


def _agreement(start: int, end: int, marked: Marked) -> float:
    return _AS_MARKED * ((start, end) in marked)


def _log_odds(features: NDArray[np.float32]) -> NDArray[np.float64]:
    model = _model()
    hidden = np.maximum(features @ model["hidden"] + model["hidden_bias"], 0)
    return np.asarray(hidden @ model["output"] + model["output_bias"], np.float64)
