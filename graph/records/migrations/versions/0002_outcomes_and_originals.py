"""Add outcomes, sign-ins, and what sources delivered."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("turns", sa.Column("outcome", sa.Text))
    op.add_column("chat_histories", sa.Column("memory", sa.Text))
    op.add_column("chat_histories", sa.Column("ending", sa.Text))
    op.create_index("chat_histories_by_ending", "chat_histories", ["ending"])
    for name in ("thumbs_up", "thumbs_down"):
        op.add_column("marks", sa.Column(name, sa.Integer, nullable=False, server_default="0"))
    op.create_table(
        "cleared_gaps",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "sign_ins",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("expires", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "deliveries",
        sa.Column("post_id", sa.Text, primary_key=True),
        sa.Column("place", sa.Text, primary_key=True, index=True),
        sa.Column("key", sa.Text, nullable=False, index=True),
        sa.Column("external_id", sa.Text, index=True),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("content", sa.Text),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("published", sa.BigInteger),
        sa.Column("gone", sa.Text),
        sa.Column("set_aside", sa.Boolean, nullable=False),
    )
    op.create_table(
        "originals",
        sa.Column("post_id", sa.Text, primary_key=True),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("reader", sa.Integer, nullable=False, index=True),
        sa.Column("document", sa.LargeBinary, nullable=False),
    )
