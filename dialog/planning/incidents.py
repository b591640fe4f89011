"""Faults that a turn survived: each is logged and counted."""

import logging
from collections.abc import Callable
from typing import TypeVar

from prometheus_client import Counter

from graph.errors import UnavailableError

T = TypeVar("T")

INCIDENTS = Counter("segue_turn_incidents", "Parts of a turn that were skipped", ["part", "cause"])
log = logging.getLogger("segue.dialog")


def record(part: str, cause: str, error: Exception | None = None) -> None:
    INCIDENTS.labels(part, cause).inc()
    expected = isinstance(error, UnavailableError)
    detail = f" ({error})" if expected else ""
    log.warning("Skipped %s: %s%s", part, cause, detail, exc_info=None if expected else error)


def survive(part: str, work: Callable[[], T], otherwise: T) -> T:
    try:
        return work()
    except Exception as error:
        record(part, "failed", error)
        return otherwise
