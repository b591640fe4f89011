"""Which clause of a turn to act on."""

from collections.abc import Sequence
from dataclasses import replace

from dialog.understanding.clauses import Clause
from dialog.understanding.subjects import PRONOUNS, bare_name
from dialog.understanding.types import Intent
from dialog.understanding.wording import Words, joined
from language.linking import Link

# Weakest first. Every other intent is a request, which outranks them all.
_TIERS: tuple[tuple[Intent | None, ...], ...] = (
    (Intent.GREET, Intent.REACT),
    (Intent.APOLOGY, Intent.THANKS),
    (None, Intent.UNSURE),
    (Intent.YES, Intent.NO, Intent.PRAISE),
    (Intent.GIVE_NAME, Intent.COMPLAINT),
    (Intent.CHANGE_TOPIC, Intent.MORE, Intent.ANOTHER, Intent.YOU_CHOOSE, Intent.REPEAT),
    (Intent.LIKE, Intent.DISLIKE),
)
_RANKS = {intent: rank for rank, tier in enumerate(_TIERS) for intent in tier}
_REQUEST = len(_TIERS)
_NODS = frozenset({"ok", "k", "alright", "all right", "right", "fine"})
_TASTES = {Intent.LIKE: Intent.YES, Intent.DISLIKE: Intent.NO}


def choose_clause(
    clauses: Sequence[Clause], turn: Words, links: Sequence[Link], asked: str | None
) -> Clause:
    """The weightiest clause, and the last of those that weigh the same."""
    if len(clauses) > 1 and not clauses[-1].sure and (name := bare_name(turn, links)):
        return Clause(turn, Intent.TALK_ABOUT, slot=name, sure=True)  # "no country for old men"
    if _is_correction(clauses):
        return Clause(clauses[-1].words, Intent.CORRECT, slot=clauses[-1].words, sure=True)
    read = [_with_bare_name(clause, links) for clause in clauses]
    best = max(reversed(read), key=lambda clause: _weight(clause, asked))
    if joined(best.slot) not in PRONOUNS:
        return best
    if earlier := [clause.slot for clause in read[: read.index(best)] if clause.slot]:
        return replace(best, slot=earlier[-1])  # "i love dogs, tell me about them"
    return best


def _is_correction(clauses: Sequence[Clause]) -> bool:
    """As in "no, the actor" and "not the film, the book"."""
    last = clauses[-1]
    if len(clauses) < 2 or last.intent or last.words[0].plain != "the" or len(last.words) > 3:
        return False
    return clauses[-2].words[0].plain in ("no", "not")


def _with_bare_name(clause: Clause, links: Sequence[Link]) -> Clause:
    if clause.sure or not (name := bare_name(clause.words, links)):
        return clause
    intent = Intent.FOLLOW_UP if clause.intent is Intent.FOLLOW_UP else Intent.TALK_ABOUT
    return Clause(clause.words, intent, slot=name, sure=True)


def _weight(clause: Clause, asked: str | None) -> float:
    plain = joined(clause.words)
    if clause.intent is Intent.YES and plain in _NODS:
        return 0.5  # "ok" mostly just takes the floor
    if clause.intent in (Intent.YES, Intent.NO) and not asked:
        return _RANKS[None] - 0.5
    if clause.intent in _TASTES and joined(clause.slot) in PRONOUNS:
        return _RANKS[None] + 0.25  # in "yes, i loved it" the answer is what counts
    if clause.intent is Intent.ASK_BOT and clause.sure and not clause.detail:
        return _RANKS[Intent.YES] + 0.5  # "..., and you?"
    if clause.intent is Intent.TALK_ABOUT and len(clause.slot) == len(clause.words):
        return _RANKS[Intent.LIKE] - 0.5  # a bare name
    if clause.intent is Intent.MORE and clause.slot:
        return _REQUEST
    if clause.intent is Intent.FORGET_ME:
        return _REQUEST + 1
    return _RANKS.get(clause.intent, _REQUEST)
