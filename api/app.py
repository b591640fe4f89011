"""The HTTP application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from fastapi.concurrency import run_in_threadpool
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from api.access import Access
from api.channels import alexa, chat_completions, widget
from api.channels.mcp_route import McpRoute
from api.gate import AccessGate
from api.pages import entrance, sign_in
from api.problems import MEDIA_TYPE, Problem, answer_errors_as_problems
from api.routes import (
    answers,
    archives,
    briefings,
    conversations,
    edits,
    health,
    ingest,
    insights,
    posts,
    review,
    topics,
    users,
    versions,
)
from api.services import Services

ROUTERS = (
    alexa.router,
    answers.router,
    archives.router,
    briefings.router,
    chat_completions.router,
    conversations.router,
    edits.router,
    entrance.router,
    health.router,
    ingest.router,
    insights.router,
    posts.router,
    review.router,
    sign_in.router,
    topics.router,
    users.router,
    versions.router,
    widget.router,
)

_PROBLEM = {
    "description": "A problem",
    "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}},
}
_ERRORS: dict[int | str, dict[str, Any]] = {"4XX": _PROBLEM, 503: _PROBLEM}


def create_app(services: Services, access: Access) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        services.schedule.start()
        yield
        await pages.close()
        await run_in_threadpool(services.schedule.stop)

    app = FastAPIOffline(
        title="Segue",
        summary="Conversations that walk a knowledge graph.",
        version=version("segue"),
        redoc_url=None,
        lifespan=lifespan,
        responses=_ERRORS,
    )
    app.state.services = services
    app.state.access = access
    app.state.alexa = None
    if access.alexa_skill_id:
        from api.channels.alexa_skill import AlexaSkill  # its SDK is slow to import

        app.state.alexa = AlexaSkill(services.conversations, access.alexa_skill_id)
    answer_errors_as_problems(app)
    for router in ROUTERS:
        app.include_router(router)
    app.router.add_route("/mcp", McpRoute(services), ["POST"], include_in_schema=False)  # type: ignore[arg-type]
    pages = app.router.default = entrance.Pages(services, access, otherwise=app.router.default)
    if access.allowed_origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=access.allowed_origins,
            allow_methods=["*"],
            allow_headers=["Authorization"],
        )
    app.add_middleware(AccessGate, access=access, public=widget.public_app(services, access))
    if access.trusted_proxies:
        app.add_middleware(ProxyHeadersMiddleware, trusted_hosts=list(access.trusted_proxies))
    return app
