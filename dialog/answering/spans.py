"""The few words of a passage that answer, read off the reranker's own pass over it."""

from dataclasses import dataclass

import numpy as np

from dialog.answering.kinds import NAMED, NUMERIC
from dialog.answering.question import Question, terms_in
from language.minilm import Vector
from language.reranker import Relevance

MOST_TOKENS = 14
SHAPE_SCALE = 5.0  # so that the few shape features are not shrunk like the many states


@dataclass(frozen=True, slots=True)
class AnswerSpan:
    text: str = ""
    share: float = 0.0  # the chance that it is these words, if the passage has an answer
    presence: float = -8.0  # log odds that it has one


def token_features(
    question: Question, read: Relevance, passage: str, start: int
) -> tuple[list[int], Vector]:
    """Token 0, which stands for no answer, then those of the passage from the character `start`.

    The reranker reads in lower case, so each state is joined by the shape of its word.
    """
    offsets, words = read.tokens.offsets, read.tokens.word_ids
    parts = read.tokens.sequence_ids
    rows = [row for row, part in enumerate(parts) if part == 1 and offsets[row][0] >= start]
    begins = {words[row]: offsets[row][0] for row in reversed(rows)}
    ends = {words[row]: offsets[row][1] for row in rows}
    shapes = [(False, False, False, False, True)]
    for row in rows:
        word = passage[begins[words[row]] : ends[words[row]]]
        terms = terms_in(word)
        is_asked = not terms.isdisjoint(question.terms)
        is_new = bool(terms) and not is_asked
        is_name, is_number = is_new and word[0].isupper(), is_new and word[0].isdigit()
        shapes.append((is_asked, is_new, is_name, is_number, False))
    sought = np.array([1, question.kind in NAMED, question.kind in NUMERIC]) * SHAPE_SCALE
    features = np.hstack([read.states[[0, *rows]], np.kron(sought, np.array(shapes))])
    return [0, *rows], features.astype(np.float32)


def best_span(
    question: Question, read: Relevance, passage: str, start: int, head: Vector
) -> AnswerSpan:
    """`head` turns a token's features into its scores as the first token and as the last."""
    rows, features = token_features(question, read, passage, start)
    if len(rows) == 1:
        return AnswerSpan()
    logits = features @ head
    odds = np.exp(logits[1:] - logits[0], dtype=np.float64)
    presence = float(np.log(odds.sum(axis=0)).mean())
    firsts, lasts = (odds / odds.sum(axis=0)).T
    chances = np.tril(np.triu(np.outer(firsts, lasts)), MOST_TOKENS)
    first, last = (rows[1 + at] for at in divmod(int(chances.argmax()), len(firsts)))
    offsets = read.tokens.offsets
    begin, end = offsets[first][0], offsets[last][1]
    # To whole words, so that neither "1.5" nor "Covid-19" is cut.
    begin = max(passage.rfind(" ", 0, begin) + 1, start)
    end = (passage + " ").find(" ", end)
    return AnswerSpan(passage[begin:end].strip(" ,.;:!?\"'“”‘’()"), float(chances.max()), presence)
