"""`segue check`: tries every part that a night's run needs, and stores nothing."""

import json
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial

from graph.errors import SegueError
from ingest.fetching import respect_pause
from ingest.runs import RunLog
from ingest.source import Cursor, Source
from ingest.sources.configured import configured_sources
from ingest.sources.errors import TemporaryError
from ingest.sources.files import WatchedFiles
from ingest.sources.remote import RemoteSource
from language.plain import plain
from segue.commands.stats import count_contents
from segue.remote import running_server
from segue.runtime import Runtime
from segue.settings import load_settings, settings_file

_SOURCES_AT_ONCE = 8
_PASSING = "If that lasts, check the address in the settings, and this machine's network and proxy."


@dataclass(frozen=True, slots=True)
class CheckResult:
    name: str
    ok: bool
    detail: str


def check(as_json: bool) -> bool:
    findings = []
    with Runtime(load_settings()) as runtime:
        for finding in _findings(runtime):
            findings.append(finding)
            if not as_json:
                mark = "ok" if finding.ok else "FAILED"
                print(plain(f"{mark} {finding.name}: {finding.detail}"), flush=True)
    ok = all(finding.ok for finding in findings)
    if as_json:
        print(json.dumps({"ok": ok, "checks": list(map(asdict, findings))}))
    return ok


def _findings(runtime: Runtime) -> Iterator[CheckResult]:
    parts = {"settings": _settings, "graph": _graph, "database": _database, "models": _models}
    for name, part in parts.items():
        yield _tried(runtime, name, partial(part, runtime))
    folder = settings_file().resolve().parent
    sources = configured_sources(runtime.settings.sources, runtime.source_secrets, folder)
    cursors: dict[str, Cursor] = {}
    with suppress(SegueError, OSError):  # reported above
        cursors = {source.name: RunLog(runtime.database).cursor(source.name) for source in sources}

    def try_source(source: Source) -> CheckResult:
        return _tried(runtime, source.name, partial(_source, source, cursors.get(source.name, {})))

    with ThreadPoolExecutor(_SOURCES_AT_ONCE) as pool:
        yield from pool.map(try_source, sources)


def _tried(runtime: Runtime, name: str, attempt: Callable[[], str]) -> CheckResult:
    try:
        return CheckResult(name, True, attempt())
    except Exception as error:  # a library's own error is a finding too
        cause = str(error) if isinstance(error, SegueError) else f"{type(error).__name__}: {error}"
        cause = f"{cause}. {_PASSING}" if isinstance(error, TemporaryError) else cause
        return CheckResult(name, False, runtime.source_secrets.scrub(cause))


def _settings(runtime: Runtime) -> str:
    sources = runtime.settings.sources
    if not sources.has_sources:
        return f"{settings_file()} names no sources, so nothing is crawled; see `segue init`"
    if (sources.wikidata or sources.wikipedia) and not sources.contact:
        return "valid, but set sources.contact, or Wikimedia allows only 10 calls a minute"
    return "valid"


def _graph(runtime: Runtime) -> str:
    counts = count_contents(runtime, running_server(runtime))
    return f"{counts['posts']:,} posts and {counts['items']:,} items"


def _database(runtime: Runtime) -> str:
    RunLog(runtime.database).latest(1)
    return f"{runtime.database.engine.name} answers"


def _models(runtime: Runtime) -> str:
    models = runtime.models
    models.fetch()
    for setting, model in (("parser", "nlp"), ("encoder", "encoder"), ("reranker", "reranker")):
        try:
            getattr(models, model)
        except SegueError:
            raise
        except Exception as error:
            raise SegueError(
                f"the {setting} does not load ({error}). Correct models.{setting}_dir if it is "
                f"set, or else delete {models.cache_dir} so that it is downloaded again."
            ) from error
    return "the parser, the encoder and the reranker load"


def _source(source: Source, cursor: Cursor) -> str:
    respect_pause(cursor)
    return source.check() if isinstance(source, RemoteSource | WatchedFiles) else "not tried"
