"""Conversations and user memory in SQL."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime

from pydantic import BaseModel, TypeAdapter
from sqlalchemy import Connection, and_, bindparam, delete, insert, select, update

from dialog.controller import TakenTurn
from dialog.planning.choice import Candidate
from dialog.planning.move import Erasure
from dialog.saving.state import Memory, State
from dialog.saving.upgrade import upgraded
from dialog.speaking.reply import Reply
from graph.errors import NotFoundError
from graph.records.database import Database
from graph.records.tables import conversations, digests, marks, turns, users

CANDIDATES = TypeAdapter(list[Candidate])

# A turn's statements are built once: building one costs more than running it.
_LOAD = (
    select(
        conversations.c.user_id,
        conversations.c.state,
        turns.c.reply,
        turns.c.outcome,
        users.c.memory,
    )
    .join(
        turns,
        and_(turns.c.conversation_id == conversations.c.id, turns.c.number == conversations.c.turn),
    )
    .outerjoin(users, users.c.id == conversations.c.user_id)
    .where(conversations.c.id == bindparam("key"))
)
_REPLY_TO = select(turns.c.reply).where(
    turns.c.conversation_id == bindparam("key"), turns.c.turn_id == bindparam("turn_id")
)
_ADVANCE = update(conversations).where(
    conversations.c.id == bindparam("key"), conversations.c.turn == bindparam("previous")
)
_ADD_TURN = insert(turns)


@dataclass(frozen=True)
class Position:
    """Where a conversation stands before a turn."""

    user_id: str | None
    state: State
    last_reply: Reply
    earlier_answer: Reply | None  # if this `turn_id` was answered before


class Exchange(BaseModel):
    at: datetime
    text: str  # empty for the greeting
    reply: Reply
    thumb: int | None


class Transcript(BaseModel):
    id: str
    started: datetime
    rating: int | None
    turns: list[Exchange]


class UserRecord(BaseModel):
    id: str
    memory: Memory
    conversations: list[str]


class Transcripts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def memory_of(self, user_id: str) -> Memory:
        with self._database.transaction() as connection:
            stored = connection.scalar(select(users.c.memory).where(users.c.id == user_id))
        return Memory.model_validate_json(stored) if stored else Memory()

    def begin(self, user_id: str | None, greeting: TakenTurn, now: int) -> None:
        row = {"id": greeting.reply.conversation_id, "user_id": user_id, "started": now}
        with self._database.transaction() as connection:
            connection.execute(insert(conversations), row | _standing(greeting, now))
            connection.execute(_ADD_TURN, _turn_row(greeting, None, now))

    def position(self, conversation_id: str, turn_id: str | None) -> Position:
        keys = {"key": conversation_id, "turn_id": turn_id}
        with self._database.transaction() as connection:
            row = connection.execute(_LOAD, keys).first()
            earlier = None if turn_id is None else connection.scalar(_REPLY_TO, keys)
        if row is None:
            raise _no_conversation()
        state = State.model_validate_json(row.state)
        if row.outcome is None and "notes" in (stored := json.loads(row.state)):
            state = upgraded(stored)
        if row.memory:  # another of this user's conversations may have added to it
            state.memory = Memory.model_validate_json(row.memory)
        answer = Reply.model_validate_json(earlier) if earlier else None
        return Position(row.user_id, state, Reply.model_validate_json(row.reply), answer)

    def advance(self, before: Position, taken: TakenTurn, turn_id: str | None, now: int) -> bool:
        """Save a turn, unless another got in since `before` was read."""
        conversation_id, memory = taken.reply.conversation_id, taken.state.memory
        keys = {"key": conversation_id, "previous": before.state.turn}
        with self._database.transaction() as connection:
            if not connection.execute(_ADVANCE, keys | _standing(taken, now)).rowcount:
                return False
            if taken.erases:
                _erase_past(connection, conversation_id)
            if taken.erases is Erasure.USER:
                _forget(connection, conversation_id, before.user_id)
            elif before.user_id is not None and memory != before.state.memory:
                self._database.upsert(
                    connection,
                    users,
                    id=before.user_id,
                    memory=memory.model_dump_json(),
                    updated=now,
                )
            connection.execute(_ADD_TURN, _turn_row(taken, turn_id, now))
        if taken.erases:
            self._database.scrub()
        return True

    def transcript(self, conversation_id: str) -> Transcript:
        its_turns = select(turns).where(turns.c.conversation_id == conversation_id)
        with self._database.transaction() as connection:
            found = select(conversations).where(conversations.c.id == conversation_id)
            conversation = connection.execute(found).first()
            rows = connection.execute(its_turns.order_by(turns.c.number)).all()
        if conversation is None:
            raise _no_conversation()
        return Transcript(
            id=conversation.id,
            started=datetime.fromtimestamp(conversation.started, UTC),
            rating=conversation.rating,
            turns=[
                Exchange(
                    at=datetime.fromtimestamp(row.at, UTC),
                    text=row.text,
                    reply=Reply.model_validate_json(row.reply),
                    thumb=row.thumb,
                )
                for row in rows
            ],
        )

    def candidates(self, conversation_id: str, number: int) -> list[Candidate]:
        """The moves that were weighed for one reply."""
        query = select(turns.c.candidates).filter_by(conversation_id=conversation_id, number=number)
        with self._database.transaction() as connection:
            return CANDIDATES.validate_json(connection.scalar(query) or "[]")

    def rate(self, conversation_id: str, rating: int | None) -> None:
        change = update(conversations).filter_by(id=conversation_id).values(rating=rating)
        with self._database.transaction() as connection:
            if not connection.execute(change).rowcount:
                raise _no_conversation()

    def thumb(self, conversation_id: str, number: int, thumb: int | None) -> None:
        change = update(turns).filter_by(conversation_id=conversation_id, number=number)
        with self._database.transaction() as connection:
            if not connection.execute(change.values(thumb=thumb)).rowcount:
                raise NotFoundError("There is no such conversation or turn.")
            # Insights reads the conversation again.
            connection.execute(delete(digests).filter_by(conversation_id=conversation_id))

    def user(self, user_id: str) -> UserRecord:
        theirs = select(conversations.c.id).filter_by(user_id=user_id)
        with self._database.transaction() as connection:
            ids = list(connection.scalars(theirs.order_by(conversations.c.started)))
        memory = self.memory_of(user_id)
        if not ids and memory == Memory():
            raise NotFoundError("Nothing is kept on that user.")
        return UserRecord(id=user_id, memory=memory, conversations=ids)

    def erase_user(self, user_id: str) -> None:
        with self._database.transaction() as connection:
            _erase_user(connection, user_id)
        self._database.scrub()

    def expire(self, before: int) -> int:
        """Delete the conversations that were last spoken in before that time."""
        with self._database.transaction() as connection:
            old = delete(conversations).where(conversations.c.updated < before)
            return connection.execute(old).rowcount


def _standing(taken: TakenTurn, now: int) -> dict[str, object]:
    return {"turn": taken.state.turn, "state": taken.state.model_dump_json(), "updated": now}


def _turn_row(taken: TakenTurn, turn_id: str | None, now: int) -> dict[str, object]:
    return {
        "conversation_id": taken.reply.conversation_id,
        "number": taken.state.turn,
        "turn_id": turn_id,
        "at": now,
        "text": "" if taken.erases else taken.heard.text,
        "reply": taken.reply.model_dump_json(),
        "outcome": taken.reply.outcome,
        "candidates": CANDIDATES.dump_json(list(taken.candidates)).decode(),
    }


def _erase_past(connection: Connection, conversation_id: str) -> None:
    connection.execute(update(conversations).filter_by(id=conversation_id).values(rating=None))
    for table in (turns, marks, digests):
        connection.execute(delete(table).filter_by(conversation_id=conversation_id))


def _forget(connection: Connection, conversation_id: str, user_id: str | None) -> None:
    """The conversation goes on, but belongs to nobody."""
    connection.execute(update(conversations).filter_by(id=conversation_id).values(user_id=None))
    if user_id is not None:
        _erase_user(connection, user_id)


def _erase_user(connection: Connection, user_id: str) -> None:
    connection.execute(delete(conversations).filter_by(user_id=user_id))
    connection.execute(delete(users).filter_by(id=user_id))


def _no_conversation() -> NotFoundError:
    return NotFoundError("There is no such conversation. It may have expired; start another.")
