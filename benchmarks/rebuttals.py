"""Claims and their rebuttals in real articles: python -m benchmarks.rebuttals DATA"""

import random
import re
from pathlib import Path

import typer

from graph.model import Reading
from ingest.document import Document
from ingest.reading.reader import read_documents
from language.models import Models
from training.rows import read_rows

SETS = ("allsides_2017_2020", "bbc_2004_2005")
UNSEEN = 80  # the rules were mended after reading the articles before this one

_DENIES = re.compile(r"\bden(y|ie[sd])\b")
_CUE = re.compile(
    r"\b(den(y|ie[sd]|ying|ials?)|refut\w+|debunk\w+|false(ly)?|untrue|not true|no evidence"
    r"|baseless|unfounded|hoax|pleaded not guilty|acquitted|cleared of|disputed?s?"
    r"|(reject|dismiss)\w* (the|those|these|such|that) (\w+ )?"
    r"(claim|allegation|report|accusation|suggestion|charge)s?"
    r"|correction|incorrect\w*|misleading|inaccurate)\b",
    re.IGNORECASE,
)


def main(data: Path, start: int = UNSEEN, count: int = 45) -> None:
    """Print, to be judged, each told sentence of the articles in which somebody denies something.

    A line is its position, then `>` and the position of its rebuttal if it was given one.
    """
    rows = [row for name in SETS for row in read_rows(data / "news" / f"{name}.jsonl.gz")]
    random.Random(7).shuffle(rows)
    chosen = [row for row in rows if _DENIES.search(row["text"])][start : start + count]
    documents = [Document(key=row["id"], title=row["title"], text=row["text"]) for row in chosen]
    for reading in read_documents(documents, Models()):
        if not isinstance(reading, Reading):
            continue
        answer = reading.post.title_rebutted_by
        print(f"\n#{'' if answer is None else f'>{answer}'} {reading.post.title}")
        told = [each for each in reading.sentences if each.step is not None or each.in_summary]
        answers = {each.rebutted_by for each in told} | {answer}
        for each in reading.sentences:
            if each in told or each.position in answers or _CUE.search(each.text):
                tie = "" if each.rebutted_by is None else f">{each.rebutted_by}"
                print(f"{each.position}{tie}{'' if each in told else ' (untold)'} {each.text}")


if __name__ == "__main__":
    typer.run(main)
