"""What a news page carries besides its story.

Furniture says nothing of the story and is left out. An aside, such as a byline, an address or an
instruction, may answer a question: it is stored, but is no part of the story as it is told.
"""

import re

from language.coreference.names import NAME

LONGEST_FURNITURE = 600  # characters; a longer text is more than furniture

_DASH = r"(?:--+|[—–―]|- )"
_PLACE = r"[A-Z][\w.'’]*(?:[ ,/-]+[A-Z0-9][\w.'’]*){0,5}"
_AGENCY = r"\((?:[A-Z][\w.&]*[ /-]?){1,4}\)"
_DATELINE = re.compile(
    rf"(?:{_PLACE},? ?)?{_AGENCY} ?(?:{_DASH}|:)\s*"
    rf"|[A-Z]{{2,4}}\) ?{_DASH}\s*"  # a scraper has lost the opening bracket
    rf"|(?:{_PLACE} )?\((?:CNN\w*(?: [A-Z]\w+)?|AP|AFP|Reuters)\) ?(?=[A-Z\"“'])"
    rf"|[A-Z][A-Z.'’]{{2,}}(?: [A-Z.'’]+){{0,3}}(?:, {_PLACE})? ?(?:{_DASH}|:)\s*(?=[A-Z\"“'\d])"
    rf"|[A-Z][a-z]+(?: [A-Z][a-z]+)?(?:, {_PLACE})? ?{_DASH}\s*(?=[A-Z\"“])"
)
_LABELLED = r" ?(?::|\||--| - | — )"
_FURNITURE = {
    "an advert": re.compile(r"advertisement\W*$|(?:story|article) continues\b"),
    "a link to other stories": re.compile(
        r"(?:read(?: more| also| next)?|also read|related(?: \w+)?|see (?:also|more)|more|watch"
        rf"|don['’]t miss|trending|recommended){_LABELLED}|(?:continue reading|read more)\W*$"
    ),
    "a notice about the site": re.compile(
        r"copyright (?:©|\d|\(c)|©|all rights reserved|we use cookies|share this\b"
        r"|.{0,200} (?:appeared first on|enable javascript|may not be published, broadcast)"
    ),
}
_FINDING = re.compile(
    r"[(\[]?(?:(?:the|our) )?(?:correct(?:ion|ed)s?|clarification|retraction|update|verdict|claim"
    rf"|rating|ruling|facts?)(?:[ ,(]+[^:]{{0,24}}\d[^:]{{0,8}})?{_LABELLED}"
    r"|.{0,60}\ban? (?:earlier|previous) version\b|.{0,80}\b(?:corrected|updated to)\b",
    re.IGNORECASE,
)
_OPENS_ASIDE = re.compile(
    r"(?:please|click|sign up|subscribe|check out|find out|learn more|scroll|write to"
    r"|thank(?:s| you) for|for more(?! than)|follow (?:\w+ ){1,2}on"
    r"|(?:follow|send|e-?mail|contact|like|join|download|get|watch|listen to|read|see|view|support)"
    r" (?:us|him|her|me|our|your|the|a|all|more|how|why))(?![\w'’-])"
    r"|(?:last )?(?:updated|published|posted|modified)(?::| on| at| by| \d| \w+\.? \d)"
    r"|(?:a version of )?this (?:story|article|post|piece|report|column) (?:was|has been|is|first"
    r"|originally|will|appear)|\(?(?:additional )?reporting (?:by|and)"
    r"|(?:video|photos?|gallery|image|caption|credit|source|opinion|tags|editor['’]?s['’]? note"
    rf"|disclosure|explainer|analysis|timeline|contributing|also|more \w+|\w+\.com){_LABELLED}"
)
_IN_ASIDE = (
    "http://", "https://", "www.", "pic.twitter", "ly newsletter", "our newsletter",
    "your inbox", "your browser",
    "in the comments", "contributed to this", "contributed reporting", "opinions expressed",
    "views expressed", "can be reached at", "earn a commission", "affiliate commission",
)  # fmt: skip
_HANDLE = re.compile(r"@(?<=\w@)\w+\.\w|@(?<=\(@)\w+\)")
_BYLINE = re.compile(rf"(?:By|BY|Written by) {NAME}(?:(?:,| and| for| \|) {NAME})*\.?$")
_BIOGRAPHY = re.compile(
    rf"{NAME} is (?:an?|the) [^.]{{0,60}}\b(?:writer|reporter|columnist|editor|correspondent"
    r"|contributor|journalist|author|fellow)\b"
)
_CAPTION = re.compile(
    r"Getty Images|AP Photo|\bPhoto(?:graph)?(?: by|:| courtesy| credit)|\b[Ff]ile photo|REUTERS/"
    r"|\bImage (?:copyright|caption|credit|source)|hide caption|toggle caption|Enlarge this image"
    r"|/ ?(?:Reuters|AP|AFP|EPA|Getty|Bloomberg|NPR|Shutterstock|Flickr)\b|\(Image:|\bCredit:"
    r"|\((?:Reuters|AP|AFP|Screenshot|Pixabay)[^)]{0,30}\)$|[A-Z][a-z]+, (?:left|right|cent(?:er"
    r"|re)), "
    r"|\((?:[LRC]|[LR]-[LR]|left|right|above|inset)\)|\([^()/]{3,30}/[A-Z][^()]{1,30}\)$"
    r"|^In this [^.]{0,50}\b(?:photo|image)|^(?:Pictured|Above[:,]|From left)|^FILE\b"
)


def why_furniture(text: str) -> str | None:
    if len(text) > LONGEST_FURNITURE:
        return None
    opening = text.lstrip("([").lower()
    return next((why for why, pattern in _FURNITURE.items() if pattern.match(opening)), None)


def dateline_of(paragraph: str) -> str:
    found = _DATELINE.match(paragraph)
    return found[0] if found and not is_finding(paragraph) else ""


def is_finding(text: str) -> bool:
    """Whether it corrects the story or gives a verdict, and so belongs to it however it is put."""
    return bool(_FINDING.match(text))


def is_aside(sentence: str) -> bool:
    """Whether it speaks to the reader, or of the piece and its makers."""
    lower = sentence.lower()
    found = _OPENS_ASIDE.match(lower) or _BYLINE.match(sentence) or _HANDLE.search(sentence)
    is_shouted = sentence.isupper() and " " in sentence
    return bool(
        found or is_shouted or any(words in lower for words in _IN_ASIDE)
    ) and not is_finding(sentence)


def is_biography(paragraph: str) -> bool:
    return bool(_BIOGRAPHY.match(paragraph))


def is_caption(text: str) -> bool:
    return len(text) <= LONGEST_FURNITURE and bool(_CAPTION.search(text))
