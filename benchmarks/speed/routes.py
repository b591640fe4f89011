"""The channels, every GET route in the API's own description, and the main edits."""

import random
import time
import timeit
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from statistics import median
from typing import Any
from urllib.parse import quote

from api.access import PUBLIC_PREFIX
from benchmarks.speed.clients import TURNS_A_CONVERSATION, Client
from benchmarks.speed.workload import Workload

CONVERSATIONS = 25
BULK = 1_000
TIMED_ELSEWHERE = ("/v1/backup", "/v1/export", "/v1/search")
CALLS = 20  # of each channel
WIDGET_SITE = "https://museum.example"
SEARCHES = ("/v1/posts?q=election", "/v1/posts?q=the+p", "/v1/topics?q=uni", "/v1/topics?q=a")


def subjects(client: Client, workload: Workload) -> dict[str, str]:
    """What to put in addresses: the largest topic, its best post, and a rated conversation."""
    for seed in range(CONVERSATIONS):
        user = workload.user(seed)
        reply = client.call("POST", "/v1/conversations", {"user_id": "ann"})
        key = reply["conversation_id"]
        for _ in range(TURNS_A_CONVERSATION):
            said = {"text": user.after(reply)[1]}
            reply = client.call("POST", f"/v1/conversations/{key}/turns", said)
        client.call("POST", f"/v1/conversations/{key}/rating", {"rating": 1 + seed % 5})
    topic = client.call("GET", "/v1/topics?kind=item&limit=1")["items"][0]["id"]
    post = client.call("GET", "/v1/posts?kind=article&limit=1")["items"][0]["id"]
    return {"topic_id": topic, "post_id": post, "conversation_id": key, "user_id": "ann"}


def channels(client: Client, workload: Workload) -> dict[str, str]:
    """The median and the slowest, with new words in each call."""
    dice, said = random.Random(0), workload.sayings
    ticket = client.call("POST", f"{PUBLIC_PREFIX}/conversations", Origin=WIDGET_SITE)["ticket"]

    def question() -> str:
        return dice.choice(said["archive question"])

    def name() -> str:
        return dice.choice(workload.names)

    def tool(tool: str, **arguments: str) -> None:
        asked = {"name": tool, "arguments": arguments}
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": asked}
        client.call("POST", "/mcp", body, Accept="application/json, text/event-stream")["result"]

    def chat(text: str) -> None:
        client.call(
            "POST", "/v1/chat/completions", {"messages": [{"role": "user", "content": text}]}
        )

    def widget(text: str) -> None:
        path = f"{PUBLIC_PREFIX}/conversations/{ticket}/turns"
        client.call("POST", path, {"text": text}, Origin=WIDGET_SITE)

    calls: dict[str, Callable[[], object]] = {
        "answer": lambda: client.call("POST", "/v1/answer", {"text": question()}),
        "search": lambda: client.call("GET", f"/v1/search?q={quote(question())}"),
        "briefing": lambda: client.call("GET", f"/v1/briefing?topic={quote(name())}"),
        "chat completion": lambda: chat(dice.choice(said["name"])),
        "widget turn": lambda: widget(dice.choice(said["name"])),
        "mcp facts": lambda: tool("facts", topic=name()),
        "mcp timeline": lambda: tool("timeline", topic=name()),
        "mcp connection": lambda: tool("connection", first=name(), second=name()),
        "mcp ask": lambda: tool("ask", question=question()),
    }
    times = {label: timeit.repeat(call, repeat=CALLS, number=1) for label, call in calls.items()}
    return {label: f"{1000 * median(s):.0f}, {1000 * max(s):.0f}" for label, s in times.items()}


def reads(client: Client, subjects: dict[str, str]) -> dict[str, int]:
    """Milliseconds for the first call of each."""
    timed = _Timed(client)
    described = timed.call("/openapi.json", "GET", "/openapi.json")["paths"]
    paths = [path for path, methods in described.items() if "get" in methods]
    for path in (*paths, *SEARCHES):
        if path not in TIMED_ELSEWHERE:
            node = subjects["post_id" if path.startswith("/v1/posts") else "topic_id"]
            address = path.format(
                **subjects, node_id=node, facet="topic", mark="hidden", model="segue"
            )
            timed.call(path, "GET", address)
    return timed.ms


def edits(client: Client, subjects: dict[str, str]) -> dict[str, int]:
    """Milliseconds for each, and for undoing it."""
    timed = _Timed(client)
    for name, method, path, body in _edits(client, subjects):
        edit = timed.call(name, method, path, body)["edit"]
        timed.call(f"undo: {name}", "POST", f"/v1/edits/{edit['id']}/undo")
    return timed.ms


def _edits(client: Client, subjects: dict[str, str]) -> Iterator[tuple[str, str, str, object]]:
    post, topic = f"/v1/posts/{subjects['post_id']}", f"/v1/topics/{subjects['topic_id']}"
    many = [found["id"] for found in client.call("GET", f"/v1/posts?limit={BULK}")["items"]]
    name = client.call("GET", "/v1/review/unlinked")["items"][0]["id"]
    yield "hide a post", "PATCH", post, {"hidden": True}
    yield "pin a post", "PATCH", post, {"pinned": True}
    yield "reword a title", "PATCH", post, {"title": "A better title"}
    yield "write a comment", "POST", f"{post}/comments", {"text": "Well put."}
    yield "write a post", "POST", "/v1/posts", {"sentences": ["The library opens on Sundays."]}
    yield "delete a post", "DELETE", post, None
    for mark in ("hidden", "approved", "deleted"):
        yield f"{BULK:,} posts {mark}", "PATCH", "/v1/posts", {"ids": many, mark: True}
    yield "block a publisher", "PATCH", "/v1/publishers", {"names": ["BBC"], "blocked": True}
    yield "block a topic", "PATCH", topic, {"blocked": True}
    yield "add an alias", "PATCH", topic, {"add_aliases": ["the big one"]}
    merge = {"ids": [name], "merged_into": subjects["topic_id"]}
    yield "merge topics", "PATCH", "/v1/topics", merge


@dataclass
class _Timed:
    client: Client
    ms: dict[str, int] = field(default_factory=dict)

    def call(self, name: str, method: str, path: str, body: object = None) -> Any:
        began = time.perf_counter()
        answer = self.client.call(method, path, body)
        self.ms[name] = round(1000 * (time.perf_counter() - began))
        return answer
