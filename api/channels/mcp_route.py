"""MCP over HTTP. It keeps no session, so any replica can take any request."""

from functools import cached_property
from typing import Any

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPBearer
from starlette.types import Receive, Scope, Send

from api.access import client_only
from api.services import Services


class McpRoute:
    def __init__(self, segue: Services) -> None:
        self._segue = segue

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        await client_only(request, await HTTPBearer(auto_error=False)(request))
        manager = await run_in_threadpool(self._manager)
        async with manager.run():
            await manager.handle_request(scope, receive, send)

    def _manager(self) -> Any:
        """The SDK takes a second to import, so it waits for the first request."""
        from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

        return StreamableHTTPSessionManager(self._server, json_response=True, stateless=True)

    @cached_property
    def _server(self) -> Any:
        from api.channels.mcp_tools import mcp_server

        segue = self._segue
        server = mcp_server(segue.name, segue.conversations, segue.store.reader)
        server.streamable_http_app()  # which is what makes its session manager
        return server.session_manager.app
