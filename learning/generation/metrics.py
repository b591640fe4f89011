"""The figures by which generated replies are compared."""

from collections.abc import Hashable, Sequence
from itertools import pairwise
from statistics import fmean

from learning.coherence.word_vectors import WordVectors, tokens


def diversity(replies: Sequence[str]) -> dict[str, float]:
    """The percentage of distinct words, word pairs and whole replies."""
    split = [tuple(tokens(reply)) for reply in replies]
    return {
        "d1": _distinct([word for words in split for word in words]),
        "d2": _distinct([pair for words in split for pair in pairwise(words)]),
        "d_sent": _distinct(split),
    }


def quality(
    contexts: Sequence[Sequence[str]],
    replies: Sequence[str],
    references: Sequence[str],
    vectors: WordVectors,
) -> dict[str, float]:
    from sacrebleu.metrics.bleu import BLEU

    said, wanted = ([" ".join(tokens(text)) for text in texts] for texts in (replies, references))
    return {
        "bleu": BLEU(tokenize="none", force=True).corpus_score(said, [wanted]).score,
        "coh": fmean(map(vectors.coherence, contexts, replies)),
        **diversity(replies),
    }


def _distinct(items: Sequence[Hashable]) -> float:
    return 100 * len(set(items)) / max(1, len(items))
