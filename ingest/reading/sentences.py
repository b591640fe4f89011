"""The sentences of a story, with each quotation kept beside its speaker."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from graph.model import PostKind
from ingest.blocks import Body, paragraphs
from ingest.reading.cleaning import for_speech
from ingest.reading.furniture import is_finding
from ingest.reading.passages import SourcePassage, passages_of
from ingest.reading.splitting import is_stopped
from language.coreference.names import NAME
from language.coreference.vocabulary import REPORTING_VERBS
from language.plain import capitalised
from language.wordlists import MONTH, WEEKDAY
from language.words import content_stems, is_title_case

HEADLINE = -1  # its position among the lines
_SHORTEST_UNSTOPPED = 14  # words; a shorter line with no full stop is a label or a link

_QUOTATION = re.compile(
    r"[\"“][^\"“”]*(?:[\"”]|$)|(?<![\w.,!?])['‘](?=\w)(?:[^'’]|(?<=\w)['’](?=\w))*+['’]"
)
_LEFT_OPEN = re.compile(r'(?:“|(?<![^ (\[])"(?! ))[^"“”]+$')
_OPEN_QUOTATION = re.compile(r"[\"“'‘]")
# A caption with no credit gives itself away: it tells of a dated scene in the present tense.
_SCENE = re.compile(
    r"^(?!.*\b(?:sa(?:id|ys)|will|would|when|if|[Ee]very|[Ee]ach)\b).*?(?<! to)(?<! the)(?<! a)"
    r" (?:speaks|poses?|gestures|attends?|testifies|listens|looks on|waves|arrives"
    r"|stands?(?! at)|sits|walks?|gather|is seen|are seen)"
    rf" .*\b(?:{WEEKDAY},|{MONTH} \d|[A-Z][a-z]{{2,3}}\. \d|\d {MONTH}|yesterday)"
    r"|, (?:seen|shown|pictured) (?:here|above)\b|^[A-Z]\w+(?: [A-Z]\w+){1,2}/[A-Z]\w+ [A-Z]"
)
_VERB = rf"(?:{'|'.join(sorted(REPORTING_VERBS))})"
_SPEAKER = re.compile(
    rf"[,?!][\"”'’],? (?:({NAME}|he|she) {_VERB}|{_VERB} ({NAME})(?=[,.]))"
    rf"|^({NAME}|He|She) {_VERB}\b"
)


@dataclass(frozen=True, slots=True, kw_only=True)
class StoryLine:
    """One sentence, before any parse."""

    position: int
    quote: str
    text: str
    narration: str  # the text with each quotation reduced to a pair of marks
    stems: frozenset[str]
    length: int  # in words
    opens_paragraph: bool
    mid_quotation: bool  # quoted words whose speaker the source names elsewhere


def story_lines(text: str, title: str | None) -> list[StoryLine]:
    """The sentences from which a plain text's story is told."""
    passages, _ = passages_of(Body(paragraphs(text)), title, PostKind.ARTICLE)
    return list(lines_among(passages).values())


def headline_line(title: str) -> StoryLine | None:
    line = _line(HEADLINE, title, title, opens=True, speaker=None) if title else None
    return line if line and line.text else None


def lines_among(passages: Sequence[SourcePassage]) -> dict[int, StoryLine]:
    """The story's own sentences, by their places among the passages."""
    return _lines(passages, _SHORTEST_UNSTOPPED) or _lines(passages, shortest_unstopped=4)


def _lines(passages: Sequence[SourcePassage], shortest_unstopped: int) -> dict[int, StoryLine]:
    lines: dict[int, StoryLine] = {}
    quoted, speaker = False, None
    for place, passage in enumerate(passages):
        quote, opens = passage.quote, passage.opens_paragraph
        if opens:
            quoted, speaker = False, None
        text = f'"{quote}' if quoted and quote[0] not in '"“' else quote
        quoted = bool(_LEFT_OPEN.search(text))
        is_story = passage.in_story and not _SCENE.search(narration(quote))
        if not (is_story and _is_whole(quote, shortest_unstopped)):
            speaker = None
            continue
        line = _line(len(lines), quote, f'{text}"' if quoted else text, opens, speaker)
        speaker = speaker if line.mid_quotation else _speaker_of(line.text)
        lines[place] = line
    return lines


def _is_whole(sentence: str, shortest_unstopped: int) -> bool:
    if is_stopped(sentence) or sentence.endswith(":") or is_finding(sentence):
        return any(map(str.isalnum, for_speech(sentence)))
    return sentence.count(" ") + 1 >= shortest_unstopped and not is_title_case(sentence)


def _line(position: int, quote: str, text: str, opens: bool, speaker: str | None) -> StoryLine:
    text = for_speech(text)
    mid_quotation = bool(_OPEN_QUOTATION.match(text)) and not any(map(str.isalpha, narration(text)))
    if mid_quotation and speaker:
        text = f"{speaker} added: {text}"
    return StoryLine(
        position=position,
        quote=quote,
        text=text,
        narration=narration(text),
        stems=content_stems(text),
        length=text.count(" ") + 1,
        opens_paragraph=opens,
        mid_quotation=mid_quotation,
    )


@lru_cache(4096)
def narration(sentence: str) -> str:
    return _QUOTATION.sub('""', sentence)


def _speaker_of(sentence: str) -> str | None:
    match = _SPEAKER.search(sentence)
    speaker = next(filter(None, match.groups())) if match else None
    return speaker and capitalised(speaker)
