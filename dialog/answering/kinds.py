"""What sort of answer a question expects, and whether a sentence holds one of that sort."""

import re
from enum import Enum, auto
from functools import lru_cache

from language.wordlists import MONTH, WEEKDAY


class AnswerKind(Enum):
    SPEAKER = auto()
    SPEECH = auto()
    COUNT = auto()
    AMOUNT = auto()
    AGE = auto()
    DURATION = auto()
    MEASURE = auto()
    TIME = auto()
    PLACE = auto()
    REASON = auto()
    PERSON = auto()
    WHICH = auto()
    MANNER = auto()
    OTHER = auto()


NAMED = (AnswerKind.SPEAKER, AnswerKind.PERSON, AnswerKind.PLACE, AnswerKind.WHICH)
NUMERIC = (
    AnswerKind.COUNT,
    AnswerKind.AMOUNT,
    AnswerKind.AGE,
    AnswerKind.DURATION,
    AnswerKind.MEASURE,
    AnswerKind.TIME,
)

# The first that fits decides. Words in a group ask for the kind, and are not looked for.
_ASKS = {
    AnswerKind.SPEAKER: r"\bwho (?:\w+ )?(said|says|saying|claim\w*|told you)\b|\b(says"
    r"|according to) whom?\b"
    r"|\bwhose (words|quote)\b",
    AnswerKind.SPEECH: r"\bwhat\w* (?:else )?(?:\w+ ){1,6}?(say|said|saying)\b",
    AnswerKind.COUNT: r"\bhow (many)(?: (people))?\b|\bwhat (number)\b",
    AnswerKind.AMOUNT: r"\bhow (much)(?: (money))?\b|\bhow (expensive)\b|\bwhat (percent\w*)\b",
    AnswerKind.AGE: r"\bhow (old)\b|\bwhat (age)\b",
    AnswerKind.DURATION: r"\bhow (long)\b(?! ago)(?:.* (take|last)\b)?",
    AnswerKind.MEASURE: r"\bhow (big|large|far|tall|high|deep|wide|fast|heavy|often)\b",
    AnswerKind.REASON: r"^(?:\w+ ){0,2}why[sd]?\b|\bhow (come)\b|\bwhat\w* (?:\w+ ){0,2}(reason"
    r"|caused?)\b"
    r"|\bwhat for$",
    AnswerKind.TIME: r"^(?:(?!wh|how)\w+ ){0,4}whens?\b(?:.* (take place))?"
    r"|\b(?:what|which) (year|day|date|time|month|century|decade)\b|\bhow (long ago)\b",
    AnswerKind.PLACE: r"^(?:(?!wh|how)\w+ ){0,4}where(?:s|abouts)?\b(?:.* (take place|located))?"
    r"|\b(?:what|which) (city|country|town|place)\b",
    AnswerKind.PERSON: r"^(?:(?!wh|how)\w+ ){0,4}who(?:s|m|se|d)?\b|\b(?:his|her|their) (names?)\b",
    AnswerKind.WHICH: r"\bwhich\b|\bwhat\w* (?:\w+ )*(?:named?|called|titled?)\b"
    r"|\bwhat (?!(?:is|are|was|were|do|does|did|has|have|had|can|will|would|should|if)\b)\w",
    AnswerKind.MANNER: r"^(?:\w+ ){0,2}how[sd]?\b",
}
_ASK_PATTERNS = {kind: re.compile(pattern) for kind, pattern in _ASKS.items()}

_YEAR = r"(?:1\d|20)\d\d(?!\d)"
_NUMBER_WORD = (
    r"(?i:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty"
    r"|fifty|sixty|seventy|eighty|ninety|(?:dozen|hundred|thousand|million|billion)s?)\b"
)
_NUMBER = rf"(?:\d[\d,.]*|{_NUMBER_WORD})"
_PERIOD = "(?:second|minute|hour|day|night|week|month|year|decade|centur(?:y|ie))"
_NAME = (
    rf"(?!(?:{MONTH}|{WEEKDAY}|The|An?|In|On|But|It|He|She|They|This|That|We|I)\b)[A-Z][\w.'’-]+"
)
_SAID = (
    r"\b(?:said|says?|told|tells|added|according to|wrote|warn(?:ed|s)|claim(?:ed|s)|argue[ds]"
    r"|explain(?:ed|s)|announce[ds]|insist(?:ed|s)|stated|reported|admit(?:ted|s)|noted)\b"
)
_HOLDS = {
    AnswerKind.SPEAKER: rf"(?<!\b[Hh]e )(?<!\b[Ss]he )(?<!\b[Tt]hey )(?<!\b[Ii]t )(?i:{_SAID})",
    AnswerKind.SPEECH: rf"(?i:{_SAID})|^[\"“]",
    AnswerKind.COUNT: rf"(?<![$£€\d,.])\b(?!{_YEAR}){_NUMBER}(?![\d,.]*(?:%|st|nd|rd|th|-year"
    rf"| {MONTH}))"
    r"|\b(?i:no one|nobody|none|one (?:person|man|woman|of))\b",
    AnswerKind.AMOUNT: rf"[$£€¥]\s?\d|\d%|\b{_NUMBER}(?:bn|m)? ?(?:per ?cent|dollars|pounds"
    rf"|euros|yen|cents"
    r"|[mb]illion|ton|kilo|lit[re])",
    AnswerKind.AGE: r"\b(?:years?|months?)[- ]old|\baged? (?:of )?\d|, \d\d?,"
    r"|\b(?:was|is|turned) \d\d\b",
    AnswerKind.DURATION: rf"\b(?:{_NUMBER}|an?|one|several|few|for)[- ]{_PERIOD}s?\b"
    r"(?![- ](?:old|ago))|\b(?:since|until)\b",
    AnswerKind.MEASURE: rf"\b{_NUMBER}[- ]?(?:square|kilo|met[re]|mile|f[eo]+t|inch|acre"
    rf"|hectare|ton|times"
    r"|(?:km|kg|cm|m|mph)\b)|\bevery\b",
    AnswerKind.TIME: rf"\b(?:{MONTH}|{WEEKDAY}|{_YEAR}|(?i:yesterday|today|tomorrow"
    r"|tonight|overnight|ago|\d[\d:.]* ?[ap]\.?m\b|\d\d?:\d\d|noon|midnight"
    rf"|century|(?:last|next|this) (?:{_PERIOD}|weekend|morning|summer|winter|spring|autumn)))",
    AnswerKind.PLACE: r"\b(?:[Ii]n|[Aa]t|near|outside|across|off|(?:north|south|east|west"
    rf"|coast) of) (?:the )?(?:[a-z]+ern |central |downtown |[a-z]+ of )?{_NAME}",
    AnswerKind.REASON: r"\b(?i:because|due to|owing to|thanks to|result of|in order to|so that"
    r"|reasons?|motives?"
    r"|caused?|blam(?:ed|ing)|cit(?:ed|ing)|prompted|sparked|triggered|driven by|in response to"
    r"|in (?:a bid|an effort|an attempt|protest)|aim(?:s|ed)|amid|over (?:concerns|fears"
    r"|claims))\b",
    AnswerKind.PERSON: rf"{_NAME} {_NAME}|(?<=[a-z,] ){_NAME}",
    AnswerKind.WHICH: _NAME,
    AnswerKind.MANNER: r"\b(?:by \w+ing|using|through|by means of|with the help of)\b",
}
_HOLD_PATTERNS = {kind: re.compile(pattern) for kind, pattern in _HOLDS.items()}


def kind_asked_for(words: str) -> tuple[AnswerKind, list[str]]:
    """The sort of answer that plain words ask for, and those of the words that only ask for it."""
    for kind, pattern in _ASK_PATTERNS.items():
        if match := pattern.search(words):
            return kind, " ".join(filter(None, match.groups())).split()
    return AnswerKind.OTHER, []


@lru_cache(maxsize=16384)
def stretches(kind: AnswerKind, text: str) -> tuple[str, ...]:
    """The stretches of a sentence that look like an answer of this kind."""
    pattern = _HOLD_PATTERNS.get(kind)
    return tuple(pattern.findall(text)) if pattern else ()
