"""Small talk from a trained generator. It is polled only if an operator has switched it on."""

from collections.abc import Iterable
from pathlib import Path

from dialog.planning.move import Move, Priority
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.social.asking import LISTENING
from dialog.social.listening import tone_of
from dialog.understanding.types import Intent
from language.models import require_torch
from learning.coherence.word_vectors import STOPS, spelled_tokens, tokens
from learning.generation.corpus import CONTEXT_TURNS

DRAFTS = 6
CANDIDATES = 3

_SMALL_TALK = (Intent.STATEMENT, Intent.LIKE, Intent.DISLIKE)


class Generated(Skill):
    name = "generated"
    ceiling = Priority.PREFERRED

    def __init__(self, folder: Path) -> None:
        require_torch("generator")
        from learning.generation.generator import Generator

        self._generator = Generator.load(folder)

    def respond(self, turn: Turn) -> Iterable[Move]:
        if not _is_small_talk(turn):
            return []
        context = [*turn.state.history, turn.heard.text][-CONTEXT_TURNS:]
        seed = turn.dice(self.name).getrandbits(63)
        drafts = dict.fromkeys(self._generator.replies([context] * DRAFTS, seed))
        return [self._move(turn, text) for text in drafts if _is_usable(turn, text)][:CANDIDATES]

    def _move(self, turn: Turn, text: str) -> Move:
        return Move(
            skill=self.name,
            priority=Priority.PREFERRED,
            text=text,
            prompt="" if text.endswith("?") else turn.say("smalltalk.follow_ups.personal"),
            generated=True,
            pending=LISTENING,
            said=(_key(text),),
        )


def _is_small_talk(turn: Turn) -> bool:
    """Not a question, bad news, or a remark on something that had a source."""
    heard = turn.heard
    return heard.intent in _SMALL_TALK and not (
        heard.concern
        or heard.offensive
        or turn.sombre
        or tone_of(turn) < 0
        or (turn.last_reply and turn.last_reply.sources)
    )


def _is_usable(turn: Turn, text: str) -> bool:
    """Whole, new, and without a name or a number: what it said of those would pass for fact."""
    words = spelled_tokens(text)
    names_something = any(
        word[0].isupper() and word.partition("'")[0] != "I" and before not in STOPS
        for before, word in zip([".", *words], words, strict=False)
    )
    return (
        text.endswith(STOPS)
        and text[0].isalpha()
        and not (names_something or any(map(str.isdigit, text)))
        and not turn.has_said(_key(text))
        and tokens(text)[:-1] != tokens(turn.heard.text)
        and not turn.linker.link_text(text, turn.state.recent_topics)
    )


def _key(text: str) -> str:
    return f"generated.{text}"
