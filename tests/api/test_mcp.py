"""The MCP server, through the official client."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from mcp import Client, StdioServerParameters

from api.channels.mcp_tools import mcp_server
from tests.api.conftest import client_for
from tests.servers.segue import COMMAND, environment, serving

TOOLS = {"search", "ask", "facts", "timeline", "connection", "briefing"}


def results(server, *calls, **options):
    """Of each call, which is a tool's name and its arguments."""

    async def session():
        async with Client(server, **options) as client:
            tools = (await client.list_tools()).tools
            assert {tool.name for tool in tools if tool.annotations.read_only_hint} == TOOLS
            return [await client.call_tool(*call) for call in calls]

    with ThreadPoolExecutor() as thread:  # Playwright may be running a loop on this one
        return thread.submit(asyncio.run, session()).result()


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_every_tool_gives_sourced_results_over_http(served_sample, mode):
    found, *reports = (
        result.structured_content
        for result in results(
            f"{served_sample}/mcp",
            ("search", {"query": "telescope", "limit": 3}),
            ("ask", {"question": "who directed jurassic park"}),
            ("facts", {"topic": "Marie Curie"}),
            ("timeline", {"topic": "NASA"}),
            ("connection", {"first": "John Lennon", "second": "Paul McCartney"}),
            ("briefing", {}),
            mode=mode,
        )
    )
    assert len(found["items"]) == 3 and all(item["source"]["quote"] for item in found["items"])
    assert all(report["sources"] and report["outcome"] != "declined" for report in reports)
    dates = [item["published"] for item in reports[2]["items"]]
    assert len(dates) > 1 and dates == sorted(dates)


def test_an_ambiguous_name_gives_ids_to_ask_with_and_a_blocked_one_nothing(own_sample):
    server = mcp_server("Segue", own_sample.conversations, own_sample.store.reader)
    [asked] = results(server, ("facts", {"topic": "Georgia"}))
    first = asked.structured_content["options"][0]["id"]
    assert results(server, ("facts", {"topic": first}))[0].structured_content["outcome"] == "told"
    with own_sample.store.curator.edit("desk") as draft:
        draft.block_topic(own_sample.store.reader.topics_named("NASA")[0].id)
    for result in results(server, *((tool, {"topic": "NASA"}) for tool in ("facts", "timeline"))):
        assert result.structured_content["outcome"] == "declined"
        assert not result.structured_content["sources"]


def test_the_api_key_guards_it(sample):
    assert client_for(sample, api_key="key").post("/mcp", json={}).status_code == 401


@pytest.mark.slow
def test_standard_input_works_alone_and_beside_a_running_server(own_sample_folder):
    command = StdioServerParameters(
        command=COMMAND[0], args=[*COMMAND[1:], "mcp"], env=environment(own_sample_folder)
    )
    question = ("ask", {"question": "who directed jurassic park"})
    [alone] = results(command, question)
    with serving(own_sample_folder):
        [relayed] = results(command, question)
    assert "Spielberg" in alone.structured_content["text"]
    assert relayed.structured_content == alone.structured_content
