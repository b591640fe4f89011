"""Long work in a process of its own, which leaves the GIL to this one's threads."""

import gc
import multiprocessing
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Given = TypeVarTuple("Given")


def computed(apart: bool, work: Callable[[*Given], T], *given: *Given) -> T:
    if not apart:
        return work(*given)
    # The process is short-lived, and collecting its millions of objects would only slow it.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), gc.disable) as pool:
        return pool.submit(work, *given).result()
