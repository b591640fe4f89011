"""Choosing among proposed moves, and keeping the reasons."""

from collections.abc import Callable, Sequence

from pydantic import BaseModel

from dialog.planning import incidents
from dialog.planning.move import Move, Priority
from dialog.planning.turn import Turn
from dialog.speaking.reply import ScoredPassage

Ranker = Callable[[Turn, Sequence[Move]], Sequence[float]]

PASSAGES_KEPT = 5


class Candidate(BaseModel):
    """A move that was weighed. Curators see these; users do not."""

    skill: str
    priority: str
    text: str
    score: float | None = None
    chosen: bool = False
    verdict: str
    passages: tuple[ScoredPassage, ...] = ()  # the best that the answerer weighed


def least_recently_used(turn: Turn, moves: Sequence[Move]) -> list[float]:
    state = turn.state
    return [float(state.turn - state.skill_turns.get(move.skill, -1)) for move in moves]


def choose(
    turn: Turn, moves: Sequence[Move], ranker: Ranker, weighed: list[Candidate]
) -> Move | None:
    """Priority decides where it can; the ranker decides among moves that nobody asked for."""
    safe = [move for move in moves if may_be_said(turn, move)]
    for move in moves:
        if move not in safe:
            incidents.record(move.skill, "unsafe")
            weighed.append(_candidate(move, "held back by the safety filter"))
    if not safe:
        return None
    priority = max(move.priority for move in safe)
    rivals = [move for move in safe if move.priority == priority]
    scores: Sequence[float] = least_recently_used(turn, rivals)
    if len(rivals) > 1 and priority <= Priority.PREFERRED:
        scores = incidents.survive("ranker", lambda: ranker(turn, rivals), scores)
    best = rivals[max(range(len(rivals)), key=scores.__getitem__)]
    won = "highest priority" if len(rivals) == 1 else "best score at the highest priority"
    for move, score in zip(rivals, scores, strict=True):
        verdict = won if move is best else "lower score"
        weighed.append(_candidate(move, verdict, score if len(rivals) > 1 else None, move is best))
    weighed.extend(_candidate(move, "lower priority") for move in safe if move.priority < priority)
    return best


def may_be_said(turn: Turn, move: Move) -> bool:
    """What came from the graph has passed the rule; templates and generated words have not."""
    words = f"{move.text} {move.prompt}"
    return not turn.graph.rule.why_reply_silent(words, is_sourced=bool(move.sources))


def _candidate(
    move: Move, verdict: str, score: float | None = None, chosen: bool = False
) -> Candidate:
    return Candidate(
        skill=move.skill,
        priority=move.priority.name.lower(),
        text=f"{move.text} {move.prompt}".strip(),
        score=score,
        chosen=chosen,
        verdict=verdict,
        passages=move.candidates[:PASSAGES_KEPT],
    )
