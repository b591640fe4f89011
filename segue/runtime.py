"""Wiring: the parts of Segue, each built from the settings when first wanted."""

import io
import logging
import os
import secrets
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property, partial
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Self

from ingest.sources.config import SourceSecrets
from language.models import Models, require_torch
from segue.settings import Secrets, Settings, settings_file

if TYPE_CHECKING:
    from dialog.entry.conversations import Conversations
    from dialog.planning.skill import Skill
    from dialog.speaking.phrasebook import Phrasebook
    from dialog.speaking.rewording.reworder import Reworder
    from graph.records.database import Database
    from graph.store import GraphStore
    from ingest.files.uploads import Upload
    from ingest.job import Job
    from language.linking import Linker
    from learning.insights.digests import Digester

SAMPLE = Path(__file__).parent / "sample"
MAX_DEFAULT_WORKERS = 8


class Runtime:
    """Each part imports its libraries when it is built, so a command loads only what it uses."""

    def __init__(self, settings: Settings, clock: Callable[[], float] = time.time) -> None:
        self.settings = settings
        self.secrets = Secrets()
        self.clock = clock
        self._opened = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    @cached_property
    def data_dir(self) -> Path:
        folder = self.settings.data_dir.expanduser()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return folder

    @cached_property
    def models(self) -> Models:
        if self.settings.models.neural:
            require_torch("setting models.neural")
        return Models(**self.settings.models.model_dump())

    @cached_property
    def store(self) -> "GraphStore":
        from graph.store import open_embedded, open_neo4j
        from language.safety.screen import WordScreen

        settings, approved_only = self.settings, self.settings.dialog.approved_only
        screen = WordScreen(Models(**settings.models.model_dump()))
        if settings.neo4j_uri:
            login = (settings.neo4j_user, self.secrets.neo4j_password, settings.neo4j_database)
            store = open_neo4j(
                settings.neo4j_uri,
                *login,
                index_dir=self.data_dir / "search",
                screen=screen,
                approved_only=approved_only,
                clock=self.clock,
            )
        else:
            store = open_embedded(
                self.data_dir / "graph",
                screen=screen,
                approved_only=approved_only,
                clock=self.clock,
            )
        self._opened.callback(store.close)
        return store

    @cached_property
    def database(self) -> "Database":
        from graph.records.database import Database

        database = Database(self.data_dir, self.secrets.database_url)
        self._opened.callback(database.close)
        return database

    @cached_property
    def linker(self) -> "Linker":
        from language.linking import Linker

        return Linker(self.store.reader, self.data_dir / "names")

    @cached_property
    def job(self) -> "Job":
        from ingest.job import Job
        from ingest.pipeline import Pipeline
        from segue.alerts import send_alert

        workers = self.settings.ingest.workers
        if workers is None:
            workers = min(usable_cores(), MAX_DEFAULT_WORKERS)
        pipeline = Pipeline(self.store, self.database, self.linker, self.models, workers)
        self._opened.callback(pipeline.close)
        parts = (pipeline, self.store, self.database, self.settings.sources, self.source_secrets)
        alert = partial(send_alert, self.secrets.alert_url, logging.WARNING)
        return Job(*parts, settings_file().resolve().parent, self.clock, self._chores, alert)

    @property
    def source_secrets(self) -> SourceSecrets:
        given = self.secrets
        return SourceSecrets(given.newsapi_key, given.reddit_client_id, given.reddit_client_secret)

    def _chores(self, stopping: Event) -> None:
        from learning.insights.chores import do_chores

        days, now = self.settings.dialog.retention_days, int(self.clock())
        do_chores(self.database, self.digester, self.store.writer, days, now, stopping)

    @cached_property
    def phrases(self) -> "Phrasebook":
        from dialog.speaking.phrasebook import Phrasebook

        return Phrasebook(self.settings.dialog.phrases_dir)

    @cached_property
    def digester(self) -> "Digester":
        from learning.insights.digests import Digester

        return Digester(self.database, self.models)

    @cached_property
    def conversations(self) -> "Conversations":
        from dialog.controller import Controller
        from dialog.entry.conversations import Conversations
        from dialog.planning.identity import Identity
        from dialog.saving.transcripts import Transcripts
        from learning.model_store import ModelStore
        from learning.ranking.serving import ServedRanker

        dialog = self.settings.dialog
        controller = Controller(
            self.store.reader,
            self.linker,
            self.models,
            self.phrases,
            self._skills(),
            ServedRanker(ModelStore(self.database), self.models),
            identity=Identity(dialog.name, dialog.about, dialog.skills_off),
            reword=self._reworder(),
        )
        controller.warm_up()
        self.store.reader.rule.screen.warm_up()
        return Conversations(controller, Transcripts(self.database), self.clock)

    def _skills(self) -> list["Skill"]:
        from dialog.skills.ensemble import all_skills

        dialog = self.settings.dialog
        skills = all_skills(dialog.helpline)
        if dialog.generator_dir:
            from learning.generation.skill import Generated

            skills.append(Generated(dialog.generator_dir))
        return skills

    def _reworder(self) -> "Reworder | None":
        chosen = self.settings.language_model
        if chosen.url is None:
            return None
        from dialog.speaking.rewording.language_model import LanguageModel
        from dialog.speaking.rewording.reworder import Reworder

        key = self.secrets.language_model_key
        return Reworder(LanguageModel(str(chosen.url), chosen.model, key, chosen.deadline_seconds))

    @cached_property
    def curator_token(self) -> str:
        if self.secrets.curator_token:
            return self.secrets.curator_token
        file = self.data_dir / "curator-token"
        if not file.exists() or not file.read_text().strip():
            write_private(file, secrets.token_urlsafe(32))
        return file.read_text().strip()


def shipped_source(name: str, *only: str) -> "Upload":
    """The sample's files, or some of them, under one name wherever Segue is installed."""
    from ingest.files.uploads import Upload

    names = only or sorted(file.name for file in SAMPLE.iterdir())
    files = [(each, io.BytesIO((SAMPLE / each).read_bytes())) for each in names]
    return Upload(name, files, is_folder=True)


def write_private(file: Path, text: str) -> None:
    file.touch(mode=0o600)
    file.write_text(text)


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
