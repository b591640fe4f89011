"""What chat front ends ask a model for themselves, such as a title. It is no part of the talk."""

import json
import re
from collections.abc import Sequence

OPEN_WEBUI = "### Task:"
LONGEST_ORDER = 4_000  # characters read; a transcript may follow

_THE_TALK = (
    r"\b(?:this|the|our|following|given|user's) (?:conversation|chat|dialog(?:ue)?|thread|message)"
)
_NAMES_THE_TALK = re.compile(
    rf"\b(?:title|name) (?:(?:for|of) (?:the )?)?{_THE_TALK}|{_THE_TALK} a (?:name|title)\b"
    rf"|\bsummari[sz]e {_THE_TALK} in(?:to)? (?:\w+ ){{1,3}}words\b",
    re.I,
)
# Other wordings have these three parts: a new title, the talk, and how short it must be.
_PARTS = (
    re.compile(r"\b(?:an?|generate|create|suggest) (?:(?!the\b)[^\s.?]+ ){0,7}title\b", re.I),
    re.compile(rf"{_THE_TALK}|\b(?:conversation|chat|dialog(?:ue)?|thread)\b", re.I),
    re.compile(r"\b(?:short|concise|brief|succinct|words?|characters)\b", re.I),
)


def chore_answer(messages: Sequence[tuple[str, str]], name: str) -> str | None:
    """None if the messages, each a role and a text, are a user's own."""
    title, (_, last) = f"Chat with {name}", messages[-1]
    if last.lstrip().startswith(OPEN_WEBUI):
        return json.dumps({"title": title, "tags": [], "follow_ups": [], "queries": []})
    # With a longer history, a system message is the standing one of a real conversation.
    orders = [text for _, text in messages] if len(messages) <= 2 else [last]
    return title if any(_asks_for_a_title(text[:LONGEST_ORDER]) for text in orders) else None


def _asks_for_a_title(text: str) -> bool:
    return bool(_NAMES_THE_TALK.search(text)) or all(part.search(text) for part in _PARTS)
