"""What a page carries besides its story: datelines, bylines, captions, adverts and plugs."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from graph.names import name_key
from language.coreference.names import NAME

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200c\u200e\u200f\u2060\ufeff\ud800-\udfff]"
)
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
_BULLET = re.compile(r"(?:[•·▪■►●*>]+|[-–—]+|\d{1,2}[.)](?= [A-Z])|Show Hide) *")
_LABEL = re.compile(
    r"(?:read(?: more| also| next)?|also(?: read)?|related(?: \w+)?|see(?: also| more)?"
    r"|more(?: \w+)?"
    r"|watch(?: \w+)?|video|photos?|gallery|image|caption|credit|source|opinion|listen|tags"
    r"|editor['’]?s['’]? note|correction|clarification|disclosure|don['’]t miss|exclusive video"
    r"|trending|recommended|explainer|analysis|timeline|ireport|\w+\.com|pictured|file)"
    r" ?(?::|\||--| - | — )",
    re.IGNORECASE,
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
_PLUG = re.compile(
    r"^(?:advertisement\b|story continues|article continues|continue reading|read (?:more|the full)"
    r"|click\b|tap here|sign up|subscribe\b|follow (?:us|him|her|me|@|\w+ on|\w+ \w+ on)|share this"
    r"|send (?:us|your)|e-?mail (?:us|him|her|me|your)|contact (?:us|him|her|the)|like us|join us"
    r"|download (?:the|our)|get (?:the latest|our|all the|breaking|more)|watch (?:the|how|more|a )"
    r"|listen to (?:the|our)|check out|find out more|learn more|for more(?! than)|scroll down"
    r"|copyright (?:©|\d|\(c)"
    r"|(?:last )?(?:updated|published|posted|modified)(?::| on| at| by| \d| \w+\.? \d)|©"
    r"|this (?:story|article|post|piece|report|column) (?:was|has been|is|first|originally|will)"
    r"|an? (?:earlier|previous) version|a version of this|please |thanks? (?:you )?for (?:read"
    r"|watch)"
    r"|(?:additional )?reporting (?:by|and)|\(reporting|write to|our standards|we use cookies)"
    r"|contributed (?:to this|reporting)|all rights reserved|click here|appeared first on"
    r"|(?:our|daily|free|weekly) newsletter|your (?:inbox|browser)|enable javascript"
    r"|(?:opinions|views) expressed (?:in|here|are)|can be reached at|may not be published"
    r"|\b(?:we|may) (?:earn|receive) an? (?:\w+ )?commission|privacy policy and|https?://|www\."
    r"|pic\.twitter"
    r"|^(?:content created by|every day at|support (?:our|\w+['’]s \w* ?journalism)"
    r"|we encourage readers)"
    r"|^(?:send (?:letters|a tip)|we want to hear|let our news|see the original|entire contents)"
    r"|delivered (?:straight )?to you|nonprofit newsroom|^get (?:\w+ ){1,5}(?:stories|updates"
    r"|alerts)"
    r"|\w@\w+\.\w|\(@\w+\)|in the comments (?:below|section)",
)
_BYLINE = re.compile(rf"(?:By|BY|Written by) {NAME}(?:(?:,| and| for| \|) {NAME})*\.?$")
_BIOGRAPHY = re.compile(
    rf"{NAME} is (?:an?|the) [^.]{{0,60}}\b(?:writer|reporter|columnist|editor|correspondent"
    r"|contributor|journalist|author|fellow)\b"
)
_ASIDE = re.compile(
    r" (?=, )|^: "
    r"| ?\[(?:\d+|[a-z]|\.\.\.|…|note \d+|citation needed|sic)\]"
    r"| ?\((?:pictured|left|right|above|below|cent(?:re|er)|inset|sic|see |read )[^()]{0,60}\)"
    r"| ?\((?:(?:NYSE|NASDAQ|Nasdaq|LSE): ?[\w.]+|[A-Z0-9]{1,6}\.[A-Z]{1,2})\)"
    r"| ?\([RDI](?:[-–., ]+[A-Z][\w. ]{0,16})?\)"
    r"| ?\((?:about |around |US)?[£$€][\d.,]+(?:m|bn| million| billion)?(?:[;,] [^()]{1,20})?\)"
    r"|, [RDI]-[A-Z](?:[\w.]| [A-Z])*,?"
    r"|[\U0001f000-\U0001faff\u2600-\u27bf\ufe0f\u200d®™]"
)
# A card of links that a page shows over a name, flattened into the sentence.
_POP_UP = re.compile(r"\b([A-Z]\w+)(?: [A-Z(][\w.()-]*){1,4} \1(?=[A-Z\d']).{0,600}? MORE\b")
_INNER_BRACKETS = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\])")
_PRONUNCIATION = re.compile(
    r"[ˈˌəɪʊɛɔːʃʒθŋⓘ\u0370-\u1dff\u2e80-\ud7ff]|/[^/]+/|pronounced|pronunciation|listen|\blit\."
    r"|romani[sz]ed|[A-Za-z]: |[A-Z]{2,}-[a-z]|[a-z]-[A-Z]{2,}|^ ?[(\[][\s;,]"
)
_LIFE_DATES = re.compile(r"(?:^|[;,] ?)((?:born |c\. ?)?(?:\d|[A-Z][a-z]+ \d)[^;]*\d{3}[^;]*)$")
_TITLE_PARTS = re.compile(r"( [-–—|·•»]+ | :: )")
_TITLE_LABEL = re.compile(
    r"^(?:\[[\w ]{1,12}\]|(?:breaking(?: news)?|exclusive|watch(?: live)?|video|live|just in"
    r"|update(?: \d)?|photos|listen|first on \w+)(?::| \|| -|(?<=\d)-)) *"
    r"| *[(\[](?:video|photos?|watch"
    r"|updated?)[)\]]$|(?<=[.!?]) Watch$",
    re.IGNORECASE,
)
_OUTLET = re.compile(
    r"\b(?:News|Times|Post|Journal|Herald|Tribune|Daily|Magazine|Online|Gazette|Reuters|CNN|BBC)\b"
    r"|\w\.(?:com|org|net|co\.uk)$"
)


def tidy(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).split())


def paragraphs_of(text: str) -> list[str]:
    return [paragraph for line in text.splitlines() if (paragraph := tidy(line))]


def story_paragraphs(text: str) -> list[str]:
    """The paragraphs of a news story, each a verbatim part of `text`."""
    kept: list[str] = []
    paragraphs = paragraphs_of(text)
    for index, paragraph in enumerate(paragraphs):
        if bullet := _BULLET.match(paragraph):
            paragraph = paragraph[bullet.end() :]
        is_tail = index >= max(3, len(paragraphs) - 3)
        if _is_furniture(paragraph) or (is_tail and _BIOGRAPHY.match(paragraph)):
            continue
        dateline = _DATELINE.match(paragraph) if len(kept) < 8 else None
        kept.append(paragraph[dateline.end() :] if dateline else paragraph)
    return kept


def _is_furniture(paragraph: str) -> bool:
    if len(paragraph) > 600:  # too long to be only that: its sentences are judged one by one
        return False
    opening = paragraph.lstrip("([")
    return bool(_LABEL.match(opening) or _BYLINE.match(opening) or _CAPTION.search(paragraph))


def is_clutter(sentence: str) -> bool:
    """Whether a sentence speaks of the page or its publisher rather than the story."""
    return bool(
        _PLUG.search(sentence.lower())
        or _LABEL.match(sentence)
        or sentence.isupper()
        or " MORE" in _without_pop_up(sentence)
        or (len(sentence) < 400 and _CAPTION.search(sentence))
    )


def for_speech(sentence: str) -> str:
    """Drop what is written only for the eye: footnote marks, tickers, party tags, pop-ups."""
    return " ".join(_ASIDE.sub("", _without_pop_up(sentence)).split())


def _without_pop_up(sentence: str) -> str:
    return _POP_UP.sub(r"\1", sentence) if " MORE" in sentence else sentence


def without_pronunciation(sentence: str) -> str:
    """Drop brackets that give sounds and foreign spellings, keeping any dates of a life."""

    def replace(brackets: re.Match[str]) -> str:
        inside = brackets.group().strip()[1:-1].strip()
        if inside and not _PRONUNCIATION.search(brackets.group()):
            return brackets.group()
        dates = _LIFE_DATES.search(inside)
        return f" ({dates[1]})" if dates else ""

    for _ in range(3):  # brackets nest
        sentence = _INNER_BRACKETS.sub(replace, sentence)
    return sentence


def publisher_keys(publisher: str | None, url: str | None) -> frozenset[str]:
    """The ways in which a publisher writes its own name, as `outlet_key` gives them."""
    names = _TITLE_PARTS.split(re.sub(r"\(.*", "", publisher or ""))[:1]
    with suppress(ValueError):
        names += (urlsplit(url or "").hostname or "").split(".")[:-1]
    return frozenset(map(outlet_key, names)) - {"", "www", "co", "com", "en"}


def outlet_key(name: str) -> str:
    key = name_key(re.sub(r"\.(?:com|org|net)$", "", name)).replace(" ", "")
    return re.sub(r"^the|(?<=...)(?:online|news)+$", "", key)


def clean_title(title: str | None, publishers: frozenset[str]) -> str | None:
    """A headline without its publisher's name or a label such as "WATCH:"."""
    parts = _TITLE_PARTS.split(for_speech(tidy(title or "")))
    while len(parts) > 1 and _is_outlet(parts[-1], parts[-2], parts[0], publishers):
        del parts[-2:]
    if len(parts) > 1 and outlet_key(parts[0]) in publishers:
        del parts[:2]
    return _TITLE_LABEL.sub("", "".join(parts)) or None


def _is_outlet(part: str, separator: str, headline: str, publishers: frozenset[str]) -> bool:
    if outlet_key(part) in publishers:
        return True
    short = len(part.split()) <= 4 and len(headline) > len(part)
    return short and (separator == " | " or bool(_OUTLET.search(part)))
