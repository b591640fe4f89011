"""Running only those parts of spaCy that reading uses."""

from collections.abc import Sequence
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
    _apply(docs, ("tok2vec", "tagger", "parser"), models)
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
    for batch in batches((doc for doc in docs if any(map(_may_be_entity, doc))), _BATCH):
        _recognise(batch, models.nlp.get_pipe("ner"))
    return [doc[:] for doc in docs]


def _recognise(docs: list["Doc"], recogniser: Any) -> None:
    """What its `pipe` does, in 60% of the time: that retakes the GIL for each move it weighs."""
    states = unfinished = recogniser.moves.init_batch(docs)
    scorer = recogniser.model.predict(docs)
    while unfinished:
        unfinished = recogniser.transition_states(unfinished, scorer.predict(unfinished))
    scorer.clear_memory()
    recogniser.set_annotations(docs, states)


def _may_be_entity(token: "Token") -> bool:
    capitalised = token.i > 0 and len(token) > 1 and token.text != token.lower_
    return capitalised or token.tag_ in ("NNP", "NNPS")


def _apply(docs: Sequence["Doc"], components: Sequence[str], models: Models) -> None:
    for name in components:
        component: Any = models.nlp.get_pipe(name)
        list(component.pipe(docs, batch_size=_BATCH))
