"""The rows of a JSON or CSV file, or of a sheet, as entries."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice
from pathlib import PurePath

from graph.model import LeftOut, PostKind
from ingest.blocks import Block, Body, left_out
from ingest.document import Document, Entry, Failed, Skipped
from ingest.files import limits
from ingest.files.articles import address_of, row_entries
from ingest.files.catalogue import holds_posts, name_columns, thing_document
from ingest.files.columns import Row, column_key, field_named, fields_of, scalar
from ingest.files.dates import day_comes_first
from ingest.files.extras import extra_cells, extras_body
from ingest.files.faq import as_faq
from ingest.files.keys import Keys, shared_urls
from ingest.files.limits import UnreadableError, UnrecognisedError
from ingest.files.origin import Origin
from ingest.files.parts import in_parts
from ingest.files.private import account_of, parted
from ingest.files.reddit import reddit_entry
from ingest.files.status import why_unpublished

_ROWS_TO_RECOGNISE = 100
_TEXT_FILE = re.compile(r"\.(?:html?|xml|rss|atom|rdf|jsonl?|csv|txt|md|nt|gz)$")


@dataclass(frozen=True, slots=True)
class Record:
    where: str
    row: Row
    left_out: tuple[LeftOut, ...] = ()  # what the file has beside the row
    unpublished: str | None = None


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


def table_entries(origin: Origin, read: Reader, *, grid_name: str | None = None) -> Iterator[Entry]:
    """A table with a `grid_name` was typed by people, and is content whatever its columns are."""
    read = partial(_tidied, read)
    records = read(origin)
    opening: list[Record | Entry] = []
    with suppress(*limits.READ_ERRORS):  # reported below, after the rows that come before it
        opening.extend(islice(read(origin), _ROWS_TO_RECOGNISE))
    if not opening and next(records, None) is None:
        raise UnrecognisedError("it has no rows")
    rows = [record.row for record in opening if isinstance(record, Record)]
    is_flat = not any(isinstance(value, dict | list) for row in rows for value in row.values())
    is_grid = grid_name is not None or (is_flat and len(rows) > 1)
    if any(_lists_a_file(row) for row in rows[:1]):
        raise UnrecognisedError("its rows are not posts, but a list of files")
    if not rows or any("subreddit" in fields_of(row) for row in rows) or holds_posts(rows):
        entries = _entries(records, _Survey(origin, read), ())
    elif (named_by := name_columns(rows, may_guess=is_grid)) and (is_grid or _are_things(rows)):
        entries = _entries(records, _Survey(origin, read), named_by)
    elif is_grid:
        entries = _as_one_page(records, origin, grid_name or origin.label)
    else:
        found = ", ".join(islice(dict.fromkeys(name for row in rows for name in row), 12))
        raise UnrecognisedError(f"its rows are not posts or named things; their fields are {found}")
    bad_run = 0
    for entry in entries:
        if isinstance(entry, Document) and entry.columns and not entry.publisher:
            entry = replace(entry, publisher=PurePath(origin.name).name)  # for replies to cite
        yield entry
        bad_run = bad_run + 1 if isinstance(entry, Failed) else 0
        if bad_run == limits.MAX_BAD_ROWS_IN_A_RUN:
            raise UnreadableError(f"{bad_run:,} rows in a run are bad, so the rest were not read")


def part_of(origin: Origin, place: int) -> Origin:
    """For one of several tables, whose rows must not be taken for those of another."""
    return replace(origin, scope=f"{origin.scope}#{place + 1}") if place else origin


def _tidied(read: Reader, origin: Origin) -> Iterator[Record | Entry]:
    """Private columns go first, lest one be taken for a row's name or its text."""
    for record in read(origin):
        if isinstance(record, Record):
            row, private = parted(record.row)
            why = record.unpublished or why_unpublished(private, is_post=False)
            record = Record(record.where, as_faq(row), record.left_out + account_of(private), why)
        yield record


def _lists_a_file(row: Row) -> bool:
    """A catalogue's row may name its picture, and is still content."""
    return bool(_TEXT_FILE.search(scalar(row.get("file")))) and "text" not in map(field_named, row)


def _are_things(rows: Sequence[Row]) -> bool:
    """A lone object with a version is the manifest of a program."""
    is_named = "title" in fields_of(rows[0]) or "name" in map(column_key, rows[0])
    return len(rows) > 1 or (is_named and "version" not in rows[0])


def _entries(
    records: Iterable[Record | Entry], survey: _Survey, named_by: Sequence[str]
) -> Iterator[Entry]:
    for record in records:
        if not isinstance(record, Record):
            yield record
        elif "subreddit" in fields_of(record.row):
            yield reddit_entry(record.row, record.where)
        else:
            keys, day_first = survey.findings
            for entry in _row_entries(record, named_by, day_first):
                if isinstance(entry, Document):
                    gone, why = entry.left_out + record.left_out, record.unpublished
                    yield keys.assign(
                        replace(entry, left_out=gone, unpublished=why or entry.unpublished)
                    )
                else:
                    yield Skipped(record.where, record.unpublished) if record.unpublished else entry


def _row_entries(record: Record, named_by: Sequence[str], day_first: bool | None) -> list[Entry]:
    if not named_by:
        return list(row_entries(record.row, record.where, day_first))
    columns = [name for name in named_by if name in record.row]
    try:
        own = columns or name_columns([record.row], may_guess=False)
        return [thing_document(record.row, own, record.where)]
    except UnreadableError as error:
        return [Failed(record.where, str(error))]


def _as_one_page(records: Iterable[Record | Entry], origin: Origin, title: str) -> Iterator[Entry]:
    """A table such as a timetable, whose rows mean something only under its name."""
    blocks: list[Block] = []
    gone: list[LeftOut] = []
    size = 0
    for record in records:
        if not isinstance(record, Record):
            yield record
        elif why := record.unpublished or why_unpublished(record.row, is_post=False):
            gone += left_out(why, " ".join(map(scalar, record.row.values())), private=True)
        else:
            body = extras_body(extra_cells(record.row, ()))
            blocks += body.blocks
            gone += record.left_out
            limits.check_document(size := size + len(body.text))
    page = Document(
        key=f"file:{origin.scope}", kind=PostKind.REFERENCE, title=title, where=origin.name
    )
    yield from in_parts(page.with_body(Body(tuple(blocks), tuple(gone))))
