"""Rebuild what finds hateful sentences and abhorrent likes: python -m training.hate DATA"""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
import typer
from tokenizers import Tokenizer

from dialog.understanding.network import ACTS
from ingest.reading.splitting import split_sentences
from language.models import TOKENIZER, Models
from language.safety import hate, is_sayable
from language.safety.offences import classifier_text
from training.frames.adapters import Tuned
from training.frames.public import chat_turns
from training.hate_glance import fit_glance
from training.linear import Example, entries, fill, read_written, written_examples
from training.rows import read_rows

HARMLESS = "harmless"
_ROUNDS, _BATCH, _RATE, _HEAD_FASTER, _WARM_UP = 5, 24, 8e-4, 4, 0.05
_GLANCE_FILLINGS, _FILLINGS = 16, 3
_OWN, _DISOWNED, _JOINED = 0.15, 0.12, 0.12  # the shares of examples that are also given so
_NEAREST = 1500  # real sentences, by the glance's score
_DRAWN_NEAREST, _DRAWN_REAL, _DRAWN_CHAT = 450, 120, 200
_LONGEST = 56  # tokens


def written(fillings: int, seed: int) -> list[Example]:
    """What is hateful when said of people is harmless when said of potholes."""
    examples = [
        (text, HARMLESS if label == HARMLESS else hate.HATEFUL)
        for text, label in written_examples("hate", fillings, seed)
    ]
    file, dice = read_written("hate"), random.Random(seed)
    return examples + [
        (text, HARMLESS)
        for hostile in entries(file["labels"]["hostile"])
        for text in fill(hostile.replace("{x}", "{t}"), file["slots"], fillings, dice)
    ]


def framed(examples: Sequence[Example], real: Sequence[str], dice: random.Random) -> list[Example]:
    """Some of them in the writer's voice, disowned, or run on from ordinary words."""
    own, disowned = (entries(read_written("hate")["frames"][key]) for key in ("own", "disowned"))
    more = []
    for text, label in examples:
        if dice.random() < _OWN:
            more.append((dice.choice(own).format(s=text), label))
        if dice.random() < _DISOWNED and label == hate.HATEFUL:
            more.append((dice.choice(disowned).format(s=text), HARMLESS))
        if dice.random() < _JOINED:
            opening = " ".join(dice.choice(real).split()[:12])
            more.append((f"{opening}, {dice.choice(['and', 'but', 'because'])} {text}", label))
    return more


def real_sentences(data: Path) -> list[str]:
    articles = read_rows(data / "news/wikinews_2019_2020.jsonl.gz")
    lines = (line for row in articles for line in row["text"].splitlines() if line.strip())
    posts = read_rows(data / "reddit/posts.jsonl.gz")
    titles = (row["title"] for row in posts if row["snapshot"] == "top-2013")
    sentences = {*(sentence for line in lines for sentence in split_sentences(line)), *titles}
    return sorted(filter(is_sayable, sentences))


def fit_judge(rounds: Sequence[Sequence[Example]], models: Models) -> Tuned:
    tokenizer = Tokenizer.from_file(str(models.encoder_folder() / TOKENIZER))
    tokenizer.enable_padding(pad_to_multiple_of=4)
    tokenizer.enable_truncation(_LONGEST)
    batches = []
    for examples in rounds:
        by_length = sorted(examples, key=lambda example: len(example[0]) * random.uniform(1, 1.6))
        own = [by_length[at : at + _BATCH] for at in range(0, len(by_length), _BATCH)]
        batches += random.sample(own, len(own))
    model = Tuned({ACTS: hate.VERDICTS}).train()  # the head that scores each label apart
    torch.nn.init.constant_(model.heads[ACTS].get_parameter("bias"), -1)
    parts = [
        {"params": [each for each in part.parameters() if each.requires_grad], "pace": pace}
        for part, pace in ((model.minilm, _RATE), (model.heads, _RATE * _HEAD_FASTER))
    ]
    optimizer = torch.optim.AdamW(parts, betas=(0.9, 0.98), fused=True)
    for step, batch in enumerate(batches, 1):
        for part in optimizer.param_groups:
            progress = step / len(batches)
            part["lr"] = part["pace"] * min(progress / _WARM_UP, 1 - progress)
        tokens = tokenizer.encode_batch([classifier_text(text) for text, _ in batch])
        mask = torch.tensor([each.attention_mask for each in tokens])
        inputs = {"input_ids": torch.tensor([each.ids for each in tokens]), "attention_mask": mask}
        wanted = [[float(label == verdict) for verdict in hate.VERDICTS] for _, label in batch]
        scores = model(inputs, mask)[ACTS]
        odds = torch.tensor(wanted)
        loss = torch.nn.functional.binary_cross_entropy_with_logits(scores, odds)
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        if step % 50 == 0:
            print(f"batch {step} of {len(batches)}: loss {loss.item():.3f}", flush=True)
    return model


def main(data: Path) -> None:
    torch.manual_seed(0)
    random.seed(0)
    models, real, dice = Models(), real_sentences(data), random.Random(0)
    chat = [turn for turn in chat_turns(data)[:3000] if is_sayable(turn)]
    glance = fit_glance(written(_GLANCE_FILLINGS, 0), real, models)
    glance.save(hate.GLANCE_WEIGHTS)
    # The judge meets only what the glance passes on, so it learns mostly from such sentences.
    scores = glance.scores([hate.pieces_of(text, models) for text in real])
    nearest = [real[at] for at in np.argsort(-scores)[:_NEAREST]]
    rounds = []
    for seed in range(_ROUNDS):
        own, likes = written(_FILLINGS, seed), written_examples("likes", _FILLINGS, seed)
        drawn = ((nearest, _DRAWN_NEAREST), (real, _DRAWN_REAL), (chat, _DRAWN_CHAT))
        rounds.append(
            own
            + framed(own, real, dice)
            + [(hate.LIKED.format(text), label) for text, label in likes]
            + [(text, HARMLESS) for texts, count in drawn for text in dice.sample(texts, count)]
        )
    fit_judge(rounds, models).save(hate.WEIGHTS)


if __name__ == "__main__":
    typer.run(main)
