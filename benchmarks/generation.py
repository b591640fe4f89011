"""The table of Xu et al. (2018) on conversations.jsonl.gz. A rerun resumes from --folder."""

import argparse
import json
import multiprocessing
import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import torch

from dialog.coherence.words import WordVectors, from_glove, word_vectors
from dialog.generation.corpus import Pair, filter_pairs, read_pairs
from dialog.generation.design import Design
from dialog.generation.generator import Generator, Voice, best_device
from dialog.generation.metrics import quality
from dialog.generation.training import Course, Progress, train

TEST_PAIRS = 2000
MMI = 0.5
LEVELS = (0.0, 0.2, 0.4, 0.6, 0.8, 1.0)
SMALL_BATCH, SMALL_EPOCHS = 32, 15  # for the filtered corpus
PROMPTS = (
    ("Do you like scary movies?",),
    ("What did you do last night?", "I went to a concert with my sister."),
    ("Who do you support?", "The Packers. I hope they reach the playoffs this year."),
    ("I have been listening to a lot of jazz lately.",),
)


@dataclass(frozen=True)
class Job:
    name: str
    design: Design
    filtered: bool = False
    reward_epochs: int = 0


def jobs(hidden: int) -> list[Job]:
    plain, xgate = Design("seq2seq", hidden), Design("xgate", hidden)
    table = [Job("seq2seq", plain), Job("cgate", Design("cgate", hidden)), Job("xgate", xgate)]
    return [
        *table,
        *(replace(job, name=f"{job.name}-filtered", filtered=True) for job in table),
        Job("seq2seq-reward", plain, reward_epochs=1),
        Job("xgate-hred-personas", replace(xgate, hierarchical=True, personas=True)),
    ]


def voices(job: Job) -> Iterator[tuple[str, Voice]]:
    if job.design.variant == "seq2seq":
        yield from (("greedy", Voice()), ("mmi", Voice(mmi=MMI)))
    else:
        yield from ((f"c={level}", Voice(coherence=level)) for level in LEVELS)


def run(
    options: argparse.Namespace, tests: dict[str, list[Pair]], work: tuple[Job, list[Pair]]
) -> None:
    (job, pairs), vectors = work, _vectors(options.glove)
    torch.set_num_threads(1)
    torch.set_float32_matmul_precision("high")
    course = Course(options.epochs, job.reward_epochs, options.batch, options.minutes)
    if job.filtered:
        course = replace(course, epochs=SMALL_EPOCHS, batch=SMALL_BATCH)
    folder = options.folder / job.name
    reached = train(pairs, vectors, folder, job.design, course, Voice(), partial(_log, job))
    generator = Generator.load(folder, best_device())
    size = sum(each.numel() for each in generator.network.parameters())
    _print(model=job.name, parameters=size, epochs=reached.epoch, device=reached.device)
    for name, voice in voices(job):
        voice = replace(voice, persona=generator.voice.persona)
        figures = {
            test: _figures(held, generator.replies([p.context for p in held], 0, voice), vectors)
            for test, held in tests.items()
        }
        _print(model=job.name, voice=name, **figures, samples=generator.replies(PROMPTS, 0, voice))


def _figures(pairs: Sequence[Pair], replies: Sequence[str], vectors: WordVectors) -> Any:
    figures = quality([p.context for p in pairs], replies, [p.reply for p in pairs], vectors)
    return {name: round(value, 3) for name, value in figures.items()}


def _vectors(glove: Path | None) -> WordVectors:
    if glove:
        return from_glove(glove)
    from language.models import Models

    return word_vectors(Models(), None)


def _log(job: Job, progress: Progress) -> None:
    if progress.epoch.is_integer():
        print(f"{job.name} {progress.epoch:g}: {progress.perplexity:.1f}", file=sys.stderr)


def _print(**row: object) -> None:
    print(json.dumps(row), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--folder", type=Path, required=True)
    parser.add_argument("--glove", type=Path)
    parser.add_argument("--hidden", type=int, default=512)
    parser.add_argument("--epochs", type=int, default=10)
    parser.add_argument("--batch", type=int, default=256)
    parser.add_argument("--minutes", type=float, default=Course.minutes, help="for each model")
    parser.add_argument("--processes", type=int, default=1)
    options = parser.parse_args()
    read = partial(read_pairs, options.data / "dialog" / "conversations.jsonl.gz")
    vectors, raw, dev = (
        _vectors(options.glove),
        list(read(training=True)),
        list(read(training=False)),
    )
    filtered: list[Pair] = []
    bar, figures = filter_pairs(lambda: raw, vectors, filtered.append)
    random.Random(0).shuffle(dev)
    coherent = [pair for pair in dev if vectors.coherence(pair.context, pair.reply) > bar]
    tests = {"filtered": coherent[:TEST_PAIRS], "raw": dev[:TEST_PAIRS]}
    _print(bar=bar, **figures, tests={name: len(pairs) for name, pairs in tests.items()})
    truth = {name: _figures(held, [p.reply for p in held], vectors) for name, held in tests.items()}
    _print(model="people", **truth)
    work = [(job, filtered if job.filtered else raw) for job in jobs(options.hidden)]
    with multiprocessing.get_context("spawn").Pool(options.processes) as pool:
        pool.map(partial(run, options, tests), work, chunksize=1)


if __name__ == "__main__":
    main()
