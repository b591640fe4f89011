"""The route that Alexa calls."""

from typing import Annotated, Any

from fastapi import APIRouter, Header, Request
from fastapi.concurrency import run_in_threadpool

from graph.errors import NotFoundError

router = APIRouter(prefix="/v1", tags=["Alexa"])


@router.post("/alexa")
async def answer_alexa(
    request: Request,
    signature: Annotated[str, Header(alias="Signature-256")] = "",
    chain_url: Annotated[str, Header(alias="SignatureCertChainUrl")] = "",
) -> Any:
    """The endpoint of an Alexa custom skill. Alexa's signature stands in for the API key."""
    if (skill := request.app.state.alexa) is None:
        raise NotFoundError("The Alexa skill is off. Set alexa.skill_id to turn it on.")
    # Not on the turn threads, which a stranger could hold up with certificates to fetch.
    return await run_in_threadpool(skill.answer, await request.body(), signature, chain_url)
