"""What a news page carries besides its story.

Furniture says nothing of the story and is left out. An aside, such as a byline, an address or an
instruction, may answer a question: it is stored, but is no part of the story as it is told.
"""

import re

from language.coreference.names import NAME

_LONGEST = 600  # characters; a longer text is more than furniture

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
        r"|.*\b(?:appeared first on|enable javascript|may not be published, broadcast)"
    ),
}
_FINDING = re.compile(
    r"[(\[]?(?:(?:the|our) )?(?:correct(?:ion|ed)s?|clarification|retraction|update|verdict|claim"
    rf"|rating|ruling|facts?)(?:[ ,(]+[^:]{{0,24}}\d[^:]{{0,8}})?{_LABELLED}"
    r"|.{0,60}\ban? (?:earlier|previous) version\b|.{0,80}\b(?:corrected|updated to)\b",
    re.IGNORECASE,
)
_ADDRESS = r"https?://|www\.|pic\.twitter|\w@\w+\.\w|\(@\w+\)"
_TO_THE_READER = (
    r"^(?:please|click|sign up|subscribe|check out|find out|learn more|scroll|write to"
    r"|thank(?:s| you) for|for more(?! than)|follow (?:\w+ ){1,2}on"
    r"|(?:follow|send|e-?mail|contact|like|join|download|get|watch|listen to|read|see|view|support)"
    r" (?:us|him|her|me|our|your|the|a|all|more|how|why))(?![\w'’-])"
    r"|(?:our|daily|free|weekly) newsletter|your (?:inbox|browser)|in the comments\b"
)
_ABOUT_THE_PIECE = (
    r"^(?:(?:last )?(?:updated|published|posted|modified)(?::| on| at| by| \d| \w+\.? \d)"
    r"|(?:a version of )?this (?:story|article|post|piece|report|column) (?:was|has been|is|first"
    r"|originally|will|appear)|\(?(?:additional )?reporting (?:by|and)"
    r"|(?:video|photos?|gallery|image|caption|credit|source|opinion|tags|editor['’]?s['’]? note"
    rf"|disclosure|explainer|analysis|timeline|contributing|also|more \w+|\w+\.com){_LABELLED})"
    r"|contributed (?:to this|reporting)|(?:opinions|views) expressed (?:in|here|are)"
    r"|can be reached at|\b(?:we|may) (?:earn|receive) an? (?:\w+ )?commission"
)
_ASIDE = re.compile(f"{_ADDRESS}|{_TO_THE_READER}|{_ABOUT_THE_PIECE}")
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
    if len(text) > _LONGEST:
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
    found = _ASIDE.search(sentence.lower()) or _BYLINE.match(sentence)
    return bool(found or (sentence.isupper() and " " in sentence)) and not is_finding(sentence)


def is_biography(paragraph: str) -> bool:
    return bool(_BIOGRAPHY.match(paragraph))


def is_caption(text: str) -> bool:
    return len(text) <= _LONGEST and bool(_CAPTION.search(text))
