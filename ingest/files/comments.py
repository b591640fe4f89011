"""Readers' comments, from a row's list or from a Reddit thread."""

import re
from collections.abc import Iterable

from graph.model import Comment, LeftOut
from ingest.blocks import left_out
from ingest.document import post_id
from ingest.files.columns import Row, scalar
from ingest.files.inline import HIDDEN_COMMENT
from ingest.files.plain import plain_line, web_url
from ingest.files.spoken import as_sentences, needs_reddit, reddit_text
from ingest.files.status import why_unpublished

REDDITOR = "a reader on Reddit"
_MOST_FROM_A_THREAD = 5
_FEWEST_WORDS, _MOST_WORDS = 4, 45
_QUOTES_OR_LINKS = re.compile(r"^\s*(?:>|&gt;)|https?://|\]\(|(?<!\w)/s\b|\bI am a bot\b", re.M)


def _comment(text: str, attribution: str, url: str | None = None) -> Comment:
    return Comment(
        id=post_id(f"{attribution}\n{text}"), text=text, attribution=attribution, url=url
    )


def listed_comments(
    value: object, attribution: str
) -> tuple[tuple[Comment, ...], tuple[LeftOut, ...]]:
    """A row's comments, and an account of those that are not public.

    They are strings, objects with text and attribution, or the lines of one cell.
    """
    if isinstance(value, str) and not web_url(value):
        value = [line for line in value.splitlines() if len(line.split()) > 1]  # not a count
    comments, hidden = [], []
    for each in value if isinstance(value, list) else ():
        given = each if isinstance(each, dict) else {"text": each}
        text = plain_line(scalar(given.get("text") or given.get("body") or given.get("content")))
        if why_unpublished(given):
            hidden.append(text)
        elif text:
            who = plain_line(scalar(given.get("attribution") or given.get("author")))
            comments.append(_comment(text, who or attribution, web_url(given.get("url"))))
    return tuple(dict.fromkeys(comments)), left_out(HIDDEN_COMMENT, " ".join(hidden), private=True)


def thread_comments(rows: Iterable[Row]) -> tuple[Comment, ...]:
    """The first few of a thread's top-level comments that are short and stand on their own."""
    comments: dict[str, Comment] = {}
    for row in rows:
        if text := _speakable(row):
            permalink = row.get("permalink")
            url = web_url(f"https://www.reddit.com{permalink}") if permalink else None
            comments.setdefault(text, _comment(text, REDDITOR, url))
        if len(comments) == _MOST_FROM_A_THREAD:
            break
    return tuple(comments.values())


def _speakable(row: Row) -> str | None:
    body, score = scalar(row.get("body")), row.get("score")
    if row.get("stickied") or row.get("distinguished") or _QUOTES_OR_LINKS.search(body):
        return None
    if isinstance(score, int | float) and score < 1:
        return None
    text = as_sentences(reddit_text(body))
    fits = _FEWEST_WORDS <= len(text.split()) <= _MOST_WORDS
    return text if fits and not needs_reddit(text) else None
