"""Streams the most coherent pairs of a corpus's train split to standard output."""

import argparse
import json
import sys
from functools import partial
from pathlib import Path

from language.models import Models
from learning.coherence.word_vectors import word_vectors
from learning.generation.corpus import ReplyPair, filter_pairs, read_pairs


def write(pair: ReplyPair) -> None:
    speakers = [pair.speaker, pair.addressee]
    print(json.dumps({"context": pair.context, "turns": [pair.reply], "speakers": speakers}))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--deviations", type=float, default=2)
    parser.add_argument("--glove", type=Path)
    options = parser.parse_args()
    read = partial(read_pairs, options.file, training=True)
    vectors = word_vectors(Models(), options.glove)
    bar, figures = filter_pairs(read, vectors, write, options.deviations)
    print(json.dumps({"threshold": bar, **figures}), file=sys.stderr)


if __name__ == "__main__":
    main()
