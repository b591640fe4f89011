import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from graph.errors import ConflictError, SegueError
from graph.records.database import Database
from graph.records.tables import metadata


def test_the_migrations_build_the_declared_tables(tmp_path):
    with Database(tmp_path).transaction() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_newer_format_is_refused(tmp_path):
    with Database(tmp_path).transaction() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SegueError, match="Upgrade Segue"):
        Database(tmp_path)


@pytest.mark.parametrize("table", ["users", "alembic_version"])
def test_another_applications_tables_are_refused(tmp_path, table):
    with closing(sqlite3.connect(tmp_path / "records.sqlite")) as other:
        other.execute(f"CREATE TABLE {table} (version_num TEXT)")
        with pytest.raises(ConflictError, match=f"that Segue uses: {table}\\."):
            Database(tmp_path)
        assert other.execute("SELECT name FROM sqlite_master").fetchall() == [(table,)]


def test_a_lease_has_one_holder_at_a_time(tmp_path):
    first, second = Database(tmp_path), Database(tmp_path)
    with first.lease("ingest"), pytest.raises(ConflictError), second.lease("ingest"):
        pass
    with second.lease("ingest"):
        pass
