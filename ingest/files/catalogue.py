"""Tables that hold no posts: a catalogue, whose rows are things, or a plain grid."""

import re
from collections.abc import Sequence

from graph.model import PostKind
from ingest.blocks import Body, Cell, row_block
from ingest.document import Document
from ingest.files.articles import POST_KINDS, external_id
from ingest.files.columns import Row, column_key, field_named, fields_of, scalar, sources_of
from ingest.files.dates import moment_or_none
from ingest.files.extras import extra_cells, extras_body
from ingest.files.genre import genre, reads_as_headline
from ingest.files.limits import UnreadableError, check_length
from ingest.files.plain import field_body, plain_line, web_url
from ingest.files.status import is_to_come, marks_status, why_unpublished
from language.coreference.vocabulary import CALENDAR_WORDS

_NAMES = ("name", "fullname", "displayname", "label")
_NAME_PARTS = (("firstname", "givenname", "forename"), ("lastname", "familyname", "surname"))
_OF_ANY_POST = re.compile(
    r"author|byline|tags|keywords|image|thumb|lang|updated|modified|wordcount"
)
_LONGEST_NAME = 150  # characters
_CAPTION = 200  # characters
_ROWS_THAT_VOTE = 20


def holds_posts(rows: Sequence[Row]) -> bool:
    """Whether rows such as these are posts. The whole table is read in one way."""
    names = {name for row in rows for name, value in row.items() if not marks_status(name, value)}
    fields = set(map(field_named, names))
    if not fields & {"title", "text"} or ("text" not in fields and _is_calendar(rows)):
        return False
    if all(
        field_named(name) or _OF_ANY_POST.search(column_key(name)) for name in names if name.strip()
    ):
        return True
    voters = rows[:_ROWS_THAT_VOTE]
    return 2 * sum(map(_is_post, voters)) >= len(voters)


def _is_calendar(rows: Sequence[Row]) -> bool:
    """Whether its plain dates mostly lie ahead, as those of a list of events do."""
    dates = (value for row in rows for name, value in row.items() if column_key(name) == "date")
    return 2 * sum(is_to_come(moment_or_none(date)) for date in dates) > len(rows)


def _is_post(row: Row) -> bool:
    fields = fields_of(row)
    if column_key(scalar(fields.get("kind"))) in POST_KINDS.keys() - {PostKind.REFERENCE}:
        return True
    title, is_dated = scalar(fields.get("title")), bool(moment_or_none(fields.get("published")))
    if "text" in fields:
        is_named = not title and any(column_key(name) in _NAMES for name in row)
        body = field_body(scalar(fields["text"])[:20_000])
        return not is_named and genre(title, body, is_dated=is_dated) is PostKind.ARTICLE
    summary = field_body(scalar(fields.get("summary")))
    is_cited = "url" in fields or "publisher" in fields
    return is_dated + is_cited + reads_as_headline(title, summary) >= 2


def name_columns(rows: Sequence[Row], *, may_guess: bool) -> tuple[str, ...]:
    """The columns that name each row's thing; none if the rows are not things."""
    names = {column_key(name): name for row in rows for name in row if name.strip()}
    parts = [next((names[key] for key in keys if key in names), "") for keys in _NAME_PARTS]
    given = [names[key] for key in _NAMES if key in names]
    titles = [source for row in rows if (source := sources_of(row).get("title"))]
    if given or titles or all(parts):
        return tuple(given[:1]) or (tuple(parts) if all(parts) else (titles[0],))
    for name in names.values() if may_guess else ():
        values = [scalar(row.get(name)).strip() for row in rows]
        if field_named(name) != "id" and 2 * sum(map(_may_be_name, values)) > len(values):
            is_each_named = len(set(values)) >= 0.9 * len(values) and len(names) > 2
            return (name,) if is_each_named else ()
        if any(value.lower().partition(" ")[0] in CALENDAR_WORDS for value in values):
            break  # a timetable
    return ()


def _may_be_name(value: str) -> bool:
    words = re.findall(r"[^\W\d_]+", value.lower())
    is_coded = sum(map(str.isdigit, value)) >= sum(map(len, words))
    is_fit = len(value) < _LONGEST_NAME and not value.islower()
    return is_fit and not is_coded and not CALENDAR_WORDS.issuperset(words)


def thing_document(row: Row, named_by: Sequence[str], where: str) -> Document:
    """A catalogue's row, as yet without a key."""
    fields, sources = fields_of(row), sources_of(row)
    name = plain_line(" ".join(scalar(row.get(column)) for column in named_by))
    url = web_url(fields.get("url"))
    prose = [sources[field] for field in ("summary", "text") if field in sources]
    used = {*named_by, *prose, *([sources["url"]] if url else [])}
    body = Body()
    for column in prose:
        check_length(scalar(row[column]))
        body += field_body(scalar(row[column]))
    cells = extra_cells(row, used)
    if not (name or cells or body.blocks):
        raise UnreadableError("the row is empty")
    label = Cell(named_by[0] if len(named_by) == 1 else "Name", name) if name else None
    facts = extras_body(cells, label)
    if label and len(body.blocks) == 1 and len(body.text) < _CAPTION and name not in body.text:
        # "A first class for children" means nothing without the name.
        body = Body((row_block([label, Cell("", body.text)]),), body.left_out)
    is_structured = any(block.level for block in body.blocks)  # so the row would join its last part
    document = Document(
        key="",
        kind=PostKind.REFERENCE,
        title=name or None,
        columns=cells if name else (),
        unpublished=why_unpublished(row, is_post="text" in fields),
        external_id=external_id(fields),
        url=url,
        where=where,
    )
    return document.with_body(facts + body if is_structured else body + facts)
