"""Short ways to read made-up files."""

import json
from datetime import UTC, datetime

from ingest.document import Document, Failed
from ingest.files.formats import read_bytes
from ingest.reading.passages import passages_of


def read(name, content):
    return list(read_bytes(name, content.encode() if isinstance(content, str) else content))


def read_rows(*rows, name="rows.jsonl"):
    return read(name, "".join(json.dumps(row) + "\n" for row in rows))


def said(name, content):
    """The passages of a file's documents, as they would be said."""
    return [
        passage.text for each in documents(read(name, content)) for passage in read_out(each)[0]
    ]


def read_out(document):
    return passages_of(document.body, document.title, document.kind)


def reasons(document):
    return {part.reason for part in read_out(document)[1]}


def documents(entries):
    return [entry for entry in entries if isinstance(entry, Document)]


def failures(entries):
    return [(entry.where, entry.cause) for entry in entries if isinstance(entry, Failed)]


def epoch(*parts):
    return int(datetime(*parts, tzinfo=UTC).timestamp())
