"""NewsAPI replies."""

from collections.abc import Iterator

from ingest.document import Document, Entry, Failed, Skipped
from ingest.files.columns import Row, scalar
from ingest.files.dates import dated, moment_or_none
from ingest.files.keys import Keys
from ingest.files.plain import host_name, marked_body, plain_line, web_url
from ingest.files.teasers import as_news, whole_sentences, without_publisher


def is_newsapi_reply(reply: Row) -> bool:
    names = ({"totalResults", "articles"}, {"status", "sources"})
    is_error = reply.get("status") == "error" and "code" in reply
    return is_error or ("title" not in reply and any(each <= reply.keys() for each in names))


def newsapi_entries(reply: Row, where: str) -> Iterator[Entry]:
    articles = reply.get("articles")
    if reply.get("status") == "error":
        message = plain_line(scalar(reply.get("message")))
        yield Failed(where, f"NewsAPI answered with the error {reply.get('code')}: {message}")
    elif "sources" in reply and articles is None:
        yield Skipped(where, "a list of NewsAPI's publishers, with no articles")
    elif not isinstance(articles, list):
        yield Failed(where, "the NewsAPI reply has no list of articles")
    elif not articles:
        yield Skipped(where, "a NewsAPI reply with no articles")
    else:
        keys = Keys(where, shared=set())  # NewsAPI gives each article its own address
        for number, article in enumerate(articles, 1):
            entry = _article(article, f"{where}, article {number}")
            yield keys.assign(entry) if isinstance(entry, Document) else entry


def _article(article: object, where: str) -> Entry:
    if not isinstance(article, dict):
        return Failed(where, "the article is not an object")
    title = plain_line(scalar(article.get("title")))
    if title == "[Removed]":
        return Skipped(where, "removed by NewsAPI")
    url = web_url(article.get("url"))
    publisher = plain_line(scalar(article.get("source"))) or host_name(url)
    if host_name(url) == "news.google.com" and " - " in title:
        publisher = title.rpartition(" - ")[2]
    title = without_publisher(title, publisher, host_name(url))
    if title.endswith(("...", "…")):
        title = whole_sentences(title)
    document = Document(
        key="", title=title or None, url=url, publisher=publisher, in_feed=True, where=where
    )
    document = as_news(
        dated(document, moment_or_none(article.get("publishedAt"))),
        content=marked_body(scalar(article.get("content"))),
        summary=marked_body(scalar(article.get("description"))),
    )
    return (
        document
        if document.title or document.text
        else Skipped(where, "no whole title or sentence")
    )
