"""A trained generator: its file, and its replies."""

import pickle
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

import torch

from graph.errors import InvalidRequestError
from learning.generation.corpus import ReplyPair
from learning.generation.decoding import draw_z, likeliest, write
from learning.generation.design import Design, Vocabulary
from learning.generation.network import GeneratorNetwork, batch_of

MODEL_FILE = "generator.pt"
AT_ONCE = 256  # contexts


@dataclass(frozen=True)
class Voice:
    """How a trained model is to speak."""

    coherence: float = 0.6  # c
    mmi: float = 0
    persona: str = ""


@dataclass(frozen=True)
class Generator:
    network: GeneratorNetwork
    vocabulary: Vocabulary
    voice: Voice

    @classmethod
    def load(cls, folder: Path, device: str = "cpu") -> Self:
        parts = ("design", "vocabulary", "voice", "weights")
        design, known, voice, weights = read_stored(folder / MODEL_FILE, *parts)
        vocabulary = Vocabulary(*known)
        network = GeneratorNetwork(
            Design(**design), weights["meanings"].float(), len(vocabulary.speakers)
        )
        network.load_state_dict(weights)
        return cls(network.to(device).eval(), vocabulary, Voice(**voice))

    def save(self, folder: Path) -> None:
        weights = {name: each.half().cpu() for name, each in self.network.state_dict().items()}
        stored = {
            "design": asdict(self.network.design),
            "vocabulary": (self.vocabulary.spellings, self.vocabulary.speakers),
            "voice": asdict(self.voice),
            "weights": weights,
        }
        write_stored(folder / MODEL_FILE, stored)

    @torch.no_grad()
    def replies(
        self, contexts: Sequence[Sequence[str]], seed: int = 0, voice: Voice | None = None
    ) -> list[str]:
        network, voice = self.network, voice or self.voice
        dice = torch.Generator(network.meanings.device).manual_seed(seed)
        pairs = [ReplyPair(tuple(context), speaker=voice.persona) for context in contexts]
        everything = batch_of(pairs, self.vocabulary, network)
        written = []
        for start in range(0, len(pairs), AT_ONCE):
            batch = everything.rows(slice(start, start + AT_ONCE))
            encoded = network.encode(batch)
            c = encoded.summary.new_full((len(batch.reply),), voice.coherence)
            mmi = None
            if voice.mmi:
                mmi = (voice.mmi, network.encode(batch.without_context(c.new_ones(1).bool())))
            z = draw_z(network, encoded, dice)
            written += write(network, encoded, z, c, likeliest, mmi).tolist()
        return [self.vocabulary.text(numbers) for numbers in written]


def best_device() -> str:
    accelerator = (
        torch.accelerator.current_accelerator() if torch.accelerator.is_available() else None
    )
    return accelerator.type if accelerator else "cpu"


def read_stored(file: Path, *parts: str) -> list[Any]:
    try:
        stored = torch.load(file, map_location="cpu", weights_only=True)
        return [stored[part] for part in parts]
    except FileNotFoundError:
        raise InvalidRequestError(
            f"There is no trained generator in {file.parent}. Make one: segue train generator FILE"
        ) from None
    except (
        OSError,
        RuntimeError,
        EOFError,
        LookupError,
        TypeError,
        pickle.UnpicklingError,
    ) as error:
        raise InvalidRequestError(
            f"{file} is damaged, or is not a generator's file ({type(error).__name__})."
        ) from None


def write_stored(file: Path, stored: dict[str, Any]) -> None:
    """All or nothing, so that an interrupted run leaves the last good file."""
    draft = file.with_suffix(".part")
    torch.save(stored, draft)
    draft.replace(file)
