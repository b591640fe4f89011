"""Fine-tunes the reranker's adapters: python -m training.answers.reranker DATA

It reads the model-written examples, and dialog/question_generation.jsonl.gz (SQuAD) so that the
model does not forget how to read other prose.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import torch
import typer
from tokenizers import Encoding, Tokenizer
from torch import Tensor, nn
from transformers import AutoModelForSequenceClassification

from language.models import RERANKER, TOKENIZER, Models
from language.reranker import ADAPTERS, MAX_PAIR_TOKENS, with_lead
from training.answers.matters import EXAMPLES, tested_questions
from training.answers.pairs import Pair, WrittenPairs, squad_pairs
from training.frames.adapters import Adapter
from training.tested import HELD_OUT

_FROM_SQUAD = 0.1
_ROWS_A_BATCH = 24
_WARM_UP = 0.03  # of the run
_SCALE = 2.0  # the model's score is twice the log odds, which keeps it near its old range
_DOUBT = 0.02  # that a label is right
_KEPT = 0.7  # of the change; all of it does no better, and forgets more
_BATCHES_A_SAVE = 100

Batch = tuple[dict[str, Tensor], Tensor]


def _batches(pairs: Sequence[Pair], dice: random.Random) -> Iterator[Batch]:
    """Of pairs that are about as long as each other, so that little is padding."""
    tokenizer = Tokenizer.from_file(str(Models().encoder_folder() / TOKENIZER))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_PAIR_TOKENS)
    rows = [(tokenizer.encode(p.question, with_lead(p.lead, p.passage)), p.answers) for p in pairs]
    dice.shuffle(rows)
    rows.sort(key=lambda row: len(row[0]))
    starts = range(0, len(rows), _ROWS_A_BATCH)
    for start in dice.sample(starts, len(starts)):
        tokens, labels = zip(*rows[start : start + _ROWS_A_BATCH], strict=True)
        yield _padded(tokens), torch.tensor(labels).float().clamp(_DOUBT, 1 - _DOUBT)


def _padded(rows: Sequence[Encoding]) -> dict[str, Tensor]:
    for row in rows:
        row.pad(len(rows[-1]))
    return {
        "input_ids": torch.tensor([row.ids for row in rows]),
        "token_type_ids": torch.tensor([row.type_ids for row in rows]),
        "attention_mask": torch.tensor([row.attention_mask for row in rows]),
    }


def _adapted() -> nn.Module:
    model = AutoModelForSequenceClassification.from_pretrained(
        RERANKER, hidden_dropout_prob=0, attention_probs_dropout_prob=0, attn_implementation="eager"
    )
    model.requires_grad_(False)
    for name, layer in list(model.bert.encoder.named_modules()):
        if isinstance(layer, nn.Linear):
            model.bert.encoder.set_submodule(name, Adapter(layer))
    adapted: nn.Module = model
    return adapted


def _save(trained: Mapping[str, Tensor], out: Path) -> None:
    arrays = {
        name.removeprefix("bert."): (each.detach() * _KEPT ** name.endswith("up")).half().numpy()
        for name, each in trained.items()
    }
    np.savez_compressed(out, allow_pickle=False, **arrays)


def _resume(trained: Mapping[str, Tensor], saved: Path) -> None:
    with np.load(saved) as stored, torch.no_grad():
        for name, each in trained.items():
            values = torch.from_numpy(stored[name.removeprefix("bert.")])
            each.copy_(values / _KEPT ** name.endswith("up"))


def main(
    data: Path,
    pairs: int = 36_000,
    rate: float = 6e-4,
    out: Path = ADAPTERS,
    seed: int = 0,
    resume: Path | None = None,
) -> None:
    torch.manual_seed(seed)
    dice = random.Random(seed)
    tested = tested_questions(HELD_OUT.parent, EXAMPLES / "sites")
    drawn = list(islice(squad_pairs(data, dice), round(pairs * _FROM_SQUAD)))
    drawn += islice(WrittenPairs(Models().encoder, tested, dice), pairs - len(drawn))

    model = _adapted()
    trained = {name: each for name, each in model.named_parameters() if each.requires_grad}
    if resume:
        _resume(trained, resume)
    optimizer = torch.optim.AdamW(trained.values(), betas=(0.9, 0.98), fused=True)
    steps, losses = -(-pairs // _ROWS_A_BATCH), []
    for step, (inputs, labels) in enumerate(_batches(drawn, dice), 1):
        optimizer.param_groups[0]["lr"] = rate * min(step / steps / _WARM_UP, 1 - step / steps)
        with torch.autocast("cpu", torch.bfloat16):
            scores = model(**inputs).logits[:, 0].float()
        loss = nn.functional.binary_cross_entropy_with_logits(scores / _SCALE, labels)
        loss.backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(trained.values(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        if step % _BATCHES_A_SAVE == 0 or step == steps:
            _save(trained, out)
            print(f"{step} of {steps}: loss {np.mean(losses[-_BATCHES_A_SAVE:]):.3f}", flush=True)


if __name__ == "__main__":
    typer.run(main)
