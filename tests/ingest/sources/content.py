"""Made-up news, in the forms that the services deliver it."""

import time
from email.utils import formatdate
from html import escape

from tests.servers.site import Reply

NOW = int(time.time())
DAY = 86_400

BRIDGE = "Port Ellery opens its new harbour bridge"
BRIDGE_TEXT = [
    "Port Ellery opened a new bridge across its harbour on Monday after six years of building.",
    "The bridge carries trams, bicycles and walkers between the old town and the fishing quarter.",
    "Engineers sank forty concrete piles into the seabed to hold the deck steady in winter storms.",
    "The council of Port Ellery expects twelve thousand people to cross the bridge every day.",
    "Shop owners in the fishing quarter hope that the crossing will bring them new customers.",
    "The old ferry will keep running at weekends for visitors who want to see the lighthouse.",
]
ORCHARD = "Growers report a record apple harvest"
ORCHARD_TEXT = [
    "Apple growers in the northern valleys have picked their largest harvest in thirty years.",
    "A mild spring let the bees reach almost every blossom before the rains arrived in May.",
    "The growers' cooperative has rented two extra warehouses to keep the fruit cool until March.",
    "Cider makers expect prices to fall by about a fifth over the coming winter months.",
    "Several orchards now plan to replace their oldest trees with varieties that need less water.",
]


def page(title, paragraphs):
    body = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    html = f"<html><head><title>{title}</title></head><body><article>{body}</article></body></html>"
    return Reply(html, headers={"Content-Type": "text/html; charset=utf-8"})


def item(title, link, age=3600, summary=""):
    date = "" if age is None else f"<pubDate>{formatdate(NOW - age, usegmt=True)}</pubDate>"
    return (
        f"<item><title>{escape(title)}</title><link>{escape(link)}</link>"
        f"<description>{escape(summary)}</description>{date}</item>"
    )


def rss(*items):
    return f'<rss version="2.0"><channel><title>The Gull</title>{"".join(items)}</channel></rss>'


def with_etag(body, etag='"v1"'):
    def reply(request):
        if request.headers.get("If-None-Match") == etag:
            return Reply(status=304)
        return Reply(body, headers={"ETag": etag})

    return reply


def newsapi_article(title, url):
    return {
        "source": {"id": None, "name": "The Gull"},
        "title": f"{title} - The Gull",
        "url": url,
        "publishedAt": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(NOW - 3600)),
        "content": "The work was finished a week early. Officials said that the… [+2100 chars]",
    }


def newsapi_reply(*articles, total=None):
    return {"status": "ok", "totalResults": total or len(articles), "articles": list(articles)}
