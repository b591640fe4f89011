"""The SQL tables. A change here needs a migration. Times are UTC epoch seconds."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    ForeignKey,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()

users = Table(
    "users",
    metadata,
    Column("id", Text, primary_key=True),
    Column("memory", Text, nullable=False),
    Column("updated", BigInteger, nullable=False),
)

conversations = Table(
    "conversations",
    metadata,
    Column("id", Text, primary_key=True),
    Column("user_id", Text, index=True),
    Column("started", BigInteger, nullable=False, index=True),
    Column("updated", BigInteger, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("state", Text, nullable=False),
    Column("rating", Integer),
)

turns = Table(
    "turns",
    metadata,
    Column("conversation_id", ForeignKey("conversations.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("turn_id", Text),
    Column("at", BigInteger, nullable=False),
    Column("text", Text, nullable=False),
    Column("reply", Text, nullable=False),
    Column("candidates", Text, nullable=False),
    Column("thumb", Integer),
    UniqueConstraint("conversation_id", "turn_id", name="one_reply_per_turn_id"),
)

job_runs = Table(
    "job_runs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("trigger", Text, nullable=False),
    Column("started", BigInteger, nullable=False, index=True),
    Column("finished", BigInteger),
    Column("report", JSON, nullable=False),
)

source_cursors = Table(
    "source_cursors",
    metadata,
    Column("source", Text, primary_key=True),
    Column("cursor", JSON, nullable=False),
)
