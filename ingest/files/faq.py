"""Rows that hold a question and its answer, whatever their columns are called."""

import re
from functools import lru_cache

from ingest.files.columns import Row, column_key, field_named, scalar

_WHOSE = "faq|user|customer|visitor|common|frequent|frequentlyasked|accepted|official|bot|our|the"
_ASKED = re.compile(
    rf"(?:{_WHOSE})?(?:q|qn|ques|questions?|query|prompt|[ei]nquiry|faqs?)(?:text|title|asked|en)?"
)
_ANSWERED = re.compile(
    rf"(?:{_WHOSE})?(?:a|ans|answers?|response|reply|solution|completion|output)"
    r"(?:text|body|html|en)?"
)


def as_faq(row: Row) -> Row:
    """The row with its pair under Segue's own names, or as it is if it has none."""
    asked, answered = _candidates(tuple(row))
    if not answered:
        return row
    question = asked or next((n for n in row if scalar(row[n]).rstrip().endswith("?")), answered)
    if question == answered or not scalar(row[question]).strip():
        return row
    rest = {
        "topic" if field_named(name) == "title" else name: value
        for name, value in row.items()
        if name not in (question, answered)
    }
    return {"kind": "faq", **rest, "question": row[question], "answer": row[answered]}


@lru_cache(maxsize=256)
def _candidates(names: tuple[str, ...]) -> tuple[str | None, str | None]:
    asked, answered = (
        next((name for name in names if pattern.fullmatch(column_key(name))), None)
        for pattern in (_ASKED, _ANSWERED)
    )
    has_own_text = any(field_named(name) == "text" for name in names if name != answered)
    is_lettered = "b" in map(column_key, names)  # as a quiz's choices are
    return (None, None) if has_own_text or is_lettered else (asked, answered)
