"""Create the first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "users",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("memory", sa.Text, nullable=False),
        sa.Column("updated", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "conversations",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("user_id", sa.Text, index=True),
        sa.Column("started", sa.BigInteger, nullable=False, index=True),
        sa.Column("updated", sa.BigInteger, nullable=False),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("rating", sa.Integer),
    )
    op.create_table(
        "turns",
        sa.Column(
            "conversation_id",
            sa.Text,
            sa.ForeignKey("conversations.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("turn_id", sa.Text),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("reply", sa.Text, nullable=False),
        sa.Column("candidates", sa.Text, nullable=False),
        sa.Column("thumb", sa.Integer),
        sa.UniqueConstraint("conversation_id", "turn_id", name="one_reply_per_turn_id"),
    )
    op.create_table(
        "job_runs",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("trigger", sa.Text, nullable=False),
        sa.Column("started", sa.BigInteger, nullable=False, index=True),
        sa.Column("finished", sa.BigInteger),
        sa.Column("report", sa.JSON, nullable=False),
    )
    op.create_table(
        "source_cursors",
        sa.Column("source", sa.Text, primary_key=True),
        sa.Column("cursor", sa.JSON, nullable=False),
    )
    op.create_table(
        "trained_models",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("version", sa.Text, nullable=False),
        sa.Column("trained", sa.BigInteger, nullable=False),
        sa.Column("weights", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "digests",
        sa.Column("conversation_id", sa.Text, primary_key=True),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("scorer", sa.Text, nullable=False),
        sa.Column("started", sa.BigInteger, nullable=False, index=True),
        sa.Column("rating", sa.Integer),
        sa.Column("length", sa.Integer, nullable=False),
        sa.Column("score", sa.Float, nullable=False),
        sa.Column("coherence", sa.Float),
        sa.Column("acts", sa.Text, nullable=False),
        _ends_with_turn("conversation_id", "turn"),
    )
    op.create_table(
        "marks",
        sa.Column("conversation_id", sa.Text, primary_key=True),
        sa.Column("facet", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("started", sa.BigInteger, nullable=False),
        sa.Column("rating", sa.Integer),
        sa.Column("score", sa.Float, nullable=False),
        sa.Column("skipped", sa.Integer, nullable=False),
        sa.Column("left_at", sa.BigInteger),
        _ends_with_turn("conversation_id", "turn"),
    )
    op.create_index(
        "marks_by_key",
        "marks",
        ["facet", "key", "started", "score", "rating", "skipped", "left_at"],
    )
    op.create_table(
        "chat_histories",
        sa.Column("conversation_id", sa.Text, primary_key=True),
        sa.Column("turn", sa.Integer, primary_key=True),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("seed", sa.BigInteger, nullable=False),
        sa.Column("taken", sa.Boolean, nullable=False),
        _ends_with_turn("conversation_id", "turn"),
    )
    op.create_index("chat_histories_by_digest", "chat_histories", ["digest", "taken"])
    op.create_table(
        "judgments",
        sa.Column("first_id", sa.Text, primary_key=True),
        sa.Column("first_turn", sa.Integer, primary_key=True),
        sa.Column("second_id", sa.Text, primary_key=True, index=True),
        sa.Column("second_turn", sa.Integer, primary_key=True),
        sa.Column("judge", sa.Text, primary_key=True),
        sa.Column("vote", sa.Integer, nullable=False),
        _ends_with_turn("first_id", "first_turn"),
        _ends_with_turn("second_id", "second_turn"),
    )


def _ends_with_turn(conversation_id: str, number: str) -> sa.ForeignKeyConstraint:
    turn = ["turns.conversation_id", "turns.number"]
    return sa.ForeignKeyConstraint([conversation_id, number], turn, ondelete="CASCADE")
