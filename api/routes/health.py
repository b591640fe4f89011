"""Probes and metrics."""

from fastapi import APIRouter, Depends
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from sqlalchemy import select

from api.access import client_only
from api.services import Segue

router = APIRouter(tags=["Health"])


@router.get("/healthz")
async def alive() -> dict[str, str]:
    return {"status": "alive"}


@router.get("/readyz")
def ready(segue: Segue) -> dict[str, str]:
    """503 while the graph or the conversation database cannot be reached."""
    segue.store.reader.refresh()
    with segue.database.transaction() as connection:
        connection.execute(select(1))
    return {"status": "ready"}


@router.get("/metrics", dependencies=[Depends(client_only)], response_class=PlainTextResponse)
def metrics() -> PlainTextResponse:
    return PlainTextResponse(generate_latest(), media_type=CONTENT_TYPE_LATEST)
