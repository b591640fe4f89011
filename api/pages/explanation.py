"""Why a reply was given: the edges walked, its sources, and the replies that lost to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from api.curating import epoch
from api.pages.desk import Desk
from api.pages.widgets import box, link, link_button, outside_link, panel, tag, text
from api.pages.words import (
    COLOURS,
    KINDS,
    QUIET,
    day,
    dotted,
    path_with,
    post_path,
    shortened,
    spelt_out,
)
from dialog.choice import Candidate
from dialog.reply import Citation, Reply
from graph.reader import GraphReader

LONGEST_STOP = 90
LONGEST_CANDIDATE = 140
MOST_SOURCES = 4
PLACES = {"front_page": "The front page", "search": "A search of every post"}
EDGES = {
    "best_post": "leads to",
    "opens_with": "opens with",
    "next": "is followed by",
    "answered_by": "answers it with",
    "reacts_to": "reacts to",
    "related": "is related to",
    "subject": "is about",
    "matches": "finds",
}
PRIORITIES = {
    "safety": "Safety comes first",
    "control": "Obeys a command",
    "clarify": "Asks which was meant",
    "in_context": "Answers about what was just said",
    "answer": "Does what was asked",
    "continue": "Carries on",
    "guess": "A best guess",
    "admit": "Admits to not knowing",
    "preferred": "The natural next thing",
    "open": "A fair thing to say",
    "fallback": "A last resort",
}


@dataclass(frozen=True)
class Stop:
    id: str
    label: str
    kind: str  # of post or topic; or what else it is, such as "Sentence 2"


@dataclass(frozen=True)
class Explanation:
    reply: Reply
    stops: dict[str, Stop]
    candidates: Sequence[Candidate]  # empty for anyone but a curator
    graph_is_empty: bool


def load(desk: Desk, reply: Reply) -> Explanation:
    graph = desk.segue.store.reader
    graph.refresh()
    ids = [key for step in reply.path for key in (step.start, step.to)]
    stops = _parts(graph, reply.sources) | {k: Stop(k, v, "") for k, v in PLACES.items()}
    stops |= {key: _stop(graph, key) for key in ids if key not in stops}
    weighed = desk.segue.conversations.transcripts.candidates
    candidates = weighed(reply.conversation_id, reply.turn) if desk.curator else []
    return Explanation(reply, stops, candidates, not reply.turn and not graph.stats()["posts"])


def _parts(graph: GraphReader, sources: Sequence[Citation]) -> dict[str, Stop]:
    parts = {}
    for post_id in {source.post_id for source in sources if source.post_id}:
        for sentence in graph.sentences(post_id):
            parts[sentence.id] = Stop(post_id, sentence.text, f"Sentence {sentence.position + 1}")
        for comment in graph.comments(post_id):
            parts[comment.id] = Stop(post_id, comment.text, "Comment")
    return parts


def _stop(graph: GraphReader, key: str) -> Stop:
    """Through the reader, so that the public page never names what has since been hidden."""
    if post := graph.post(key):
        opening = next((sentence.text for sentence in graph.sentences(key)), key)
        return Stop(key, post.title or opening, post.kind)
    if topic := graph.topic(key):
        return Stop(key, topic.label, topic.kind)
    return Stop(key, key, "")


def draw(desk: Desk, found: Explanation) -> None:
    reply = found.reply
    if found.graph_is_empty:
        with panel("There is nothing to talk about yet"):
            text("Add sources, or start Segue again with its sample:", "quiet")
            text("segue serve --sample", tag="pre")
            with box("actions"):
                link_button("Add sources", "/sources", "o_add")
    with panel("Path through the graph"):
        if reply.path:
            _path(desk, found)
        else:
            text(
                "This reply needed no walk. Ask for the news, or about a film, to see one.", "quiet"
            )
    with panel("Sources"):
        for _, same in groupby(reply.sources[:MOST_SOURCES], lambda s: (s.post_id, s.url, s.kind)):
            _source(desk, list(same))
        if left_out := len(reply.sources[MOST_SOURCES:]):
            text(f"And {left_out} more.", "quiet")
        if not reply.sources:
            words = (
                "A model wrote this reply." if reply.generated else "These are Segue's own words."
            )
            text(f"{words} Every story and fact has its source here.", "quiet")
    with panel("Why this reply"):
        _candidates(found)


def _path(desk: Desk, found: Explanation) -> None:
    at = None
    with box("walk"):
        for step in found.reply.path:
            if step.start != at:
                _draw_stop(desk, found.stops[step.start])
            text(EDGES.get(step.edge, step.edge), "hop")
            _draw_stop(desk, found.stops[step.to])
            at = step.to


def _draw_stop(desk: Desk, stop: Stop) -> None:
    label = shortened(stop.label, LONGEST_STOP)
    with box("stop").style(f"--kind: {COLOURS.get(stop.kind, QUIET)}"):
        if desk.curator and stop.kind:
            link(label, path_with("/browse", node=stop.id), "name")
        else:
            text(label, "name")
        text(KINDS.get(stop.kind, stop.kind), "quiet")


def _source(desk: Desk, citations: Sequence[Citation]) -> None:
    source = citations[0]
    published = day(epoch(datetime.fromisoformat(source.published))) if source.published else None
    with box("source"):
        outside_link(source.title or source.publisher or "Untitled", source.url, "name")
        for citation in citations:
            if citation.quote != source.title:
                text(citation.quote, tag="blockquote")
        with box("meta"):
            text(dotted(source.publisher, published, source.licence))
            if desk.curator and source.post_id:
                link("Edit this post", post_path(source.post_id))


def _candidates(found: Explanation) -> None:
    reply = found.reply
    heard = (
        f"Understood as “{spelt_out(reply.intent).lower()}”. "
        if reply.intent and reply.turn
        else ""
    )
    text(f"{heard}The {spelt_out(reply.skill).lower()} skill answered.", "quiet")
    if not found.candidates:
        text("Curators also see the replies that it beat.", "quiet")
    for candidate in sorted(found.candidates, key=lambda each: not each.chosen):
        with box("candidate" if candidate.chosen else "candidate lost"):
            with box("meta"):
                text(spelt_out(candidate.skill), "strong")
                tag(candidate.verdict.capitalize(), "good" if candidate.chosen else "")
                score = None if candidate.score is None else f"score {candidate.score:.2f}"
                text(dotted(PRIORITIES.get(candidate.priority), score))
            text(shortened(candidate.text, LONGEST_CANDIDATE) or "Hand the turn to another skill.")
