"""The training loop that the torch models share. Needs the `neural` extra."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import torch
from numpy.typing import NDArray

FEWEST_STEPS = 60


@contextmanager
def seeded() -> Iterator[None]:
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        yield


def descend(
    network: torch.nn.Module,
    loss: Callable[[list[int]], torch.Tensor],
    rows: int,
    *,
    epochs: int,
    batch: int,
    rate: float,
) -> None:
    """`loss` is handed the row numbers of each batch. A small set gets further epochs."""
    per_epoch = math.ceil(rows / batch)
    epochs = max(epochs, math.ceil(FEWEST_STEPS / per_epoch))
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, epochs * per_epoch)
    network.train()
    for _ in range(epochs):
        for chosen in torch.split(torch.randperm(rows), batch):
            optimiser.zero_grad()
            torch.autograd.backward(loss(chosen.tolist()))
            optimiser.step()
            schedule.step()
    network.eval()


def exported(network: torch.nn.Module) -> dict[str, NDArray[Any]]:
    return {name: tensor.half().numpy() for name, tensor in network.state_dict().items()}
