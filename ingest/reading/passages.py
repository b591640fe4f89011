"""From a document's blocks to its passages. Every word ends up in one, or is accounted for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from graph.model import NEWS_KINDS, LeftOut, PostKind, SentenceForm
from graph.names import name_key
from ingest.blocks import Block, Body, Cell, left_out, row_block
from ingest.reading.cleaning import for_speech
from ingest.reading.furniture import (
    LONGEST_FURNITURE,
    dateline_of,
    is_aside,
    is_biography,
    is_caption,
    why_furniture,
)
from ingest.reading.outline import outlined
from ingest.reading.splitting import is_stopped, sayable_pieces
from ingest.reading.wording import in_context, is_prose, row_parts, said_row
from language.safety import is_sayable

_LONGEST_ANSWER, _LONGEST_ITEM, _LONGEST_LEAD_IN = 55, 45, 30  # words
_SHORTEST_ALONE = 5  # words of a sentence that is told by itself
_SHORTEST_CLAUSE = 4  # words; anything shorter is said with its heading
_LONGEST_PASSAGE = 1500  # characters; only data has no space in so many
_DATELINES_WITHIN = 8  # passages
_NUMBER = re.compile(r"\d{1,2}[.)] ")
_CUT_OFF = re.compile(r"(?:\.\.\.|…|\[\+\d+ chars\])[\])]?(?: ?read more\W*)?$", re.IGNORECASE)


@dataclass(frozen=True, slots=True, kw_only=True)
class SourcePassage:
    quote: str
    text: str  # with as much of its context as it needs
    form: SentenceForm
    section: tuple[str, ...]
    question: str | None = None
    opens_paragraph: bool = True
    in_story: bool = False  # running text, as against headings, tables, captions and asides


def passages_of(
    body: Body, title: str | None, kind: PostKind
) -> tuple[list[SourcePassage], tuple[LeftOut, ...]]:
    walk = _Walk(title or "", kind)
    blocks = outlined(body.blocks, is_news=kind in NEWS_KINDS)
    for index, block in enumerate(blocks):
        following = blocks[index + 1] if index + 1 < len(blocks) else None
        walk.take(block, following, is_tail=index >= max(3, len(blocks) - 3))
    return walk.passages, (*body.left_out, *walk.left_out)


class _Walk:
    """Goes down a document, knowing which headings, lead-in and outer items it is under."""

    def __init__(self, title: str, kind: PostKind) -> None:
        self.passages: list[SourcePassage] = []
        self.left_out: list[LeftOut] = []
        self._title = title
        self._kind = kind
        self._is_news = kind in NEWS_KINDS
        self._headings: list[Block] = []
        self._outer_items: list[Block] = []
        self._lead_in = ""
        # Asked, and not yet answered.
        self._question = title if title.endswith("?") and not self._is_news else None
        self._seen: set[object] = set()

    def take(self, block: Block, following: Block | None, is_tail: bool) -> None:
        if block.form in (SentenceForm.ITEM, SentenceForm.ROW):
            self._question = None
        if self._is_news and (why := why_furniture(block.text)):
            self.left_out += left_out(why, block.text)
        elif not self.passages and self._title and name_key(block.text) == name_key(self._title):
            return
        elif block.form is SentenceForm.HEADING:
            self._heading(block, following)
        elif block.form is SentenceForm.ITEM:
            self._item(block)
        elif block.form is SentenceForm.ROW:
            self._row(block.cells)
        elif block.form is SentenceForm.CAPTION:
            for piece in sayable_pieces(block.text):
                self._keep(piece, piece, block.form)
        else:
            self._paragraph(block.text, following, is_tail)

    def _heading(self, block: Block, following: Block | None) -> None:
        self._headings = [outer for outer in self._headings if outer.level < block.level]
        self._lead_in, self._outer_items = "", []
        is_fit = not _why_unfit(block.text)
        answer = following.text if following and following.form is SentenceForm.PROSE else ""
        is_asked = is_fit and block.text.endswith("?") and answer and not why_furniture(answer)
        self._question = block.text if is_asked else None
        if not self._question:
            for piece in sayable_pieces(block.text):
                self._keep(piece, piece, block.form)
        if is_fit:
            self._headings.append(block)

    def _paragraph(self, text: str, following: Block | None, is_tail: bool) -> None:
        if self._is_news and len(self.passages) < _DATELINES_WITHIN:
            dateline = dateline_of(text)
            self.left_out += left_out("a dateline", dateline)
            text = text[len(dateline) :]
        pieces = list(sayable_pieces(text))
        asked, self._question, self._outer_items = self._question, None, []
        is_story = not (self._is_news and is_tail and is_biography(text))
        self._sentences(self._after_answer(asked, pieces) if asked else pieces, is_story)
        last = pieces[-1] if pieces else ""
        leads_in = last.endswith(":") and last.count(" ") < _LONGEST_LEAD_IN and is_sayable(last)
        self._lead_in = last if leads_in else ""
        is_table_next = following is not None and following.form is SentenceForm.ROW
        if is_table_next and not leads_in and self._nearest_heading.endswith("?"):
            self._headings.pop()  # the question has had its answer

    def _after_answer(self, question: str, pieces: list[str]) -> list[str]:
        """Keep the opening of an answer with its question, and give back the rest."""
        sizes = list(accumulate(piece.count(" ") + 1 for piece in pieces))
        if self._is_news:  # whose sentences are told one by one
            count = 1 + sum(size < _SHORTEST_ALONE for size in sizes)
        else:
            count = max(1, sum(size <= _LONGEST_ANSWER for size in sizes))
        answer = " ".join(pieces[:count])
        said = f"{question} {for_speech(answer)}"
        if _why_unfit(answer) or self._why_not_kept(answer):
            self._keep(question, question, SentenceForm.HEADING)
            return pieces
        self._keep(answer, said, SentenceForm.FAQ, question=question, in_story=True)
        return pieces[count:]

    def _sentences(self, pieces: Sequence[str], is_story: bool, context: str | None = None) -> None:
        # A shorter paragraph was judged whole, in the outline.
        may_hold_caption = self._is_news and sum(map(len, pieces)) + len(pieces) > LONGEST_FURNITURE
        for index, quote in enumerate(pieces):
            if why := self._why_not_kept(quote):
                self.left_out += left_out(why, quote)
                continue
            text, form = for_speech(quote) or quote, SentenceForm.PROSE
            if may_hold_caption and is_caption(quote):
                form = SentenceForm.CAPTION
            is_short = index == 0 and not self._is_news and quote.count(" ") + 1 < _SHORTEST_CLAUSE
            if context or (is_short and not quote.endswith(":")):
                text = in_context(context or self._context, text)
            in_story = is_story and form is SentenceForm.PROSE
            in_story = in_story and not (self._is_news and (is_aside(quote) or _trails_off(quote)))
            self._keep(quote, text, form, opens_paragraph=index == 0, in_story=in_story)

    def _why_not_kept(self, sentence: str) -> str | None:
        is_teaser = self._kind is PostKind.HEADLINE
        if is_teaser and not is_stopped(sentence):
            return "a sentence that is cut off"
        if (is_teaser or not _trails_off(sentence)) and _CUT_OFF.search(sentence[-24:]):
            return "a sentence that is cut off"
        return why_furniture(sentence) if self._is_news else None

    def _item(self, block: Block) -> None:
        self._outer_items = [outer for outer in self._outer_items if outer.level < block.level]
        context = ", ".join(
            part.rstrip(" :.") for part in (self._context, *self._outer_names) if part
        )
        self._outer_items.append(block)
        text = block.text
        if self._is_news and is_stopped(text) and text.count(" ") >= _SHORTEST_ALONE:
            number = found[0] if (found := _NUMBER.match(text)) else ""
            self.left_out += left_out("the number of a point", number)
            self._sentences(list(sayable_pieces(text[len(number) :])), is_story=True)
            return
        pieces = [text] if text.count(" ") < _LONGEST_ITEM else sayable_pieces(text)
        for piece in pieces:
            self._keep(piece, in_context(context, piece), block.form)

    def _row(self, cells: Sequence[Cell]) -> None:
        short = [cell for cell in cells if cell.value and not is_prose(cell)]
        is_own = bool(short) and short[0].value == self._title  # the page is this row's
        if is_own:
            self._headings = []
        context = "" if is_own else self._context
        is_only_name = is_own and len(short) == 1 < len(cells)
        for part in row_parts(short) if short and not is_only_name else ():
            said = in_context(context, said_row(part, context))
            if is_own and len(part) == 2 and not part[1].column:  # its description
                said = in_context(self._title, part[1].value)
            self._keep(row_block(part).text, said, SentenceForm.ROW)
        for cell in cells:
            if cell.value and cell not in short:
                labels = (short[0].value if short else "", cell.column.replace("_", " "))
                context = ", ".join(filter(None, labels))
                self._sentences(list(sayable_pieces(cell.value)), is_story=False, context=context)

    @property
    def _nearest_heading(self) -> str:
        return self._headings[-1].text if self._headings else ""

    @property
    def _context(self) -> str:
        return self._lead_in or self._nearest_heading or ("" if self._is_news else self._title)

    @property
    def _outer_names(self) -> list[str]:
        texts = (outer.text for outer in self._outer_items)
        return [text for text in texts if text.count(" ") < _LONGEST_LEAD_IN and is_sayable(text)]

    def _keep(
        self,
        quote: str,
        text: str,
        form: SentenceForm,
        *,
        question: str | None = None,
        opens_paragraph: bool = True,
        in_story: bool = False,
    ) -> None:
        section = tuple(heading.text for heading in self._headings)
        # On a reference page, the same words under another heading are another fact.
        identity = (in_story, text) if self._is_news else (section, text)
        if why := _why_unfit(quote) or (identity in self._seen and "a repeat"):
            self.left_out += left_out(why, quote)
            return
        self._seen.add(identity)
        self.passages.append(
            SourcePassage(
                quote=quote,
                text=text,
                form=form,
                section=section,
                question=question,
                opens_paragraph=opens_paragraph,
                in_story=in_story,
            )
        )


def _trails_off(sentence: str) -> bool:
    return sentence.endswith(("...", "…"))


def _why_unfit(quote: str) -> str | None:
    if len(quote) > _LONGEST_PASSAGE or not any(map(str.isalnum, quote)):
        return "not words"
    return None if is_sayable(quote) else "offensive language"
