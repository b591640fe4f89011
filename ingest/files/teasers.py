"""What can be said of a news item that comes with only a scrap of its text."""

import re
from collections.abc import Sequence
from dataclasses import replace

from graph.model import PostKind, SentenceForm
from graph.names import name_key
from ingest.blocks import Block, Body, left_out, missing_words, paragraphs
from ingest.document import Document

CHARS_LEFT = re.compile(r"\[\+\d+ chars\]\s*$")
_CUT = re.compile(
    r"(?:\[\+\d+ chars\]|[\[(]?(?:…|\.\.\.)[\])]?"
    r"|\b(?:Read [Mm]ore|READ MORE|Continue [Rr]eading|Read the (?:full|rest)|Full [Ss]tory|"
    r"To read this article)\b[^\n]{0,120})\s*$"
)
_FEED_FOOTER = re.compile(
    r"(?:\bThe post .{1,300} (?:appeared first|first appeared) on .*"
    r"|^.{0,300} was originally published (?:in|on) .*|^(?:©|Copyright\b).{0,200}"
    r"|^[^.!?…\n]{0,40})\Z",
    re.M,
)
_STOP = re.compile(r"(?<![.…])[.!?][\"'”’)]{0,2}(?=\s+[\"'“‘(]?[A-Z0-9]|$)")
_ABBREVIATED = re.compile(
    r"\b(?:[A-Z]|[ap]\.m|Mr|Mrs|Ms|Dr|Prof|St|Mt|Ft|Sen|Rep|Gov|Gen|Lt|Col|Sgt|Capt|Rev|Jr|Sr|No"
    r"|vs?|Inc|Corp|Co|Ltd|Bros|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|Calif|Fla|Mass|e\.g|i\.e)\.$"
)
_MID_SENTENCE = re.compile(r"[,;:.…)]|[a-z]+\b(?![.-]\w)")
_SHORTEST_SENTENCE = 4  # words
_SHORTEST_ARTICLE = 60
_SHORTEST_CUT_ARTICLE = 300
_LONGEST_TEASER = 20_000  # characters


def whole_sentences(text: str) -> str:
    """The text, less captions and labels, and less sentences cut off at either end."""
    uncut = _CUT.sub("", CHARS_LEFT.sub("", text).strip()).strip()
    lines = (_whole(line[:_LONGEST_TEASER], was_cut=uncut != text) for line in uncut.splitlines())
    return "\n".join(line for line in lines if len(line.split()) >= _SHORTEST_SENTENCE)


def _whole(line: str, was_cut: bool) -> str:
    ends = [
        stop.end()
        for stop in _STOP.finditer(line)
        if (stop.end() == len(line) and not was_cut) or _ends_sentence(line[: stop.end()])
    ]
    if not ends:
        return ""
    return line[ends[0] if _MID_SENTENCE.match(line) else 0 : ends[-1]].strip()


def _ends_sentence(text: str) -> bool:
    return not (_ABBREVIATED.search(text[-12:]) or _in_quotation(text))


def _in_quotation(text: str) -> bool:
    return text.count('"') % 2 == 1 or text.count("“") > text.count("”")


def as_headline(document: Document, summary: Body, content: Body) -> Document:
    """The document as a headline, with whichever teaser adds a whole sentence to its title."""
    title = name_key(document.title or "")
    # The opening of a scraped page is as often a cookie notice as the story.
    long_words = {word for word in title.split() if len(word) > 3}
    opening = whole_sentences(_running_text(content))
    if long_words and long_words.isdisjoint(name_key(opening).split()):
        opening = ""
    teasers = (whole_sentences(_running_text(summary)), opening)
    text = next((teaser for teaser in teasers if name_key(teaser) not in title), "")
    kept = _accounted(paragraphs(text), document.title, content, summary)
    return replace(document.with_body(kept), kind=PostKind.HEADLINE, excerpt=True)


def as_news(document: Document, content: Body, summary: Body) -> Document:
    """An article if either text is a whole story or most of one, else a headline."""
    blocks = max((_without_footer(content), _without_footer(summary)), key=_word_count)
    is_cut = is_cut_off(blocks)
    if _word_count(blocks) < (_SHORTEST_CUT_ARTICLE if is_cut else _SHORTEST_ARTICLE):
        return as_headline(document, summary, content)
    if is_cut:
        blocks = blocks[:-1] + paragraphs(whole_sentences(blocks[-1].text))
    kept = _accounted(blocks, document.title, content, summary)
    return replace(document.with_body(kept), kind=PostKind.ARTICLE, excerpt=is_cut)


def is_cut_off(blocks: Sequence[Block]) -> bool:
    return bool(blocks and _CUT.search(blocks[-1].text[-200:]))


def _running_text(body: Body) -> str:
    return "\n".join(b.text for b in _without_footer(body) if b.form is not SentenceForm.CAPTION)


def _word_count(blocks: Sequence[Block]) -> int:
    return sum(b.text.count(" ") + 1 for b in blocks if b.form is not SentenceForm.CAPTION)


def _accounted(kept: tuple[Block, ...], title: str | None, content: Body, summary: Body) -> Body:
    """The blocks, with an account of what else the item's two texts had."""
    said = f"{title or ''} {Body(kept).text}"
    rest = missing_words(content.text, said)
    rest += " " + missing_words(summary.text, f"{said} {rest}")
    gone = content.left_out or summary.left_out
    return Body(kept, gone + left_out("the scraps of a teaser", rest))


def _without_footer(body: Body) -> tuple[Block, ...]:
    if not body.blocks or body.blocks[-1].form is not SentenceForm.PROSE:
        return body.blocks
    text = body.blocks[-1].text
    footer = _FEED_FOOTER.search(text, max(0, len(text) - 700))
    if footer is None or CHARS_LEFT.search(footer[0]) or _CUT.fullmatch(footer[0]):
        return body.blocks
    return body.blocks[:-1] + paragraphs(text[: footer.start()].strip())


def without_publisher(title: str, *publishers: str | None) -> str:
    """The title without an ending such as " - The Courier" that names its publisher."""
    names = [_bare(name) for name in publishers if name]
    while found := re.fullmatch(r"(.+) [-–—|•] (.{2,60})", title):
        suffix = _bare(found[2])
        if len(suffix) < 2 or not any(_alike(suffix, name) for name in names):
            break
        title = found[1].rstrip()
    return title


def _bare(name: str) -> str:
    name = re.sub(r"(?:\.[a-z]{2,3})+$", "", name)
    return name_key(name).removeprefix("the ").replace(" ", "")


def _alike(suffix: str, name: str) -> bool:
    return len(name) > 1 and (suffix.startswith(name) or name.startswith(suffix))
