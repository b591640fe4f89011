"""The article on a web page."""

import warnings

from ingest.document import Document, Failed, Skipped
from ingest.files import limits
from ingest.files.dates import date_or_none
from ingest.files.keys import url_key
from ingest.files.plain import host_name, plain_line, plain_text, web_url
from ingest.files.teasers import without_publisher

_FEWEST_WORDS = 10


def page_document(html: bytes, url: str | None, where: str) -> Document | Skipped | Failed:
    """The page's article. Without `url`, the address that the page gives for itself is used."""
    with warnings.catch_warnings(action="ignore"):  # its downloader, unused here, asks for PySocks
        import trafilatura

    if len(html) > limits.MAX_PAGE_BYTES:
        return Failed(where, str(limits.too_large("the page", limits.MAX_PAGE_BYTES)))
    tree = trafilatura.load_html(html)
    if tree is None:
        return Failed(where, "not an HTML page")
    # The wide search for a date takes any year on the page, such as a copyright's.
    dates = {"extensive_search": False, "original_date": True}
    about = trafilatura.extract_metadata(tree, date_config=dates)
    body = trafilatura.bare_extraction(tree, include_comments=False, include_tables=False)
    url = web_url(url) or web_url(about.url)
    publisher = plain_line(about.sitename or "") or host_name(url)
    title = without_publisher(plain_line(about.title or ""), publisher, host_name(url))
    lines = plain_text(getattr(body, "text", None) or "").splitlines()
    text = "\n".join(line.removeprefix("- ") for line in lines if line != title)
    if len(text.split()) < _FEWEST_WORDS:
        return Skipped(where, "no article on the page")
    return Document(
        key=url_key(url) or f"page:{where}",
        title=title or None,
        text=text,
        url=url,
        publisher=publisher,
        published=date_or_none(about.date),
        where=where,
    )
