"""A test conversation every minute, and an alert when it fails."""

import logging
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from prometheus_client import Gauge

from dialog.entry.conversations import Conversations
from dialog.planning.planner import FALLBACK
from dialog.saving.state import State
from graph.model import PostKind
from segue.alerts import send_alert

SECONDS_BETWEEN = 60
SCRIPT = ("what can we talk about", "repeat", "help", "stop")
_COMMON_REQUESTS = ("what's in the news", "tell me a joke", "tell me a fun fact", "something else")

PASSING = Gauge("segue_canary_passing", "1 if the last test conversation went well, else 0")


class Canary:
    def __init__(self, conversations: Conversations, alert_url: str | None) -> None:
        self._conversations = conversations
        self._alert_url = alert_url
        self._fault: str | None = None

    @contextmanager
    def running(self) -> Iterator[None]:
        stopped = threading.Event()

        def repeat() -> None:
            while not stopped.wait(SECONDS_BETWEEN):
                self.check()

        PASSING.set(1)
        with suppress(Exception):  # any fault shows at the first check
            self._converse((*_COMMON_REQUESTS, *SCRIPT))  # loads what users would wait for
        thread = threading.Thread(target=repeat, name="canary")
        thread.start()
        try:
            yield
        finally:
            stopped.set()
            thread.join()

    def check(self) -> None:
        """Alerts when the result changes, not at every failure."""
        try:
            fault = self._converse(SCRIPT)
        except Exception as error:
            fault = str(error) or type(error).__name__
        PASSING.set(fault is None)
        if fault and not self._fault:
            send_alert(self._alert_url, logging.ERROR, f"Segue's test conversation failed: {fault}")
        elif self._fault and not fault:
            send_alert(self._alert_url, logging.INFO, "Segue's test conversation passes again.")
        self._fault = fault

    def _converse(self, script: Sequence[str]) -> str | None:
        """It is not saved, so that it never counts among real conversations."""
        controller, now = self._conversations.controller, int(time.time())
        self._conversations.transcripts.memory_of("")  # proves that the database answers
        outcome = controller.greet("canary", State(seed=0), now)
        for words in script:
            outcome = controller.take_turn(outcome.state, outcome.reply, words, None, now)
            if outcome.reply.skill == FALLBACK:
                return f'"{words}" was answered with "{outcome.reply.text}"'
        graph = self._conversations.turn_apart(outcome.heard).graph
        if not any(graph.front_page(tuple(PostKind))) and not graph.properties():
            return "the graph holds nothing that may be said"
        return None if outcome.reply.ended else '"stop" did not end it'
