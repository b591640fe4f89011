"""What the logs tell a curator."""

from datetime import date
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Response
from pydantic import BaseModel, Field

from api.access import curator_only
from api.curating import Paged, Text
from api.fields import Id, PathId
from api.services import Segue
from graph.curation.views import Page, Paging
from graph.times import DAY
from learning.insights import judging, reports, transcripts
from learning.insights.marks import Facet
from learning.insights.unanswered import Gap
from learning.model_store import ModelStore
from learning.scoring.measure import ActCorrelation

PENDING = "Segue-Pending"
CURATOR = "curator"

router = APIRouter(prefix="/v1/insights", tags=["Insights"], dependencies=[Depends(curator_only)])


def _start_of_period(
    segue: Segue,
    response: Response,
    days: Annotated[int | None, Query(ge=1, le=36_500, description="Only the last days.")] = None,
) -> int:
    response.headers[PENDING] = str(segue.digester.catch_up())
    return segue.job.now() - days * DAY if days else 0


Since = Annotated[int, Depends(_start_of_period)]


class Cleared(BaseModel):
    wordings: list[Text] = Field(max_length=1000)


class Side(BaseModel):
    conversation_id: Id
    turn: int = Field(ge=0, lt=2**31)


class Judgment(BaseModel):
    first: Side
    second: Side
    vote: Literal[1, 0, -1] = Field(description="1 if the first went better, -1 if the second.")
    judge: Id = CURATOR


@router.get("/days")
def ratings_and_length_by_day(segue: Segue, since: Since) -> list[reports.Day]:
    """Here and below, the Segue-Pending header counts conversations not yet in the figures."""
    return reports.days(segue.database, since)


@router.get("/acts")
def correlate_acts_with_ratings(segue: Segue, since: Since) -> list[ActCorrelation]:
    return reports.acts(segue.database, since)


@router.get("/standings/{facet}")
def list_standings(
    segue: Segue,
    since: Since,
    facet: Facet,
    order: reports.Order = "most",
    limit: Annotated[int, Query(ge=1, le=1000)] = 10,
) -> list[reports.Standing]:
    """Best and worst topics, sources and skills; posts that people leave on; the graph's gaps."""
    return reports.standings(segue.database, facet, order, segue.job.now(), since, limit)


@router.get("/gaps")
def list_gaps(segue: Segue, since: Since, paging: Paged) -> Page[Gap]:
    """What went unanswered, grouped by meaning, with what Segue says to it now."""
    return segue.unanswered.gaps(paging, since)


@router.post("/gaps/clear")
def clear_gaps(segue: Segue, cleared: Cleared) -> Cleared:
    """A wording comes back if it goes unanswered in a later conversation."""
    segue.unanswered.clear(cleared.wordings, segue.job.now())
    return cleared


@router.get("/transcripts")
def list_transcripts(
    segue: Segue,
    since: Since,
    facet: Facet | None = None,
    key: Id | None = None,
    lost: Annotated[bool, Query(description="Only those in which it lost the listener.")] = False,
    day: date | None = None,
    rating: Annotated[int | None, Query(ge=1, le=5)] = None,
    cursor: str | None = None,
    limit: int = 25,
) -> Page[transcripts.Summary]:
    among = transcripts.Among(facet=facet, key=key, lost=lost, day=day, rating=rating, since=since)
    return transcripts.summaries(segue.database, among, Paging(cursor, limit), segue.job.now())


@router.get("/transcripts/{conversation_id}")
def get_scored_transcript(segue: Segue, conversation_id: PathId) -> transcripts.ScoredTranscript:
    return transcripts.scored_transcript(segue.database, segue.digester.models, conversation_id)


@router.get("/judgments/next")
def next_pair_to_judge(segue: Segue, judge: Id = CURATOR) -> judging.Pair | None:
    return judging.next_pair(segue.database, segue.digester.models, judge)


@router.post("/judgments", status_code=201)
def judge_pair(segue: Segue, judgment: Judgment) -> Judgment:
    """A judge's second vote on a pair replaces the first."""
    sides = (judgment.first, judgment.second)
    first, second = (judging.Place(side.conversation_id, side.turn) for side in sides)
    models = segue.digester.models
    judging.record(segue.database, models, judgment.judge, first, second, judgment.vote)
    return judgment


@router.get("/judgments")
def check_scores_against_judgments(segue: Segue) -> judging.Agreement:
    return judging.agreement(segue.database, segue.digester.models)


@router.get("/models")
def models_in_use(segue: Segue) -> dict[str, str]:
    model_store = ModelStore(segue.database)
    return {name: model_store.version(name) for name in ("ranker", "scorer", "coherence")}
