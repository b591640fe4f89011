"""The gaps as a curator works through them: grouped by meaning, asked again, and cleared."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from sqlalchemy import delete, func, select

from dialog.entry.conversations import Conversations
from dialog.saving.state import State
from dialog.speaking.reply import Outcome, ScoredPassage
from graph.curation.views import Page, Paging
from graph.reading.reader import GraphReader
from graph.records.database import Database
from graph.records.tables import cleared_gaps, marks
from graph.storing.rows import short_hash
from language.linking import Linker
from language.models import Models
from learning.insights.grouping import grouped
from learning.insights.marks import Facet

MOST_COMPARED = 500  # wordings; the rarer ones stand alone
MOST_ASKED_AGAIN = 3  # of one gap's wordings


@dataclass(frozen=True)
class Retrial:
    """What Segue says now to these words, at the start of a conversation."""

    reply: str
    is_answered: bool  # and not hedged
    is_hedged: bool
    is_blocked: bool
    passages: tuple[ScoredPassage, ...]


@dataclass(frozen=True)
class GapWording:
    words: str
    conversations: int
    now: Retrial | None  # only the commonest are asked again


@dataclass(frozen=True)
class Gap:
    wordings: tuple[GapWording, ...]  # the commonest first
    is_answered: bool


@dataclass
class Unanswered:
    database: Database
    conversations: Conversations
    graph: GraphReader
    linker: Linker
    models: Models
    _retrial: Callable[[str, object], Retrial] = field(init=False)

    def __post_init__(self) -> None:
        self._retrial = lru_cache(1024)(self._ask_again)

    def gaps(self, paging: Paging, since: int = 0) -> Page[Gap]:
        """The most asked first, without those that are cleared or ask for a blocked topic."""
        self.conversations.controller.refresh()
        times = self._times_asked(since)
        if self.graph.snapshot.overlay.blocked_topics:
            is_blocked = self.linker.names_blocked_topic
            times = {words: n for words, n in times.items() if not is_blocked(words, [words])}
        wordings = sorted(times, key=lambda words: (-times[words], words))
        groups = grouped(wordings[:MOST_COMPARED], self.models.encoder)
        groups += [[words] for words in wordings[MOST_COMPARED:]]
        groups.sort(key=lambda group: -sum(times[words] for words in group))
        return paging.page(groups, lambda shown: self._tried(shown, times))

    def clear(self, wordings: Iterable[str], now: int) -> None:
        """Each comes back if it goes unanswered in a later conversation."""
        with self.database.transaction() as connection:
            for words in wordings:
                self.database.upsert(connection, cleared_gaps, digest=short_hash(words), at=now)

    def reopen(self, wordings: Iterable[str]) -> None:
        theirs = cleared_gaps.c.digest.in_([short_hash(words) for words in wordings])
        with self.database.transaction() as connection:
            connection.execute(delete(cleared_gaps).where(theirs))

    def _times_asked(self, since: int) -> dict[str, int]:
        asked = (
            select(marks.c.key, func.count(), func.max(marks.c.started))
            .where(marks.c.facet == Facet.GAP.value, marks.c.started >= since)
            .group_by(marks.c.key)
        )
        with self.database.transaction() as connection:
            cleared = {row.digest: row.at for row in connection.execute(select(cleared_gaps))}
            rows = connection.execute(asked).all()
        return {words: n for words, n, last in rows if last > cleared.get(short_hash(words), 0)}

    def _tried(self, groups: Sequence[list[str]], times: dict[str, int]) -> Iterator[Gap]:
        snapshot = self.graph.snapshot
        edition = (snapshot.meta["version"], snapshot.rule.valid_until)
        for group in groups:
            tried = {words: self._retrial(words, edition) for words in group[:MOST_ASKED_AGAIN]}
            if not all(each.is_blocked for each in tried.values()):
                wordings = (GapWording(words, times[words], tried.get(words)) for words in group)
                yield Gap(tuple(wordings), all(each.is_answered for each in tried.values()))

    def _ask_again(self, words: str, _edition: object) -> Retrial:
        controller, now = self.conversations.controller, int(self.conversations.clock())
        greeting = controller.greet("", State(seed=0), now)
        taken = controller.take_turn(greeting.state, greeting.reply, words, None, now)
        reply = taken.reply
        return Retrial(
            reply=reply.text,
            is_answered=reply.outcome in (Outcome.ANSWERED, Outcome.TOLD) and not reply.hedged,
            is_hedged=reply.hedged,
            is_blocked=taken.heard.blocked,
            passages=next((each.passages for each in taken.candidates if each.passages), ()),
        )
