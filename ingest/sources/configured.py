"""Sources from the settings or the command line. Each client is imported only if it is used."""

import re
import time
from collections.abc import Callable
from pathlib import Path

from graph.errors import InvalidRequestError
from ingest.files.source import FileSource
from ingest.source import Source
from ingest.sources.config import FeedConfig, SourcesConfig, SourceSecrets
from ingest.sources.errors import FetchError
from ingest.sources.files import WatchedFiles


def configured_sources(
    config: SourcesConfig,
    secrets: SourceSecrets,
    folder: Path = Path(),
    clock: Callable[[], float] = time.time,
) -> list[Source]:
    """The sources of one run. Relative paths start at `folder`."""
    from ingest.sources.feeds import Feed
    from ingest.sources.pages import PageFetcher
    from ingest.sources.web import Web
    from ingest.sources.wikidata import MentionedItems, PopularItems
    from ingest.sources.wikidata_crawl import Wikidata
    from ingest.sources.wikipedia import Wikipedia

    web = Web(config, clock=clock)
    pages = PageFetcher(web)
    sources: list[Source] = [
        WatchedFiles(FileSource(folder / path.expanduser())) for path in config.files
    ]
    sources += [Feed(feed, pages, (feed.url,)) for feed in config.feeds]
    if config.newsapi:
        from ingest.sources.newsapi import NewsApi

        sources.append(NewsApi(config.newsapi, pages, secrets))
    if config.reddit:
        from ingest.sources.reddit import Reddit

        sources.append(Reddit(config.reddit, web, secrets))
    popular = None
    if config.wikidata:
        wikidata = Wikidata(config.wikidata, web)
        popular = PopularItems(wikidata)
        sources += [popular, MentionedItems(wikidata)]
    if config.wikipedia:
        sources.append(Wikipedia(config.wikipedia, web, popular))
    return sources


def is_url(path_or_url: str) -> bool:
    return bool(re.match(r"[a-z][a-z0-9+.-]+://", path_or_url, re.I))


def source_for(path_or_url: str, config: SourcesConfig) -> Source:
    """What the operator names is trusted: a URL's own host is allowed, whatever its address."""
    if not is_url(path_or_url):
        return FileSource(Path(path_or_url))
    from ingest.sources.feeds import NamedUrl
    from ingest.sources.pages import PageFetcher
    from ingest.sources.web import Web

    try:
        return NamedUrl(FeedConfig(url=path_or_url), PageFetcher(Web(config)), (path_or_url,))
    except (ValueError, FetchError):
        raise InvalidRequestError(
            "A URL to ingest must start with http:// or https:// and name a host."
        ) from None
