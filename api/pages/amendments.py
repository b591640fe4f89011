"""One change of an edit, in words: what stood before it, and what after."""

from collections.abc import Mapping
from typing import Any

from api.pages.terms import KINDS, dotted, label_of, post_path, shortened, topic_path, when
from api.pages.widgets import box, labelled, link, text
from graph.curation.details import joined, source_now
from graph.curation.edits import Amendment, Edit, rewritten
from graph.model import OWN, Reading, Topic, chain_of
from graph.reading.overlay import Aspect

Subjects = Mapping[str, Reading | Topic]

LONGEST_LABEL = 120
# For the aspects that are only on or off: what to call each state.
STATES = {
    Aspect.HIDDEN: ("Shown", "Hidden"),
    Aspect.HIDDEN_COMMENT: ("Comment shown", "Comment hidden"),
    Aspect.PINNED: ("Not pinned", "Pinned"),
    Aspect.DELETED: ("Stored", "Deleted"),
    Aspect.WRITTEN: ("Not there", "Published"),
    Aspect.APPROVED: ("Not approved", "Approved"),
    Aspect.APPROVED_TOPIC: ("Not approved", "Approved"),
    Aspect.BLOCKED_TOPIC: ("Allowed", "Blocked"),
    Aspect.BLOCKED_PUBLISHER: ("Allowed", "Blocked"),
    Aspect.UNLINKED_TOPIC: ("To review", "Left as it is"),
}
UNSET = {
    Aspect.EMBARGO: "No embargo",
    Aspect.COMMENT: "No comment",
    Aspect.RELINK: "As Segue linked it",
    Aspect.MEANS_TOPIC: "As Segue judged it",
    Aspect.TOPIC_ALIAS: "No such name",
    Aspect.MERGED_TOPIC: "A topic of its own",
    Aspect.DISTINCT_TOPIC: "A likely duplicate",
}


def named_in(change: Amendment) -> list[str]:
    """The ids of the posts and topics that it takes to show the change."""
    others = (change.before, change.after) if change.aspect is Aspect.MERGED_TOPIC else ()
    return list(filter(None, (change.target, change.part, *others)))


def draw_target(change: Amendment, subjects: Subjects) -> None:
    subject = subjects.get(change.target)
    if change.aspect is Aspect.BLOCKED_PUBLISHER:
        text(f"The publisher {change.target}", "name")
    elif isinstance(subject, Reading):
        link(shortened(label_of(subject), LONGEST_LABEL), post_path(change.target), "name")
    elif subject:
        link(_topic(change.target, subjects), topic_path(change.target), "name")
    else:
        text("No longer stored", "name")


def draw(edit: Edit, change: Amendment, subjects: Subjects) -> None:
    if states := STATES.get(change.aspect):
        was, is_now = change.before is not None, change.after is not None
        if was != is_now or len(edit.amendments) == 1:  # a rewritten post just stays approved
            text(f"{states[was]} → {states[is_now]}", "quiet")
        return
    if change.aspect is Aspect.REWRITTEN:
        old, new = map(_fields, rewritten(change))
        changed = [name for name in old if old[name] != new[name]]
        before, after = ("\n".join(f"{n}: {of[n]}" for n in changed) for of in (old, new))
    else:
        before, after = (_state(edit, change, v, subjects) for v in (change.before, change.after))
    with box("compare"):
        labelled("Before", before, "before")
        labelled("After", after, "after")


def _state(edit: Edit, change: Amendment, value: Any, subjects: Subjects) -> str:
    subject = subjects.get(change.target)
    post = subject if isinstance(subject, Reading) else None
    if change.aspect is Aspect.CHAIN:
        return _order(value, post)
    if value is None and change.aspect is Aspect.TEASER:
        own = (each for each in (post.sentences if post else ()) if each.id == change.part)
        return next((each.teaser or "No teaser" for each in own), "The original teaser")
    if value is None:
        return UNSET.get(change.aspect) or _sources_words(edit, change, post)
    match change.aspect:
        case Aspect.EMBARGO:
            return f"Until {when(value)}"
        case Aspect.RELINK:
            topic = value["topic"]["label"] if value["topic"] else "no topic"
            return f"“{change.part}” means {topic}"
        case Aspect.MEANS_TOPIC:
            verb = "means" if value["means"] else "does not mean"
            return f"It {verb} {_topic(change.part, subjects)}"
        case Aspect.TOPIC_ALIAS:
            return f"Also called {value}"
        case Aspect.MERGED_TOPIC:
            return f"Part of {_topic(value, subjects)}"
        case Aspect.DISTINCT_TOPIC:
            return f"Kept apart from {_topic(change.part, subjects)}"
    return _wording(change, value["text"])


def _sources_words(edit: Edit, change: Amendment, post: Reading | None) -> str:
    """A rewording records the words that it was laid over, which the source may have changed."""
    recorded = (change.before or change.after)["source"]
    if change.before is None and not edit.undoes:
        return _wording(change, recorded)
    if post is None:
        return "The source's words"
    now = source_now(post, change.aspect, change.part, recorded)
    return (
        _wording(change, now) if now == recorded else f"The source's, now: {_wording(change, now)}"
    )


def _wording(change: Amendment, words: str | list[str] | None) -> str:
    if change.aspect is Aspect.FACT:
        return f"{change.part.removeprefix(OWN)}: {'; '.join(words or ()) or 'none'}"
    return joined(words) or "Nothing"


def _order(sentence_ids: list[str] | None, post: Reading | None) -> str:
    sentences = post.sentences if post else ()
    texts = {sentence.id: shortened(sentence.text, LONGEST_LABEL) for sentence in sentences}
    order = sentence_ids or [sentence.id for sentence in chain_of(sentences)]
    lines = (f"{n}. {texts.get(key, 'A sentence that has gone')}" for n, key in enumerate(order, 1))
    return "\n".join(lines) or "The original order"


def _topic(topic_id: str, subjects: Subjects) -> str:
    """With what tells it from its namesakes."""
    topic = subjects.get(topic_id)
    if not isinstance(topic, Topic):
        return "a topic that is no longer stored"
    return f"{topic.label} ({topic.description or KINDS[topic.kind].lower()})"


def _fields(reading: Reading) -> dict[str, str]:
    post = reading.post
    topics = (*(mention.text for mention in reading.mentions), *(t.label for t in reading.tags))
    fields = {
        "Kind": KINDS[post.kind],
        "Title": post.title,
        "Text": " ".join(sentence.text for sentence in reading.sentences),
        "Topics": dotted(*topics),
        "Publisher": post.publisher,
        "Link": post.url,
        "Grave": "yes" if post.grave else "no",
    }
    return {name: value or "none" for name, value in fields.items()}
