"""`segue mcp`."""

from typing import Any

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.server.mcpserver import MCPServer
from mcp_types import Tool

from api.channels.mcp_tools import INSTRUCTIONS, mcp_server
from segue.remote import Server, running_server
from segue.runtime import Runtime
from segue.settings import load_settings

PATIENCE_SECONDS = 120


class Relay(MCPServer[Any]):
    """Passes each request on to the running server that holds the graph."""

    def __init__(self, name: str, server: Server) -> None:
        super().__init__(name, instructions=INSTRUCTIONS, log_level=None)
        self._url = str(server.client.base_url.join("/mcp"))
        headers = {"Authorization": server.client.headers["Authorization"]}
        self._http = httpx2.AsyncClient(headers=headers, timeout=PATIENCE_SECONDS, trust_env=False)

    async def list_tools(self) -> list[Tool]:
        async with self._client() as client:
            return (await client.list_tools()).tools

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        async with self._client() as client:
            return await client.call_tool(name, arguments)

    def _client(self) -> Client:
        return Client(streamable_http_client(self._url, http_client=self._http))


def mcp() -> None:
    with Runtime(load_settings()) as runtime:
        name = runtime.settings.dialog.name
        if server := running_server(runtime):
            Relay(name, server).run()
        else:
            mcp_server(name, runtime.conversations, runtime.store.reader).run()
