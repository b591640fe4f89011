"""Conversations for clients that send the whole history each time, and no id."""

import hashlib
import json
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sqlalchemy import insert, select, update

from dialog.conversations import Conversations
from dialog.reply import Reply
from graph.records.database import Database
from graph.records.tables import chat_histories

MAX_REPLAYED = 200


@dataclass(frozen=True)
class Message:
    from_user: bool
    text: str


@dataclass(frozen=True)
class Histories:
    """A history leads to the conversation that ended on it, and only once.

    Anyone who comes later with the same history, be it another user who said the same words or a
    front end that regenerates a reply, gets a copy of their own, made by replaying it.
    """

    conversations: Conversations
    database: Database

    def answer(
        self, user: str | None, messages: Sequence[Message], shown_as: Callable[[Reply], str]
    ) -> Reply:
        *earlier, last = messages
        conversation_id, seed = self._claim(_digest(user, earlier))
        if conversation_id is None:
            conversation_id = self.conversations.start(seed=seed).conversation_id
            for text in [message.text for message in earlier if message.from_user][-MAX_REPLAYED:]:
                self.conversations.say(conversation_id, text)
        reply = self.conversations.say(conversation_id, last.text)
        digest = _digest(user, [*messages, Message(False, shown_as(reply))])
        row = {"conversation_id": conversation_id, "turn": reply.turn, "seed": seed}
        with self.database.transaction() as connection:
            connection.execute(insert(chat_histories).values(digest=digest, taken=False, **row))
        return reply

    def _claim(self, digest: str) -> tuple[str | None, int]:
        """A conversation that nobody has continued, if there is one, and the seed to go on with."""
        matching = select(chat_histories).filter_by(digest=digest).order_by(chat_histories.c.taken)
        with self.database.transaction() as connection:
            row = connection.execute(matching.limit(1)).first()
            if row is None:
                return None, secrets.randbits(31)
            unclaimed = update(chat_histories).filter_by(
                conversation_id=row.conversation_id, turn=row.turn, taken=False
            )
            won = connection.execute(unclaimed.values(taken=True)).rowcount
        return row.conversation_id if won else None, row.seed


def _digest(user: str | None, messages: Sequence[Message]) -> str:
    words = [(message.from_user, message.text.split()) for message in messages]
    return hashlib.sha256(json.dumps([user, words]).encode()).hexdigest()
