"""From a figure to the conversations behind it."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time

from sqlalchemy import and_, null, select

from dialog.speaking.reply import TopicName
from graph.curation.views import Page, Paging
from graph.errors import InvalidRequestError, NotFoundError
from graph.records.database import Database
from graph.records.tables import digests, marks
from graph.times import DAY
from language.models import Models
from learning.insights.marks import Facet, label_of
from learning.insights.reports import is_lost
from learning.logs import logged
from learning.model_store import ModelStore
from learning.scoring.acts import Act
from learning.scoring.features import Observed, observe
from learning.scoring.models import NAME, Scorer, in_stars
from learning.scoring.segments import Microsegment


@dataclass(frozen=True, kw_only=True)
class Among:
    """Which conversations to list. Every filter that is given must hold."""

    facet: Facet | None = None
    key: str | None = None
    lost: bool = False  # only those in which the key lost the listener
    day: date | None = None
    rating: int | None = None
    since: int = 0

    def __post_init__(self) -> None:
        if (self.facet is None) != (self.key is None) or (self.lost and not self.facet):
            raise InvalidRequestError("Give `facet` and `key` together; `lost` needs both.")


@dataclass(frozen=True)
class Summary:
    id: str
    started: datetime
    length: int
    rating: int | None
    score: float
    part_score: float | None  # this and the rest are of the part that the facet and key name
    thumbs_up: int | None
    thumbs_down: int | None


@dataclass(frozen=True)
class Line:
    speaker: str  # "user" or "bot"
    text: str
    acts: tuple[Act, ...]
    turn: int | None  # this and the rest are the bot's
    skill: str | None
    thumb: int | None


@dataclass(frozen=True)
class ToldPost:
    id: str
    label: str
    publisher: str | None


@dataclass(frozen=True)
class ScoredMicrosegment:
    skill: str | None
    score: float
    posts: tuple[ToldPost, ...]
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class ScoredSubdialog:
    conversation_id: str
    turn: int  # its first, which names it within the conversation
    topic: TopicName | None
    score: float
    microsegments: tuple[ScoredMicrosegment, ...]


@dataclass(frozen=True)
class ScoredTranscript:
    id: str
    rating: int | None
    score: float
    subdialogs: tuple[ScoredSubdialog, ...]


def summaries(database: Database, among: Among, paging: Paging, now: int) -> Page[Summary]:
    """Newest first."""
    of = digests.c
    query = select(of.conversation_id, of.started, of.length, of.rating, of.score)
    part = (marks.c.score, marks.c.thumbs_up, marks.c.thumbs_down)
    query = query.add_columns(*(column if among.facet else null() for column in part))
    if among.facet:
        marked = and_(marks.c.facet == among.facet.value, marks.c.key == among.key)
        query = query.join(marks, and_(marks.c.conversation_id == of.conversation_id, marked))
    if among.lost:
        query = query.where(is_lost(now) > 0)
    if among.day:
        dawn = int(datetime.combine(among.day, time(), UTC).timestamp())
        query = query.where(of.started >= dawn, of.started < dawn + DAY)
    if among.rating:
        query = query.where(of.rating == among.rating)
    query = query.where(of.started >= among.since).order_by(of.started.desc(), of.conversation_id)
    with database.transaction() as connection:
        rows = connection.execute(query.limit(paging.needed)).all()
    return paging.page(
        rows,
        lambda shown: (
            Summary(key, datetime.fromtimestamp(started, UTC), *rest)
            for key, started, *rest in shown
        ),
    )


def scored_transcript(database: Database, models: Models, conversation_id: str) -> ScoredTranscript:
    found = logged(database, [conversation_id])
    if not found:
        raise NotFoundError("There is no such conversation. It may have expired.")
    return scored(observe(found[0], models), Scorer(ModelStore(database).load(NAME)[1]))


def scored(seen: Observed, scorer: Scorer) -> ScoredTranscript:
    dialogue = seen.dialogue
    spans = [subdialog.span for subdialog in seen.subdialogs]
    fine = [part.span for subdialog in seen.subdialogs for part in subdialog.microsegments]
    fine_scores = iter(scorer.segments(seen, fine))
    subdialogs = []
    for subdialog, score in zip(seen.subdialogs, scorer.segments(seen, spans), strict=True):
        parts = tuple(_shown(seen, part, next(fine_scores)) for part in subdialog.microsegments)
        turn = next(line.turn for line in parts[0].lines if line.turn is not None)
        subdialogs.append(
            ScoredSubdialog(dialogue.id, turn, subdialog.topic, in_stars(score), parts)
        )
    rating = None if dialogue.rating is None else round(in_stars(dialogue.rating))
    score = in_stars(scorer.conversation(seen))
    return ScoredTranscript(dialogue.id, rating, score, tuple(subdialogs))


def _shown(seen: Observed, part: Microsegment, score: float) -> ScoredMicrosegment:
    posts = (ToldPost(post.post_id or "", label_of(post), post.publisher) for post in part.posts)
    lines = (_line(seen, place) for place in part.span)
    return ScoredMicrosegment(part.skill, in_stars(score), tuple(posts), tuple(lines))


def _line(seen: Observed, place: int) -> Line:
    said = seen.dialogue.utterances[place]
    if said.reply is None:
        return Line("user", said.text, tuple(sorted(seen.acts[place])), None, None, None)
    return Line("bot", said.text, (), said.reply.turn, said.skill, said.thumb)
