"""Narrows a sentence to the words that answer, with a reading model from the `neural` extra."""

from functools import cache
from threading import Lock
from typing import Any

from graph.errors import UnavailableError

READER = "distilbert/distilbert-base-cased-distilled-squad"
MAX_TOKENS = 256
MAX_SPAN_TOKENS = 30
MIN_PROBABILITY = 0.3

_lock = Lock()  # a tokenizer that truncates cannot be used by two threads at once


def answer_span(question: str, sentence: str) -> str | None:
    """A stretch of `sentence`, or None if the model favours none."""
    with _lock:
        tokenizer, model = _load_reader()
        asked = f"{question[:1].upper()}{question[1:].rstrip('?. ')}?"
        inputs = tokenizer(
            asked, sentence, truncation=True, max_length=MAX_TOKENS, return_tensors="pt"
        )
    output = model(input_ids=inputs["input_ids"], attention_mask=inputs["attention_mask"])
    inside = [place for place, part in enumerate(inputs.sequence_ids()) if part == 1]
    if not inside:
        return None
    starts = output.start_logits[0, inside].softmax(0)
    ends = output.end_logits[0, inside].softmax(0)
    chances = starts.outer(ends).triu().tril(MAX_SPAN_TOKENS)
    if chances.max() < MIN_PROBABILITY:
        return None
    first, last = (inside[place] for place in divmod(int(chances.argmax()), len(inside)))
    start = inputs.word_to_chars(inputs.token_to_word(first), sequence_index=1).start
    end = inputs.word_to_chars(inputs.token_to_word(last), sequence_index=1).end
    return sentence[start:end]


@cache
def _load_reader() -> tuple[Any, Any]:
    try:
        import torch  # noqa: F401  (transformers imports without it, and fails later)
        from transformers import AutoModelForQuestionAnswering, AutoTokenizer
    except ImportError as error:
        raise UnavailableError(
            "The neural models need the `neural` extra. Install it, or turn models.neural off."
        ) from error
    try:
        model = AutoModelForQuestionAnswering.from_pretrained(READER).requires_grad_(False)
        return AutoTokenizer.from_pretrained(READER), model
    except OSError as error:
        raise UnavailableError(
            f"Could not download the model {READER} ({error}). Check the network connection, "
            "or turn models.neural off."
        ) from error
