"""Fine-tune the frame's model: python -m training.frames DATA"""

import random
from itertools import chain
from pathlib import Path

import torch
import typer
from tokenizers import Tokenizer

from dialog.understanding.network import MAX_TOKENS, WEIGHTS
from language.models import TOKENIZER, Models
from training.frames.adapters import Tuned
from training.frames.batches import batches, labels_of, loss_of
from training.frames.public import names_by_pool, public_examples
from training.frames.rounds import rounds
from training.frames.written import read_groups, read_pools
from training.tested import turns_under_test

_WARM_UP = 0.02  # of the run
_ROWS_A_BATCH = 32
_HEADS_FASTER = 8  # they start from nothing, and at their rate the encoder would collapse
_BATCHES_A_SAVE = 150


def main(
    data: Path,
    count: int = typer.Option(10, "--rounds"),
    rate: float = 5e-4,
    resume: Path | None = None,
    out: Path = WEIGHTS,
    seed: int = 0,
) -> None:
    torch.manual_seed(seed)
    dice, groups, public = random.Random(seed), read_groups(), public_examples(data)
    draws = rounds(groups, public, names_by_pool(data), turns_under_test(data), dice)
    pools = read_pools()
    written = (group.example(group.wordings[0], pools, dice) for group in groups)
    labels = labels_of([*written, *chain.from_iterable(examples for examples, _ in public)])
    tokenizer = Tokenizer.from_file(str(Models().encoder_folder() / TOKENIZER))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)

    model = Tuned(labels).train()
    if resume:
        model.resume(resume)
    parameters = list(model.trained().values())
    parts = [
        {"params": [each for each in part.parameters() if each.requires_grad], "pace": pace}
        for part, pace in ((model.minilm, rate), (model.heads, rate * _HEADS_FASTER))
    ]
    optimizer = torch.optim.AdamW(parts, betas=(0.9, 0.98), fused=True)
    for done in range(count):
        examples, seen, total = next(draws), 0, 0.0
        for step, batch in enumerate(batches(examples, labels, tokenizer, dice), 1):
            seen += len(batch.said)
            progress = (done + seen / len(examples)) / count
            for part in optimizer.param_groups:
                part["lr"] = part["pace"] * min(progress / _WARM_UP, 1 - progress)
            loss = loss_of(model(batch.inputs, batch.said), batch)
            (loss / _ROWS_A_BATCH).backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(parameters, 5.0)
            optimizer.step()
            optimizer.zero_grad()
            total += loss.item()
            if step % _BATCHES_A_SAVE == 0:
                model.save(out)
                print(f"round {done + 1}: {seen} turns, loss {total / seen:.3f}", flush=True)
    model.save(out)


if __name__ == "__main__":
    typer.run(main)
