"""Recognising a folder that has been renamed or moved since it was last read."""

import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from ingest.versions.ledger import Delivery, Ledger

_ENOUGH = 8  # unchanged documents, however many more the old folder had


def under_former_name(ledger: Ledger, root: str, opening: Sequence[Delivery]) -> list[Delivery]:
    """What a folder gave that is gone now, if most of this one's opening documents were in it."""
    if not Path(root).is_absolute():
        return []
    tails = {(each.content, each.place.removeprefix(root)) for each in opening}
    by_content: dict[str | None, list[str]] = defaultdict(list)
    for known in ledger.with_value("content", (each.content for each in opening)):
        by_content[known.content] += [known.place] if known.is_live else []
    matches: defaultdict[str, int] = defaultdict(int)
    for content, tail in tails:
        for place in by_content[content]:
            if tail and place.endswith(tail) and Path(place).is_absolute():
                matches[place.removesuffix(tail)] += 1
    for former, count in matches.items():
        if 2 * count >= len(tails) and not os.path.lexists(former):
            earlier = ledger.under(former, is_folder=True)
            if count >= _ENOUGH or 2 * count >= sum(each.is_live for each in earlier):
                return earlier
    return []
