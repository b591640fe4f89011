"""Conversations for clients that send the whole history each time, and no id."""

import hashlib
import json
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sqlalchemy import func, insert, select, update

from dialog.conversations import Conversations
from dialog.reply import Reply
from dialog.state import Memory
from graph.records.database import Database
from graph.records.tables import chat_histories, conversations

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
        conversation_id, seed, memory = self._claim(_digest(user, earlier))
        if conversation_id is None:
            if memory is None:
                memory = self.conversations.transcripts.memory_of(user) if user else Memory()
            conversation_id = self._replay(earlier, seed, memory)
        self._assign(conversation_id, user)
        reply = self.conversations.say(conversation_id, last.text)
        digest = _digest(user, [*messages, Message(False, shown_as(reply))])
        self._note(reply, seed, digest=digest, taken=False)
        return reply

    def _replay(self, earlier: Sequence[Message], seed: int, memory: Memory) -> str:
        """As nobody, so that what was said before neither changes nor erases a user again."""
        greeting = self.conversations.start(None, seed, memory)
        if memory != Memory():
            self._note(greeting, seed, digest="", taken=True, memory=memory.model_dump_json())
        for text in [message.text for message in earlier if message.from_user][-MAX_REPLAYED:]:
            self.conversations.say(greeting.conversation_id, text)
        return greeting.conversation_id

    def _note(self, reply: Reply, seed: int, **columns: object) -> None:
        """The row is erased with the reply's turn."""
        turn = {"conversation_id": reply.conversation_id, "turn": reply.turn}
        with self.database.transaction() as connection:
            connection.execute(insert(chat_histories).values(seed=seed, **turn, **columns))

    def _assign(self, conversation_id: str, user: str | None) -> None:
        """Before every turn, since "forget me" leaves a conversation belonging to nobody."""
        if user:
            ownerless = update(conversations).filter_by(id=conversation_id, user_id=None)
            with self.database.transaction() as connection:
                connection.execute(ownerless.values(user_id=user))

    def _claim(self, digest: str) -> tuple[str | None, int, Memory | None]:
        """A conversation that nobody has continued; or else the seed and memory to replay with."""
        matching = select(chat_histories).filter_by(digest=digest).order_by(chat_histories.c.taken)
        with self.database.transaction() as connection:
            row = connection.execute(matching.limit(1)).first()
            if row is None:
                return None, secrets.randbits(31), None
            its = chat_histories.c.conversation_id == row.conversation_id
            unclaimed = update(chat_histories).where(its).filter_by(turn=row.turn, taken=False)
            if connection.execute(unclaimed.values(taken=True)).rowcount:
                return row.conversation_id, row.seed, None
            opening = connection.scalar(select(func.max(chat_histories.c.memory)).where(its))
        return None, row.seed, Memory.model_validate_json(opening or "{}")


def _digest(user: str | None, messages: Sequence[Message]) -> str:
    words = [(message.from_user, message.text.split()) for message in messages]
    return hashlib.sha256(json.dumps([user, words]).encode()).hexdigest()
