"""One shape for a dialogue, whether it comes from a data set or from Segue's own logs."""

from collections.abc import Iterable
from dataclasses import dataclass

from dialog.planning.choice import Candidate
from dialog.speaking.reply import Outcome, Reply
from dialog.understanding.types import Intent
from learning.texts import fingerprint

HELD_BACK_ONE_IN = 5


@dataclass(frozen=True, slots=True)
class DialogueTurn:
    by_user: bool
    text: str
    thumb: int | None = None
    intent: Intent | None = None  # of a logged user turn
    reply: Reply | None = None  # behind a logged bot turn
    outcome: Outcome | None = None
    move: Candidate | None = None  # its last move: the substance, without the lead-in

    @property
    def skill(self) -> str | None:
        told_by = self.move or self.reply
        return told_by.skill if told_by else None


@dataclass(frozen=True, slots=True)
class Dialogue:
    id: str
    set: str
    utterances: tuple[DialogueTurn, ...]
    rating: float | None = None  # from 0 to 1
    passage: str | None = None  # what both sides had read before they spoke

    @property
    def length(self) -> int:
        return sum(utterance.by_user for utterance in self.utterances)

    @property
    def is_two_sided(self) -> bool:
        return 0 < self.length < len(self.utterances)

    @property
    def fingerprint(self) -> int:
        return fingerprint(self.id)

    @property
    def is_held_back(self) -> bool:
        """Settled by the id alone, so that no later training ever fits to it either."""
        return self.fingerprint % HELD_BACK_ONE_IN == 0


def split(dialogues: Iterable[Dialogue]) -> tuple[list[Dialogue], list[Dialogue]]:
    """Those to fit to, and those held back."""
    parts: tuple[list[Dialogue], list[Dialogue]] = ([], [])
    for dialogue in dialogues:
        parts[dialogue.is_held_back].append(dialogue)
    return parts
