"""The three sentences that stand for an article: its lead, and the two that add most to it."""

from collections.abc import Sequence

from graph.model import SUMMARY_LENGTH
from ingest.reading.chain import ArticleOpening, learned_weights
from ingest.reading.sentences import StoryLine

_WINDOW = 14  # how many sentences compete


def summarise(story: ArticleOpening) -> list[StoryLine]:
    """In the article's order. None but the first leans on a sentence that is left out."""
    summary = story.opening()
    while summary and len(summary) < SUMMARY_LENGTH and (options := candidates(story, summary)):
        summary.append(max(options, key=lambda line: _worth(story, summary, line)))
    if len(summary) < SUMMARY_LENGTH:  # too little to choose from
        return list(story.lines[:SUMMARY_LENGTH])
    return sorted(summary, key=lambda line: line.position)


def candidates(story: ArticleOpening, summary: Sequence[StoryLine]) -> list[StoryLine]:
    def fits(line: StoryLine) -> bool:
        before = [other for other in summary if other.position < line.position]
        return (
            bool(before)
            and not story.restates(summary, line)
            and story.follows(before, line, story.texts[line.position])
        )

    return [line for line in story.tellable[:_WINDOW] if line not in summary and fits(line)]


def summary_features(
    story: ArticleOpening, summary: Sequence[StoryLine], line: StoryLine
) -> list[float]:
    """The chain's features, with distance measured from the lead."""
    return story.features([*summary[1:], summary[0]], line)


def _worth(story: ArticleOpening, summary: Sequence[StoryLine], line: StoryLine) -> float:
    features = summary_features(story, summary, line)
    gain = float(learned_weights("summary") @ features)
    return gain - story.unexplained(summary, line) / 2
