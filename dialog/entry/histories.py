"""Conversations for clients that send the whole history each time, and no id."""

import hashlib
import json
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sqlalchemy import func, insert, select, update

from dialog.entry.conversations import Conversations
from dialog.saving.state import Memory
from dialog.speaking.reply import Reply
from graph.records.database import Database
from graph.records.tables import chat_histories, conversations, turns

MAX_REPLAYED = 200
STRANGERS_PAUSE = 6 * 3600  # seconds after which a trimmed history with no user starts afresh
MOST_ALIKE = 20  # conversations that end on one reply; more are not told apart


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
        trimmed_from = self._trimmed_from(user, earlier, shown_as)
        conversation_id, seed, memory = self._claim(trimmed_from or _digest(user, earlier))
        if conversation_id is None:
            if memory is None:
                memory = self.conversations.transcripts.memory_of(user) if user else Memory()
            conversation_id = self._replay(earlier, seed, memory)
        self._assign(conversation_id, user)
        reply = self.conversations.say(conversation_id, last.text)
        history = [*messages, Message(False, shown_as(reply))]
        # A trimmed history is not all that was said, so it must not lead here by itself.
        digest = secrets.token_hex() if trimmed_from else _digest(user, history)
        self._note(reply, seed, digest=digest, ending=_digest(user, history[-1:]), taken=False)
        return reply

    def _trimmed_from(
        self, user: str | None, sent: Sequence[Message], shown_as: Callable[[Reply], str]
    ) -> str | None:
        """The digest of the longer history that this one is the end of, if there is no doubt."""
        known = select(chat_histories.c.turn).filter_by(digest=_digest(user, sent)).limit(1)
        alike = select(chat_histories).filter_by(ending=_digest(user, sent[-1:])).join(turns)
        if not user:
            alike = alike.where(turns.c.at > self.conversations.clock() - STRANGERS_PAUSE)
        with self.database.transaction() as connection:
            if not sent or connection.execute(known).first():
                return None
            newest = alike.order_by(turns.c.at.desc(), chat_histories.c.taken)
            rows = connection.execute(newest.limit(MOST_ALIKE + 1)).all()
        fitting = [row for row in rows if self._holds(row.conversation_id, sent, shown_as)]
        # Of two strangers whose last words were the same, neither may get the other's past.
        is_alone = len(rows) <= MOST_ALIKE and len({row.conversation_id for row in fitting}) == 1
        return fitting[0].digest if fitting and (user or is_alone) else None

    def _holds(
        self, conversation_id: str, sent: Sequence[Message], shown_as: Callable[[Reply], str]
    ) -> bool:
        """Whether each message was said in the conversation, in that order."""
        past = self.conversations.transcripts.transcript(conversation_id).turns
        said = (text.split() for turn in past for text in (turn.text, shown_as(turn.reply)))
        return all(message.text.split() in said for message in sent)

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
