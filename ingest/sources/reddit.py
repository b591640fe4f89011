"""Reddit's API: the top posts of chosen subreddits, and erasure of what was deleted there."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from importlib.metadata import version
from typing import Any

import praw
import prawcore
import requests

from graph.batching import batches
from graph.model import PostKind
from graph.reading.reader import GraphReader
from ingest.document import Discussion, Document, Entry, Erased, Failed, Skipped, Unchanged
from ingest.files.comments import thread_comments
from ingest.files.listings import is_listing
from ingest.files.reddit import SUBREDDITS, Subreddit, reddit_entry
from ingest.source import Cursor
from ingest.sources.config import RedditConfig, SourceSecrets, SubredditConfig, required
from ingest.sources.errors import BusyError, FetchError, TemporaryError
from ingest.sources.pace import retry_after
from ingest.sources.remote import TOO_OLD, RemoteSource, Stage, ledger
from ingest.sources.web import Web

_PAGE_SIZE = 100
_CLOSED = (prawcore.Forbidden, prawcore.NotFound, prawcore.Redirect)
_LOGIN = "check SEGUE_REDDIT_CLIENT_ID and SEGUE_REDDIT_CLIENT_SECRET, and that the app is approved"


class _ClosedError(FetchError):
    """One subreddit or thread is private, banned or missing."""


@dataclass
class Reddit(RemoteSource):
    config: RedditConfig
    web: Web
    secrets: SourceSecrets
    name: str = "reddit"
    stage = Stage.DISCUSSION

    def fetch(self, cursor: Cursor, graph: GraphReader) -> Iterator[Entry]:
        self._client = self._connect()
        self._uses = {**SUBREDDITS, **_declared(self.config.subreddits)}
        # Our id for each post and comment taken, by Reddit's full name for it.
        self._taken: dict[str, str] = ledger(cursor).setdefault("taken", {})
        yield from self._erasures(graph)
        for subreddit in self.config.subreddits:
            try:
                yield from self._top(subreddit.name)
            except _ClosedError as error:
                yield Failed(f"r/{subreddit.name}", str(error))

    def check(self) -> str:
        self._client = self._connect()
        for subreddit in self.config.subreddits:
            try:
                self._listing(f"/r/{subreddit.name}/top", limit=1)
            except _ClosedError as error:
                raise FetchError(f"r/{subreddit.name} is {error}") from None
        return "the login works, and every subreddit is open"

    def _erasures(self, graph: GraphReader) -> Iterator[Entry]:
        stored = graph.digests([ours for name, ours in self._taken.items() if name[:3] == "t3_"])
        for name, ours in list(self._taken.items()):
            if name[:3] == "t3_" and ours not in stored:
                del self._taken[name]
        for batch in batches(list(self._taken), _PAGE_SIZE):
            listing = self._listing("/api/info", id=",".join(batch))
            rows = {row.get("name"): row for row in _things(listing)}
            for name in batch:
                if name not in rows or _is_gone(rows[name]):
                    yield Erased(self._taken[name])
                    del self._taken[name]

    def _top(self, subreddit: str) -> Iterator[Entry]:
        threads = self.config.threads_per_subreddit
        for row in self._rows(subreddit):
            name, where = f"t3_{row.get('id')}", f"r/{subreddit}, post {row.get('id')}"
            entry = reddit_entry(row, where, subreddits=self._uses, min_score=self.config.min_score)
            if not isinstance(entry, Document):
                yield entry
                continue
            is_news = entry.kind is PostKind.HEADLINE
            threads -= is_news
            if name in self._taken:
                yield Unchanged()
            elif is_news and self.web.is_old(entry.published):
                yield Skipped(where, TOO_OLD)
            else:
                entries, comments = (
                    self._thread(entry) if is_news and threads >= 0 else ([entry], {})
                )
                for each in entries:
                    yield replace(each, expires=is_news) if isinstance(each, Document) else each
                self._taken |= {name: entry.post_id, **comments}

    def _rows(self, subreddit: str) -> Iterator[dict[str, Any]]:
        left, after = self.config.posts_per_subreddit, None
        while left > 0:
            limit = min(left, _PAGE_SIZE)
            path = f"/r/{subreddit}/top"
            listing = self._listing(path, t=self.config.period, limit=limit, after=after)
            rows = _things(listing)[:left]
            yield from rows
            left -= len(rows)
            after = listing["data"].get("after")
            if not (rows and after):
                return

    def _thread(self, post: Document) -> tuple[list[Entry], dict[str, str]]:
        """The post with its comments, and their ids for `_taken`."""
        try:
            _, replies = self._get(f"/comments/{post.external_id}", sort="top", depth=1, limit=30)
        except _ClosedError:
            return [post], {}
        rows = _things(replies)
        comments = thread_comments(rows)
        ours = {each.id for each in comments}
        ids = {row["name"]: c.id for row in rows for c in thread_comments([row]) if c.id in ours}
        return [replace(post, comments=comments), Discussion(post.url, post.title, comments)], ids

    def _listing(self, path: str, **parameters: Any) -> dict[str, Any]:
        listing: dict[str, Any] = self._get(path, **parameters)
        if not is_listing(listing):  # taking it for an empty one would erase every post
            raise TemporaryError("Reddit's reply is not a listing")
        return listing

    def _get(self, path: str, **parameters: Any) -> Any:
        """The reply as JSON, which goes through the same rules as a dump file's rows."""
        try:
            return self._client.request(method="GET", path=path, params=parameters)
        except prawcore.RequestException as error:
            cause = error.original_exception
            raise (
                cause if isinstance(cause, FetchError) else FetchError("the call failed")
            ) from None
        except _CLOSED as error:
            status = error.response.status_code
            raise _ClosedError(f"private, banned or missing (HTTP {status})") from None
        except prawcore.OAuthException as error:
            raise FetchError(f"Reddit refused the login ({error.error}): {_LOGIN}") from None
        except prawcore.ResponseException as error:
            raise _explained(error.response) from None

    def _connect(self) -> praw.Reddit:
        config = self.config
        session = self.web.session(config.endpoint, config.login_endpoint, attempts=2)
        return praw.Reddit(
            client_id=required(self.secrets.reddit_client_id, "SEGUE_REDDIT_CLIENT_ID"),
            client_secret=required(self.secrets.reddit_client_secret, "SEGUE_REDDIT_CLIENT_SECRET"),
            user_agent=f"server:segue:{version('segue')} (by /u/{config.username})",
            oauth_url=config.endpoint,
            reddit_url=config.login_endpoint,
            check_for_updates=False,
            check_for_async=False,
            requestor_kwargs={"session": session},
        )


def _things(listing: dict[str, Any]) -> list[dict[str, Any]]:
    return [child["data"] for child in listing["data"]["children"] if child["kind"] != "more"]


def _declared(subreddits: Iterable[SubredditConfig]) -> dict[str, Subreddit]:
    declared = {}
    for each in subreddits:
        if each.kind or each.category:
            usual = SUBREDDITS.get(each.name.lower(), Subreddit(PostKind.HEADLINE))
            kind = PostKind(each.kind or usual.kind)
            declared[each.name.lower()] = Subreddit(kind, each.category or usual.category)
    return declared


def _is_gone(row: dict[str, Any]) -> bool:
    if "title" not in row:
        return row.get("body") in ("[deleted]", "[removed]")
    # Asked as a known subreddit, so that one dropped from the settings is still checked.
    entry = reddit_entry(row | {"subreddit": "news"}, "")
    return bool(row.get("over_18")) or isinstance(entry, Erased)


def _explained(response: requests.Response) -> FetchError:
    status = response.status_code
    if status == 429:
        reset = response.headers.get("X-Ratelimit-Reset", "")
        seconds = retry_after(response) or (int(reset) if reset.isdecimal() else 600)
        return BusyError("Reddit limits the rate of calls", time.time() + seconds)
    if status in (401, 403):
        return FetchError(f"Reddit refused the login (HTTP {status}): {_LOGIN}")
    return TemporaryError(f"Reddit's reply cannot be used (HTTP {status})")
