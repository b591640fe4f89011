"""What the pages call things, and their colours."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from urllib.parse import quote, urlencode

from graph.curation.edits import Edit
from graph.curation.views import Node, Unsaid
from graph.model import Reading, Topic

ACCENT, DANGER, INK, QUIET, RULE, AMBER = (
    "#11695f",
    "#b3372f",
    "#1e2528",
    "#636c70",
    "#d9d7cf",
    "#d9962b",
)
POST_KINDS = {
    "article": "Article",
    "headline": "Headline",
    "fact": "Fun fact",
    "thought": "Thought",
    "joke": "Joke",
    "encyclopedia": "Encyclopedia",
    "reference": "Reference page",
}
TOPIC_KINDS = {
    "item": "Known topic",
    "name": "Unlinked name",
    "phrase": "Key phrase",
    "category": "Category",
}
KINDS = POST_KINDS | TOPIC_KINDS
COLOURS = {
    "article": "#3568b8",
    "headline": "#7fa8e0",
    "fact": AMBER,
    "thought": "#8b62c4",
    "joke": "#d9638c",
    "encyclopedia": "#96683f",
    "reference": "#4f7f8f",
    "item": ACCENT,
    "name": "#63b5a2",
    "phrase": "#9aa3a6",
    "category": "#7f9a32",
}
SILENCES = {
    "hidden": "A curator hid it.",
    "deleted": "A curator deleted it, and no ingest will bring it back.",
    "held": "Screening held it back until a curator approves it.",
    "not approved": "Approved-only mode is on, and nobody has approved it as it now reads.",
    "embargoed": "It is under embargo.",
    "blocked publisher": "Its publisher is blocked.",
    "blocked topic": "It mentions a blocked topic.",
    "copy of a withdrawn post": "It is a copy of a post that was hidden, deleted or embargoed.",
    "copy of a reworded post": "A curator reworded a copy of it, which is told instead.",
    "barred word": "It has a word that Segue never says, even if approved. Reword it.",
}
REASONS_SHOWN = 4
NAMES_SHOWN = 8
_DONE = {
    "hide": "hid",
    "show": "showed",
    "pin": "pinned",
    "unpin": "unpinned",
    "undelete": "restored",
    "embargo": "embargoed",
    "withdraw": "withdrew",
    "write": "wrote",
    "split": "split",
    "keep": "kept",
    "drop": "dropped",
    "leave": "left",
    "rewrite": "rewrote",
}


def describe(edit: Edit) -> str:
    """ "Hid 3 posts", "Merged topics", "Undid: hid 3 posts"."""
    action, opening = edit.action, ""
    if edit.undoes:
        undo, _, action = action.partition(" ")
        opening = "Undid: " if undo == "undo" else "Redid: "
    targets = len({amendment.target for amendment in edit.amendments})
    done = ", ".join(_past(each, targets) for each in action.split(", "))
    return opening + done if opening else done.capitalize()


def why_not(reason: str, detail: str | None) -> str:
    return f"{reason}: “{detail}”" if detail else reason


def still_unsaid(unsaid: Sequence[Unsaid]) -> str:
    """ "But Segue does not say 2 posts (hidden; barred word: “x”)." """
    parts = " and ".join(count(n, part) for part, n in Counter(u.part for u in unsaid).items())
    reasons = list(dict.fromkeys(why_not(each.reason, each.detail) for each in unsaid))
    more = "; and more" if reasons[REASONS_SHOWN:] else ""
    return f"But Segue does not say {parts} ({'; '.join(reasons[:REASONS_SHOWN])}{more})."


def _past(action: str, targets: int) -> str:
    verb, _, rest = action.partition(" ")
    past = _DONE.get(verb, f"{verb.removesuffix('e')}ed")
    if not rest:
        return f"{past} {count(targets, 'post')}"
    return f"{past} {rest} ({targets:,})" if targets > 1 else f"{past} {rest}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def day(seconds: int | None) -> str | None:
    if seconds is None:
        return None
    moment = datetime.fromtimestamp(seconds, UTC)
    return f"{moment.day} {moment:%b %Y}"


def when(seconds: int) -> str:
    return f"{day(seconds)}, {datetime.fromtimestamp(seconds, UTC):%H:%M} UTC"


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def listed(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    others = len(distinct[NAMES_SHOWN:])
    return ", ".join(distinct[:NAMES_SHOWN]) + (f" and {others:,} more" if others else "")


def lines_in(typed: str | None) -> list[str]:
    return list(filter(str.strip, (typed or "").splitlines()))


def label_of(subject: Reading | Topic) -> str:
    if isinstance(subject, Topic):
        return subject.label
    return subject.post.title or next((sentence.text for sentence in subject.sentences), "Untitled")


def spelt_out(name: str) -> str:
    return name.replace("_", " ").capitalize()


def shortened(words: str, longest: int) -> str:
    return words if len(words) <= longest else f"{words[:longest].rsplit(' ', 1)[0]}…"


def source_name(source: str) -> str:
    """A file's source is its whole path, of which the end says most."""
    return source.rpartition("/")[2] if source.startswith("/") else source


def post_path(post_id: str) -> str:
    return f"/posts/{quote(post_id, safe='')}"


def topic_path(topic_id: str) -> str:
    return f"/topics/{quote(topic_id, safe='')}"


def node_path(node: Node) -> str:
    return post_path(node.id) if node.is_post else topic_path(node.id)


def path_with(path: str, **query: object) -> str:
    return f"{path}?{urlencode({name: value for name, value in query.items() if value})}"
