"""Files that list addresses instead of holding posts: OPML and sitemaps."""

from lxml import etree

from ingest.document import Listed
from ingest.files.plain import web_url
from ingest.files.xml_trees import parse_xml


def listed_links(data: bytes, where: str) -> Listed | None:
    """The feeds, pages or further sitemaps listed; None if the bytes are in another format."""
    root = parse_xml(data)
    if root is None:
        return None
    match root.tag.rpartition("}")[2].lower():
        case "opml":
            given = (_feed_of(outline) for outline in root.iter("{*}outline"))
            return Listed(where, feeds=tuple(dict.fromkeys(filter(None, given))))
        case "urlset":
            return Listed(where, pages=tuple(_locations(root).items()))
        case "sitemapindex":
            return Listed(where, sitemaps=tuple(_locations(root)))
    return None


def _feed_of(outline: etree._Element) -> str | None:
    return web_url({name.lower(): value for name, value in outline.items()}.get("xmlurl"))


def _locations(root: etree._Element) -> dict[str, str | None]:
    return {
        url: entry.findtext("{*}lastmod", "").strip() or None
        for entry in root.iterchildren("{*}url", "{*}sitemap")
        if (url := web_url(entry.findtext("{*}loc")))
    }
