"""Why a reply was given: the edges walked, its sources, and the replies that lost to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from api.curating import epoch
from api.pages import walks
from api.pages.desk import Desk
from api.pages.terms import count, day, dotted, post_path, spelt_out
from api.pages.weighing import draw_candidates
from api.pages.widgets import box, folded, link, link_button, outside_link, panel, text
from dialog.planning.choice import Candidate
from dialog.speaking.reply import Citation, Reply

SOURCES_SHOWN = 4


@dataclass(frozen=True)
class Explanation:
    reply: Reply
    stops: dict[str, walks.Stop]
    candidates: Sequence[Candidate]  # empty for anyone but a curator
    graph_is_empty: bool


def load(desk: Desk, reply: Reply) -> Explanation:
    graph = desk.segue.store.reader
    graph.refresh()
    weighed = desk.segue.conversations.transcripts.candidates
    candidates = weighed(reply.conversation_id, reply.turn) if desk.curator else []
    is_empty = not reply.turn and not graph.stats()["posts"]
    return Explanation(reply, walks.stops_of(desk, reply), candidates, is_empty)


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
            walks.draw(desk, reply.path, found.stops)
        else:
            text(
                "This reply needed no walk. Ask for the news, or about a film, to see one.", "quiet"
            )
    with panel("Sources"):
        _sources(desk, reply.sources[:SOURCES_SHOWN])
        if others := reply.sources[SOURCES_SHOWN:]:
            with folded(count(len(others), "more source")):
                _sources(desk, others)
        if not reply.sources:
            own = f"These are {desk.segue.name}'s own words."
            words = "A model wrote this reply." if reply.generated else own
            text(f"{words} Every story and fact has its source here.", "quiet")
    with panel("Why this reply"):
        intent = spelt_out(reply.intent).lower() if reply.intent and reply.turn else None
        heard = f"Understood as “{intent}”. " if intent else ""
        text(f"{heard}The {spelt_out(reply.skill).lower()} skill answered.", "quiet")
        if not desk.curator:
            text("Curators also see the replies that it beat.", "quiet")
        draw_candidates(found.candidates)


def _sources(desk: Desk, sources: Sequence[Citation]) -> None:
    for _, same in groupby(sources, lambda s: (s.post_id, s.url, s.kind)):
        _source(desk, list(same))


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
