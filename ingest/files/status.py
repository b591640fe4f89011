"""How files mark a post, or a comment, that is not for the public."""

import re
from datetime import UTC, datetime, timedelta

from ingest.files.columns import FALSE, TRUE, Row, column_key, is_blank, is_flag, scalar
from ingest.files.dates import moment_or_none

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
    **_each("scheduled queued", SCHEDULED),
    **_each("pending pendingreview review inreview unapproved rejected hold", _AWAITING),
    **_each("members paid tiers subscribers sent", _MEMBERS),
    **_each("protected", PROTECTED),
    **_each("withdrawn removed", RETRACTED),
}
_STATE_FIELDS = ("status", "state", "visibility", "workflow")
_STATE_PREFIXES = ("", "post", "wp", "publish", "publishing", "publication", "workflow", "article")
_IF_FALSE = _each("published publish public visible live approved dgpublish", DRAFT)
_IF_GIVEN = _each("password postpassword", PROTECTED) | _each("deletedat trashedat", TRASHED)
_NOT_BEFORE = ("publishdate", "publishat", "publishon", "publishedat", "embargo", "embargountil")
_NOT_AFTER = ("expirydate", "unpublishdate", "unpublishat")
_RETRACTION = re.compile(r"[\[(]?(?:retracted|withdrawn)(?: article| story)?\s*[:\])]", re.I)
_EASTMOST = timedelta(hours=14)


def marks_status(name: str, value: object) -> bool:
    """Whether the field says only that its post is, or is not, published."""
    key = column_key(name).removeprefix("is")
    state = column_key(scalar(value)[:40])
    is_known = state in ("publish", "published", "public") or state in _STATES
    return is_known if _is_state(name) else is_flag(value) and key in _STATES | _IF_FALSE


def why_unpublished(row: Row, *, is_post: bool = True) -> str | None:
    """`is_post` is false for the row of a catalogue."""
    states = _STATES | _STATES_OF_POSTS if is_post else _STATES
    reasons = (_marked(name, value, states) for name, value in row.items() if not is_blank(value))
    return next(filter(None, reasons), None)


def is_retraction(title: str | None) -> bool:
    return bool(_RETRACTION.match(title or ""))


def is_to_come(moment: datetime | None) -> bool:
    """A time without a zone is read as UTC, though it may have passed further east."""
    slack = timedelta() if moment and moment.utcoffset() else _EASTMOST
    return moment is not None and moment > datetime.now(UTC) + slack


def _is_state(name: str) -> bool:
    key = column_key(name)
    return any(key.endswith(f) and key.removesuffix(f) in _STATE_PREFIXES for f in _STATE_FIELDS)


def _marked(name: str, value: object, states: dict[str, str]) -> str | None:
    key = column_key(name).removeprefix("is")
    if isinstance(value, dict):  # as WordPress's API gives content
        return PROTECTED if value.get("protected") is True else None
    if _is_state(name):
        known = states if key in ("status", "state") else _STATES | _STATES_OF_POSTS
        given = scalar(value)[:40].lower()
        # "Draft (needs photos)", but not an exhibit's "private collection".
        words = re.findall(r"\w+", given) if known is not _STATES and "not " not in given else []
        return next(filter(None, map(known.get, [column_key(given), *words])), None)
    if is_flag(value) and key not in _IF_GIVEN:
        return _STATES.get(key) if str(value).strip().lower() in TRUE else _IF_FALSE.get(key)
    if key in _NOT_BEFORE and is_to_come(moment_or_none(value)):
        return SCHEDULED
    if key in _NOT_AFTER and (end := moment_or_none(value)) and end < datetime.now(UTC):
        return "past its expiry date"
    return None if str(value).strip().lower() in FALSE else _IF_GIVEN.get(key)
