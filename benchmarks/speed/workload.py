"""What the benchmarks say and load, drawn from the real data."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from training.rows import Row, read_rows

NEWS = (
    "bbc_2004_2005",
    "allsides_2017_2020",
    "wikinews_2019_2020",
    "cnn_highlights",
    "writer_summaries",
    "cnn_mindmap_articles",
)
FAMOUS_SITELINKS = 120
REQUESTS = ("what's in the news", "sport news", "tell me a joke", "tell me a fun fact")
FOLLOW_UPS = ("yes", "sure", "go on", "tell me more", "no", "another one", "something else", "why")


@dataclass(frozen=True)
class Workload:
    data: Path

    @property
    def news_files(self) -> list[Path]:
        return [self.data / "news" / f"{name}.jsonl.gz" for name in NEWS]

    @cached_property
    def articles(self) -> list[Row]:
        return [row for file in self.news_files for row in read_rows(file)]

    def utterances(self, seed: int) -> Iterator[str]:
        """40% follow-ups, 20% real users' turns, 15% real questions, 15% names, 10% requests."""
        dice = random.Random(seed)
        pools = (FOLLOW_UPS, self._user_turns, self._questions, self._asks_for_names, REQUESTS)
        while True:
            yield dice.choice(dice.choices(pools, (40, 20, 15, 15, 10))[0])

    @cached_property
    def _user_turns(self) -> list[str]:
        dialogues = read_rows(self.data / "dialog" / "rated.jsonl.gz")
        turns = (t["text"] for row in dialogues for t in row["turns"] if t["speaker"] == "user")
        return [text for text in turns if text.strip() and len(text) < 500]

    @cached_property
    def _questions(self) -> list[str]:
        return [row["question"] for row in read_rows(self.data / "wikidata" / "questions.jsonl.gz")]

    @cached_property
    def _asks_for_names(self) -> list[str]:
        return [
            f"{opening} {row['label'].lower()}"
            for row in read_rows(self.data / "wikidata" / "entities.jsonl.gz")
            if (row["popularity"]["sitelinks"] or 0) >= FAMOUS_SITELINKS
            for opening in ("any news about", "tell me about")
        ]
