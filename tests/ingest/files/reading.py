"""Short ways to read made-up files."""

import json
from datetime import UTC, datetime

from ingest.document import Document, Failed
from ingest.files.formats import read_bytes


def read(name, content):
    return list(read_bytes(name, content.encode() if isinstance(content, str) else content))


def read_rows(*rows, name="rows.jsonl"):
    return read(name, "".join(json.dumps(row) + "\n" for row in rows))


def documents(entries):
    return [entry for entry in entries if isinstance(entry, Document)]


def failures(entries):
    return [(entry.where, entry.cause) for entry in entries if isinstance(entry, Failed)]


def epoch(*parts):
    return int(datetime(*parts, tzinfo=UTC).timestamp())
