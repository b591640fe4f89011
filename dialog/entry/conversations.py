"""Holding conversations: the controller's turns, in order and saved."""

import secrets
import time
from collections.abc import Callable

from prometheus_client import Histogram

from dialog.controller import Controller
from dialog.planning.turn import Turn
from dialog.saving.state import Memory, State
from dialog.saving.transcripts import Transcripts
from dialog.speaking.reply import Reply
from dialog.understanding.types import Frame
from graph.errors import InvalidRequestError
from language.plain import plain

MAX_UTTERANCE = 2000

TURN_SECONDS = Histogram(
    "segue_turn_seconds",
    "Time to understand, answer and save a turn",
    ["skill"],
    buckets=(0.001, 0.002, 0.005, 0.01, 0.025, 0.1, 0.5, 2),
)


class Conversations:
    def __init__(
        self,
        controller: Controller,
        transcripts: Transcripts,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.controller = controller
        self.transcripts = transcripts
        self.clock = clock

    def start(
        self, user_id: str | None = None, seed: int | None = None, memory: Memory | None = None
    ) -> Reply:
        now = int(self.clock())
        if memory is None:
            memory = Memory() if user_id is None else self.transcripts.memory_of(user_id)
        state = State(seed=secrets.randbits(31) if seed is None else seed, memory=memory)
        greeting = self.controller.greet(secrets.token_urlsafe(18), state, now)
        self.transcripts.begin(user_id, greeting, now)
        return greeting.reply

    def turn_apart(self, heard: Frame, user_id: str | None = None) -> Turn:
        """It knows what is remembered of the user, and nothing of it is saved."""
        memory = Memory() if user_id is None else self.transcripts.memory_of(user_id)
        return self.controller.turn_apart(heard, memory, int(self.clock()))

    def say(
        self,
        conversation_id: str,
        text: str,
        turn_id: str | None = None,
        confidence: float | None = None,
    ) -> Reply:
        """Answer one utterance. Speaking in an ended conversation takes it up again."""
        text = checked_utterance(text)
        began = time.perf_counter()
        # Of two simultaneous turns one is saved; the other is worked out again to follow it.
        while True:
            now = int(self.clock())
            before = self.transcripts.position(conversation_id, turn_id)
            if before.earlier_answer:
                return before.earlier_answer
            taken = self.controller.take_turn(
                before.state, before.last_reply, text, confidence, now
            )
            if self.transcripts.advance(before, taken, turn_id, now):
                TURN_SECONDS.labels(taken.reply.skill).observe(time.perf_counter() - began)
                return taken.reply


def checked_utterance(text: str) -> str:
    if len(text) > MAX_UTTERANCE:
        raise InvalidRequestError(f"An utterance may have at most {MAX_UTTERANCE} characters.")
    return plain(text)
