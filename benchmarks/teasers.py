"""How many chain sentences get a teaser: python -m benchmarks.teasers DATA"""

import json
import random
from collections import Counter
from pathlib import Path

import typer

from graph.model import Reading, chain_of
from ingest.document import Document
from ingest.questions.generate import OPENING
from ingest.reading.reader import read_documents
from language.models import Models
from training.rows import read_rows

SETS = ("bbc_2004_2005", "allsides_2017_2020", "wikinews_2019_2020", "cnn_highlights")
BATCH = 300
UNSEEN = 9  # the rules were written against the other batches


def articles(data: Path, batch: int) -> list[Document]:
    rows = [row for name in SETS for row in read_rows(data / "news" / f"{name}.jsonl.gz")]
    random.Random(1).shuffle(rows)
    chosen = rows[batch * BATCH : (batch + 1) * BATCH]
    return [Document(key=row["id"], title=row["title"], text=row["text"]) for row in chosen]


def chain_steps(reading: Reading) -> list[dict[str, str | None]]:
    """Each chain sentence that has something before it, and so could be teased."""
    chain = chain_of(reading.sentences)
    heard = [reading.post.title] if reading.post.title else []
    steps: list[dict[str, str | None]] = []
    for sentence in chain:
        if heard:
            asked = {"teaser": sentence.teaser, "question": sentence.question}
            steps.append({"heard": " ".join(heard), **asked, "text": sentence.text})
        heard.append(sentence.text)
    return steps


def main(data: Path, batch: int = UNSEEN, sample: Path | None = None) -> None:
    """With --sample, write 200 teasers to that file to be judged, each in its context."""
    results = read_documents(articles(data, batch), Models())
    steps = [step for r in results if isinstance(r, Reading) for step in chain_steps(r)]
    teased = [step for step in steps if step["teaser"]]
    print(f"Teasers for {len(teased) / len(steps):.1%} of {len(steps)} chain sentences")
    kinds = Counter(str(step["teaser"]).removeprefix(OPENING).split()[0] for step in teased)
    for word, count in kinds.most_common():
        print(f"  {word}: {count / len(steps):.1%}")
    if sample:
        chosen = random.Random(batch).sample(teased, min(200, len(teased)))
        sample.write_text("".join(json.dumps(step) + "\n" for step in chosen), encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
