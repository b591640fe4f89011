"""What the nightly run does with the logs."""

from threading import Event

from dialog.saving.transcripts import Transcripts
from graph.records.database import Database
from graph.storing.writer import GraphWriter
from graph.times import DAY
from learning.insights.digests import Digester
from learning.insights.reports import engagement

SPELL_SECONDS, MOST_SPELLS = 3, 600


def expire_transcripts(database: Database, retention_days: int, now: int) -> None:
    Transcripts(database).expire(now - retention_days * DAY)


def do_chores(
    database: Database,
    digester: Digester,
    writer: GraphWriter,
    retention_days: int,
    now: int,
    stopping: Event,
) -> None:
    """Expire old transcripts, and sink the posts that keep losing listeners."""
    # A post whose losses expire with the transcripts gets its rank back.
    forgiven = dict.fromkeys(engagement(database, now), 1.0)
    expire_transcripts(database, retention_days, now)
    for _ in range(MOST_SPELLS):
        if stopping.is_set() or not digester.catch_up(SPELL_SECONDS):
            break
    if factors := forgiven | engagement(database, now):
        writer.set_engagement(factors)
