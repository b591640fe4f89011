"""What the benchmarks say and load, drawn from the real data."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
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
KNOWN_SITELINKS = 60
LONG_REMARK = 15  # words
REQUESTS = ("what's in the news", "sport news", "tell me a joke", "tell me a fun fact")
FOLLOW_UPS = ("yes", "sure", "go on", "tell me more", "no", "another one", "something else", "why")
OPENINGS = ("any news about", "tell me about", "let's talk about", "what do you know about")
CHOICE = "choice"

Mix = Mapping[str, int]  # each kind of turn's weight; a clarification is also always answered

_PLAIN = {"follow-up": 30, "request": 10, "short remark": 5}
_DEAR = {"name": 20, "shared name": 10, "long remark": 15}
WITHOUT_QUESTIONS: Mix = _PLAIN | _DEAR
USUAL: Mix = {**WITHOUT_QUESTIONS, "fact question": 5}
WITH_ARCHIVE_QUESTIONS: Mix = {**USUAL, "archive question": 10}


@dataclass(frozen=True)
class Workload:
    data: Path

    @property
    def news_files(self) -> list[Path]:
        return [self.data / "news" / f"{name}.jsonl.gz" for name in NEWS]

    @cached_property
    def articles(self) -> list[Row]:
        return [row for file in self.news_files for row in read_rows(file)]

    def user(self, seed: int, mix: Mix = USUAL) -> "User":
        return User(self.sayings, mix, seed, random.Random(seed))

    @cached_property
    def names(self) -> list[str]:
        return [
            row["label"].lower()
            for row in read_rows(self.data / "wikidata" / "entities.jsonl.gz")
            if (row["popularity"]["sitelinks"] or 0) >= KNOWN_SITELINKS
        ]

    @cached_property
    def sayings(self) -> Mapping[str, Sequence[str]]:
        """By kind. Remarks and questions are real people's, and there are thousands of each."""
        dialogues = read_rows(self.data / "dialog" / "rated.jsonl.gz")
        turns = (t["text"] for row in dialogues for t in row["turns"] if t["speaker"] == "user")
        remarks = [text for text in turns if text.strip() and len(text) < 500 and "?" not in text]
        names = self.names
        surnames = Counter(name.split()[1] for name in names if len(name.split()) == 2)
        shared = [name for name, bearers in surnames.items() if bearers > 1]
        return {
            "follow-up": FOLLOW_UPS,
            "request": REQUESTS,
            "short remark": [text for text in remarks if len(text.split()) < LONG_REMARK],
            "long remark": [text for text in remarks if len(text.split()) >= LONG_REMARK],
            "name": [f"{opening} {name}" for name in names for opening in OPENINGS],
            "shared name": [f"{opening} {name}" for name in shared for opening in OPENINGS],
            "fact question": self._questions("wikidata/questions.jsonl.gz"),
            "archive question": self._questions("answers/news_questions.jsonl.gz"),
        }

    def _questions(self, file: str) -> list[str]:
        return [row["question"] for row in read_rows(self.data / file)]


@dataclass(frozen=True)
class User:
    sayings: Mapping[str, Sequence[str]]
    mix: Mix
    seed: int
    dice: random.Random

    def after(self, reply: Row) -> tuple[str, str]:
        """The kind of the next turn, and its words."""
        if reply["skill"] == "clarify":
            return CHOICE, self.dice.choice(("the first one", "the second one"))
        [kind] = self.dice.choices(list(self.mix), list(self.mix.values()))
        return kind, self.dice.choice(self.sayings[kind])
