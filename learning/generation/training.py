"""Training a generator, in a folder that holds its checkpoint."""

import math
import time
import zlib
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import torch
from torch import Tensor

from graph.errors import ConflictError, InvalidRequestError
from learning.coherence.word_vectors import WordVectors
from learning.generation import losses
from learning.generation.corpus import ReplyPair
from learning.generation.design import PAD, SPECIAL, Design, Vocabulary
from learning.generation.generator import (
    MODEL_FILE,
    Generator,
    Voice,
    best_device,
    read_stored,
    write_stored,
)
from learning.generation.network import GeneratorNetwork, PairBatch, batch_of

CHECKPOINT_FILE = "checkpoint.pt"
FEWEST_PAIRS = 50
DROPOUT = 0.3  # from the second epoch; there is nothing to overfit in the first
WARM_UP = 100  # steps before the model's own replies are worth judging
CONTROL_EVERY = 8  # steps; drawing replies costs more than all the rest of a step
UNSEEN = 0.05  # the share of contexts, and of speakers, that are hidden from the model
CHECKPOINT_SECONDS = 120


@dataclass(frozen=True)
class Course:
    epochs: int = 10
    reward_steps: int = 0  # of policy-gradient fine-tuning, after the epochs
    batch: int = 128
    minutes: float = math.inf
    seed: int = 0


@dataclass(frozen=True)
class Progress:
    step: int
    steps: int
    epoch: float
    perplexity: float  # on held-back pairs, when last measured; a bound, for a cVAE
    device: str


def train(
    pairs: Sequence[ReplyPair],
    vectors: WordVectors,
    folder: Path,
    design: Design,
    course: Course,
    voice: Voice,
    report: Callable[[Progress], object] = lambda _: None,
) -> Progress:
    """Start, or go on from the checkpoint. The folder keeps the best model on held-back pairs."""
    if len(pairs) < FEWEST_PAIRS:
        raise InvalidRequestError(f"Training needs {FEWEST_PAIRS} pairs, not {len(pairs)}.")
    folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(course.seed)
    vocabulary = Vocabulary.of(pairs, design.words)
    voice = replace(voice, persona=vocabulary.persona(voice.persona))
    generator = Generator(_untrained(design, vocabulary, vectors), vocabulary, voice)
    run = _Run(generator, pairs, folder, course)
    deadline, saved = time.monotonic() + 60 * course.minutes, time.monotonic()
    while run.step < run.steps:
        run.learn()
        now = time.monotonic()
        is_due = now > min(deadline, saved + CHECKPOINT_SECONDS)
        if is_due or run.step % run.per_epoch == 0 or run.step == run.steps:
            run.save()
            saved = time.monotonic()
        report(run.progress)
        if now > deadline:
            break
    replace(Generator.load(folder), voice=voice).save(folder)  # a resumed run may bring a new one
    return run.progress


def _untrained(design: Design, vocabulary: Vocabulary, vectors: WordVectors) -> GeneratorNetwork:
    table = torch.from_numpy(vectors.of_words(vocabulary.words))
    content = torch.tensor([vectors.has_content(word) for word in vocabulary.words])
    network = GeneratorNetwork(design, table * content[:, None], len(vocabulary.speakers))
    # Pruned tables give many words one vector; the noise lets the model tell them apart.
    size = network.embedding.embedding_dim
    start = torch.nn.functional.normalize(table @ torch.linalg.eigh(table.T @ table)[1][:, -size:])
    network.embedding.weight.data = 2 * start + torch.randn_like(start) / size**0.5
    network.word_bias.data = -torch.arange(len(table)).add(len(SPECIAL)).log()  # Zipf's law
    return network.to(best_device())


class _Run:
    def __init__(
        self, generator: Generator, pairs: Sequence[ReplyPair], folder: Path, course: Course
    ) -> None:
        self.generator, self.folder, self.course = generator, folder, course
        self.network = network = generator.network
        self.everything = batch_of(pairs, generator.vocabulary, network)
        rows = torch.arange(len(pairs))
        # Runs of neighbours are held back, since they share their turns.
        held = rows // min(50, len(pairs) // FEWEST_PAIRS) % 40 == 0
        self.fitted, self.held_back = rows[~held], rows[held]
        self.per_epoch = math.ceil(len(self.fitted) / course.batch)
        self.steps = self.per_epoch * course.epochs + course.reward_steps
        self.optimiser = torch.optim.AdamW(network.parameters(), fused=True)
        self.rate = min(0.01, 0.75 / network.design.hidden)
        self.step, self.perplexity, self.best = 0, math.inf, math.inf
        self.recipe = {
            **asdict(network.design),
            "batch": course.batch,
            "corpus": zlib.crc32(self.everything.reply.cpu().numpy().tobytes()),
            "vectors": zlib.crc32(network.meanings.cpu().numpy().tobytes()),
        }
        if (folder / CHECKPOINT_FILE).exists():
            self._resume()
        elif (folder / MODEL_FILE).exists():
            raise ConflictError(f"{folder} holds a generator already. Name another folder.")

    @property
    def progress(self) -> Progress:
        epoch, device = self.step / self.per_epoch, self.network.meanings.device.type
        return Progress(self.step, self.steps, epoch, self.perplexity, device)

    def learn(self) -> None:
        epoch, place = divmod(self.step, self.per_epoch)
        # Chance depends on the step alone, so a resumed run is the same as an unbroken one.
        dice = torch.Generator().manual_seed(self.course.seed + epoch)
        order = self.fitted[torch.randperm(len(self.fitted), generator=dice)]
        torch.manual_seed(self.course.seed + self.step)
        rows = order[place * self.course.batch :][: self.course.batch]
        self.network.train()
        self.network.dropout.p = DROPOUT if epoch else 0
        self.optimiser.zero_grad()
        torch.autograd.backward(self._loss(self.everything.rows(rows), epoch))
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 5)
        self.optimiser.param_groups[0]["lr"] = self.rate / (1 + self.step / 1000)
        self.optimiser.step()
        self.step += 1

    def _loss(self, batch: PairBatch, epoch: int) -> Tensor:
        unseen = torch.rand(len(batch.reply), 3, device=batch.reply.device) < UNSEEN
        veiled = batch._replace(people=batch.people.masked_fill(unseen[:, 1:], 0))
        loss = losses.generation_loss(self.network, veiled.without_context(unseen[:, 0]))
        half = batch.rows(slice(None, None, 2))
        if epoch >= self.course.epochs:
            return loss + losses.reward_loss(self.network, half)
        if self.network.is_cvae and self.step > WARM_UP and self.step % CONTROL_EVERY == 0:
            return sum(losses.control_losses(self.network, half), loss)
        return loss

    @torch.no_grad()
    def save(self) -> None:
        self.network.eval()
        nats = words = 0.0
        for rows in torch.split(self.held_back, self.course.batch):
            batch = self.everything.rows(rows)
            nats += len(rows) * float(sum(losses.likelihood(self.network, batch)))
            words += int((batch.reply != PAD).sum())
        self.perplexity = math.exp(nats / words)
        # Fine-tuning gives up likelihood on purpose.
        if self.perplexity < self.best or self.step > self.per_epoch * self.course.epochs:
            self.best = self.perplexity
            self.generator.save(self.folder)
        checkpoint = {
            "recipe": self.recipe,
            "place": (self.step, self.perplexity, self.best),
            "weights": self.network.state_dict(),
            "optimiser": self.optimiser.state_dict(),
        }
        write_stored(self.folder / CHECKPOINT_FILE, checkpoint)

    def _resume(self) -> None:
        parts = ("recipe", "place", "weights", "optimiser")
        recipe, place, weights, optimiser = read_stored(self.folder / CHECKPOINT_FILE, *parts)
        if changed := [k for k, value in self.recipe.items() if recipe[k] != value]:
            raise ConflictError(
                f"The run in {self.folder} differs in: {', '.join(changed)}. "
                "Repeat its options to resume it, or name another folder."
            )
        self.network.load_state_dict(weights)
        self.optimiser.load_state_dict(optimiser)
        self.step, self.perplexity, self.best = place
