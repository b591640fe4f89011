"""The node and edge tables. Both engines build their schema, and backups their rows, from these.

Columns hold only scalars, so that both engines treat them alike; a list is stored as JSON.
A table or column that a stored graph lacks is added when it is opened, and is null in old rows.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

FORMAT = 2  # raise it when a stored graph would be misread


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    columns: Mapping[str, type] = field(default_factory=dict)
    ends: tuple["Table", "Table"] | None = None  # set for edges, whose rows have start and end
    indexed: tuple[str, ...] = ()

    @property
    def properties(self) -> dict[str, type]:
        return {name: kind for name, kind in self.columns.items() if name not in ("start", "end")}


def _nodes(name: str, indexed: tuple[str, ...] = (), /, **columns: type) -> Table:
    return Table(name, {"id": str, **columns}, indexed=indexed)


def _edges(start: Table, name: str, end: Table, /, **columns: type) -> Table:
    return Table(name, {"start": str, "end": str, **columns}, ends=(start, end))


# fmt: off
META = _nodes(
    "Meta", format=int, identity=str, version=int, posts=int, names=int, items=int, edits=int,
    ranked=int, relinked=int, top_topics=str,
)
POST = _nodes(
    "Post", ("version", "source"),
    kind=str, title=str, source=str, external_id=str, url=str, publisher=str, published=int,
    licence=str, category=str, grave=bool, held=str, digest=str, revision=str, version=int,
    story=str, rank=float, utc_offset=int, excerpt=bool, title_rebutted_by=int, author=str,
)
# What ranking and relinking need of a post. It outlives a deleted post, to catch its copies.
OUTLINE = _nodes(
    "Outline", ("url_key", "title_key"),
    checksum=str, mentions=str, tags=str, name_keys=str, links=str, signature=str, url_key=str,
    title_key=str, expires_from=int, story=str, engagement=float, related_key=str, left_out=str,
    thing=str, describes=str,
)
SENTENCE = _nodes(
    "Sentence", key=str, position=int, text=str, quote=str, standalone=bool, in_summary=bool,
    step=int, teaser=str, question=str, subjects=str, form=str, section=str, rebutted_by=int,
)
QUESTION = _nodes("Question", text=str)
COMMENT = _nodes(
    "Comment", ("key",),
    key=str, text=str, attribution=str, url=str, position=int, own=bool, place=int,
)
# A topic with an empty label stands in for the object of a statement until its item arrives.
TOPIC = _nodes(
    "Topic", ("version", "posts"),
    label=str, kind=str, description=str, aliases=str, types=str, sitelinks=int,
    wikipedia_title=str, fame=int, posts=int, version=int, sources=str,
)
# An item's statements as they were delivered, and for an own thing what each post says of it.
RECORD = _nodes("Record", statements=str, accounts=str)
NAME = _nodes("Name")
PROPERTY = _nodes("Property", label=str, aliases=str)
PAGE = _nodes("Page")  # the front page of one kind of post
OVERRIDE = _nodes(
    "Override", ("version", "aspect"), aspect=str, target=str, part=str, value=str, version=int,
)
EDIT = _nodes(
    "Edit", ("number",),
    number=int, who=str, time=int, action=str, targets=str, changes=str, undoes=str, undone_by=str,
)
SHELF = _nodes("Shelf", reading=str)  # a deleted post, kept so that the deletion can be undone
# A post as it was before its source replaced or withdrew it.
FORMER = _nodes(
    "FormerVersion", ("post", "number"),
    post=str, number=int, time=int, fate=str, reason=str, reading=str, restored_by=str,
)
# fmt: on

HAS_SENTENCE = _edges(POST, "HAS_SENTENCE", SENTENCE)
NEXT = _edges(SENTENCE, "NEXT", SENTENCE)
SUBJECT = _edges(SENTENCE, "SUBJECT", TOPIC)
ANSWERED_BY = _edges(QUESTION, "ANSWERED_BY", SENTENCE)
REACTS_TO = _edges(COMMENT, "REACTS_TO", POST)
MENTIONS = _edges(POST, "MENTIONS", TOPIC, place=int, about=float)
TAGGED = _edges(POST, "TAGGED", TOPIC, place=int, about=float)
MAY_MEAN = _edges(NAME, "MAY_MEAN", TOPIC)
FACT = _edges(
    TOPIC, "FACT", TOPIC, property=str, preferred=bool, ended=bool, reviewer=str, source=str
)
BEST = _edges(TOPIC, "BEST", POST, about=float)
RELATED = _edges(POST, "RELATED", POST, place=int, shared=str)
FEATURES = _edges(PAGE, "FEATURES", POST, place=int)

TABLES = {table.name: table for table in list(globals().values()) if isinstance(table, Table)}
NODE_TABLES = tuple(table for table in TABLES.values() if not table.ends)
EDGE_TABLES = tuple(table for table in TABLES.values() if table.ends)
