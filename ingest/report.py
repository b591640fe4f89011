"""What became of the items of one source."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from textwrap import shorten

from graph.model import LeftOut, Reading
from ingest.document import Failed, Skipped

MAX_LISTED_FAILURES = 200


@dataclass
class SourceReport:
    name: str
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: int = 0
    failed: int = 0
    erased: int = 0
    withdrawn: int = 0
    held: int = 0  # of those added or updated, how many wait for a curator
    undated: int = 0  # of those stored, how many had a date that could not be read
    to_read: int = 0  # new or changed documents found so far
    read: int = 0
    skip_reasons: dict[str, int] = field(default_factory=dict)
    notes: dict[str, int] = field(default_factory=dict)  # such as why a page was not read
    left_out: dict[str, int] = field(default_factory=dict)  # words of stored posts, by reason
    withdrawals: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  # of items, and of dates
    error: str | None = None  # why the source stopped early

    @property
    def items(self) -> int:
        return self.added + self.updated + self.unchanged + self.skipped + self.failed

    @property
    def problems(self) -> int:
        """How many `failures` there are, listed or not."""
        return self.failed + self.undated - bool(self.error)

    def note(self, entry: Skipped | Failed) -> None:
        if isinstance(entry, Skipped):
            self.skipped += 1
            self.skip_reasons[entry.reason] = self.skip_reasons.get(entry.reason, 0) + 1
            return
        self.failed += not entry.costs_only_the_date
        self.undated += entry.costs_only_the_date
        if len(self.failures) < MAX_LISTED_FAILURES:
            self.failures.append(f"{entry.where}: {entry.cause}")

    def note_left_out(self, parts: Iterable[LeftOut]) -> None:
        for part in parts:
            self.left_out[part.reason] = self.left_out.get(part.reason, 0) + part.words

    def note_withdrawal(self, reading: Reading, reason: str) -> None:
        self.withdrawn += 1
        name = reading.post.title or next((s.quote for s in reading.sentences), reading.post.id)
        if len(self.withdrawals) < MAX_LISTED_FAILURES:
            self.withdrawals.append(f"{shorten(name, 80)}: {reason}")

    def stop(self, cause: str) -> None:
        self.failed += 1
        self.error = cause

    def count(self, outcomes: Counter[str]) -> None:
        self.added += outcomes["added"]
        self.updated += outcomes["updated"]
        self.unchanged += outcomes["unchanged"]
