"""The ranker in a conversation."""

from collections.abc import Sequence
from math import inf
from time import monotonic

from dialog.planning.choice import least_recently_used
from dialog.planning.move import Move
from dialog.planning.turn import Turn
from language.linear import sigmoid
from language.models import Models
from learning.coherence import evaluator
from learning.model_store import SHIPPED, ModelStore, shipped
from learning.ranking.features import Proposal, RankingContext
from learning.ranking.models import NAME, scorer_from
from learning.texts import text_of

PATIENCE = 10  # turns of waiting that outweigh any opinion of the model's
COHERENCE = 0.25  # its share of the opinion
SECONDS_BETWEEN_CHECKS = 0.1


class ServedRanker:
    """Liking and coherence, from 0 to 1, plus a bonus that grows while a skill waits its turn."""

    def __init__(self, model_store: ModelStore, models: Models) -> None:
        self._model_store = model_store
        self._models = models
        # The store is first read in a turn, where a fault is survived; here it would stop a start.
        self._in_use = (SHIPPED, scorer_from(shipped(NAME), models))
        self._coherence = (SHIPPED, evaluator.Evaluator(shipped(evaluator.NAME), models))
        self._trusted_until = -inf
        text_of("load the lexicon")

    @property
    def version(self) -> str:
        return self._in_use[0]

    def __call__(self, turn: Turn, moves: Sequence[Move]) -> list[float]:
        self._refresh()
        proposals = [Proposal(f"{move.text} {move.prompt}".strip(), move.skill) for move in moves]
        odds = self._in_use[1](_context(turn), proposals)
        said = [*turn.state.history[-1:], turn.heard.text]
        opinions = [
            (1 - COHERENCE) * float(sigmoid(each))
            + COHERENCE * self._coherence[1].quickly(said, proposal.text)
            for each, proposal in zip(odds, proposals, strict=True)
        ]
        return [
            round(opinion + waited / PATIENCE, 4)
            for opinion, waited in zip(opinions, least_recently_used(turn, moves), strict=True)
        ]

    def _refresh(self) -> None:
        """Take up a model that any process has trained or restored."""
        if monotonic() >= self._trusted_until:
            if self._model_store.version(NAME) != self.version:
                version, weights = self._model_store.load(NAME)
                self._in_use = (version, scorer_from(weights, self._models))
            if self._model_store.version(evaluator.NAME) != self._coherence[0]:
                version, weights = self._model_store.load(evaluator.NAME)
                self._coherence = (version, evaluator.Evaluator(weights, self._models))
            self._trusted_until = monotonic() + SECONDS_BETWEEN_CHECKS


def _context(turn: Turn) -> RankingContext:
    earlier = turn.state.history[::-1]  # the sides alternate, and the bot spoke last
    return RankingContext(
        user=(turn.heard.text, *earlier[1::2]), bot=tuple(earlier[::2]), turn=turn.state.turn
    )
