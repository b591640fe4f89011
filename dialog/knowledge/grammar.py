"""Small pieces of English: articles, lists, dates and numbers."""

import calendar
import re
from collections.abc import Sequence

from graph.model import Topic
from language.linking.kinds import SOMEONE, WORK, Kind, head_phrase, kind_of
from language.wordlists import word_set
from language.words import Usage, singulars, usage, zipf

_TAKES_THE = re.compile(
    r"^(?:United|Netherlands|Philippines|Bahamas|Maldives|Soviet|European|Royal|National|Order)\b"
    r"|^(?:University|Kingdom|Republic|Battle|Museum|Church|Bank|House|Isle|Gulf|\w+ \w+) of "
    r"|\b(?:Republic|Empire|Union|Party|Islands|River|Ocean|Sea|Award|Prize|Medal|Army|Navy|League|Cup"
    r"|Institute|Academy|Society|Association|Revolution|Hall of Fame|Tower)\b"
    r"|War$| national \w+ team$"
)
_ONE_OF_A_KIND = re.compile(
    r"(?:(?:federal |state )?capital|county seat|most|main|only|first|second|third|fourth|last"
    r"|\d+(?:st|nd|rd|th)(?![- ]century)|(?:larg|long|high|small|old|eld|bigg|tall|deep)est"
    r"|(?:\w+ )?(?:president|king|queen|emperor|empress|minister|chancellor|founder|wife|husband"
    r"|son|daughter|currency|study|ceo|leader|head) (?:of|and)|official)\b",
    re.I,
)
_VOWEL_SOUND = re.compile(
    r"(?!uni|un\b|us[ae]|u\.?s\b|u\.?k|eu|ukr|uru|uga|one)[aeiou]|hono|heir|8|1[18]\d\d\b|1[18]th"
)
_PLURAL_VERBS = {"is": "are", "was": "were", "has": "have"}
_NUMBERS = ("two", "three", "four", "five", "six", "seven")
_PROPER_ADJECTIVE = re.compile(r"(?:an|ese|ish|ch|i|ek|tine)$")
_IRREGULAR_PAST = word_set("""
    was were had did said told made took went came gave got found held left met won lost began
    became broke brought bought sold sent spoke wrote saw fell rose ran led paid struck shot fled
    flew drew threw kept built caught chose fought stood sought heard spent born given taken
    written known shown seen drawn done sung
""")


def is_past_form(word: str) -> bool:
    """A past tense or participle. The full dictionary would take seconds to load in a turn."""
    is_regular = word.endswith("ed") and not word.endswith("eed") and usage(word) & Usage.VERB
    return bool(is_regular) or word in _IRREGULAR_PAST


def listed(words: Sequence[str], joiner: str = "and") -> str:
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else words[0]


def name_of(topic: Topic) -> str:
    """Its label as it stands in a sentence: "the United States"."""
    label = topic.label
    is_title = kind_of(topic) & (WORK | SOMEONE | Kind.BAND | Kind.CITY)
    is_river = head_phrase(topic.description or "").lower().endswith("river")
    is_unique = f"the {label}" in topic.aliases and not kind_of(topic)  # the Moon
    if kind_of(topic) & Kind.TEAM and _is_plural(label) and not label.startswith("The "):
        return f"the {label}"
    if (
        not is_title
        and not label.startswith("The ")
        and (is_river or is_unique or _TAKES_THE.search(label))
    ):
        return f"the {label}"
    return label


def _is_plural(name: str) -> bool:
    last = name.rpartition(" ")[2].lower()
    is_word = last.endswith("ers") or any(usage(word) for word in singulars(last))
    return " " in name and last.endswith("s") and (is_word or name.startswith("The "))


def agreeing(sentence: str, subject: str, topic: Topic) -> str:
    """With a plural verb after "they", "the Beatles" and "the Boston Celtics"."""
    if subject != "they" and not (kind_of(topic) & (Kind.BAND | Kind.TEAM) and _is_plural(subject)):
        return sentence
    opening = rf"^({re.escape(subject)}) (is|was|has)\b"
    return re.sub(opening, lambda found: f"{found[1]} {_PLURAL_VERBS[found[2]]}", sentence)


def with_article(phrase: str) -> str:
    if re.match(r"(?:an?|the|one|any|part) ", phrase, re.I):
        return phrase[0].lower() + phrase[1:]
    if _ONE_OF_A_KIND.match(phrase):
        return f"the {phrase}"
    return indefinite(phrase)


def indefinite(phrase: str) -> str:
    return f"{'an' if _VOWEL_SOUND.match(phrase.lower()) else 'a'} {phrase}"


def is_countable(noun: str) -> bool:
    """People say "dogs" nearly as often as "dog", and hardly ever "musics"."""
    word = noun.rpartition(" ")[2]
    plural = max(zipf(f"{word}s"), zipf(f"{word}es"), zipf(f"{word[:-1]}ies"))
    return plural > max(zipf(word) - 0.9, 0)


def short_description(topic: Topic) -> str | None:
    """Its description as a noun phrase, without asides or life dates."""
    text = re.sub(r"\s*\([^)]*\)?", "", topic.description or "")
    text = re.split(r";|: |(?<=[a-z]{3})\. | - ", text)[0].strip(" .,")
    if not text or text.lower().startswith(("wikimedia", "wikipedia", "in ", "for ", "to ")):
        return None
    first, _, rest = text.partition(" ")
    first = first.partition("-")[0]
    is_word = usage(first.lower().strip(",")) or first.lower() in _NUMBERS
    is_common = is_word and not _PROPER_ADJECTIVE.search(first)
    if first.istitle() and is_common and not rest.removeprefix("of ")[:1].isupper():
        text = text[0].lower() + text[1:]
    return text


def noun_phrase(description: str) -> str:
    """With the article that it needs; a plural has none."""
    head = head_phrase(description).rpartition(" ")[2]
    is_plural = head.islower() and any(map(is_countable, singulars(head)[:1]))
    return description if is_plural and head != "series" else with_article(description)


def spoken_date(date: str) -> str:
    """With its preposition, and no more exact than it is known: "in 1977"."""
    year, *rest = (int(part) for part in date.split("-"))
    if not rest:
        return f"in {year}"
    month = calendar.month_name[rest[0]]
    return f"on {rest[1]} {month} {year}" if len(rest) == 2 else f"in {month} {year}"


def spoken_number(value: str) -> str:
    if not re.fullmatch(r"\+?\d+(?:\.\d+)?", value):
        return value
    number = float(value)
    for size, word in ((1e9, "billion"), (1e6, "million")):
        if number >= size:
            return f"{number / size:.3g} {word}"
    return f"{number:,g}"
