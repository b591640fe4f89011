"""How often a ranker prefers the reply that users preferred."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from learning.dialogues import Dialogue
from learning.ranking.examples import RandomReplies, RatedReply, Target, examples_in
from learning.ranking.models import Scorer

DRAWS = 3  # random replies for each liked one, each a separate contest
LIKED, DISLIKED = 0.75, 0.25


@dataclass(frozen=True)
class Precision:
    """Shares of contests won. A tie counts as half, so chance is 0.5."""

    liked: int
    disliked: int
    against_random: float | None  # in the liked reply's context
    against_own_set: float | None  # likewise, but no rival is betrayed by another set's style
    against_disliked: float | None  # each in its own context, within a set
    within_dialogue: float | None  # likewise, but only pairs from one dialogue

    @property
    def overall(self) -> float:
        tests = (self.against_own_set, self.against_disliked)
        return fmean([share for share in tests if share is not None] or [0.5])


def precision(
    scorer: Scorer,
    dialogues: Sequence[Dialogue],
    target: Target = Target.FEEDBACK,
    among: Sequence[Dialogue] = (),
) -> Precision:
    """The random replies come from `among`, which includes `dialogues`, or else from those."""
    pool = RandomReplies(among or dialogues)
    liked: list[tuple[RatedReply, float]] = []
    disliked: list[tuple[RatedReply, float]] = []
    for example in examples_in(dialogues):
        value = example.value(target)
        if value is not None and not DISLIKED < value < LIKED:
            [score] = scorer(example.context, [example.proposal])
            (liked if value >= LIKED else disliked).append((example, score))

    def against_random(own_set: bool) -> float | None:
        contests = ((e, score, pool.rivals_of(e, DRAWS, own_set)) for e, score in liked)
        return _mean_share((score, sorted(scorer(e.context, r))) for e, score, r in contests)

    return Precision(
        liked=len(liked),
        disliked=len(disliked),
        against_random=against_random(own_set=False),
        against_own_set=against_random(own_set=True),
        against_disliked=_against(liked, disliked, "set"),
        within_dialogue=_against(liked, disliked, "id"),
    )


def _against(
    liked: Sequence[tuple[RatedReply, float]],
    disliked: Sequence[tuple[RatedReply, float]],
    sharing: str,
) -> float | None:
    rivals = defaultdict(list)
    for example, score in sorted(disliked, key=lambda pair: pair[1]):
        rivals[getattr(example.dialogue, sharing)].append(score)
    return _mean_share((score, rivals[getattr(e.dialogue, sharing)]) for e, score in liked)


def _mean_share(contests: Iterable[tuple[float, Sequence[float]]]) -> float | None:
    """Each contest is a score, and its rivals' in ascending order."""
    shares = [
        (bisect_left(rivals, score) + bisect_right(rivals, score)) / 2 / len(rivals)
        for score, rivals in contests
        if rivals
    ]
    return fmean(shares) if shares else None
