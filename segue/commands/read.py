"""`segue read`."""

import json
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from graph.batching import batches
from graph.model import Mention, Reading, chain_of
from ingest.document import Document, Failed, Skipped
from ingest.files.source import read_path
from ingest.reading.reader import read_documents
from language.models import Models
from language.plain import plain
from segue.remote import Server, running_server
from segue.runtime import Runtime
from segue.settings import load_settings

BATCH = 50
MENTIONS = TypeAdapter(list[Mention])


def read(file: Path, as_json: bool) -> bool:
    ok = True
    with Runtime(load_settings()) as runtime:
        server = running_server(runtime)
        for result in _results(file, runtime.models):
            if isinstance(result, Reading):
                telling = _telling(result, _topics(runtime, server, result))
                print(json.dumps(telling) if as_json else _as_text(telling))
            else:
                ok &= isinstance(result, Skipped)
                why = f"skipped: {result.reason}" if isinstance(result, Skipped) else result.cause
                print(plain(f"{result.where}: {why}"), file=sys.stderr)
    return ok


def _results(file: Path, models: Models) -> Iterator[Reading | Skipped | Failed]:
    for batch in batches(read_path(file), BATCH):
        yield from (entry for entry in batch if isinstance(entry, Skipped | Failed))
        if documents := [entry for entry in batch if isinstance(entry, Document)]:
            yield from read_documents(documents, models)


def _topics(runtime: Runtime, server: Server | None, reading: Reading) -> list[dict[str, str]]:
    if server:
        body = {"post": asdict(reading.post), "mentions": [asdict(m) for m in reading.mentions]}
        linked = MENTIONS.validate_python(server.call("POST", "/v1/link", json=body))
    else:
        linked = runtime.linker.link_mentions(reading.post, reading.mentions)
    labels = {mention.topic.id: mention.topic.label for mention in linked if mention.topic}
    return [{"id": topic_id, "label": label} for topic_id, label in labels.items()]


def _telling(reading: Reading, topics: list[dict[str, str]]) -> dict[str, Any]:
    chain = chain_of(reading.sentences)
    return {
        "id": reading.post.external_id,
        "title": reading.post.title,
        "summary": [sentence.text for sentence in reading.sentences if sentence.in_summary],
        "chain": [{"text": s.text, "teaser": s.teaser, "question": s.question} for s in chain],
        "topics": topics,
    }


def _as_text(telling: dict[str, Any]) -> str:
    lines = [telling["title"] or "(no title)", "Summary: " + " ".join(telling["summary"])]
    for number, step in enumerate(telling["chain"], start=1):
        lines += [f"({step['teaser']})"] if step["teaser"] else []
        lines.append(f"{number}. {step['text']}")
    lines.append("Topics: " + ", ".join(topic["label"] for topic in telling["topics"]))
    return "\n  ".join(map(plain, lines)) + "\n"
