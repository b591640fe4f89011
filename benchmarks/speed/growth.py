"""A large graph, made by varying the real one."""

import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from graph.model import Reading
from graph.storing.posts import load_readings
from graph.storing.schema import POST
from graph.times import DAY
from segue.runtime import Runtime
from segue.settings import Settings

MONTH = 30 * DAY


def grow(folder: Path, posts: int) -> None:
    with Runtime(Settings(data_dir=folder)) as runtime:
        store = runtime.store
        ids = sorted(row["id"] for row in store.engine.scan(POST, "id"))
        real = list(load_readings(store.engine, ids))
        store.writer.store_readings(islice(_variants(real), max(posts - len(real), 0)))
        runtime.job.pipeline.finish(int(time.time()))


def _variants(real: Sequence[Reading]) -> Iterator[Reading]:
    """Each keeps its original's topics and length; its words are shuffled, so it is no copy."""
    dice = random.Random(0)

    def shuffled(text: str) -> str:
        words = text.split()
        return " ".join(dice.sample(words, len(words)))

    for number, reading in enumerate(cycle(real)):
        post, key = reading.post, f"v{number}"
        published = post.published and post.published - dice.randrange(MONTH)
        title = post.title and shuffled(post.title)
        texts = [shuffled(sentence.text) for sentence in reading.sentences]
        yield replace(
            reading,
            post=replace(post, id=key, title=title, url=None, published=published, story=""),
            sentences=tuple(
                replace(sentence, id=f"{key}-{sentence.position}", text=text, quote=text)
                for sentence, text in zip(reading.sentences, texts, strict=True)
            ),
            comments=(),
        )
