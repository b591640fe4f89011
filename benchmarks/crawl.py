"""A crawl of every kind of source on loopback servers, then the same crawl with nothing new.

Usage: python -m benchmarks.crawl DATA
"""

import gzip
import json
import os
import resource
import subprocess
import sys
import time
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from tests.servers.services import CLIENT_ID, CLIENT_SECRET, RedditServer, wikipedia
from tests.servers.site import Site, serve_site
from tests.servers.sparql import serve_sparql
from training.rows import read_rows

SUBREDDITS = ["todayilearned", "showerthoughts", "cleanjokes", "upliftingnews"]


def replay(site: Site, data: Path) -> None:
    items = []
    for row in read_rows(data / "pages" / "ground_truth.jsonl.gz"):
        path = f"/{row['id']}"
        site[path] = gzip.decompress((data / "pages" / row["file"]).read_bytes())
        title = escape(" ".join(row["text"].split()[:10]))
        items.append(f"<item><title>{title}</title><link>{site.url(path)}</link></item>")
    site["/feed"] = f'<rss version="2.0"><channel>{"".join(items)}</channel></rss>'
    site["/top-headlines"] = max((data / "newsapi").glob("top_headlines_*")).read_bytes()
    reddit = RedditServer(site)
    for row in read_rows(data / "reddit" / "posts.jsonl.gz"):
        fields = {name: row[name] for name in ("selftext", "score", "url", "over_18")}
        reddit.post(row["subreddit"], row["id"], row["title"], **fields)
    entities = read_rows(data / "wikidata" / "entities.jsonl.gz")
    site["/wikipedia"] = wikipedia(
        {row["wikipedia_title"]: {"extract": row["extract"]} for row in entities if row["extract"]}
    )


def settings(site: Site, sparql: str, data: Path) -> str:
    # Recorded items link to real sites, so their pages are left alone.
    recorded = []
    for path in sorted((data / "feeds").glob("*.xml")):
        site[f"/{path.name}"] = path.read_bytes()
        recorded.append(f'{{ url = "{site.url("/" + path.name)}", full_text = false }}')
    reddit = f'endpoint = "{site.url()}", login_endpoint = "{site.url()}", username = "benchmark"'
    return f"""
        [sources]
        pace_seconds = 0
        keep_days = 36500
        feeds = ["{site.url("/feed")}", {", ".join(recorded)}]
        newsapi = {{ endpoint = "{site.url()}", full_text = false }}
        reddit = {{ {reddit}, subreddits = {json.dumps(SUBREDDITS)} }}
        wikidata = {{ endpoint = "{sparql}", per_kind = 200, min_sitelinks = 25 }}
        wikipedia = {{ endpoint = "{site.url("/wikipedia")}", topics_per_day = 1000 }}
    """


def ingest(folder: Path) -> tuple[float, float]:
    """Run `segue ingest`, print its counts, and return its CPU and wall seconds."""
    environment = os.environ | {
        "SEGUE_DATA_DIR": str(folder / "data"),
        "SEGUE_CONFIG": str(folder / "segue.toml"),
        "SEGUE_NEWSAPI_KEY": "benchmark-key",
        "SEGUE_REDDIT_CLIENT_ID": CLIENT_ID,
        "SEGUE_REDDIT_CLIENT_SECRET": CLIENT_SECRET,
    }
    command = [str(Path(sys.executable).with_name("segue")), "ingest", "--json"]
    cpu, wall = _children_cpu(), time.monotonic()
    output = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=False).stdout
    cpu, wall = _children_cpu() - cpu, time.monotonic() - wall
    report = json.loads(output)
    print({name: report[name] for name in ("added", "updated", "unchanged", "skipped", "failed")})
    return cpu, wall


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main(data: Path) -> None:
    triples = data / "wikidata" / "wikidata.nt.gz"
    with (
        TemporaryDirectory() as scratch,
        serve_site() as site,
        serve_sparql(triples, Path(scratch) / "oxigraph") as sparql,
    ):
        replay(site, data)
        (Path(scratch) / "segue.toml").write_text(settings(site, sparql, data))
        first, second = ingest(Path(scratch)), ingest(Path(scratch))
    for name, before, after in zip(("CPU", "wall"), first, second, strict=True):
        print(f"{name}: first {before:.1f} s, nothing new {after:.1f} s ({after / before:.1%})")


if __name__ == "__main__":
    typer.run(main)
