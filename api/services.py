"""The parts of Segue that routes and pages work with."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from fastapi import Depends, Request

from api.turn_threads import TurnThreads
from dialog.entry.conversations import Conversations
from graph.records.database import Database
from graph.store import GraphStore
from ingest.job import Job
from ingest.schedule import Schedule
from language.linking import Linker
from learning.insights.digests import Digester
from learning.insights.unanswered import Unanswered


@dataclass(frozen=True, kw_only=True)
class Services:
    name: str  # what the bot calls itself
    store: GraphStore
    database: Database
    linker: Linker
    conversations: Conversations
    digester: Digester
    job: Job
    schedule: Schedule
    has_language_model: bool = False

    @cached_property
    def turn_threads(self) -> TurnThreads:
        is_shared = self.store.engine.shared() or self.database.shared
        return TurnThreads(waits_for_servers=is_shared or self.has_language_model)

    @cached_property
    def unanswered(self) -> Unanswered:
        parts = (self.conversations, self.store.reader, self.linker, self.digester.models)
        return Unanswered(self.database, *parts)


async def _services(request: Request) -> Services:  # async, so that it costs no thread
    services: Services = request.app.state.services
    return services


Segue = Annotated[Services, Depends(_services)]
