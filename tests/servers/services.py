"""Stand-ins for Reddit and Wikipedia, mounted on a `Site`."""

from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from tests.servers.site import Reply, Request, Site

Json = dict[str, Any]
CLIENT_ID, CLIENT_SECRET = "app-id-1", "app-secret-1"


def listing(kind: str, rows: list[Json], after: str | None = None) -> Json:
    children = [{"kind": kind, "data": row} for row in rows]
    return {"kind": "Listing", "data": {"after": after, "children": children}}


class RedditServer:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.things: dict[str, Json] = {}
        site["/api/v1/access_token"] = self._login
        site["/api/info"] = self._info

    def post(
        self, subreddit: str, post_id: str, title: str, comments: Sequence[str] = (), **fields: Any
    ) -> None:
        row: Json = {"id": post_id, "name": f"t3_{post_id}", "subreddit": subreddit, "title": title}
        row = self.things[row["name"]] = row | {"score": 500} | fields
        replies = [{"name": f"t1_{post_id}{n}", "body": body} for n, body in enumerate(comments)]
        self.things |= {reply["name"]: reply for reply in replies}
        self.site[f"/r/{subreddit}/top"] = lambda request: self._top(subreddit, request)
        self.site[f"/comments/{post_id}"] = Reply([listing("t3", [row]), listing("t1", replies)])

    def _login(self, request: Request) -> Json | Reply:
        basic = b64encode(f"{CLIENT_ID}:{CLIENT_SECRET}".encode()).decode()
        if request.headers["Authorization"] != f"Basic {basic}":
            return Reply({"message": "Unauthorized", "error": 401}, 401)
        return {"access_token": "token", "expires_in": 3600, "scope": "*"}

    def _top(self, subreddit: str, request: Request) -> Json:
        names = [name for name, row in self.things.items() if row.get("subreddit") == subreddit]
        start = names.index(request.query["after"]) + 1 if "after" in request.query else 0
        shown = names[start : start + int(request.query["limit"])]
        after = shown[-1] if shown and shown[-1] != names[-1] else None
        return listing("t3", [self.things[name] for name in shown], after)

    def _info(self, request: Request) -> Json | Reply:
        names = request.query["id"].split(",")
        return listing("t3", [self.things[name] for name in names if name in self.things])


def wikipedia(
    pages: Mapping[str, Json], redirects: Mapping[str, str] | None = None
) -> Callable[[Request], Json]:
    """A route for action=query. It gives one extract a reply, so that `continue` is needed."""

    def reply(request: Request) -> Json:
        titles = request.query["titles"].split("|")
        moves = {title: to for title, to in (redirects or {}).items() if title in titles}
        turn = int(request.query.get("excontinue", 0))
        found = []
        for number, title in enumerate(moves.get(title, title) for title in titles):
            page: Json = {"title": title} | pages.get(title, {"missing": True})
            found.append({key: page[key] for key in page if key != "extract" or number == turn})
        query = {"redirects": [{"from": a, "to": b} for a, b in moves.items()], "pages": found}
        more: Json = {"continue": {"excontinue": turn + 1, "continue": "||"}}
        return {"query": query} | (more if turn + 1 < len(titles) else {})

    return reply
