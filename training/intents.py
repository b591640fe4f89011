"""Rebuild the intent and yes/no classifiers and the word list: python -m training.intents DATA"""

import gzip
import random
import re
import zlib
from collections import Counter
from importlib.resources import files
from pathlib import Path

import lemminflect
import typer

from benchmarks.rows import Row, read_rows
from dialog.understanding.clauses import find_clauses
from dialog.understanding.lexicon import WORDS_FILE
from dialog.understanding.meaning import WEIGHTS
from dialog.understanding.recall import OTHER
from dialog.understanding.types import Intent
from dialog.understanding.wording import plain_text, split_phrases
from language.models import Models
from training.linear import Example, fit, written_examples

_CHAT_TURNS = 9000
_WRITTEN_WEIGHT = 2
_MAY_BE_AN_INTENT = re.compile(
    r"^(?:yes|no|ok|sure|wow)\b|thank|bye|i (?:love|like|hate|agree)|tell me"
)


def is_held_back(row: Row) -> bool:
    """A fifth of circa's questions, with all of their answers."""
    return zlib.crc32(row["question"].encode()) % 5 == 0


def chat_turns(data: Path) -> list[str]:
    """Turns of everyday talk about films, music and sport, in a fixed random order."""
    rows = read_rows(data / "dialog/conversations.jsonl.gz")
    turns = [turn for row in rows if row["set"] == "self_dialogue" for turn in row["turns"]]
    random.Random(0).shuffle(turns)
    return turns


def intent_examples(data: Path, chat: list[str]) -> list[Example]:
    clinc = [
        (row["text"], OTHER if row["act"] == "out_of_scope" else row["act"])
        for row in read_rows(data / "dialog/acts.jsonl.gz")
        if row["set"] == "clinc_small_talk" and row["split"] == "train"
    ]
    return [*clinc, *written_examples("intents") * _WRITTEN_WEIGHT, *chat_examples(chat)]


def chat_examples(chat: list[str]) -> list[Example]:
    """Everyday talk, labelled by its form, so that the classifier knows when to abstain."""
    sentences = (each for turn in chat[:_CHAT_TURNS] for each in re.split(r"(?<=[.!?]) +", turn))
    examples = []
    for sentence in sentences:
        plain = plain_text(sentence)
        if not plain or len(plain.split()) > 18 or _MAY_BE_AN_INTENT.search(plain):
            continue
        if any(clause.sure for clause in find_clauses(split_phrases(sentence))):
            continue
        to_listener = sentence.endswith("?") and re.search(r"\byour?\b", plain)
        examples.append((sentence, Intent.ASK_BOT.value if to_listener else OTHER))
    return examples


def answer_examples(data: Path) -> list[Example]:
    rows = read_rows(data / "dialog/yes_no.jsonl.gz")
    return [
        (row["answer"], row["label"])
        for row in rows
        if row["label"] in ("yes", "no") and not is_held_back(row)
    ]


def ordinary_words(texts: list[str]) -> list[str]:
    """Words that are mostly written in lower case, and the other forms of those words."""
    counts = Counter(
        word for text in texts for word in re.findall(r"(?<=[a-z,] )[A-Za-z]+\b", text)
    )
    lower = {word: n for word, n in counts.items() if word.islower() and n > counts[word.title()]}
    words = {word for word, n in lower.items() if n >= 5 or lemminflect.getAllLemmas(word)}
    forms = {
        form
        for word in words
        for each in lemminflect.getAllInflections(word).values()
        for form in each
    }
    unseen = {word for word in forms | _descriptions() if counts[word.title()] <= counts[word]}
    described = {
        word for word in _descriptions() if counts[word] >= 3
    }  # "sleepy", despite the Hollow
    return sorted(words | unseen | described | {"i"})


def _descriptions() -> set[str]:
    """LemmInflect's adjectives and trades: what may follow "i am" without being a name."""
    table = gzip.decompress((files(lemminflect) / "resources/lemma_lu.csv.gz").read_bytes())
    pattern = r"^([a-z]{4,})(?=,adj,)|^([a-z]{6,}(?:er|or|ian))(?=,noun,)"
    return {adjective or trade for adjective, trade in re.findall(pattern, table.decode(), re.M)}


def main(data: Path) -> None:
    chat, answers, models = chat_turns(data), answer_examples(data), Models()
    news = [row["text"] for row in read_rows(data / "news/wikinews_2019_2020.jsonl.gz")]
    words = ordinary_words([*chat, *news, *(text for text, _ in answers)])
    WORDS_FILE.write_text("\n".join(words) + "\n", encoding="utf-8")
    examples = [(plain_text(text), label) for text, label in intent_examples(data, chat)]
    fit(examples, models, terms=6000, strength=20, balance=0.45).save(WEIGHTS / "intents.npz")
    examples = [(plain_text(text), label) for text, label in answers]
    fit(examples, models, terms=8000, strength=3).save(WEIGHTS / "yes_no.npz")


if __name__ == "__main__":
    typer.run(main)
