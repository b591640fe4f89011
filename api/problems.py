"""Errors as RFC 9457 problem objects."""

import logging
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from graph.errors import (
    ConflictError,
    InvalidRequestError,
    NotFoundError,
    SegueError,
    UnavailableError,
)
from language.plain import plain

MEDIA_TYPE = "application/problem+json"
STATUSES = {NotFoundError: 404, ConflictError: 409, InvalidRequestError: 422, UnavailableError: 503}

log = logging.getLogger("segue.api")


class ErrorSummary(BaseModel):
    """The same again, where OpenAI clients look for it."""

    message: str
    type: str
    param: None = None
    code: str


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    error: ErrorSummary


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    known, detail = HTTPStatus(status), plain(detail)
    kind = "server_error" if status >= 500 else "invalid_request_error"
    error = ErrorSummary(message=detail, type=kind, code=known.name.lower())
    body = Problem(title=known.phrase, status=status, detail=detail, error=error)
    return Response(body.model_dump_json(), status, headers, MEDIA_TYPE)


def status_of(error: SegueError) -> int:
    return next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 400)


def answer_errors_as_problems(app: FastAPI) -> None:
    @app.exception_handler(SegueError)
    async def known(_: Request, error: SegueError) -> Response:
        status = status_of(error)
        return problem(status, str(error), {"Retry-After": "5"} if status == 503 else None)

    @app.exception_handler(HTTPException)
    async def refused(_: Request, error: HTTPException) -> Response:
        return problem(error.status_code, error.detail, error.headers)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> Response:
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:5])
        return problem(422, "; ".join(faults))

    @app.exception_handler(ClientDisconnect)
    async def cut_off(_request: Request, _error: ClientDisconnect) -> Response:
        """A cancelled upload is no fault for the log."""
        return problem(400, "The request was cut off.")

    @app.exception_handler(Exception)
    async def unexpected(_: Request, error: Exception) -> Response:
        return problem(500, "Segue hit a fault of its own. The server's log has the details.")
