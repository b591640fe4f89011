"""Saying "yesterday" and "on Monday" so that they mean the same long after they were written."""

import re
from datetime import date, timedelta
from itertools import pairwise

from dialog.knowledge.grammar import is_past_form
from language.plain import capitalised
from language.wordlists import MONTH, WEEKDAY, word_set
from language.words import Usage, usage

_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_DAYS = {"yesterday": -1, "last night": -1, "today": 0, "tonight": 0, "tomorrow": 1}
_SHIFTS = {"last": -1, "this": 0, "next": 1}
_FRESH_DAYS = 3  # for so long, "on Monday" still means the same Monday
_SPANS = "year|month|week|weekend|morning|afternoon|evening"

_RELATIVE = re.compile(
    rf"(?P<kept>\b(?:\w+ )?{WEEKDAY} (?:to|through|and|or) {WEEKDAY}|"  # "Monday to Friday"
    r"[\"“][^\"“”]*[\"”]?|(?<!\w)['‘]\w.*?[.,!?]['’])"  # nobody's words are changed
    r"|\b(?P<before>[\w'’]+ )??(?P<words>"
    r"(?P<day>[Yy]esterday|[Ll]ast night|[Tt]oday|[Tt]onight|[Tt]omorrow)"
    rf"|(?P<shift>[Ll]ast|[Tt]his|[Nn]ext) (?P<span>{_SPANS})"
    rf"|(?:(?P<which>[Ll]ast|[Tt]his|[Nn]ext) )?(?P<weekday>{WEEKDAY})"
    rf"(?!,? (?:the )?\d|,? (?:{MONTH}|[A-Z][a-z]{{2,3}}\.? \d)| [A-Z])"
    r")(?P<part> (?:morning|afternoon|evening|night))?(?P<own>['’]s)?(?![\w-])"
)
_NOT_THE_WRITERS = re.compile(  # "the last year", "every Monday"
    rf"(?:the|an?|its|his|her|their|every|each|that|one|any|previous|following|\w+['’]s|{WEEKDAY}"
    r"|first|second|third|fourth|past) "
)
_PREPOSITION = re.compile(r"(?:on|in|of|by|for|from|to|since|until|till|before|after|than|with) ")
_DATE_PART = re.compile(rf"(?:{MONTH}|\d\d?) ")  # "in April this year"
_DEGREE = re.compile(r"(?:early|earlier|late|later) ")
_AHEAD = re.compile(r"\b(?:will|shall|due|(?:is|are) (?:\w+ )?to)\b")
_CLAUSE_BREAK = re.compile(r"; |, (?=(?:\S+ ){1,8}(?:said|told) )")
_IN_DOUBT = word_set("would could should may might must can be is are to until for ahead")
_TITLE = re.compile(r"\w The [A-Z][a-z]+ on $")  # "in The Mail on Sunday"
_ANY_SUCH_DAY = re.compile(r"\b[Aa]n? \w+ $")  # "a cold Friday"


def with_fixed_dates(sentence: str, written: date | None, today: date) -> str:
    """The sentence as it must be said `today`. A date is given only where it is certain."""
    if written == today:
        return sentence
    return _RELATIVE.sub(lambda found: _reworded(found, written, today), sentence)


def _reworded(found: re.Match[str], written: date | None, today: date) -> str:
    before = found["before"] or ""
    takes_articles = not found["day"] or found["day"].endswith(" night")
    is_another = takes_articles and _NOT_THE_WRITERS.fullmatch(before.lower())
    if found["kept"] or is_another or _is_in_a_name(found):
        return found[0]
    if found["span"]:
        when, preposition = _period(found, written, today)
    elif found["day"]:
        when, preposition = _day(found, written)
    else:
        when, preposition = _weekday(found, written, today)
    if when is None:
        return found[0]
    if _PREPOSITION.fullmatch(before.lower()) or found["own"] or _DATE_PART.fullmatch(before):
        preposition = ""
    words = f"{before}{preposition}{when}{found['own'] or ''}"
    return capitalised(words) if found.start() == 0 else words


def _is_in_a_name(found: re.Match[str]) -> bool:
    before = found["before"] or ""
    is_ordinary = found.start() == 0 and (
        _PREPOSITION.fullmatch(before.lower()) or _DEGREE.fullmatch(before.lower())
    )
    if found["weekday"] and not found["which"]:
        is_a_title = _TITLE.search(found.string, 0, found.start("words"))
        return bool(is_a_title) or (before[:1].isupper() and not is_ordinary)
    return found["words"][0].isupper() and found.start("words") > 0


def _period(found: re.Match[str], written: date | None, today: date) -> tuple[str | None, str]:
    shift, span = _SHIFTS[found["shift"].lower()], found["span"]
    if written and span == "year":
        return (None if written.year == today.year else str(written.year + shift)), "in "
    if written and span == "month" and not found["own"]:
        year, month = divmod(written.year * 12 + written.month - 1 + shift, 12)
        is_current = (written.year, written.month) == (today.year, today.month)
        return (None if is_current else f"{date(year, month + 1, 1):%B %Y}"), "in "
    if written and span.startswith("week") and written.isocalendar()[:2] == today.isocalendar()[:2]:
        return None, ""
    return _shifted(span, shift), ""


def _day(found: re.Match[str], written: date | None) -> tuple[str, str]:
    word = found["day"].lower()
    part = "night" if word.endswith("night") else (found["part"] or "").strip()
    # Outside the past tense, "today" is as likely to mean "nowadays".
    if word == "today" and not found["own"] and _direction(found) == 0:
        if written:
            return f"{written:%B %Y}", "as of "
        return "then" if _PREPOSITION.fullmatch(found["before"] or "") else "at the time", ""
    if written is None or found["own"]:
        return _shifted(part or "day", _DAYS[word]), ""
    return _spoken(written + timedelta(_DAYS[word]), part), "on "


def _weekday(found: re.Match[str], written: date | None, today: date) -> tuple[str | None, str]:
    name, which, part = found["weekday"], (found["which"] or "").lower(), found["part"] or ""
    is_any = found["before"] != "on " and _ANY_SUCH_DAY.search(
        found.string, 0, found.start("words")
    )
    if is_any or (written and (today - written).days < _FRESH_DAYS):
        return None, ""
    if which in ("last", "next") or found["own"]:
        return _shifted(f"{name}{part}", _SHIFTS.get(which, 0)), ""
    day = _nearest(name, written, _direction(found)) if written else None
    if day is None:
        return f"the {name}{part}", "on "
    return _spoken(day, part.strip(), f"{name} "), "on "


def _nearest(weekday: str, written: date, direction: int) -> date | None:
    ahead = (_WEEKDAYS.index(weekday) - written.weekday()) % 7
    if direction > 0:
        return written + timedelta(ahead) if ahead else None
    if ahead == 0:
        return written
    # In another time zone, the writer's tomorrow may be past already.
    return written + timedelta(ahead - 7) if direction < 0 and ahead > 1 else None


def _direction(found: re.Match[str]) -> int:
    """Whether the verb that goes with a day puts it behind the writer (-1) or ahead (1); else 0."""
    earlier = _CLAUSE_BREAK.split(found.string[: found.start("words")])[-1]
    if _AHEAD.search(earlier):
        return 1
    words = earlier.split()[::-1]  # the nearest first
    if len(words) < 3:  # "On Monday the council ..."
        words += found.string[found.end() :].split()
    for word, neighbour in pairwise([*words, ""]):
        is_verb = usage(word) & Usage.VERB
        if word in _IN_DOUBT or (is_verb and neighbour in _IN_DOUBT) or _AHEAD.fullmatch(word):
            return 0
        if is_past_form(word):
            return -1
    return 0


def _shifted(span: str, shift: int) -> str:
    return {-1: f"the previous {span}", 0: f"that {span}", 1: f"the following {span}"}[shift]


def _spoken(day: date, part: str, weekday: str = "") -> str:
    words = f"{weekday}{day.day} {day:%B %Y}"
    return f"the {part} of {words}" if part else words
