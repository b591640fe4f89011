"""How well articles are taken from web pages: python -m benchmarks.pages DATA"""

import gzip
import re
from collections import Counter
from pathlib import Path
from statistics import mean

import typer

from graph.model import SentenceForm
from ingest.document import Document
from ingest.files.page import page_document
from training.rows import read_rows


def shingles(text: str) -> Counter[tuple[str, ...]]:
    words = re.findall(r"\w+", text)
    return Counter(zip(words, words[1:], words[2:], words[3:], strict=False))


def main(data: Path) -> None:
    folder = data / "pages"
    precisions, recalls = [], []
    rows = read_rows(folder / "ground_truth.jsonl.gz")
    for row in rows:
        html = gzip.decompress((folder / row["file"]).read_bytes())
        entry = page_document(html, row["url"], row["file"])
        blocks = entry.body.blocks if isinstance(entry, Document) else ()
        # The benchmark's articles have no captions.
        found = shingles(" ".join(b.text for b in blocks if b.form is not SentenceForm.CAPTION))
        wanted = shingles(row["text"])
        right = (found & wanted).total()
        precisions.append(right / max(found.total(), 1))
        recalls.append(right / wanted.total())
    precision, recall = mean(precisions), mean(recalls)
    f1 = 2 * precision * recall / (precision + recall)
    print(f"{len(rows)} pages: precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}")


if __name__ == "__main__":
    typer.run(main)
