"""Running only those parts of spaCy that reading uses."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from graph.batching import batches
from language.models import Models

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_BATCH = 64  # sentences; larger batches outgrow the processor's cache


def parse(sentences: Sequence[str], models: Models) -> list["Span"]:
    """Tags, dependencies and entities, each text being one sentence."""
    return _with_entities([span.doc for span in parse_syntax(sentences, models)], models)


def parse_syntax(sentences: Sequence[str], models: Models) -> list["Span"]:
    """Tags and dependencies alone."""
    docs = _tokenised(sentences, models)
    _apply(docs, ("tok2vec", "tagger"), models)
    _step_through(docs, "parser", models)
    return [doc[:] for doc in docs]


def tag(texts: Sequence[str], models: Models) -> list["Span"]:
    """Tags and entities alone, which are enough to find topics."""
    docs = _tokenised(texts, models)
    _apply(docs, ("tok2vec", "tagger"), models)
    return _with_entities(docs, models)


def _tokenised(texts: Sequence[str], models: Models) -> list["Doc"]:
    docs = [models.nlp.make_doc(text) for text in texts]
    for doc in docs:
        for token in doc:
            token.is_sent_start = token.i == 0
    return docs


def _with_entities(docs: Sequence["Doc"], models: Models) -> list["Span"]:
    _step_through([doc for doc in docs if any(map(_may_be_entity, doc))], "ner", models)
    return [doc[:] for doc in docs]


def _step_through(docs: Iterable["Doc"], name: str, models: Models) -> None:
    """What `pipe` does, in two thirds of the time: that retakes the GIL for each move it weighs."""
    component: Any = models.nlp.get_pipe(name)
    for batch in batches(sorted(filter(len, docs), key=len), _BATCH):
        states = unfinished = component.moves.init_batch(batch)
        scorer = component.model.predict(batch)
        while unfinished:
            unfinished = component.transition_states(unfinished, scorer.predict(unfinished))
        scorer.clear_memory()
        component.set_annotations(batch, states)


def _may_be_entity(token: "Token") -> bool:
    capitalised = token.i > 0 and len(token) > 1 and token.text != token.lower_
    return capitalised or token.tag_ in ("NNP", "NNPS")


def _apply(docs: Sequence["Doc"], components: Sequence[str], models: Models) -> None:
    for name in components:
        component: Any = models.nlp.get_pipe(name)
        list(component.pipe(docs, batch_size=_BATCH))
