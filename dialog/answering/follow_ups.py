"""Questions that lean on the last thing said: "why", "who said that"."""

import re
from collections.abc import Sequence

from dialog.answering.kinds import AnswerKind, stretches
from dialog.answering.question import terms_in
from graph.model import Sentence

Answer = tuple[Sentence, bool]  # and whether it is sure

NEAR_ENOUGH = 0.5
REACH = 3  # sentences either side of the last one said
OPENING = 2
_CAUSE = re.compile(r"\b(?:cause (?:of|was|is)|caused by|motive)\b")


def follow_up(kind: AnswerKind, sentences: Sequence[Sentence], here: int) -> Answer | None:
    """`here` is the index of the last sentence said."""
    holders = [i for i, sentence in enumerate(sentences) if stretches(kind, sentence.text)]
    if kind is AnswerKind.WHICH:
        return None
    if kind is AnswerKind.SPEAKER:
        return _speaker(sentences, holders, here)
    if kind is AnswerKind.SPEECH:
        return _speech(sentences, holders, here)
    if kind is AnswerKind.PERSON:
        return _person(sentences, holders, here)
    if here in holders:
        return sentences[here], kind is not AnswerKind.MANNER
    said = terms_in(sentences[here].text)

    def nearness(index: int) -> float:
        shared = len(said.intersection(terms_in(sentences[index].text)))
        distance = abs(index - here - 0.1)  # what follows, before what went ahead
        return 0.3 * shared + 1.5 / distance + _speaks_for_the_story(kind, sentences, index)

    if kind in (AnswerKind.TIME, AnswerKind.PLACE):  # a date further off is some other event's
        holders = [index for index in holders if index < OPENING or abs(index - here) == 1]
    best = max(holders, key=nearness, default=None)
    if best is None or nearness(best) < NEAR_ENOUGH:
        return None
    return sentences[best], here <= REACH and _speaks_for_the_story(kind, sentences, best)


def _speaks_for_the_story(kind: AnswerKind, sentences: Sequence[Sentence], index: int) -> bool:
    """News gives its when and where at the top, and its cause by that name."""
    if kind is AnswerKind.REASON:
        return bool(_CAUSE.search(sentences[index].text))
    return index < OPENING and kind in (AnswerKind.TIME, AnswerKind.PLACE)


def _person(sentences: Sequence[Sentence], named: Sequence[int], here: int) -> Answer | None:
    """The first mention of the last name heard. Capitals alone cannot say that it is a person."""
    recent = [index for index in named if here - REACH <= index <= here]
    if not recent:
        return None
    name = stretches(AnswerKind.PERSON, sentences[recent[-1]].text)[0].split()[-1].rstrip(".")
    return next(sentence for sentence in sentences if name in sentence.text), False


def _speaker(sentences: Sequence[Sentence], named: Sequence[int], here: int) -> Answer | None:
    """The attribution of a quote: its own, or the last one in the run of speech that it ends."""
    if not stretches(AnswerKind.SPEECH, sentences[here].text):
        return None
    index = here
    while index > 0 and index not in named and stretches(AnswerKind.SPEECH, sentences[index].text):
        index -= 1
    if index in named:
        return sentences[index], here - index <= 1
    return (
        (sentences[index], False) if stretches(AnswerKind.PERSON, sentences[index].text) else None
    )


def _speech(sentences: Sequence[Sentence], spoken: Sequence[int], here: int) -> Answer | None:
    """What was said next, by preference in words that bring in no new speaker."""
    names = terms_in(" ".join(stretches(AnswerKind.PERSON, sentences[here].text)))
    later = [i for i in spoken if i > here]
    for index in later:
        text = sentences[index].text
        unnamed = index == here + 1 and not stretches(AnswerKind.SPEAKER, text)
        if unnamed or names.intersection(terms_in(text)):
            return sentences[index], unnamed
    nearest = min(later or spoken, key=lambda index: abs(index - here), default=None)
    return None if nearest is None else (sentences[nearest], False)
