"""The SQL tables. A change here needs a migration. Times are UTC epoch seconds."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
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
    Column("outcome", Text),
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

# What each file or source last said of each post; see ingest/versions/ledger.py.
deliveries = Table(
    "deliveries",
    metadata,
    Column("post_id", Text, primary_key=True),
    Column("place", Text, primary_key=True, index=True),
    Column("key", Text, nullable=False, index=True),
    Column("external_id", Text, index=True),
    Column("title", Text, nullable=False),
    Column("content", Text),
    Column("digest", Text, nullable=False),
    Column("published", BigInteger),
    Column("gone", Text),
    Column("set_aside", Boolean, nullable=False),
)

originals = Table(
    "originals",
    metadata,
    Column("post_id", Text, primary_key=True),
    Column("digest", Text, nullable=False),
    Column("reader", Integer, nullable=False, index=True),
    Column("document", LargeBinary, nullable=False),
)

trained_models = Table(
    "trained_models",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("version", Text, nullable=False),
    Column("trained", BigInteger, nullable=False),
    Column("weights", LargeBinary, nullable=False),
)


def _ends_with_turn(conversation_id: str, number: str) -> ForeignKeyConstraint:
    """What is derived from a turn goes when the turn is erased or expires."""
    turn = ["turns.conversation_id", "turns.number"]
    return ForeignKeyConstraint([conversation_id, number], turn, ondelete="CASCADE")


# `digests` and `marks` are worked out from the turns, and can be rebuilt from them.
digests = Table(
    "digests",
    metadata,
    Column("conversation_id", Text, primary_key=True),
    Column("turn", Integer, nullable=False),
    Column("scorer", Text, nullable=False),
    Column("started", BigInteger, nullable=False, index=True),
    Column("rating", Integer),
    Column("length", Integer, nullable=False),
    Column("score", Float, nullable=False),
    Column("coherence", Float),
    Column("acts", Text, nullable=False),
    _ends_with_turn("conversation_id", "turn"),
)

marks = Table(
    "marks",
    metadata,
    Column("conversation_id", Text, primary_key=True),
    Column("facet", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("turn", Integer, nullable=False),
    Column("label", Text, nullable=False),
    Column("started", BigInteger, nullable=False),
    Column("rating", Integer),
    Column("score", Float, nullable=False),
    Column("skipped", Integer, nullable=False),
    Column("left_at", BigInteger),
    Column("thumbs_up", Integer, nullable=False, server_default="0"),
    Column("thumbs_down", Integer, nullable=False, server_default="0"),
    _ends_with_turn("conversation_id", "turn"),
    Index("marks_by_key", "facet", "key", "started", "score", "rating", "skipped", "left_at"),
)

# An unanswered question that a curator has dealt with. Only a hash of the user's words is kept.
cleared_gaps = Table(
    "cleared_gaps",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("at", BigInteger, nullable=False),
)

judgments = Table(
    "judgments",
    metadata,
    Column("first_id", Text, primary_key=True),
    Column("first_turn", Integer, primary_key=True),
    Column("second_id", Text, primary_key=True, index=True),
    Column("second_turn", Integer, primary_key=True),
    Column("judge", Text, primary_key=True),
    Column("vote", Integer, nullable=False),
    _ends_with_turn("first_id", "first_turn"),
    _ends_with_turn("second_id", "second_turn"),
)

chat_histories = Table(
    "chat_histories",
    metadata,
    Column("conversation_id", Text, primary_key=True),
    Column("turn", Integer, primary_key=True),
    Column("digest", Text, nullable=False),
    Column("seed", BigInteger, nullable=False),
    Column("taken", Boolean, nullable=False),
    Column("memory", Text),  # what was known of the user when the conversation began
    Column("ending", Text),  # the digest of the last message alone
    _ends_with_turn("conversation_id", "turn"),
    Index("chat_histories_by_digest", "digest", "taken"),
    Index("chat_histories_by_ending", "ending"),
)

# Restoring one from a backup would bring back a sign-in that has ended since.
sign_ins = Table(
    "sign_ins",
    metadata,
    Column("id", Text, primary_key=True),
    Column("expires", BigInteger, nullable=False),
    info={"transient": True},
)
