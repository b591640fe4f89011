"""Counting requests by the minute."""

import time
from collections import Counter
from contextlib import suppress
from ipaddress import IPv6Address, ip_network

from starlette.types import Scope

HOUSEHOLD_BITS = 64  # of an IPv6 address; the rest is the subscriber's to vary


class RateLimit:
    """For one replica, and for use on the event loop only."""

    def __init__(self, per_minute: int) -> None:
        self.per_minute = per_minute
        self._minute = 0
        self._counts: Counter[str] = Counter()

    def is_passed_by(self, caller: str) -> bool:
        """Counts one more request."""
        minute = int(time.time()) // 60
        if minute != self._minute:
            self._minute, self._counts = minute, Counter()
        self._counts[caller] += 1
        return self._counts[caller] > self.per_minute


def retry_after() -> dict[str, str]:
    return {"Retry-After": str(60 - int(time.time()) % 60)}


def address_of(scope: Scope) -> str:
    address: str = (scope.get("client") or ("",))[0]
    if ":" in address:
        with suppress(ValueError):
            network = ip_network((address, HOUSEHOLD_BITS), strict=False)
            return str(IPv6Address(address).ipv4_mapped or network)
    return address
