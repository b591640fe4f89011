"""Segue's own conversations, read as dialogues."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import select

from dialog.saving.transcripts import CANDIDATES
from dialog.speaking.reply import Outcome, Reply
from dialog.understanding.types import Intent
from graph.batching import batches
from graph.records.database import Database
from graph.records.tables import conversations, turns
from learning.dialogues import Dialogue, DialogueTurn

SET = "logs"
BATCH = 200
MOST_TO_LEARN_FROM = 20_000


def latest_dialogues(database: Database) -> list[Dialogue]:
    ids = newest_ids(database, MOST_TO_LEARN_FROM, fewest_turns=1)
    return [dialogue for batch in batches(ids, BATCH) for dialogue in logged(database, batch)]


def newest_ids(database: Database, limit: int, fewest_turns: int) -> list[str]:
    newest = (
        select(conversations.c.id)
        .where(conversations.c.turn >= fewest_turns)
        .order_by(conversations.c.started.desc(), conversations.c.id)
    )
    with database.transaction() as connection:
        return list(connection.scalars(newest.limit(limit)))


def logged(database: Database, ids: Sequence[str]) -> list[Dialogue]:
    """In the order given, less any that have been erased."""
    rated = select(conversations.c.id, conversations.c.rating).where(conversations.c.id.in_(ids))
    said = (
        select(
            turns.c.conversation_id, turns.c.text, turns.c.reply, turns.c.candidates, turns.c.thumb
        )
        .where(turns.c.conversation_id.in_(ids))
        .order_by(turns.c.conversation_id, turns.c.number)
    )
    with database.transaction() as connection:
        ratings = {row.id: row.rating for row in connection.execute(rated)}
        rows = connection.execute(said).all()
    utterances: dict[str, list[DialogueTurn]] = defaultdict(list)
    for conversation_id, text, stored, weighed, thumb in rows:
        reply = Reply.model_validate_json(stored)
        if text:
            intent = Intent(reply.intent) if reply.intent else None
            utterances[conversation_id].append(DialogueTurn(True, text, intent=intent))
        chosen = [move for move in CANDIDATES.validate_json(weighed) if move.chosen and move.text]
        move = chosen[-1] if chosen else None
        # Before outcomes were stored, the priority of the response was the only record of one.
        admitted = any(each.priority == "admit" for each in chosen)
        outcome = reply.outcome or (Outcome.DECLINED if admitted else None)
        bot = DialogueTurn(False, reply.text, thumb, reply=reply, outcome=outcome, move=move)
        utterances[conversation_id].append(bot)
    return [
        Dialogue(key, SET, tuple(utterances[key]), ratings[key] and (ratings[key] - 1) / 4)
        for key in ids
        if key in ratings and key in utterances
    ]
