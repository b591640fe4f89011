"""`segue train generator` and `segue evaluate generator`."""

import math
import sys
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Option

from graph.errors import InvalidRequestError
from segue.commands.output import Figures, Json, show

if TYPE_CHECKING:
    from learning.coherence.word_vectors import WordVectors
    from segue.runtime import Runtime

MOST_TESTED = 2000  # pairs


def train(
    file: Annotated[Path, typer.Argument(help='Conversations as JSON Lines: {"turns": [...]}.')],
    folder: Annotated[Path | None, Option(help="For the model and its checkpoint.")] = None,
    filter: Annotated[
        float | None, Option(help="Use only pairs this many sd more coherent than the mean.")
    ] = None,
    variant: Literal["seq2seq", "cgate", "xgate"] = "xgate",
    hidden: Annotated[int, Option(min=8, max=4096, help="The size of the states.")] = 512,
    words: Annotated[int, Option(min=10, max=30_000, help="The vocabulary's size.")] = 12_000,
    hierarchical: Annotated[bool, Option("--hierarchical", help="Encode as HRED does.")] = False,
    personas: Annotated[bool, Option("--personas", help="Model who speaks, and to whom.")] = False,
    persona: Annotated[str, Option(help="The speaker whose manner to take.")] = "",
    coherence: Annotated[float, Option(min=0, max=1, help="c: how closely to follow.")] = 0.6,
    mmi: Annotated[float, Option(min=0, max=1, help="The penalty on generic openings.")] = 0,
    epochs: Annotated[int, Option(min=1)] = 10,
    reward_steps: Annotated[int, Option(min=0, help="Of policy gradient, at the end.")] = 0,
    batch: Annotated[int, Option(min=2)] = 128,
    minutes: Annotated[float, Option(min=0, help="Stop early; a rerun goes on.")] = math.inf,
    json: Json = False,
) -> None:
    """Train a small-talk generator, or go on from its checkpoint."""
    from language.models import require_torch

    require_torch("generator")
    from tqdm import tqdm

    from learning.generation import training
    from learning.generation.corpus import ReplyPair, filter_pairs, read_pairs
    from learning.generation.design import Design
    from learning.generation.generator import Voice
    from segue.runtime import Runtime
    from segue.settings import load_settings

    if persona and not personas:
        raise typer.BadParameter("--persona needs --personas.")
    with Runtime(load_settings()) as runtime:
        vectors, folder = vectors_of(runtime), folder or runtime.data_dir / "generator"
    read, corpus = partial(read_pairs, file, training=True), None
    pairs: list[ReplyPair] = []
    if filter is None:
        pairs += read()
    else:
        corpus = filter_pairs(read, vectors, pairs.append, filter)[1]
    with tqdm(unit="step", mininterval=1 if sys.stderr.isatty() else 30) as bar:

        def report(progress: training.Progress) -> None:
            bar.total = progress.steps
            bar.set_postfix(on=progress.device, perplexity=progress.perplexity, refresh=False)
            bar.update(progress.step - bar.n)

        design = Design(variant, hidden, words, hierarchical, personas)
        course = training.Course(epochs, reward_steps, batch, minutes)
        voice = Voice(coherence, mmi, persona)
        reached = training.train(pairs, vectors, folder, design, course, voice, report)
    show(
        {"pairs": len(pairs), "corpus": corpus, **asdict(reached), "folder": str(folder.resolve())},
        json,
    )
    print("To use it, set dialog.generator_dir to that folder and restart.", file=sys.stderr)


def evaluate(runtime: "Runtime", file: Path) -> Figures:
    """Coherence, against that of the same replies given to the wrong contexts."""
    import random

    from language.models import require_torch

    require_torch("generator")
    from learning.generation.corpus import read_pairs
    from learning.generation.generator import Generator, best_device
    from learning.generation.metrics import quality

    folder = runtime.settings.dialog.generator_dir or runtime.data_dir / "generator"
    generator = Generator.load(folder, best_device())
    held_out = list(read_pairs(file, training=False))
    pairs = held_out or list(read_pairs(file))
    if not pairs:
        raise InvalidRequestError(f"{file} holds no conversation of two or more turns.")
    pairs = random.Random(0).sample(pairs, min(len(pairs), MOST_TESTED))
    contexts, references = [pair.context for pair in pairs], [pair.reply for pair in pairs]
    replies, vectors = generator.replies(contexts), vectors_of(runtime)
    own, shifted = (
        quality(contexts, each, references, vectors)
        for each in (replies, replies[1:] + replies[:1])
    )
    note = None if held_out else "Every row is of the train split, so it may have been fitted to."
    return {"score": own["coh"], "baseline": shifted["coh"], "n": len(pairs), **own, "note": note}


def vectors_of(runtime: "Runtime") -> "WordVectors":
    from learning.coherence.word_vectors import word_vectors

    return word_vectors(runtime.models, runtime.settings.dialog.glove_file)
