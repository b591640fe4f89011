"""Python's garbage collector, set for processes that hold models and large tables."""

import gc


def collect_seldom() -> None:
    """At its default pace it takes a sixth of an ingest's time, and finds next to nothing."""
    gc.set_threshold(50_000, 20, 100)
