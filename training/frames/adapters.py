"""MiniLM in torch, with low-rank adapters and the frame's heads."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import linear
from transformers import AutoModel

from dialog.understanding.network import ACTS, REQUEST, SPANS
from language.encoder import DIMENSIONS

BASE = "sentence-transformers/all-MiniLM-L6-v2"
RANK = 32


class Adapter(nn.Module):
    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.frozen = layer.weight.detach().bfloat16()
        self.bias = layer.bias
        self.down = nn.Parameter(torch.randn(RANK, layer.in_features) / layer.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(layer.out_features, RANK))

    def forward(self, states: Tensor) -> Tensor:
        states = states.bfloat16()
        return linear(states, self.frozen, self.bias) + linear(linear(states, self.down), self.up)


class Tuned(nn.Module):
    def __init__(self, labels: Mapping[str, Sequence[str]]) -> None:
        super().__init__()
        self.labels = labels
        # Dropout would take a third of the time, and the examples' noise does its work.
        self.minilm = AutoModel.from_pretrained(
            BASE,
            add_pooling_layer=False,
            hidden_dropout_prob=0,
            attention_probs_dropout_prob=0,
            attn_implementation="eager",  # the fused kernel is four times slower in bf16
        )
        self.minilm.embeddings.word_embeddings.requires_grad_(False)
        self.minilm.embeddings.position_embeddings.requires_grad_(False)
        for name, layer in list(self.minilm.named_modules()):
            if isinstance(layer, nn.Linear):
                self.minilm.set_submodule(name, Adapter(layer))
        widths = {head: DIMENSIONS * (1 if head in (SPANS, REQUEST) else 2) for head in labels}
        heads = {head: nn.Linear(widths[head], len(labels[head])) for head in labels}
        nn.init.constant_(heads[ACTS].get_parameter("bias"), -4)  # most turns lack most acts
        self.heads = nn.ModuleDict(heads)

    def forward(self, inputs: Mapping[str, Tensor], said: Tensor) -> dict[str, Tensor]:
        """`said` is 1 at the user's own tokens."""
        with torch.autocast("cpu", torch.bfloat16):
            states = self.minilm(**inputs).last_hidden_state.float()
        mean = (states * said[..., None]).sum(dim=1) / said.sum(dim=1, keepdim=True)
        turn = nn.functional.dropout(torch.cat([states[:, 0], mean], dim=1), 0.1, self.training)
        return {
            head: layer(states if head in (SPANS, REQUEST) else turn)
            for head, layer in self.heads.items()
        }

    def trained(self) -> dict[str, nn.Parameter]:
        named = self.named_parameters()
        return {name.removeprefix("minilm."): each for name, each in named if each.requires_grad}

    def save(self, path: Path) -> None:
        arrays = {name: each.detach().half().numpy() for name, each in self.trained().items()}
        arrays |= {f"labels.{head}": np.array(labels) for head, labels in self.labels.items()}
        np.savez_compressed(path, allow_pickle=False, **arrays)

    @torch.no_grad()
    def resume(self, path: Path) -> None:
        """Take up saved weights. A label that they lack starts afresh."""
        with np.load(path) as stored:
            for name, parameter in self.trained().items():
                if name not in stored:
                    continue
                values = torch.from_numpy(stored[name]).float()
                if not name.startswith("heads."):
                    parameter.copy_(values)
                    continue
                head = name.split(".")[1]
                for label, row in zip(stored[f"labels.{head}"].tolist(), values, strict=True):
                    if label in self.labels[head]:
                        parameter[self.labels[head].index(label)] = row
