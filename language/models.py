"""The pretrained models, fetched on first use and loaded once in each process."""

import asyncio
import hashlib
import tempfile
from dataclasses import dataclass, field
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock
from platformdirs import user_cache_path

from graph.errors import InvalidRequestError, UnavailableError
from language import imports
from language.encoder import MAX_TOKENS, SentenceEncoder
from language.minilm import MiniLM, Retuning, adapted_tensors
from language.reranker import ADAPTERS, MAX_PAIR_TOKENS, Reranker, reranker_tensors

if TYPE_CHECKING:
    from spacy.language import Language

PARSER = "en_core_web_sm"
SPACY_MODEL_VERSION = "3.8.0"
ENCODER = "Xenova/all-MiniLM-L6-v2"
FLOAT_MODEL = "onnx/model.onnx"
TOKENIZER = "tokenizer.json"
RERANKER = "cross-encoder/ms-marco-MiniLM-L6-v2"
RERANKER_WEIGHTS = "model.safetensors"
_UNUSED_PIPES = ("senter", "attribute_ruler", "lemmatizer")


@dataclass(frozen=True)
class Models:
    """Where the models are. It holds only paths, so it can be handed to a worker process."""

    cache_dir: Path = field(default_factory=lambda: user_cache_path("segue"))
    parser_dir: Path | None = None
    encoder_dir: Path | None = None
    reranker_dir: Path | None = None
    neural: bool = False  # use the heavier models of the `neural` extra

    @property
    def nlp(self) -> "Language":
        return _load_parser(self)

    @property
    def encoder(self) -> SentenceEncoder:
        return _load_encoder(self)

    @property
    def reranker(self) -> Reranker:
        return _load_reranker(self, None)

    @property
    def page_reranker(self) -> Reranker:
        """The reranker, retuned for what visitors ask in their own words."""
        return _load_reranker(self, ADAPTERS)

    def retuned(self, name: str, retune: Retuning, max_tokens: int) -> MiniLM:
        """MiniLM with other weights, built once into the cache. New weights need a new `name`."""
        folder, built = self.encoder_folder(), self.cache_dir / f"{name}.int8.onnx"
        if not built.exists():
            from language.minilm_graph import tensors_of, write_int8

            self.cache_dir.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{built}.lock"):
                if not built.exists():
                    own = tensors_of(folder / FLOAT_MODEL)
                    write_int8({**own, **retune(own)}, built)
        return MiniLM(built, folder / TOKENIZER, max_tokens)

    def adapted(self, name: str, weights: Path, max_tokens: int) -> MiniLM:
        """MiniLM with adapters that Segue ships."""
        return self.retuned(_named(name, weights), partial(adapted_tensors, weights), max_tokens)

    def fetch(self) -> None:
        """Download whatever is missing, without loading it."""
        self.parser_folder()
        self.encoder_folder()
        self.reranker_file()

    def parser_folder(self) -> Path:
        return self.parser_dir or self.spacy_folder(PARSER)

    def spacy_folder(self, name: str) -> Path:
        folder = self.cache_dir / f"{name}-{SPACY_MODEL_VERSION}"
        if not folder.exists():
            self.cache_dir.mkdir(parents=True, exist_ok=True)
            try:
                with FileLock(f"{folder}.lock"):
                    if not folder.exists():
                        asyncio.run(_download_spacy_model(name, folder))
            except Exception as error:
                raise _not_downloaded(name, "parser_dir", error) from error
        return folder

    def encoder_folder(self) -> Path:
        return self._hub_folder(ENCODER, "encoder_dir", FLOAT_MODEL, TOKENIZER)

    def reranker_file(self) -> Path:
        return self._hub_folder(RERANKER, "reranker_dir", RERANKER_WEIGHTS) / RERANKER_WEIGHTS

    def _hub_folder(self, model: str, setting: str, *files: str) -> Path:
        given: Path | None = getattr(self, setting)
        folder = given or self.cache_dir / model.rpartition("/")[2]
        for name in files:
            if (folder / name).exists():
                continue
            if given:
                raise UnavailableError(
                    f"The folder {given} (models.{setting}) lacks {name}. Copy it from {model}."
                )
            from huggingface_hub import hf_hub_download

            try:
                hf_hub_download(model, name, local_dir=folder)
            except Exception as error:
                raise _not_downloaded(model, setting, error) from error
        return folder


def _named(name: str, weights: Path | None) -> str:
    return f"{name}-{hashlib.sha256(weights.read_bytes()).hexdigest()[:12]}" if weights else name


def _not_downloaded(model: str, setting: str, error: Exception) -> UnavailableError:
    return UnavailableError(
        f"Could not download the model {model} ({error}). Check the network connection, "
        f"or set models.{setting} to a folder that holds it."
    )


async def _download_spacy_model(name: str, folder: Path) -> None:
    # spaCy's models are not on PyPI.
    from rattler import Gateway
    from rattler.networking import Client
    from rattler.package_streaming import download_and_extract

    spec = f"spacy-model-{name} =={SPACY_MODEL_VERSION}"
    found = await Gateway().query(["conda-forge"], ["noarch"], [spec], recursive=False)
    record = next(record for records in found for record in records)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        await download_and_extract(Client(), record.url, Path(scratch), record.sha256)
        next(Path(scratch).rglob("config.cfg")).parent.rename(folder)


@cache
def _load_parser(models: Models) -> "Language":
    spacy = imports.spacy()
    from thinc.api import NumpyOps, set_current_ops

    set_current_ops(NumpyOps(use_blis=False))  # NumPy's own BLAS is the faster
    nlp: Language = spacy.load(models.parser_folder(), exclude=_UNUSED_PIPES)
    return nlp


@cache
def _load_encoder(models: Models) -> SentenceEncoder:
    return SentenceEncoder(models.retuned("encoder", lambda own: own, MAX_TOKENS))


@cache
def _load_reranker(models: Models, adapters: Path | None) -> Reranker:
    weights = models.reranker_file()
    retune = partial(reranker_tensors, weights, adapters)
    return Reranker(models.retuned(_named("ms-marco", adapters), retune, MAX_PAIR_TOKENS), weights)


def require_torch(model: str) -> None:
    if find_spec("torch") is None:
        raise InvalidRequestError(f"The {model} needs torch: install the `neural` extra.")
