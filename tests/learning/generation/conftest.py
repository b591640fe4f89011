"""A toy language, small enough to learn in seconds: a reply takes up the hobby, or does not."""

import json
import random

import numpy as np
import pytest

from learning.coherence.word_vectors import from_glove, tokens
from learning.generation.corpus import read_pairs

HOBBIES = ["knitting", "rowing", "baking", "juggling", "hiking", "painting", "fishing", "singing"]
OPENINGS = ["I spent the weekend {}.", "{} is on again.", "My evenings go on {}."]
REPLIES = ["I am into {} too.", "Why {}?", "Is that so?", "Well, well."]


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture(scope="session")
def glove(tmp_path_factory):
    words = sorted(set(tokens(" ".join(HOBBIES + OPENINGS + REPLIES))))
    table = np.random.default_rng(0).normal(size=(len(words), 32))
    table[[words.index(hobby) for hobby in HOBBIES]] *= 3
    file = tmp_path_factory.mktemp("vectors") / "glove.txt"
    lines = (" ".join([word, *map(str, row)]) for word, row in zip(words, table, strict=True))
    file.write_text("\n".join(lines))
    return file


@pytest.fixture(scope="session")
def vectors(glove):
    return from_glove(glove)


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    dice, rows = random.Random(0), []
    for number in range(400):
        hobby = dice.choice(HOBBIES)
        turns = [dice.choice(each).format(hobby) for each in (OPENINGS, REPLIES)]
        rows.append({"turns": turns, "split": "train" if number < 330 else "dev"})
    return write_rows(tmp_path_factory.mktemp("corpus") / "talk.jsonl", rows)


@pytest.fixture(scope="session")
def pairs(corpus):
    return list(read_pairs(corpus, training=True))


@pytest.fixture(scope="session")
def one_thread():
    """Networks this small only lose by sharing their work."""
    torch = pytest.importorskip("torch")
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)
