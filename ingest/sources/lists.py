"""The sources that OPML files and sitemaps lead to."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import PurePath
from typing import TYPE_CHECKING

from ingest.document import Listed
from ingest.source import Source
from ingest.sources.addresses import site_of
from ingest.sources.config import FeedConfig, SourcesConfig, web_address
from ingest.sources.errors import FetchError

if TYPE_CHECKING:
    from ingest.sources.pages import PageFetcher

MAX_FEEDS = 500


class Lists:
    """Those of one run. The clients are imported only if there is a list."""

    def __init__(
        self,
        given: Sequence[Source],
        config: SourcesConfig,
        clock: Callable[[], float],
        *,
        expires: bool,
    ) -> None:
        self.names = [source.name for source in given]  # and those that they have led to
        self._given = given
        self._config = config
        self._clock = clock
        self._expires = expires

    def follow(self, listed: Listed, giver: Source) -> list[Source]:
        """A file that the operator named vouches for its hosts; a download only for its own."""
        from ingest.sources.feeds import Feed
        from ingest.sources.site import Site

        if not any(giver is source for source in self._given):
            raise FetchError("a list of addresses, where a feed was listed")
        if len(listed.feeds) > MAX_FEEDS:
            raise FetchError(f"{listed.where} lists over {MAX_FEEDS} feeds; split it")
        named: tuple[str, ...] = ()
        pages, settings = self._pages, {}
        if isinstance(giver, Feed):
            named, pages = giver.named, giver.pages
            settings = giver.config.model_dump(exclude={"url", "name"})
        elif PurePath(listed.where).name == PurePath(giver.name).name:
            urls = (*listed.feeds, *listed.sitemaps, *(url for url, _ in listed.pages))
            named = tuple({site_of(url): url for url in filter(_is_valid, urls)}.values())
        found: list[Source] = [
            Feed(FeedConfig(url=url, **settings), pages, named, self._expires)
            for url in filter(_is_valid, listed.feeds)
        ]
        if listed.pages or listed.sitemaps:
            found.append(Site(f"pages of {listed.where}", listed, pages, named))
        if not found:
            raise FetchError(f"{listed.where} lists no http or https address")
        new = {source.name: source for source in found if source.name not in self.names}
        self.names += new
        return list(new.values())

    @cached_property
    def _pages(self) -> "PageFetcher":
        from ingest.sources.pages import PageFetcher
        from ingest.sources.web import Web

        return PageFetcher(Web(self._config, clock=self._clock))


def _is_valid(url: str) -> bool:
    try:
        return bool(web_address(url) and site_of(url))
    except (ValueError, FetchError):
        return False
