"""Each conversation is read once, into rows that SQL can sum up quickly."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from sqlalchemy import Row, delete, insert, or_, select
from sqlalchemy.exc import IntegrityError

from graph.errors import ConflictError
from graph.records.database import Database
from graph.records.tables import conversations, digests, marks
from language.models import Models
from learning.coherence import evaluator
from learning.dialogues import Dialogue
from learning.insights.marks import marks_of
from learning.logs import logged
from learning.model_store import ModelStore
from learning.scoring.features import observe
from learning.scoring.models import NAME, Scorer, in_stars

BATCH = 25
EDITION = "2"  # of the rows; older ones are made again
SILENCE = 600  # seconds after which a user who neither rated nor said goodbye has left

Values = dict[str, Any]


class Digester:
    def __init__(self, database: Database, models: Models) -> None:
        self._database = database
        self.models = models

    def catch_up(self, seconds: float = 2.0) -> int:
        """Digest new and changed conversations, newest first. Returns how many still wait."""
        deadline = time.monotonic() + seconds
        versions, (weights, coherence) = zip(
            *map(ModelStore(self._database).load, (NAME, evaluator.NAME)), strict=True
        )
        version, follows = (
            " ".join((EDITION, *versions)),
            evaluator.Evaluator(coherence, self.models),
        )
        stale = self._stale(version)
        with suppress(ConflictError), self._database.lease("digest"):  # or another is at it
            while stale:
                self._digest(stale[:BATCH], Scorer(weights), follows, version)
                del stale[:BATCH]
                if time.monotonic() > deadline:
                    break
        return len(stale)

    def _stale(self, version: str) -> list[Row[Any]]:
        now, then = conversations.c, digests.c
        changed = or_(
            then.turn.is_distinct_from(now.turn),
            then.rating.is_distinct_from(now.rating),
            then.scorer != version,
        )
        query = (
            select(now.id, now.started, now.updated, now.rating)
            .outerjoin(digests, then.conversation_id == now.id)
            .where(now.turn > 0, changed)
        )
        with self._database.transaction() as connection:
            return sorted(connection.execute(query), key=lambda row: -row.updated)

    def _digest(
        self, batch: Sequence[Row[Any]], scorer: Scorer, follows: evaluator.Evaluator, version: str
    ) -> None:
        stored = {row.id: row for row in batch}
        dialogues = logged(self._database, list(stored))
        made = [self._rows(each, stored[each.id], scorer, follows) for each in dialogues]
        # A user erased meanwhile breaks a foreign key; the others are then digested next time.
        with suppress(IntegrityError), self._database.transaction() as connection:
            for table, rows in (
                (digests, [digest | {"scorer": version} for digest, _ in made]),
                (marks, [mark for _, its in made for mark in its]),
            ):
                connection.execute(delete(table).where(table.c.conversation_id.in_(stored)))
                if rows:
                    connection.execute(insert(table), rows)

    def _rows(
        self, dialogue: Dialogue, stored: Row[Any], scorer: Scorer, follows: evaluator.Evaluator
    ) -> tuple[Values, list[Values]]:
        seen = observe(dialogue, self.models)
        score = in_stars(scorer.conversation(seen))
        last = [each.reply for each in dialogue.utterances if each.reply][-1]
        left_at = stored.updated + (0 if last.ended or stored.rating else SILENCE)
        shared = {
            "conversation_id": dialogue.id,
            "turn": last.turn,
            "started": stored.started,
            "rating": stored.rating,
        }
        acts = " ".join(map(str, seen.act_counts))
        own = {"length": dialogue.length, "score": score, "coherence": follows.of_bot(dialogue)}
        return shared | own | {"acts": acts}, [
            shared
            | {"facet": mark.facet.value, "key": str(mark.key), "label": str(mark.label)}
            | {"score": mark.score, "skipped": int(mark.skipped)}
            | {"thumbs_up": mark.count_thumbs(1), "thumbs_down": mark.count_thumbs(-1)}
            | {"left_at": left_at if mark.last else None}
            for mark in marks_of(seen, scorer, self.models, score)
        ]
