"""News items from a feed or NewsAPI, completed from their pages and kept in step with them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from graph.model import PostKind
from graph.names import name_key
from graph.reading.reader import GraphReader
from graph.times import DAY
from ingest.document import READER_VERSION, Document, Entry, Skipped, Unchanged, post_id
from ingest.files.status import RETRACTED, is_retraction
from ingest.source import Cursor
from ingest.sources.errors import FetchError, GoneError, TemporaryError
from ingest.sources.pages import FetchedPage, PageFetcher, in_parallel
from ingest.sources.remote import GONE, TOO_OLD
from ingest.sources.version import CacheValidators
from language.words import PROSE_FUNCTION_WORDS

WATCHED_DAYS = 7
_RUNS_TO_RETRY = 3
_WHOLE_STORY_WORDS = 400  # a feed that gives this much gives the whole article
_AS_FULL = 0.8  # of its item's length, for a corrected page to take its place
_LEAST_SHARED = 0.4  # of the words of its headline or teaser, that an article's own text has


class Seen(NamedTuple):
    mark: str  # changes when the publisher corrects the item
    retries: int = 0  # runs left in which to try its page again
    complete: bool = False  # what is stored has more text than the item


class Watch(NamedTuple):
    """A recent item, whose page is read again even after the feed has dropped it."""

    original: str
    since: float
    checked: float
    version: CacheValidators
    headline: str | None  # the page's own at first, which may differ from the item's
    content: str  # a digest of what was last given
    page_text: str | None = None  # a digest of the page's own at first

    @property
    def item(self) -> Document:
        return Document.from_original(self.original.encode())


@dataclass
class FullText:
    pages: PageFetcher
    cursor: Cursor
    graph: GraphReader
    notes: Counter[str]
    wanted: bool = True
    expires: bool = True
    named: tuple[str, ...] = ()
    _listed: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._now = self.pages.web.clock()
        oldest = self._now - min(WATCHED_DAYS, self.pages.web.config.keep_days) * DAY
        self._seen = {post: Seen(*seen) for post, seen in self.cursor.get("seen", {}).items()}
        watches = {post: Watch(*each) for post, each in self.cursor.get("watched", {}).items()}
        self._watched = {
            p: each for p, each in watches.items() if each.since > oldest and self.wanted
        }
        self.cursor |= {"seen": self._seen, "watched": self._watched}

    def complete(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        due = []
        for entry in entries:
            settled = self._settled(entry) if isinstance(entry, Document) else entry
            if isinstance(settled, Document) and not settled.unpublished:
                due.append(settled)
            else:
                yield settled
        self._unwatch(due)
        for item, page in in_parallel(self._first_reading, due):
            entry, seen = self._outcome(item, page)
            yield entry
            self._seen[item.post_id] = seen
            if self.wanted and item.url and not self._is_old(item):
                read = (
                    page if isinstance(page, FetchedPage) else FetchedPage(None, CacheValidators())
                )
                self._watched[item.post_id] = Watch(
                    item.as_original().decode(),
                    self._now,
                    self._now,
                    read.version,
                    read.headline,
                    _content(entry),
                    _text_of(read),
                )

    def corrections(self) -> Iterator[Document]:
        """Recent items whose pages have changed or gone. Checks grow rarer as an item ages."""
        due = [
            watch
            for post, watch in self._watched.items()
            if self._now - watch.checked > (watch.checked - watch.since) / 2
            and not (post in self._seen and self._seen[post].retries)
        ]
        for watch, page in in_parallel(self._later_reading, due):
            item, watch = watch.item, watch._replace(checked=self._now)
            if isinstance(page, FetchedPage):
                headline, text = watch.headline or page.headline, watch.page_text or _text_of(page)
                watch = watch._replace(version=page.version, headline=headline, page_text=text)
            elif isinstance(page, GoneError):
                watch = watch._replace(version=CacheValidators())
            elif isinstance(page, TemporaryError):
                self.notes[f"page not checked for corrections: {page}"] += 1
            latest = self._latest(item, page, watch)
            if latest and _content(latest) != watch.content:
                yield latest
                watch = watch._replace(content=_content(latest))
            self._watched[item.post_id] = watch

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
        if is_retraction(item.title):
            item = item.withheld(RETRACTED)
        if item.unpublished:
            self._unwatch([item])
            return item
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

    def _unwatch(self, items: list[Document]) -> None:
        """An earlier form of an item, perhaps at another address, must not come back."""
        posts = {item.post_id for item in items}
        guids = {item.external_id for item in items} - {None}
        for post, watch in list(self._watched.items()) if items else ():
            if post in posts or watch.item.external_id in guids:
                del self._watched[post]

    def _is_stored_whole(self, post: str) -> bool:
        if not self.graph.digests([post]):
            return self.graph.is_deleted(post)
        stored = self.graph.post(post)  # None if a curator has hidden it
        return stored is None or stored.kind is PostKind.ARTICLE

    def _first_reading(self, item: Document) -> FetchedPage | None:
        if not self.wanted or _is_whole(item):
            return None
        if not item.url:
            raise FetchError("the item has no http or https link")
        return self._read(item, CacheValidators())

    def _later_reading(self, watch: Watch) -> FetchedPage:
        return self._read(watch.item, CacheValidators(*watch.version))

    def _read(self, item: Document, known: CacheValidators) -> FetchedPage:
        page = self.pages.article(item.url or "", self.named, known)
        if page.article and not (_why_taken_back(page.article) or _tells_of(page.article, item)):
            raise FetchError("the page is not the article")
        return page

    def _outcome(self, item: Document, page: FetchedPage | FetchError | None) -> tuple[Entry, Seen]:
        seen = Seen(self._mark(item))
        before = self._seen.get(item.post_id)
        if isinstance(page, FetchError) and not isinstance(page, GoneError):
            self.notes[f"page not read: {page}"] += 1
            if isinstance(page, TemporaryError):
                left = before.retries - 1 if before and before.mark == seen.mark else _RUNS_TO_RETRY
                seen = seen._replace(retries=left)
            if before and before.complete:
                return Unchanged(), seen._replace(complete=True)
        latest = self._latest(item, page, None) or replace(item, expires=self.expires)
        if self._is_old(latest):
            return Skipped(item.where, TOO_OLD), seen
        return latest, seen._replace(complete=len(latest.text) > len(item.text))

    def _latest(
        self, item: Document, page: FetchedPage | FetchError | None, watch: Watch | None
    ) -> Document | None:
        """The item as its page has it; None if the page tells nothing."""
        if isinstance(page, GoneError):
            return item.withheld(GONE)
        if not (article := page.article if isinstance(page, FetchedPage) else None):
            return None
        if why := _why_taken_back(article):
            return item.withheld(why)
        item = replace(item, expires=self.expires)
        if watch and watch.headline and article.title not in (None, watch.headline):
            item = replace(item, title=article.title)
        is_fuller = not _is_whole(item) and len(article.text) > len(item.text)
        is_corrected = watch and watch.page_text != post_id(article.text)
        if not (is_fuller or (is_corrected and len(article.text) > _AS_FULL * len(item.text))):
            return item
        dated = item if item.published else article
        return replace(
            item.with_body(article.body),
            kind=PostKind.ARTICLE,
            excerpt=False,
            title=item.title or article.title,
            published=dated.published,
            utc_offset=dated.utc_offset,
        )

    def _mark(self, item: Document) -> str:
        said = (item.title, item.text, item.published, item.category, item.licence, item.author)
        return post_id(ascii((said, self.wanted, READER_VERSION)))

    def _is_old(self, item: Document) -> bool:
        return self.expires and self.pages.web.is_old(item.published)


def _why_taken_back(page: Document) -> str | None:
    return RETRACTED if is_retraction(page.title) else page.unpublished


def _is_whole(item: Document) -> bool:
    return len(item.text.split()) >= _WHOLE_STORY_WORDS


def _text_of(page: FetchedPage) -> str | None:
    return post_id(page.article.text) if page.article else None


def _content(entry: Entry) -> str:
    said = (entry.title, entry.text, entry.unpublished) if isinstance(entry, Document) else None
    return post_id(ascii(said))


def _tells_of(article: Document, item: Document) -> bool:
    """A consent wall or a paywall may be long, but it is on another subject."""

    def words(text: str | None) -> set[str]:
        return {word for word in name_key(text or "").split() if word[2:]} - PROSE_FUNCTION_WORDS

    found = words(article.text)
    shares = [len(each & found) / len(each) for each in map(words, (item.title, item.text)) if each]
    return max(shares, default=1) >= _LEAST_SHARED
