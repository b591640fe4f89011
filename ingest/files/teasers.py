"""What can be said of a news item that comes with only a scrap of its text."""

import re
from dataclasses import replace

from graph.model import PostKind
from graph.names import name_key
from ingest.document import Document

CHARS_LEFT = re.compile(r"\[\+\d+ chars\]\s*$")
_CUT = re.compile(
    r"(?:\[\+\d+ chars\]|[\[(]?(?:…|\.\.\.)[\])]?"
    r"|\b(?:Read [Mm]ore|READ MORE|Continue [Rr]eading|Read the (?:full|rest)|Full [Ss]tory|"
    r"To read this article)\b[^\n]{0,120})\s*$"
)
_FEED_FOOTER = re.compile(r"\bThe post [^\n]{1,300} (?:appeared first|first appeared) on [^\n]*$")
_STOP = re.compile(r"(?<![.…])[.!?][\"'”’)]{0,2}(?=\s+[\"'“‘(]?[A-Z0-9]|$)")
_ABBREVIATED = re.compile(
    r"\b(?:[A-Z]|[ap]\.m|Mr|Mrs|Ms|Dr|Prof|St|Mt|Ft|Sen|Rep|Gov|Gen|Lt|Col|Sgt|Capt|Rev|Jr|Sr|No"
    r"|vs?|Inc|Corp|Co|Ltd|Bros|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|Calif|Fla|Mass|e\.g|i\.e)\.$"
)
_SHORTEST_SENTENCE = 4  # words
_SHORTEST_ARTICLE = 60  # words


def whole_sentences(text: str) -> str:
    """The text, less captions and labels, and less a last sentence that was cut off."""
    text = _FEED_FOOTER.sub("", text).strip()
    uncut = _CUT.sub("", CHARS_LEFT.sub("", text).strip()).strip()
    lines = (_up_to_last_stop(line, was_cut=uncut != text) for line in uncut.splitlines())
    return "\n".join(line for line in lines if len(line.split()) >= _SHORTEST_SENTENCE)


def _up_to_last_stop(line: str, was_cut: bool) -> str:
    for stop in reversed(list(_STOP.finditer(line))):
        kept = line[: stop.end()]
        ends_text = kept == line and not was_cut
        if ends_text or not (_ABBREVIATED.search(kept[-12:]) or _in_quotation(kept)):
            return kept
    return ""


def _in_quotation(text: str) -> bool:
    return text.count('"') % 2 == 1 or text.count("“") > text.count("”")


def as_headline(document: Document, *teasers: str) -> Document:
    """The document as a headline, with the first teaser that adds a whole sentence to its title."""
    title = name_key(document.title or "")
    wholes = (whole_sentences(teaser) for teaser in teasers)
    text = next((whole for whole in wholes if name_key(whole) not in title), "")
    return replace(document, kind=PostKind.HEADLINE, text=text)


def as_news(document: Document, content: str, summary: str) -> Document:
    """An article if either text is a whole story, else a headline."""
    body = _FEED_FOOTER.sub("", max(content, summary, key=len)).strip()
    if len(body.split()) >= _SHORTEST_ARTICLE and not _CUT.search(body[-200:]):
        return replace(document, kind=PostKind.ARTICLE, text=body)
    return as_headline(document, summary, content)


def without_publisher(title: str, *publishers: str | None) -> str:
    """ "Rates rise - The Courier" as "Rates rise", if that is who published it."""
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
