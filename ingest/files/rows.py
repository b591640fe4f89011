"""The rows of a JSON or CSV file as entries."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from ingest.document import Document, Entry, Failed
from ingest.files import limits
from ingest.files.articles import address_of, row_entries
from ingest.files.columns import Row, field_named, fields_of
from ingest.files.dates import day_comes_first
from ingest.files.keys import Keys, shared_urls
from ingest.files.limits import UnreadableError, UnrecognisedError
from ingest.files.origin import Origin
from ingest.files.reddit import reddit_entry

_ROWS_TO_RECOGNISE = 100


@dataclass(frozen=True, slots=True)
class Record:
    where: str
    row: Row


Reader = Callable[[Origin], Iterator[Record | Entry]]


class _Survey:
    """What must be known of a whole file before its first article: a pass of its own."""

    def __init__(self, origin: Origin, read: Reader) -> None:
        self._scope = origin.scope
        self._records = read(origin)

    @cached_property
    def findings(self) -> tuple[Keys, bool | None]:
        urls, dates = [], set()
        try:
            for record in self._records:
                if isinstance(record, Record):
                    fields = fields_of(record.row)
                    urls.append(address_of(fields))
                    dates.add(str(fields.get("published"))[:12])
        except limits.READ_ERRORS:
            pass  # the reading pass reports it, after the rows that come before the damage
        return Keys(self._scope, shared_urls(urls)), day_comes_first(dates)


def table_entries(origin: Origin, read: Reader) -> Iterator[Entry]:
    survey = _Survey(origin, read)
    bad_run = 0
    for entry in _entries(_recognised(read(origin)), survey):
        yield entry
        bad_run = bad_run + 1 if isinstance(entry, Failed) else 0
        if bad_run == limits.MAX_BAD_ROWS_IN_A_RUN:
            raise UnreadableError(f"{bad_run:,} rows in a run are bad, so the rest were not read")


def _entries(records: Iterator[Record | Entry], survey: _Survey) -> Iterator[Entry]:
    for record in records:
        if not isinstance(record, Record):
            yield record
        elif "subreddit" in fields_of(record.row):
            yield reddit_entry(record.row, record.where)
        else:
            keys, day_first = survey.findings
            for entry in row_entries(record.row, record.where, day_first):
                yield keys.assign(entry) if isinstance(entry, Document) else entry


def _recognised(records: Iterator[Record | Entry]) -> Iterator[Record | Entry]:
    """The same records, unless the file is plainly about something other than posts."""
    held: list[Record | Entry] = []
    names: dict[str, None] = {}
    for record in islice(records, _ROWS_TO_RECOGNISE):
        held.append(record)
        if isinstance(record, Record) and not _is_post(record.row):
            names.update(dict.fromkeys(record.row))
        elif not isinstance(record, Failed):
            break
    else:
        if names:
            found = ", ".join(islice(names, 12))
            raise UnrecognisedError(f"its rows are not posts: no 'text' or 'body' among {found}")
    if not held:
        raise UnrecognisedError("it has no rows")
    yield from held
    yield from records


def _is_post(row: Row) -> bool:
    fields = set(map(field_named, row))
    lists_files = "file" in row and "text" not in fields
    return bool(fields & {"title", "text"}) and not lists_files
