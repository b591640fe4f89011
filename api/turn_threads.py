"""The few threads that take turns, while other conversations wait in order."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# More threads would only fight for the GIL, unless they have a database server to wait for.
IN_PROCESS, WITH_SERVERS = 2, 12


class TurnThreads:
    """Apart from other routes' threads, so that probes and curators never queue behind turns."""

    def __init__(self, waits_for_servers: bool) -> None:
        self._threads = ThreadPoolExecutor(WITH_SERVERS if waits_for_servers else IN_PROCESS)

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)
