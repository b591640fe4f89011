"""Finding the structure that a text shows only by how it is typed: bullets, headings, questions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from graph.model import SentenceForm
from ingest.blocks import Block, Cell
from ingest.reading.cleaning import tidy
from ingest.reading.furniture import is_aside, is_caption, is_finding, why_furniture
from ingest.reading.splitting import is_stopped, split_sentences

_TYPED_HEADING = 7  # the level of one that has no markup: below all that have
_QUESTION = 8
_LONGEST_HEADING, _LONGEST_LABEL, _LONGEST_QUESTION = 8, 13, 30  # words
_SHORTEST_RUNNING = 5  # words of a line that the next may carry on

_BULLET = re.compile(r"[•·▪■►●◦‣\uf0a7\uf0b7]+ *|[*>–—-]+ +|(?=\d{1,2}[.)] [A-Z])")
_ASKED = re.compile(r"(?:Q\d*|Question(?: \d+)?)[:.)] +")
_ANSWERED = re.compile(r"(?:A\d*|Answer): +")
_LOWER_WORD = re.compile(r"[a-z][a-z'’]*[,.]?(?: |$)")
_HAS_VALUE = re.compile(r"\S ?[:=] ?\S| [-–—] |[£$€@]|\d[ -]?(?:\d{3}|[ap]m\b)")


def outlined(blocks: Sequence[Block], *, is_news: bool) -> list[Block]:
    """The same words, with a form for each plain line that is no paragraph."""
    lines = [part for block in _joined(blocks) for part in _marked(block, is_news)]
    outline: list[Block] = []
    for index, block in enumerate(lines):
        if _is_short(block) and not (is_news and _belongs_to_news(block.text)):
            before, after = outline[-1:], lines[index + 1 : index + 2]
            if _heads(block, before, after):
                block = Block(block.text, SentenceForm.HEADING, _TYPED_HEADING)
            elif not is_news:
                block = Block(block.text, SentenceForm.ITEM, 1)
        outline.append(block)
    return outline


def _joined(blocks: Sequence[Block]) -> Iterator[Block]:
    """Tidy blocks, in which the lines of a transcript or of wrapped text run on."""
    run: list[str] = []
    for block in blocks:
        if not (text := tidy(block.text)):
            continue
        is_prose = block.form is SentenceForm.PROSE
        if run and not (is_prose and _carries_on(run[-1], text)):
            yield Block(" ".join(run))
            run = []
        if is_prose:
            run.append(text)
        else:
            cells = tuple(Cell(tidy(column), tidy(value)) for column, value in block.cells)
            yield replace(block, text=text, cells=cells)
    if run:
        yield Block(" ".join(run))


def _carries_on(line: str, following: str) -> bool:
    runs = line.count(" ") + 1 >= _SHORTEST_RUNNING and (line[-1].isalnum() or line[-1] == ",")
    return runs and bool(_LOWER_WORD.match(following))


def _marked(block: Block, is_news: bool) -> Iterator[Block]:
    text = block.text
    if block.form is SentenceForm.HEADING and (label := _ASKED.match(text)):
        yield replace(block, text=text[label.end() :])
    elif block.form is not SentenceForm.PROSE:
        yield block
    elif (bullet := _BULLET.match(text)) and bullet.end() < len(text):
        yield Block(text[bullet.end() :], SentenceForm.ITEM, 1)
    elif is_news and is_caption(text):
        yield Block(text, SentenceForm.CAPTION)
    elif question := _opening_question(text, is_news):
        yield Block(_unlabelled(question, _ASKED), SentenceForm.HEADING, _QUESTION)
        if answer := text[len(question) :].strip():
            yield Block(_unlabelled(answer, _ANSWERED))
    else:
        yield Block(_unlabelled(text, _ANSWERED))


def _opening_question(text: str, is_news: bool) -> str:
    """In news, a question without its label is rhetorical."""
    label = _ASKED.match(text)
    if not label and (is_news or "?" not in text[:300]):
        return ""
    start = label.end() if label else 0
    first = split_sentences(text[start:])[0]
    asks = first.endswith("?") and first.count(" ") < _LONGEST_QUESTION
    return text[: start + len(first)] if asks else ""


def _unlabelled(text: str, label: re.Pattern[str]) -> str:
    found = label.match(text)
    return text[found.end() :] if found else text


def _is_short(block: Block) -> bool:
    text = block.text
    is_open = not (is_stopped(text) or text.endswith(":"))
    return block.form is SentenceForm.PROSE and is_open and text.count(" ") < _LONGEST_LABEL


def _belongs_to_news(text: str) -> bool:
    return is_aside(text) or is_finding(text) or bool(why_furniture(text))


def _heads(block: Block, before: Sequence[Block], after: Sequence[Block]) -> bool:
    """Whether a short line names what follows it, and is not itself one of a list."""
    if not after or _HAS_VALUE.search(block.text) or block.text.count(" ") >= _LONGEST_HEADING:
        return False
    if "," in block.text and any(map(str.isdigit, block.text)):  # an address or a date
        return False
    following = after[0]
    if block.text[0].islower() or following.form is SentenceForm.HEADING:
        return following.level == _QUESTION
    if any(each.text.endswith(":") for each in before):
        return False
    if _is_short(following) and not _HAS_VALUE.search(following.text):
        return all(each.form is SentenceForm.PROSE for each in before)  # it opens a run of them
    return not block.text[0].isdigit() or is_stopped(following.text)
