"""Pages that a site publishes only to try itself out."""

import re

_OPENING = 300  # characters
_TITLE = re.compile(
    r"^\W*(?:(?:test|testing|dummy|placeholder|sample) (?:page|post|article|story|entry|item)"
    r"|test|testing|lorem ipsum.*)(?: ?#?\d+)?\s*(?:$|[:|(\[–—]|- )|\bdo not publish\W*$",
    re.IGNORECASE,
)
_TEXT = re.compile(
    r"(?:^|[.!\n] ?)(?:this is (?:just |only )?an? (?:test|example|dummy) (?:page|post|article)\b"
    r"|lorem ipsum dolor|this is your first post)",
    re.IGNORECASE,
)
_SHORT = 400  # characters: "Test: the best kettles" heads a real article


def is_placeholder(title: str | None, text: str) -> bool:
    found = _TITLE.search(title or "")
    is_one_word = found is not None and " " not in found[0].strip()
    return bool(
        (found and not (is_one_word and len(text) > _SHORT)) or _TEXT.search(text[:_OPENING])
    )
