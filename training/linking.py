"""Rebuilds the linker's word list and model: python -m training.linking DATA"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import typer
from lemminflect import getAllLemmas
from sklearn.neural_network import MLPClassifier
from wordfreq import top_n_list, zipf_frequency

from graph.names import name_key
from language.linking.features import Evidence
from language.linking.index import NameIndex
from language.linking.running_text import WEIGHTS
from language.linking.spans import find_spans
from language.words import LEXICON, Usage, tokenize
from training.linking_rows import gold_links, is_fitted, is_ignored, load_index, trimmed
from training.rows import Row, read_rows

WORDS = 50_000
NETWORKS = 4  # averaged, since each alone depends on its seed


def save_words() -> None:
    entries: dict[str, tuple[int, int]] = {}
    for word in top_n_list("en", WORDS):
        key = name_key(word)
        if key.isascii() and key.isalpha():
            usage = sum(Usage[part] for part in getAllLemmas(word) if part in Usage.__members__)
            entries.setdefault(key, (round(zipf_frequency(word, "en") * 10), usage))
    words = sorted(entries)
    zipfs, usages = np.array([entries[word] for word in words], np.uint8).T
    packed = np.frombuffer(" ".join(words).encode(), np.uint8)
    np.savez_compressed(LEXICON, words=packed, zipf=zipfs, usage=usages)


def training_rows(data: Path) -> Iterator[Row]:
    for row in filter(is_fitted, read_rows(data / "wikidata/linking.jsonl.gz")):
        yield row
        if row["set"] == "mintaka" and len(row["text"].lower()) == len(row["text"]):
            yield row
            yield {**row, "text": row["text"].lower()}  # as it would be typed or spoken
    for row in read_rows(data / "dialog/acts.jsonl.gz"):
        is_small_talk = row["set"] == "clinc_small_talk" and row["split"] == "train"
        if is_small_talk and row["act"] in NAMELESS_INTENTS:
            yield {"text": row["text"], "mentions": []}


NAMELESS_INTENTS = frozenset(
    {
        "greeting",
        "goodbye",
        "thank_you",
        "yes",
        "no",
        "maybe",
        "repeat",
        "cancel",
        "how_old_are_you",
    }
    | {"are_you_a_bot", "what_is_your_name", "what_are_your_hobbies", "meaning_of_life"}
)


def examples(index: NameIndex, row: Row) -> Iterator[tuple[list[float], bool]]:
    tokens, gold = tokenize(row["text"]), trimmed(row, gold_links(row))
    evidence = Evidence(index, row["text"], tokens, ())
    for span, meaning, features in evidence.readings(find_spans(index, tokens)):
        link = (tokens[span.first].start, span.end, meaning.topic.id)
        is_right = trimmed(row, {link}) <= gold
        if is_right or not is_ignored(row, *link):
            yield features, is_right


def save_model(index: NameIndex, data: Path) -> None:
    pairs = [pair for row in training_rows(data) for pair in examples(index, row)]
    features = np.array([each for each, _ in pairs], np.float32)
    labels = np.array([label for _, label in pairs])
    networks = [
        MLPClassifier((32,), alpha=0.01, learning_rate_init=0.003, max_iter=25, random_state=seed)
        for seed in range(NETWORKS)
    ]
    for network in networks:
        network.fit(features, labels)
    np.savez_compressed(
        WEIGHTS,
        hidden=np.hstack([network.coefs_[0] for network in networks]),
        hidden_bias=np.hstack([network.intercepts_[0] for network in networks]),
        output=np.hstack([network.coefs_[1].ravel() for network in networks]) / NETWORKS,
        output_bias=np.mean([network.intercepts_[1] for network in networks]),
    )


def main(data: Path) -> None:
    save_words()
    save_model(load_index(data), data)


if __name__ == "__main__":
    typer.run(main)
