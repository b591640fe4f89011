"""Fit the weights that choose sentences: python -m training.chains DATA

No chain labels are public, so they are derived from editors' highlights: a sentence is a good
next one if it is the source of a highlight that the chain has not yet covered.
"""

import json
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import typer
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.preprocessing import StandardScaler

from graph.model import SUMMARY_LENGTH
from ingest.reading.chain import FEATURES, WEIGHTS_FILE, ArticleOpening
from ingest.reading.sentences import StoryLine, story_lines
from ingest.reading.summary import candidates, summary_features
from language.words import WORD, content_stems, stem
from training.rows import Row, read_rows

Matrix = NDArray[np.float64]

_FILES = ("cnn_highlights", "cnn_mindmap_articles")
_CANDIDATES = (4, 3)  # for the first and the second choice, as in Fang's thesis
_COVERS = 0.4  # the share of a highlight's words that its source sentence must hold
_NEARLY_BEST = 0.8
_WORD_COST = 0.16  # half of a typical F-measure: at this hit rate a word pays for its length


@dataclass(frozen=True, slots=True)
class Decision:
    story: ArticleOpening
    chain: tuple[StoryLine, ...]
    candidates: Sequence[StoryLine]
    good: tuple[bool, ...]

    def features(self) -> Matrix:
        return np.array([self.story.features(self.chain, line) for line in self.candidates])


def highlighted_articles(data: Path, *, held_out: bool) -> list[Row]:
    """Half of the articles, chosen by id; the weights are fitted to the other half."""
    articles = [row for name in _FILES for row in read_rows(data / "news" / f"{name}.jsonl.gz")]
    return [row for row in articles if zlib.crc32(row["id"].encode()) % 2 == held_out]


def decisions(article: Row) -> Iterator[Decision]:
    """The choices after the lead, which stands in for the headline that these articles lack.

    One with no good candidate teaches nothing, and is left out.
    """
    story = ArticleOpening(None, story_lines(article["text"], None))
    if not story.lines:
        return
    sources = [_sources(line, story.lines) for line in article["reference_summary"].splitlines()]
    chains: list[tuple[StoryLine, ...]] = [(story.lines[0],)]
    for count in _CANDIDATES:
        longer = []
        for chain in chains:
            said = {line.position for line in chain}
            wanted = {at for positions in sources if not positions & said for at in positions}
            options = story.lines[chain[-1].position + 1 :][:count]
            good = tuple(line.position in wanted for line in options)
            if any(good) and len(options) == count:
                yield Decision(story, chain, options, good)
            longer += [(*chain, line) for line in options if line.position in wanted]
        chains = longer


def _sources(highlight: str, lines: Sequence[StoryLine]) -> set[int]:
    wanted = content_stems(highlight.removeprefix("NEW:"))
    shares = [len(wanted & line.stems) / max(1, len(wanted)) for line in lines]
    enough = max(_COVERS, _NEARLY_BEST * max(shares))
    return {position for position, share in enumerate(shares) if share >= enough}


def fit(features: Sequence[Matrix], taken: Sequence[Decision], strength: float = 0.02) -> Matrix:
    """Logistic regression on each difference between a good candidate and a poor one."""
    scale = StandardScaler().fit(np.vstack(features)).scale_
    differences = np.array(
        [
            (better - worse) / scale
            for rows, decision in zip(features, taken, strict=True)
            for better in rows[list(decision.good)]
            for worse in rows[np.logical_not(decision.good)]
        ]
    )
    model = LogisticRegression(C=strength, fit_intercept=False, max_iter=1000)
    model.fit(np.vstack([differences, -differences]), np.repeat([1, 0], len(differences)))
    weights: Matrix = model.coef_[0] / scale
    return weights


def summary_examples(article: Row) -> Iterator[tuple[Matrix, Matrix]]:
    """For each place in a summary, the candidates' features and gains, both centred."""
    story = ArticleOpening(None, story_lines(article["text"], None))
    wanted = _words(article["reference_summary"])
    summary = story.opening()
    while summary and len(summary) < SUMMARY_LENGTH and (options := candidates(story, summary)):
        missing = wanted - _words(" ".join(line.text for line in summary))
        features = np.array([summary_features(story, summary, line) for line in options])
        gains = np.array(
            [(_words(line.text) & missing).total() - _WORD_COST * line.length for line in options]
        )
        yield features - features.mean(axis=0), gains - gains.mean()
        summary.append(options[0])


def _words(text: str) -> Counter[str]:
    return Counter(map(stem, WORD.findall(text.lower())))


def fit_summary(articles: Sequence[Row]) -> Matrix:
    """Ridge regression of how many of the highlights' words a sentence adds."""
    examples = [example for article in articles for example in summary_examples(article)]
    features, gains = (np.concatenate(part) for part in zip(*examples, strict=True))
    scale = features.std(axis=0)
    weights: Matrix = Ridge(alpha=100).fit(features / scale, gains).coef_ / scale
    return weights


def main(data: Path) -> None:
    articles = highlighted_articles(data, held_out=False)
    taken = [decision for article in articles for decision in decisions(article)]
    fitted = {
        "chain": fit([decision.features() for decision in taken], taken),
        "summary": fit_summary(articles),
    }
    named = {
        task: dict(zip(FEATURES, weights.round(4).tolist(), strict=True))
        for task, weights in fitted.items()
    }
    WEIGHTS_FILE.write_text(json.dumps(named, indent=2) + "\n", encoding="utf-8")
    print(f"Fitted to {len(taken)} decisions in {len(articles)} articles: {WEIGHTS_FILE}")


if __name__ == "__main__":
    typer.run(main)
