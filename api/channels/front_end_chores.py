"""What chat front ends ask a model for themselves, such as a title. It is no part of the talk."""

import json
import re
from collections.abc import Sequence

OPEN_WEBUI = "### Task:"
LONGEST_ORDER = 4_000  # characters read; a transcript may follow

# Front ends word it in many ways, but all want a title, of the talk, and a short one.
_ORDER = re.compile(
    r"\b(?:an?|generate|create|suggest) (?:(?!the\b)[^\s.?]+ ){0,7}title\b(?! (?:of the|card|page))"
    r"|^\W*(?:please )?(?:title|name) (?:this|the|our) (?:conversation|chat)\b"
    r"|\b(?:conversation|chat) a name\b",
    re.I | re.M,
)
_ITS_SUBJECT = re.compile(r"\b(?:conversation|chat|dialog(?:ue)?|thread|messages?)\b", re.I)
_ITS_LENGTH = re.compile(r"\b(?:short|concise|brief|succinct|words?|characters)\b", re.I)


def chore_answer(messages: Sequence[tuple[str, str]], name: str) -> str | None:
    """None if the messages, each a role and a text, are a user's own."""
    title, (_, last) = f"Chat with {name}", messages[-1]
    if last.lstrip().startswith(OPEN_WEBUI):
        return json.dumps({"title": title, "tags": [], "follow_ups": [], "queries": []})
    # With a longer history, a system message is the standing one of a real conversation.
    orders = [text for _, text in messages] if len(messages) <= 2 else [last]
    return title if any(_asks_for_a_title(text[:LONGEST_ORDER]) for text in orders) else None


def _asks_for_a_title(text: str) -> bool:
    return all(part.search(text) for part in (_ORDER, _ITS_SUBJECT, _ITS_LENGTH))
