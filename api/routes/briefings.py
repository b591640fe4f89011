"""A briefing, as JSON and as an Atom feed."""

from datetime import UTC, datetime
from typing import Annotated
from uuid import NAMESPACE_URL, uuid5

from fastapi import APIRouter, Depends, Query, Request, Response
from lxml.builder import ElementMaker
from lxml.etree import tostring

from api.access import client_only
from api.curating import epoch
from api.fields import Id
from api.services import Segue
from dialog.entry.inquiries import Inquiries, ListedStory, Report
from language.plain import plain

ATOM = "application/atom+xml"

router = APIRouter(prefix="/v1", tags=["Briefings"], dependencies=[Depends(client_only)])
_tag = ElementMaker(nsmap={None: "http://www.w3.org/2005/Atom"})


@router.get("/briefing")
def get_briefing(
    segue: Segue,
    topic: Annotated[str, Query(max_length=200, description="An id, a name or a category.")] = "",
    since: Annotated[datetime | None, Query(description="A date or time; UTC if no zone.")] = None,
    user_id: Annotated[Id | None, Query(description="Use this user's likes and history.")] = None,
) -> Report:
    """Up to four different stories, by rank and freshness. Nothing is marked as heard."""
    return Inquiries(segue.conversations).briefing(topic, epoch(since), user_id)


@router.get("/briefing.atom", response_class=Response, responses={200: {"content": {ATOM: {}}}})
def get_briefing_feed(
    request: Request, briefing: Annotated[Report, Depends(get_briefing)]
) -> Response:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    feed = _tag.feed(
        _tag.id(uuid5(NAMESPACE_URL, str(request.url)).urn),
        _tag.title("Briefing"),
        _tag.updated(now),
        _tag.link(rel="self", href=plain(str(request.url))),
        *(_entry(story, now) for story in briefing.items),
    )
    return Response(tostring(feed, encoding="utf-8", xml_declaration=True), media_type=ATOM)


def _entry(story: ListedStory, now: str) -> object:
    title = plain(story.title or story.summary)
    return _tag.entry(
        _tag.id(uuid5(NAMESPACE_URL, story.post_id or "").urn),
        _tag.title(title),
        _tag.updated(story.published or now),
        _tag.author(_tag.name(plain(story.publisher or "Unknown"))),
        _tag.content(plain(story.summary) or title, type="text"),
        *([_tag.link(href=plain(story.url))] if story.url else []),
    )
