"""Making written words fit to be said: sentences, and titles."""

import re
from contextlib import suppress
from functools import lru_cache
from urllib.parse import urlsplit

from graph.names import name_key

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200c\u200e\u200f\u2060\ufeff\ud800-\udfff]"
)
_ASIDE = re.compile(
    r" (?=, )|^: "
    r"| ?\[(?:\d+|[a-z]|\.\.\.|…|note \d+|citation needed|sic)\]"
    r"| ?\((?:pictured[^()]{0,60}|(?:see )?(?:left|right|above|below|cent(?:re|er)|inset)|sic)\)"
    r"| ?\((?:(?:NYSE|NASDAQ|Nasdaq|LSE): ?[\w.]+|[A-Z0-9]{1,6}\.[A-Z]{1,2})\)"
    r"| ?\([RDI](?:[-–., ]+[A-Z][\w. ]{0,16})?\)"
    r"|, [RDI]-[A-Z](?:[\w.]| [A-Z])*,?"
    r"|(?![✓✔✅✗✘❌])"  # these say yes or no
    r"[\U0001f000-\U0001faff\u2600-\u2604\u2607-\u2668\u2670-\u27bf\ufe0f\u200d®™]"
)
_AMOUNT = r"[£$€][\d.,]+(?:m|bn| million| billion)?"
_CONVERTED = re.compile(rf"({_AMOUNT}) ?\((?:about |around |US)?({_AMOUNT})(?:[;,] {_AMOUNT})?\)")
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


@lru_cache(maxsize=1024)
def for_speech(sentence: str) -> str:
    """Drop what is written only for the eye: footnote marks, tickers, party tags, pop-ups."""
    # An amount in the same currency is no conversion, but another price.
    said = _CONVERTED.sub(lambda m: m[0] if m[1][0] == m[2][0] else m[1], sentence)
    said = re.sub(r"\[([A-Za-z])\](?=[a-z])", r"\1", said)  # "[a]ny" has no footnote
    return " ".join(_ASIDE.sub("", _without_pop_up(said)).split())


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
