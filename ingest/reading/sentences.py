"""A text's clean sentences, with each quotation kept beside its speaker."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sentencex import segment

from graph.names import name_key
from ingest.reading.cleaning import for_speech, is_clutter, story_paragraphs
from ingest.reading.words import content_stems, is_title_case
from language.coreference.names import NAME
from language.coreference.vocabulary import CALENDAR_WORDS, REPORTING_VERBS, TITLES
from language.plain import capitalised
from language.safety import is_sayable

_LONGEST_QUOTATION = 400  # characters; a longer one is told sentence by sentence
_LONGEST_SENTENCE = 1500  # characters; anything longer is a list or a table run together
_SHORTEST_UNSTOPPED = 14  # words; a shorter line with no full stop is a heading or a link

_STOPPED = re.compile(r"[.!?][\"”’')\]]*$")
_CUT_OFF = re.compile(r"(?:\.\.\.|…|\[\+\d+ chars\])[\])]?(?: ?read more\W*)?$", re.IGNORECASE)
_ABBREVIATION = re.compile(r"(?:\b(\w{2,4})|\b[A-Z]|\b[ap]\.m)\.$")
_ABBREVIATED_TITLES = TITLES - {"king", "lord", "lady", "pope", "mp", "ceo", "whip", "miss", "sir"}
_QUOTATION = re.compile(
    r"[\"“][^\"“”]*(?:[\"”]|$)|(?<![\w.,!?])['‘](?=\w)(?:[^'’]|(?<=\w)['’](?=\w))*+['’]"
)
_LEFT_OPEN = re.compile(r'(?:“|(?<![^ (\[])"(?! ))[^"“”]+$')
_OPEN_QUOTATION = re.compile(r"[\"“'‘]")
_VERB = rf"(?:{'|'.join(sorted(REPORTING_VERBS))})"
_SPEAKER = re.compile(
    rf"[,?!][\"”'’],? (?:({NAME}|he|she) {_VERB}|{_VERB} ({NAME})(?=[,.]))"
    rf"|^({NAME}|He|She) {_VERB}\b"
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Line:
    """One sentence, before any parse."""

    position: int
    quote: str
    text: str
    narration: str  # the text with each quotation reduced to a pair of marks
    stems: frozenset[str]
    length: int  # in words
    opens_paragraph: bool
    mid_quotation: bool  # quoted words whose speaker the source names elsewhere


def split_sentences(paragraph: str) -> list[str]:
    """The sentences of one tidy paragraph, verbatim. A short quotation is never split."""
    sentences: list[str] = []
    for piece in _segments(paragraph):
        if sentences and _runs_on(sentences[-1].rstrip(), piece):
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
    if after[:1] in ",;" or (after[:1].islower() and not after[1:2].isupper()):
        return True
    abbreviation = _ABBREVIATION.search(before[-8:])
    if abbreviation is None:
        return False
    if before.endswith(".m."):
        return after.split(" ", 1)[0].strip(".,").lower() in CALENDAR_WORDS | {"eastern"}
    word = abbreviation[1] or ""
    return word.istitle() and word.lower() in _ABBREVIATED_TITLES


def story_lines(text: str, title: str | None, *, whole_only: bool = False) -> list[Line]:
    """The clean sentences of a news story. `whole_only` refuses any that lacks its full stop."""
    paragraphs = [split_sentences(paragraph) for paragraph in story_paragraphs(text)]
    if paragraphs and title and name_key(" ".join(paragraphs[0])) == name_key(title):
        del paragraphs[0]
    if whole_only:
        return _lines(paragraphs, shortest_unstopped=len(text))
    return _lines(paragraphs, _SHORTEST_UNSTOPPED) or _lines(paragraphs, shortest_unstopped=4)


def _lines(paragraphs: list[list[str]], shortest_unstopped: int) -> list[Line]:
    lines: list[Line] = []
    seen: set[str] = set()
    for sentences in paragraphs:
        quoted, speaker = False, None
        for index, quote in enumerate(sentences):
            text = f'"{quote}' if quoted and quote[0] not in '"“' else quote
            quoted = bool(_LEFT_OPEN.search(text))
            usable = _is_whole(quote, shortest_unstopped) and not is_clutter(quote)
            if quote in seen or not usable or not is_sayable(quote):
                speaker = None
                continue
            seen.add(quote)
            line = _line(len(lines), quote, f'{text}"' if quoted else text, index == 0, speaker)
            speaker = speaker if line.mid_quotation else _speaker_of(line.text)
            lines.append(line)
    return lines


def _is_whole(sentence: str, shortest_unstopped: int) -> bool:
    length = sentence.count(" ") + 1
    if length < 2 or len(sentence) > _LONGEST_SENTENCE or _CUT_OFF.search(sentence[-24:]):
        return False
    if _STOPPED.search(sentence[-6:]):
        return True
    return length >= shortest_unstopped and not is_title_case(sentence)


def _line(position: int, quote: str, text: str, opens: bool, speaker: str | None) -> Line:
    text = for_speech(text)
    mid_quotation = bool(_OPEN_QUOTATION.match(text)) and not any(map(str.isalpha, narration(text)))
    if mid_quotation and speaker:
        text = f"{speaker} added: {text}"
    return Line(
        position=position,
        quote=quote,
        text=text,
        narration=narration(text),
        stems=content_stems(text),
        length=text.count(" ") + 1,
        opens_paragraph=opens,
        mid_quotation=mid_quotation,
    )


def narration(sentence: str) -> str:
    return _QUOTATION.sub('""', sentence)


def _speaker_of(sentence: str) -> str | None:
    match = _SPEAKER.search(sentence)
    speaker = next(filter(None, match.groups())) if match else None
    return speaker and capitalised(speaker)
