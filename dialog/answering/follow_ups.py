"""Questions with no subject of their own ("why", "who said that"), which lean on the last thing said."""

from collections.abc import Sequence

from dialog.answering.kinds import Kind, Question, candidates
from dialog.answering.terms import terms
from graph.model import Sentence

REACH = 3  # sentences either side of the last one said
OPENING = 2  # the first sentences, where news gives its when and where


def follow_up(
    question: Question, sentences: Sequence[Sentence], here: int
) -> tuple[Sentence, bool] | None:
    """The answer, and whether it is sure. `here` is the index of the last sentence said."""
    kind = question.kind
    holders = [i for i, sentence in enumerate(sentences) if candidates(kind, sentence.text)]
    if kind is Kind.SPEAKER:
        return _speaker(sentences, holders, here)
    if kind is Kind.SPEECH:
        return _speech(sentences, holders, here)
    if here in holders:
        return sentences[here], kind is not Kind.PERSON or _is_introduction(sentences, here)
    if kind is Kind.PERSON:
        earlier = [i for i in holders if here - REACH <= i < here]
        return (sentences[earlier[-1]], False) if earlier else None
    said = set(terms(sentences[here].text))

    def nearness(index: int) -> float:
        shared = len(said.intersection(terms(sentences[index].text)))
        sets_scene = index < OPENING and kind in (Kind.TIME, Kind.PLACE)
        return 0.3 * shared + sets_scene + REACH / abs(index - here - 0.1) / 2

    best = max(holders, key=nearness, default=None)
    if best is not None and nearness(best) >= 0.5:
        return sentences[best], False
    return None


def _is_introduction(sentences: Sequence[Sentence], here: int) -> bool:
    return any(" " in name for name in candidates(Kind.PERSON, sentences[here].text))


def _speaker(
    sentences: Sequence[Sentence], named: Sequence[int], here: int
) -> tuple[Sentence, bool] | None:
    """The attribution of a quote: its own, or the last one in the run of speech that it ends."""
    if not candidates(Kind.SPEECH, sentences[here].text):
        return None
    index = here
    while index > 0 and index not in named and candidates(Kind.SPEECH, sentences[index].text):
        index -= 1
    if index in named:
        return sentences[index], here - index <= 1
    return (sentences[index], False) if candidates(Kind.PERSON, sentences[index].text) else None


def _speech(
    sentences: Sequence[Sentence], spoken: Sequence[int], here: int
) -> tuple[Sentence, bool] | None:
    """What was said next, by preference in words that bring in no new speaker."""
    names = set(terms(" ".join(candidates(Kind.PERSON, sentences[here].text))))
    later = [i for i in spoken if i > here]
    for index in later:
        text = sentences[index].text
        unnamed = index == here + 1 and not candidates(Kind.SPEAKER, text)
        if unnamed or names.intersection(terms(text)):
            return sentences[index], unnamed
    nearest = min(later or spoken, key=lambda index: abs(index - here), default=None)
    return None if nearest is None else (sentences[nearest], False)
