"""Cutting a book or a manual into posts of a size that a conversation can hold."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from graph.model import PostKind, SentenceForm
from ingest.blocks import Block, Body
from ingest.document import Document

_LONGEST_WHOLE = {PostKind.REFERENCE: 60_000, PostKind.ARTICLE: 200_000}  # characters
_LONGEST_PART, _SHORTEST_PART = 30_000, 1_500


def in_parts(document: Document) -> Iterator[Document]:
    """The first part keeps the document's key. The others are known by their headings."""
    if len(document.text) <= _LONGEST_WHOLE.get(document.kind, len(document.text)):
        yield document
        return
    above: list[Block] = []
    names: Counter[str] = Counter()
    for number, blocks in enumerate(_gathered(_sections(document.body.blocks))):
        opening = blocks[0]
        if opening.form is SentenceForm.HEADING:
            above = [heading for heading in above if heading.level < opening.level]
        name = opening if opening.form is SentenceForm.HEADING else next(reversed(above), None)
        label = name.text[:200] if name else ""
        names[label] += 1
        if names[label] > 1 or not label:
            label = f"{label}, part {names[label]}".removeprefix(", ")
        part = replace(document, kind=PostKind.REFERENCE)
        if number:
            title = ": ".join(filter(None, (document.title, label)))
            part = replace(part, key=f"{part.key}#{label}", title=title, external_id=None)
            part = replace(part, where=f"{part.where}, {label}", columns=(), comments=())
        yield part.with_body(Body((*above, *blocks), () if number else document.left_out))
        for block in blocks:
            if block.form is SentenceForm.HEADING:
                above = [*(heading for heading in above if heading.level < block.level), block]


def _size(blocks: Sequence[Block]) -> int:
    return sum(len(block.text) for block in blocks)


def _sections(blocks: Sequence[Block]) -> Iterator[Sequence[Block]]:
    """Runs that are short enough, cut at the highest headings that will do, or else anywhere."""
    if len(blocks) == 1 or _size(blocks) <= _LONGEST_PART:
        yield blocks
        return
    levels = [block.level if block.form is SentenceForm.HEADING else 0 for block in blocks]
    top = min(filter(None, levels[1:]), default=None)
    starts = [at for at, level in enumerate(levels) if at and level == top] or [len(blocks) // 2]
    for start, end in zip([0, *starts], [*starts, None], strict=True):
        yield from _sections(blocks[start:end])


def _gathered(sections: Iterator[Sequence[Block]]) -> Iterator[list[Block]]:
    part: list[Block] = []
    for section in sections:
        if _size(part) >= _SHORTEST_PART:
            yield part
            part = []
        part += section
    yield part
