"""How files mark a post, or a comment, that is not for the public."""

import re
from datetime import UTC, datetime, timedelta
from itertools import product

from ingest.document import Document
from ingest.files.columns import FALSE, TRUE, Row, column_key, is_blank, is_flag, scalar
from ingest.files.dates import moment_or_none
from language.wordlists import word_set

DRAFT, PRIVATE, TRASHED = "a draft", "private", "in the trash"
PROTECTED, SCHEDULED, RETRACTED = "password-protected", "scheduled for later", "retracted"
_AWAITING, _MEMBERS = "awaiting review", "for members only"


def _each(names: str, reason: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), reason)


_STATES = {
    **_each("draft drafts autodraft unpublished notpublished donotpublish", DRAFT),
    **_each("private hidden internal confidential secret", PRIVATE),
    **_each("trash trashed deleted binned spam", TRASHED),
    **_each("password passwordprotected", PROTECTED),
    **_each("embargo embargoed future", SCHEDULED),
    **_each("retracted", RETRACTED),
}
# Of an event or an exhibit, these are ordinary facts.
_STATES_OF_POSTS = {
    **_each("wip 0", DRAFT),
    **_each("scheduled queued", SCHEDULED),
    **_each("pending pendingreview review inreview unapproved rejected hold", _AWAITING),
    **_each("members paid tiers subscribers sent", _MEMBERS),
    **_each("protected", PROTECTED),
    **_each("withdrawn removed", RETRACTED),
}
_STATE_FIELDS = ("status", "state", "visibility", "workflow")
_STATE_PREFIXES = word_set("""
    post wp publish publishing publication workflow article story page content meta moderation
    editorial creativework
""") | {""}
_ON_THE_WEB = product(("show", "display", "publish", "visible"), ("on", "to"), ("web", "website"))
_IF_FALSE = _each("published publish public visible live approved dgpublish showonline", DRAFT)
_IF_FALSE |= dict.fromkeys(map("".join, _ON_THE_WEB), DRAFT)
_IF_FALSE_OF_POSTS = _each("active enabled", DRAFT)
_HOLDERS = word_set("meta metadata params extra attributes properties")  # of a post's own fields
_IF_GIVEN = _each("password postpassword", PROTECTED) | _each("deletedat trashedat", TRASHED)
_NOT_BEFORE = ("publishdate", "publishat", "publishon", "publishedat", "embargo", "embargountil")
_NOT_AFTER = ("expirydate", "unpublishdate", "unpublishat")
_RETRACTION = re.compile(
    r"[\[(]?(?:retracted|withdrawn)(?: article| story)?\s*(?:[:\])]|[-–—|] )"
    r"|.*[\[(]retracted[\])]$",
    re.I,
)
_EASTMOST = timedelta(hours=14)


def marks_status(name: str, value: object) -> bool:
    """Whether the field says only that its post is, or is not, published."""
    key = column_key(name).removeprefix("is")
    state = column_key(scalar(value)[:40])
    is_known = state in ("publish", "published", "public") or state in _STATES
    return is_known if _is_state(name) else is_flag(value) and (key in _STATES or key in _IF_FALSE)


def why_unpublished(row: Row, *, is_post: bool = True) -> str | None:
    """`is_post` is false for the row of a catalogue."""
    reasons = (_marked(name, value, is_post) for name, value in row.items() if not is_blank(value))
    return next(filter(None, reasons), None)


def depends_on_the_day(document: Document) -> bool:
    """Whether its day is yet to come, or it has one on which it ends."""
    columns = (cell.column for block in document.blocks for cell in block.cells)
    return document.unpublished == SCHEDULED or any(column_key(c) in _NOT_AFTER for c in columns)


def is_retraction(title: str | None) -> bool:
    return bool(_RETRACTION.match(title or ""))


def is_to_come(moment: datetime | None) -> bool:
    """A time without a zone is read as UTC, though it may have passed further east."""
    slack = timedelta() if moment and moment.utcoffset() else _EASTMOST
    return moment is not None and moment > datetime.now(UTC) + slack


def _is_state(name: str) -> bool:
    key = column_key(name)
    return any(key.endswith(f) and key.removesuffix(f) in _STATE_PREFIXES for f in _STATE_FIELDS)


def _state_in(value: object, is_post: bool) -> str | None:
    """As in "Draft (needs photos)", but not in an exhibit's "private collection"."""
    given = "0" if value is False else scalar(value)[:40].lower()
    parts = [given, re.split(r"[,;:(]| [-–—] ", given)[0]]
    if not is_post:
        return next(filter(None, (_STATES.get(column_key(part)) for part in parts)), None)
    words = re.findall(r"[a-z]+", given) if "not " not in given else []
    known = _STATES | _STATES_OF_POSTS
    return next(filter(None, map(known.get, [*map(column_key, parts), *words])), None)


def _marked(name: str, value: object, is_post: bool) -> str | None:
    key = column_key(name).removeprefix("is")
    if _is_state(name):
        return _state_in(value, is_post or key not in ("status", "state"))
    if isinstance(value, dict):
        if key in _HOLDERS:
            return why_unpublished(value, is_post=is_post)
        return PROTECTED if value.get("protected") is True else None  # as WordPress's API has it
    if is_flag(value) and key not in _IF_GIVEN:
        if str(value).strip().lower() in TRUE:
            return _STATES.get(key)
        return _IF_FALSE.get(key) or (_IF_FALSE_OF_POSTS.get(key) if is_post else None)
    if key in _NOT_BEFORE and is_to_come(moment_or_none(value)):
        return SCHEDULED
    if key in _NOT_AFTER and (end := moment_or_none(value)) and end < datetime.now(UTC):
        return "past its expiry date"
    return None if str(value).strip().lower() in FALSE else _IF_GIVEN.get(key)
