"""A reply's path through the graph, with each node once however many edges it has."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from api.pages.desk import Desk
from api.pages.terms import COLOURS, KINDS, QUIET, path_with, shortened
from api.pages.widgets import box, link, text
from dialog.speaking.reply import Reply, Step
from graph.model import OWN
from graph.reading.reader import GraphReader

LONGEST_STOP = 90
PLACES = {"front_page": "The front page", "search": "A search of every post"}
EDGES = {
    "best_post": "leads to",
    "opens_with": "opens with",
    "next": "is followed by",
    "has_sentence": "says",
    "answered_by": "answers it with",
    "reacts_to": "reacts to",
    "related": "is related to",
    "mentions": "mentions",
    "subject": "is about",
    "matches": "finds",
}
GONE = "Something that is no longer said"

Branches = tuple[tuple[str, tuple[str, ...]], ...]  # each edge with its ends


@dataclass(frozen=True)
class Stop:
    id: str
    label: str
    kind: str = ""  # of post or topic; or what else it is, such as "Sentence 2"


def forks(path: Sequence[Step]) -> list[tuple[tuple[str, ...], Branches]]:
    """The steps by their start. Starts that lead to just the same things go together."""
    ends: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for step in dict.fromkeys(path):
        ends[step.start][step.edge].append(step.to)
    starts: dict[Branches, list[str]] = defaultdict(list)
    for start, edges in ends.items():
        starts[tuple((edge, tuple(its)) for edge, its in edges.items())].append(start)
    return [(tuple(its), branches) for branches, its in starts.items()]


def stops_of(desk: Desk, reply: Reply) -> dict[str, Stop]:
    """Through the reader, so that the public page never names what has since been hidden."""
    graph = desk.segue.store.reader
    ids = {key for step in reply.path for key in (step.start, step.to)}
    stops = {key: Stop(key, label) for key, label in PLACES.items()}
    for post_id in ids | {source.post_id for source in reply.sources if source.post_id}:
        stops |= _in_post(graph, post_id)
    for key in ids - stops.keys():
        if topic := graph.topic(key):
            stops[key] = Stop(key, topic.label, topic.kind)
    # A fact may end in a plain value, such as a date.
    values = {s.to for s in reply.path if s.edge == "subject" or s.edge not in EDGES} - stops.keys()
    values -= desk.catalog.as_delivered(values).keys()
    stops |= {value: Stop(value, value) for value in values if not value.startswith(OWN)}
    return {key: stops.get(key, Stop(key, GONE)) for key in ids}


def _in_post(graph: GraphReader, key: str) -> dict[str, Stop]:
    if not (post := graph.post(key)):
        return {}
    sentences = graph.sentences(key)
    label = post.title or next((sentence.text for sentence in sentences), "Untitled")
    return (
        {key: Stop(key, label, post.kind)}
        | {s.id: Stop(key, s.text, f"Sentence {s.position + 1}") for s in sentences}
        | {comment.id: Stop(key, comment.text, "Comment") for comment in graph.comments(key)}
    )


def draw(desk: Desk, path: Sequence[Step], stops: dict[str, Stop]) -> None:
    def draw_stops(keys: Sequence[str]) -> None:
        for key in keys:
            _stop(desk, stops[key])

    at: tuple[str, ...] = ()
    with box("walk"):
        for starts, branches in forks(path):
            if starts != at:
                draw_stops(starts)
            if len(branches) == 1:
                [(edge, at)] = branches
                text(EDGES.get(edge, edge), "hop")
                draw_stops(at)
                continue
            at = ()
            for edge, ends in branches:
                with box("branch"):
                    text(EDGES.get(edge, edge), "hop")
                    draw_stops(ends)


def _stop(desk: Desk, stop: Stop) -> None:
    label = shortened(stop.label, LONGEST_STOP)
    with box("stop").style(f"--kind: {COLOURS.get(stop.kind, QUIET)}"):
        if desk.curator and stop.kind:
            link(label, path_with("/browse", node=stop.id), "name")
        else:
            text(label, "name")
        text(KINDS.get(stop.kind, stop.kind), "quiet")
