"""Alembic's entry point; `Database` hands it an open connection."""

from alembic import context

from graph.records.tables import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata)
with context.begin_transaction():
    context.run_migrations()
