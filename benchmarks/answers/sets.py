"""The question sets, the graphs that they are put to, and what counts as right."""

import random
import re
import shutil
import zlib
from collections.abc import Iterator, Sequence
from enum import StrEnum
from pathlib import Path

from benchmarks.speed.clients import command
from graph.model import Post, PostKind, Reading, Sentence
from segue.runtime import Runtime
from segue.settings import Settings
from training.rows import Row, read_rows

SITES = Path(__file__).parent.parent / "held_out"
LONGEST_REPLY = 80  # words
FILLER_SENTENCES = 6


class Half(StrEnum):
    WATCHED = "watched"  # its replies were read while the answerer was built
    HELD_BACK = "held-back"
    BOTH = "both"


def questions(file: Path, half: Half, sample: int | None) -> list[Row]:
    rows = [
        row
        for row in read_rows(file)
        if half is not (Half.WATCHED if zlib.crc32(row["id"].encode()) % 2 else Half.HELD_BACK)
    ]
    return random.Random(0).sample(rows, min(sample or len(rows), len(rows)))


def holds_answer(reply: str, answer: str) -> bool:
    return len(reply.split()) <= LONGEST_REPLY and _compared(answer) in _compared(reply)


def _compared(text: str) -> str:
    words = (word for word in re.findall(r"\w+", text.lower()) if word not in ("a", "an", "the"))
    return f" {' '.join(words)} "


def ingested(content: Path, kept: Path) -> Path:
    """A data folder in `kept`, built the first time."""
    folder = kept / content.name.partition(".")[0]
    if not folder.exists():
        command(folder.with_suffix(".new"), "ingest", content)
        folder.with_suffix(".new").rename(folder)
    return folder


def padded(base: Path, articles: Sequence[Row], posts: int) -> Path:
    """With filler up to `posts`. It is stored unread and unranked, so it is quick to build."""
    folder = base.with_name(f"{base.name}-{posts}")
    if not folder.exists():
        new = Path(shutil.copytree(base, folder.with_suffix(".new"), dirs_exist_ok=True))
        with Runtime(Settings(data_dir=new)) as runtime:
            runtime.store.writer.store_readings(_filler(articles, posts - len(articles)))
        new.rename(folder)
    return folder


def _filler(articles: Sequence[Row], count: int) -> Iterator[Reading]:
    """Words drawn from the articles, so that each is as common as it really is."""
    dice, words = random.Random(0), [word for row in articles for word in row["text"].split()]
    for number in range(count):
        title, *texts = (
            " ".join(dice.choices(words, k=length)) for length in (10, *[24] * FILLER_SENTENCES)
        )
        sentences = (
            Sentence(id=f"filler{number}-{at}", position=at, text=text, quote=text)
            for at, text in enumerate(texts)
        )
        post = Post(id=f"filler{number}", kind=PostKind.ARTICLE, title=title, source="filler")
        yield Reading(post=post, sentences=tuple(sentences))
