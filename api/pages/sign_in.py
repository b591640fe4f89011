"""Signing in to the pages, and out."""

from html import escape
from string import Template
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import HTMLResponse

from api.curating import ANONYMOUS
from api.pages import sessions
from api.pages.entrance import CURATORS_SECTIONS, HEADERS, STATIC, go_to, sign_ins
from graph.curation.wordings import LONGEST_NAME
from language.plain import plain

router = APIRouter(include_in_schema=False)
Field = Annotated[str, Form()]


@router.get("/sign-in")
def follow_link(request: Request, ticket: str | None = None, next: str = "/") -> Response:
    if ticket is None:
        return _form(request, next)
    if sessions.is_ticket(request.app.state.access, ticket):
        return _signed_in(request, _curator(request) or ANONYMOUS, next)
    return _form(
        request, next, "That link has expired. Paste the token, or restart for a new link."
    )


@router.post("/sign-in")
def sign_in(request: Request, token: Field = "", name: Field = "", next: Field = "/") -> Response:
    if not (request.app.state.access.is_curator(token.strip()) or _curator(request)):
        return _form(request, next, "That is not the curator's token.", name)
    name = plain(name)[:LONGEST_NAME]
    return _signed_in(request, name if any(map(str.isalnum, name)) else ANONYMOUS, next)


@router.post("/sign-out")
def sign_out(request: Request) -> Response:
    response = go_to("/")
    sign_ins(request).end(request, response)
    return response


def _curator(request: Request) -> str | None:
    current = sign_ins(request).of(request)
    return current.name if current else None


def _form(request: Request, wanted: str, fault: str = "", name: str = "") -> Response:
    """A plain form, so that the token is never sent over a socket or kept in a page's state."""
    curator = _curator(request)
    values = {
        "heading": "Your name" if curator else "Curator sign-in",
        "action": "Save" if curator else "Sign in",
        "token_field": "hidden disabled" if curator else "",
        "name": name or curator or "",
        "next": wanted,
        "fault": fault,
    }
    page = Template((STATIC / "sign-in.html").read_text(encoding="utf-8"))
    html = page.substitute({key: escape(plain(value)) for key, value in values.items()})
    return HTMLResponse(html, 401 if fault else 200, HEADERS | {"Cache-Control": "no-store"})


def _signed_in(request: Request, name: str, wanted: str) -> Response:
    section = wanted.partition("?")[0].split("/")[:2]
    is_ours = wanted.startswith("/") and section[1] in CURATORS_SECTIONS
    response = go_to(plain(wanted) if is_ours else "/")
    sign_ins(request).start(request, response, name)
    return response
