"""Every GET route, found from the API's own description, and the main edits."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from benchmarks.speed.clients import TURNS_A_CONVERSATION, Client
from benchmarks.speed.workload import Workload

CONVERSATIONS = 25
BULK = 1_000
ARCHIVES = ("/v1/backup", "/v1/export")  # timed as commands
SEARCHES = ("/v1/posts?q=election", "/v1/posts?q=the+p", "/v1/topics?q=uni", "/v1/topics?q=a")


def subjects(client: Client, workload: Workload) -> dict[str, str]:
    """What to put in addresses: the largest topic, its best post, and a rated conversation."""
    for seed in range(CONVERSATIONS):
        key = client.call("POST", "/v1/conversations", {"user_id": "ann"})["conversation_id"]
        for text in islice(workload.utterances(seed), TURNS_A_CONVERSATION):
            client.call("POST", f"/v1/conversations/{key}/turns", {"text": text})
        client.call("POST", f"/v1/conversations/{key}/rating", {"rating": 1 + seed % 5})
    topic = client.call("GET", "/v1/topics?kind=item&limit=1")["items"][0]["id"]
    post = client.call("GET", "/v1/posts?kind=article&limit=1")["items"][0]["id"]
    return {"topic_id": topic, "post_id": post, "conversation_id": key, "user_id": "ann"}


def reads(client: Client, subjects: dict[str, str]) -> dict[str, int]:
    """Milliseconds for the first call of each."""
    timed = _Timed(client)
    described = timed.call("/openapi.json", "GET", "/openapi.json")["paths"]
    paths = [path for path, methods in described.items() if "get" in methods]
    for path in (*paths, *SEARCHES):
        if path not in ARCHIVES:
            node = subjects["post_id" if path.startswith("/v1/posts") else "topic_id"]
            address = path.format(**subjects, node_id=node, facet="topic", mark="hidden")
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
