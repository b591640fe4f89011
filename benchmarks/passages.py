"""What reading keeps, and what it takes for news: python -m benchmarks.passages DATA"""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import typer

from graph.model import PostKind
from ingest.files.genre import genre
from ingest.files.plain import field_body
from ingest.reading.passages import passages_of
from language.words import WORD
from training.rows import read_rows

SETS = {
    "answers/news_articles": PostKind.ARTICLE,
    "news/bbc_2004_2005": PostKind.ARTICLE,
    "news/wikinews_2019_2020": PostKind.ARTICLE,
    "answers/help_pages": PostKind.REFERENCE,
}


def words_of(texts: Iterable[str]) -> Counter[str]:
    return Counter(WORD.findall(" ".join(texts).lower()))


def main(data: Path, every: int = 1) -> None:
    for name, kind in SETS.items():
        rows = read_rows(data / f"{name}.jsonl.gz")[::every]
        right, counts = 0, Counter[str]()
        for row in rows:
            title, body = row["title"], field_body(row["text"])
            right += genre(title, body, is_dated=False) is kind
            passages, left_out = passages_of(body, title, kind)
            written = words_of([body.text, *(part.text for part in body.left_out)])
            said = (f"{passage.quote} {passage.question or ''}" for passage in passages)
            unstored = written - words_of([title or "", *said])
            counts["all"] += written.total()
            counts["unstored"] += unstored.total()
            counts["lost"] += (unstored - words_of(part.text for part in left_out)).total()
        print(
            f"{name}: {len(rows)} texts, {right / len(rows):.1%} of the right kind without a date; "
            f"of {counts['all']:,} words, {1 - counts['unstored'] / counts['all']:.2%} are stored "
            f"and {counts['lost']:,} unaccounted for"
        )


if __name__ == "__main__":
    typer.run(main)
