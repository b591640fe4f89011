"""Time and memory to ingest a PDF of 300 pages: python -m benchmarks.long_pdf DATA"""

import resource
import subprocess
import sys
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import pypdfium2
import typer

from tests.ingest.files.writers import pdf
from training.rows import read_rows

ARTICLES = 300  # which fill more than 300 pages


def main(data: Path) -> None:
    outline = []
    for row in read_rows(data / "answers" / "news_articles.jsonl.gz")[:ARTICLES]:
        outline.append(("heading", escape(row["title"])))
        outline += [("prose", escape(line)) for line in row["text"].splitlines() if line.strip()]
    with TemporaryDirectory() as folder:
        book = pypdfium2.PdfDocument(pdf("Handbook", outline))
        while len(book) > 300:
            book.del_page(300)
        book.save(Path(folder, "handbook.pdf"))
        Path(folder, "segue.toml").write_text('data_dir = "data"\n[ingest]\nworkers = 0\n')
        start = perf_counter()
        command = [sys.executable, "-m", "segue", "ingest", "handbook.pdf"]
        subprocess.run(command, cwd=folder, check=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(
        f"{len(book)} pages: {perf_counter() - start:.0f} s, {used.ru_utime + used.ru_stime:.0f} s "
        f"of CPU, {used.ru_maxrss / 1024:.0f} MB at most"
    )


if __name__ == "__main__":
    typer.run(main)
