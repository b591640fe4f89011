"""What one conversation says about each topic, source, skill and post that it touched."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from statistics import fmean

from dialog.speaking.reply import Citation, Outcome
from language.models import Models
from learning.insights.gaps import lacked
from learning.scoring.acts import TURNING_AWAY
from learning.scoring.features import Observed
from learning.scoring.models import Scorer, in_stars
from learning.scoring.segments import posts_of

LONGEST_LABEL = 200


class Facet(StrEnum):
    TOPIC = "topic"
    SOURCE = "source"
    SKILL = "skill"
    POST = "post"
    GAP = "gap"  # something asked for that the graph lacked
    ACT = "act"
    OUTCOME = "outcome"


@dataclass(frozen=True, slots=True)
class Mark:
    facet: Facet
    key: str
    label: str
    score: float
    skipped: bool = False  # the user turned it down, or said that it was dull
    last: bool = False  # the user heard nothing after it but a goodbye
    thumbs: frozenset[tuple[int, int]] = frozenset()  # each with the place of its reply

    def count_thumbs(self, thumb: int) -> int:
        return sum(given == thumb for given, _ in self.thumbs)


def marks_of(seen: Observed, scorer: Scorer, models: Models, score: float) -> list[Mark]:
    """One for each key, however often it came up."""
    grouped = defaultdict(list)
    for mark in (*_of_segments(seen, scorer), *_of_turns(seen, models, score)):
        grouped[mark.facet, mark.key[:LONGEST_LABEL]].append(mark)
    return [
        Mark(
            facet,
            key,
            its[0].label[:LONGEST_LABEL],
            fmean(mark.score for mark in its),
            any(mark.skipped for mark in its),
            any(mark.last for mark in its),
            frozenset(thumb for mark in its for thumb in mark.thumbs),
        )
        for (facet, key), its in grouped.items()
    ]


def _of_segments(seen: Observed, scorer: Scorer) -> Iterator[Mark]:
    said = seen.dialogue.utterances
    replies = {place: each.reply for place, each in enumerate(said) if each.reply}
    final = max((place for place, reply in replies.items() if not reply.ended), default=-1)

    def mark(facet: Facet, key: str, label: str, score: float, places: Sequence[int]) -> Mark:
        reactions = (seen.acts[place + 1] for place in places if place + 1 < len(said))
        skipped = any(acts & TURNING_AWAY for acts in reactions)
        thumbs = _thumbs(seen, places)
        return Mark(facet, key, label, in_stars(score), skipped, final in places, thumbs)

    spans = [subdialog.span for subdialog in seen.subdialogs]
    for subdialog, score in zip(seen.subdialogs, scorer.segments(seen, spans), strict=True):
        places = [place for place in subdialog.span if place in replies]
        is_told = any(said[place].outcome is not Outcome.DECLINED for place in places)
        if (topic := subdialog.topic) and is_told:
            yield mark(Facet.TOPIC, topic.id, topic.label, score, places)
    parts = [part for subdialog in seen.subdialogs for part in subdialog.microsegments]
    for part, score in zip(parts, scorer.segments(seen, [p.span for p in parts]), strict=True):
        told = [(place, replies[place]) for place in part.span if place in replies]
        for place, reply in told:
            if (skill := said[place].skill) and not reply.ended:  # nobody reacts to a goodbye
                yield mark(Facet.SKILL, skill, skill, score, [place])
            for publisher in filter(None, (source.publisher for source in reply.sources)):
                yield mark(Facet.SOURCE, publisher, publisher, score, [place])
            for key, post in posts_of(reply).items():
                yield mark(Facet.POST, key, label_of(post), score, [place])


def _of_turns(seen: Observed, models: Models, score: float) -> Iterator[Mark]:
    for act in sorted({act for acts in seen.acts for act in acts}):
        yield Mark(Facet.ACT, act, act, score)
    for place, (asked, answer) in enumerate(pairwise(seen.dialogue.utterances), 1):
        if asked.by_user and (outcome := answer.outcome):
            yield Mark(Facet.OUTCOME, outcome, outcome, score, thumbs=_thumbs(seen, [place]))
        if wanted := lacked(asked, answer, models):
            yield Mark(Facet.GAP, wanted, wanted, score)


def _thumbs(seen: Observed, places: Sequence[int]) -> frozenset[tuple[int, int]]:
    said = seen.dialogue.utterances
    return frozenset((thumb, place) for place in places if (thumb := said[place].thumb))


def label_of(post: Citation) -> str:
    return post.title or post.quote
