"""`segue evaluate WHAT FILE`. Each function imports what it needs."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from segue.commands.output import Figures, show

if TYPE_CHECKING:
    from segue.runtime import Runtime


def ranker(runtime: "Runtime", file: Path) -> Figures:
    from learning.files import read_dialogues
    from learning.model_store import ModelStore
    from learning.ranking.training import evaluate

    return evaluate(ModelStore(runtime.database), runtime.models, read_dialogues(file))


def scorer(runtime: "Runtime", file: Path) -> Figures:
    from learning.files import read_dialogues
    from learning.model_store import ModelStore
    from learning.scoring.training import evaluate

    return evaluate(ModelStore(runtime.database), runtime.models, read_dialogues(file))


def coherence(runtime: "Runtime", file: Path) -> Figures:
    from graph.errors import UnavailableError
    from learning.coherence.judgments import evaluate, read_judged
    from learning.model_store import ModelStore
    from segue.commands.generator import vectors_of

    rows = read_judged(file)
    try:
        vectors = vectors_of(runtime)
    except UnavailableError:  # they give only a second baseline, which is then null
        vectors = None
    return evaluate(ModelStore(runtime.database), runtime.models, rows, vectors)


def generator(runtime: "Runtime", file: Path) -> Figures:
    from segue.commands.generator import evaluate

    return evaluate(runtime, file)


EVALUATORS: dict[str, Callable[["Runtime", Path], Figures]] = {
    "ranker": ranker,
    "scorer": scorer,
    "coherence": coherence,
    "generator": generator,
}


def evaluate(what: str, file: Path, as_json: bool) -> None:
    from segue.runtime import Runtime
    from segue.settings import load_settings

    with Runtime(load_settings()) as runtime:
        show(EVALUATORS[what](runtime, file), as_json)
