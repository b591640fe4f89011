"""The table of Xu et al. (2018), as JSON Lines. A rerun resumes from --folder."""

import argparse
import json
import random
import shutil
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from language.models import Models
from learning.coherence.word_vectors import WordVectors, word_vectors
from learning.files import read_rows
from learning.generation.corpus import Conversation, ReplyPair, filter_pairs
from learning.generation.design import Design
from learning.generation.generator import Generator, Voice, best_device
from learning.generation.metrics import quality
from learning.generation.training import Course, train

DEV_PAIRS = 500
MMI = 0.5
LEVELS = (0.0, 0.2, 0.4, 0.6, 0.8, 1.0)
PROMPTS = (
    ("Do you like scary movies?",),
    ("What did you do last night?", "I went to a concert with my sister."),
    ("Who do you support?", "The Packers. I hope they reach the playoffs this year."),
    ("I have been listening to a lot of jazz lately.",),
)


@dataclass(frozen=True)
class Experiment:
    name: str
    design: Design
    pairs: Sequence[ReplyPair]
    course: Course
    goes_on_from: str | None = None


def jobs(
    options: argparse.Namespace, raw: list[ReplyPair], filtered: list[ReplyPair]
) -> Iterator[Experiment]:
    xgate = Design("xgate", options.hidden, options.words)
    plain, course = replace(xgate, variant="seq2seq"), Course(options.epochs, batch=options.batch)
    longer = replace(course, epochs=2 * options.epochs)
    designs = (xgate, plain, replace(xgate, variant="cgate"))
    yield from (Experiment(design.variant, design, raw, course) for design in designs)
    yield from (Experiment(f"{each.variant}-filtered", each, filtered, longer) for each in designs)
    tuned = replace(course, reward_steps=options.reward_steps)
    yield Experiment("seq2seq-reward", plain, raw, tuned, goes_on_from="seq2seq")
    full = replace(xgate, hierarchical=True, personas=True)
    yield Experiment("xgate-hred-personas-filtered", full, filtered, longer)


def voices(job: Experiment) -> Iterator[tuple[str, Voice]]:
    if job.design.variant == "seq2seq":
        yield from (("greedy", Voice()), ("mmi", Voice(mmi=MMI)))
    else:
        yield from ((f"c={level}", Voice(coherence=level)) for level in LEVELS)


def run(
    job: Experiment, folder: Path, tests: dict[str, list[ReplyPair]], vectors: WordVectors
) -> None:
    if job.goes_on_from and not folder.exists():
        shutil.copytree(folder.with_name(job.goes_on_from), folder)
    started = time.process_time()
    reached = train(job.pairs, vectors, folder, job.design, job.course, Voice())
    seconds = round(time.process_time() - started)
    generator = Generator.load(folder, best_device())
    size = sum(each.numel() for each in generator.network.parameters())
    _print(model=job.name, parameters=size, pairs=len(job.pairs), seconds=seconds, **vars(reached))
    for name, voice in voices(job):
        voice = replace(voice, persona=generator.voice.persona)
        figures = {
            test: _figures(held, generator.replies([p.context for p in held], 0, voice), vectors)
            for test, held in tests.items()
        }
        _print(model=job.name, voice=name, **figures, samples=generator.replies(PROMPTS, 0, voice))


def _figures(pairs: Sequence[ReplyPair], replies: Sequence[str], vectors: WordVectors) -> object:
    figures = quality([p.context for p in pairs], replies, [p.reply for p in pairs], vectors)
    return {name: round(value, 3) for name, value in figures.items()}


def _print(**row: object) -> None:
    print(json.dumps(row), flush=True)


def _split(file: Path) -> tuple[list[ReplyPair], list[ReplyPair], list[ReplyPair]]:
    """Nine tenths of the train split's conversations, the other tenth, and the dev split."""
    rows = list(read_rows(file, Conversation))
    random.Random(0).shuffle(rows)
    own = [row for row in rows if row.split == "train"]
    parts = (own[len(own) // 10 :], own[: len(own) // 10], [r for r in rows if r.split != "train"])
    fitted, held, dev = ([pair for row in part for pair in row.pairs()] for part in parts)
    return fitted, held, dev


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--folder", type=Path, required=True)
    parser.add_argument("--hidden", type=int, default=Design.hidden)
    parser.add_argument("--words", type=int, default=Design.words)
    parser.add_argument("--epochs", type=int, default=Course.epochs)
    parser.add_argument("--batch", type=int, default=Course.batch)
    parser.add_argument("--reward-steps", type=int, default=50)
    parser.add_argument("--pairs", type=int, help="train on no more than this many raw pairs")
    options = parser.parse_args()
    vectors = word_vectors(Models(), None)
    raw, held, dev = _split(options.data / "dialog/conversations.jsonl.gz")
    filtered: list[ReplyPair] = []
    bar, figures = filter_pairs(lambda: raw, vectors, filtered.append)
    tests = {
        "coherent": [pair for pair in held if vectors.coherence(pair.context, pair.reply) > bar],
        "dev": random.Random(0).sample(dev, DEV_PAIRS),
    }
    _print(bar=bar, **figures, tests={name: len(pairs) for name, pairs in tests.items()})
    truth = {name: _figures(each, [p.reply for p in each], vectors) for name, each in tests.items()}
    _print(model="people", **truth)
    for job in jobs(options, raw[: options.pairs], filtered):
        run(job, options.folder / job.name, tests, vectors)


if __name__ == "__main__":
    main()
