"""News items from a feed or NewsAPI, completed from their pages and never fetched twice."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from multiprocessing.pool import ThreadPool
from typing import NamedTuple

from graph.model import PostKind
from graph.names import name_key
from graph.reader import GraphReader
from ingest.document import Document, Entry, Skipped, Unchanged, post_id
from ingest.source import Cursor
from ingest.sources.errors import FetchError, TemporaryError
from ingest.sources.pages import Pages
from ingest.sources.remote import TOO_OLD

_RUNS_TO_RETRY = 3
_PAGES_AT_ONCE = 4
_WHOLE_STORY_WORDS = 400  # a feed that gives this much gives the whole article
_NOTICE_WORDS = 200  # cookie walls and paywalls are shorter than this


class Seen(NamedTuple):
    mark: str  # changes when the publisher corrects the item
    retries: int = 0  # runs left in which to try its page again
    complete: bool = False  # what is stored has more text than the item


@dataclass
class FullText:
    pages: Pages
    cursor: Cursor
    graph: GraphReader
    notes: Counter[str]
    wanted: bool = True
    expires: bool = True
    named: tuple[str, ...] = ()
    _listed: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._seen = {post: Seen(*seen) for post, seen in self.cursor.get("seen", {}).items()}
        self.cursor["seen"] = self._seen

    def complete(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        due = []
        for entry in entries:
            settled = self._settled(entry) if isinstance(entry, Document) else entry
            if isinstance(settled, Document):
                due.append(settled)
            else:
                yield settled
        if not due:
            return
        # Unlike an executor's, this pool's threads do not hold up the process's exit.
        with ThreadPool(_PAGES_AT_ONCE) as pool:
            for item, page in zip(due, pool.imap(self._page, due), strict=True):
                entry, seen = self._outcome(item, page)
                yield entry
                self._seen[item.post_id] = seen

    def forget_unlisted(self) -> None:
        """Items still listed stay known, so that one which has expired is not added again."""
        for post in self._seen.keys() - self._listed:
            del self._seen[post]

    @property
    def has_retries(self) -> bool:
        return any(seen.retries for seen in self._seen.values())

    def _settled(self, item: Document) -> Entry:
        """The item itself if there is work to do on it, else why there is none."""
        post = item.post_id
        if post in self._listed:
            return Skipped(item.where, "repeats an earlier item")
        self._listed.add(post)
        if self._is_old(item):
            return Skipped(item.where, TOO_OLD)
        seen = self._seen.get(post)
        if seen is None and self._is_stored_whole(post):
            seen = self._seen[post] = Seen(self._mark(item), complete=True)
        if seen and seen.mark == self._mark(item) and not seen.retries:
            return Unchanged()
        return item

    def _is_stored_whole(self, post: str) -> bool:
        if not self.graph.digests([post]):
            return self.graph.is_deleted(post)
        stored = self.graph.post(post)  # None if a curator has hidden it
        return stored is None or stored.kind is PostKind.ARTICLE

    def _page(self, item: Document) -> Document | FetchError | None:
        if not (self.wanted and item.url) or len(item.text.split()) >= _WHOLE_STORY_WORDS:
            return None
        try:
            page = self.pages.article(item.url, *self.named)
        except FetchError as error:
            return error
        if len(page.text) <= len(item.text):
            return None
        return page if _tells_of(page, item) else FetchError("the page is not the article")

    def _outcome(self, item: Document, page: Document | FetchError | None) -> tuple[Entry, Seen]:
        seen = Seen(self._mark(item))
        before = self._seen.get(item.post_id)
        if isinstance(page, FetchError):
            self.notes[f"page not read: {page}"] += 1
            if isinstance(page, TemporaryError):
                left = before.retries - 1 if before and before.mark == seen.mark else _RUNS_TO_RETRY
                seen = seen._replace(retries=left)
            if before and before.complete:
                return Unchanged(), seen._replace(complete=True)
        elif page:
            seen = seen._replace(complete=True)
            item = replace(
                item,
                kind=PostKind.ARTICLE,
                text=page.text,
                title=item.title or page.title,
                published=item.published or page.published,
            )
        if self._is_old(item):
            return Skipped(item.where, TOO_OLD), seen
        return replace(item, expires=self.expires), seen

    def _mark(self, item: Document) -> str:
        return post_id(ascii((item.title, item.text, item.published, item.category, self.wanted)))

    def _is_old(self, item: Document) -> bool:
        return self.expires and self.pages.web.is_old(item.published)


def _tells_of(page: Document, item: Document) -> bool:
    if len(page.text.split()) >= _NOTICE_WORDS:
        return True
    expected = {word for word in name_key(f"{item.title or ''} {item.text}").split() if word[3:]}
    return len(expected & set(name_key(page.text).split())) >= len(expected) // 4
