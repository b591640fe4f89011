"""Cutting a paragraph into sentences, verbatim."""

import re
from collections.abc import Iterator
from textwrap import wrap

from sentencex import segment

from language.coreference.vocabulary import CALENDAR_WORDS, TITLES
from language.words import PROSE_FUNCTION_WORDS, lemmas

_LONGEST_QUOTATION = 400  # characters; a longer one is told sentence by sentence
_LONGEST_SENTENCE = 900  # characters; anything longer is a list or a transcript run together
_LONGEST_UNSTOPPED = 400
_PIECE = 240  # characters of such a text that are said at once

_STOPPED = re.compile(r"[.!?][\"”’')\]]*(?:\[\d+\])*$")
_ABBREVIATION = re.compile(r"(?:\b(\w{2,4})|\b[A-Z]|\b[ap]\.m)\.$")
_ABBREVIATED_TITLES = TITLES - {"king", "lord", "lady", "pope", "mp", "ceo", "whip", "miss", "sir"}
_LAST_WORD = re.compile(r"(?:^| )([a-z]{2,6})\.$")
_CITED = re.compile(r"[(\[][^()\[\]]{1,40}[)\]],? [a-z]+\b")


def is_stopped(text: str) -> bool:
    return bool(_STOPPED.search(text[-16:]))


def sayable_pieces(paragraph: str) -> Iterator[str]:
    """Its sentences, and the pieces of any that is too long to be one."""
    for sentence in split_sentences(paragraph):
        if len(sentence) <= (_LONGEST_SENTENCE if is_stopped(sentence) else _LONGEST_UNSTOPPED):
            yield sentence
        else:
            width = len(sentence) // (len(sentence) // _PIECE + 1) + 20  # no stub at the end
            yield from wrap(sentence, width, break_long_words=False, break_on_hyphens=False)


def split_sentences(paragraph: str) -> list[str]:
    """The sentences of one tidy paragraph, verbatim. A short quotation is never split."""
    sentences: list[str] = []
    for piece in _segments(paragraph):
        if sentences and _runs_on(sentences[-1].rstrip(), piece.lstrip()):
            sentences[-1] += piece
        else:
            sentences.append(piece)
    return [sentence.strip() for sentence in sentences if sentence.strip()]


def _segments(paragraph: str) -> Iterator[str]:
    for piece in segment("en", paragraph):
        if len(piece) <= _LONGEST_QUOTATION:
            yield piece
            continue
        start = 0
        for part in segment("en", re.sub("[\"“”'‘’]", "x", piece)):
            yield piece[start : start + len(part)]
            start += len(part)


def _runs_on(before: str, after: str) -> bool:
    if before[:-1].isdigit() and len(before) <= 3:  # the number of a point
        return True
    if after[:1] in ",;" or (after[:1].islower() and not after[1:2].isupper()):
        return True
    if after[:1] in "([" or after[:1].isdigit():  # "Lee et al. (2019) found", "approx. 40 km"
        last = _LAST_WORD.search(before[-8:])
        if _CITED.match(after) or (last and _is_shortened(last[1])):
            return True
    abbreviation = _ABBREVIATION.search(before[-8:])
    if abbreviation is None:
        return False
    if before.endswith(".m."):
        return after.split(" ", 1)[0].strip(".,").lower() in CALENDAR_WORDS | {"eastern"}
    word = abbreviation[1] or ""
    return word.istitle() and word.lower() in _ABBREVIATED_TITLES


def _is_shortened(word: str) -> bool:
    return word not in PROSE_FUNCTION_WORDS and not lemmas(word)
