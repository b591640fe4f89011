"""Whether a sentence can be understood without the one before it. Needs no parse."""

import re
from functools import lru_cache

from ingest.reading.sentences import narration
from language.coreference.names import name_runs
from language.coreference.vocabulary import PERSON_NOUNS
from language.plain import capitalised
from language.wordlists import word_set
from language.words import PROSE_FUNCTION_WORDS, WORD, lemmas, stem

_CONNECTIVE = re.compile(
    r"(?:(?:But|And|Yet(?! another))\b,?|(?:However|Meanwhile|Still|Nevertheless|Nonetheless"
    r"|Moreover"
    r"|Furthermore|Additionally|In addition|Also|Indeed|In fact|Separately|Elsewhere|Of course|Plus"
    r"|Similarly|Likewise|Even so|At the same time|On the other hand|In the meantime|That said"
    r"|For (?:his|her|its|their) part|What['’]s more|Finally|Overall|Now),) "
)
_INNER_CONNECTIVE = re.compile(r", (?:however|meanwhile|though|for (?:his|her|its) part),(?= )")
_TIME = r"(?:year|month|week|weekend|season|morning|afternoon|evening|summer|winter|spring|fall)\b"
_OPENER = re.compile(
    rf"(?:This(?! {_TIME})|That|These|Those(?! who)|Such|Both(?! [A-Z])|Neither(?! [A-Z])|Either"
    r"|Others?|Another|Then|Instead|So(?! far)|Or|Nor|Which|Thus|Therefore|Hence|Otherwise|Here"
    r"|But|And|Yet|However|Also|Again|Afterwards?|Later,|Rather|Besides|Same|Similar|Not so|Yes|No,"
    r"|The (?:other|latter|former(?= (?:is|was|has))|same(?! [A-Z])|rest|two(?! [A-Z])|pair"
    r"|second|third)"
    r"|As (?:a result|such)|For (?:example|instance)|In (?:response|turn|return|contrast"
    r"|other words"
    r"|reply|exchange)(?=,)|By (?:contrast|comparison|then)|Since then|At the time|Until then"
    r"|Consequently|Second(?:ly)?,|Third(?:ly)?,|First,|One(?=,| (?:is|was|said)\b)"
    r"|(?:Some|Many|Most|All|None|Each|Several)(?= (?:are|were|have|had|was|is|will)\b))(?!\w)"
)
_THOSE_WHO = re.compile(r"Those \w+(?:ed|ing)\b")
_EMPTY_IT = re.compile(
    r"[Ii]t(?:['’]s| is| was| remains| seems| appears| would be| will be| has been)(?: not| also"
    r"| still| now| yet| immediately| \w+ly)* (?:(?:un)?clear|(?:un)?known|(?:im)?possible|hard"
    r"|easy"
    r"|difficult|important|too early|no secret|time|(?:thought|believed|estimated|understood"
    r"|(?:un)?likely|hoped|feared) that|that)\b"
)
_POINTING = re.compile(
    rf"\b(?:these(?! days)|those(?! (?:who|with|in|of|that)\b)|such(?! as)|this(?! {_TIME})"
    r"|(?:of|at|in|by|for|to|after|before|despite|with|on|about|during|from|since|^\w+ing) that"
    r"|d(?:o|id|oing|one) so|the latter|(?<!one )another)\b",
    re.IGNORECASE,
)
_POINTING_ANYWHERE = re.compile(
    rf"\b(?:this(?! (?:{_TIME}|country|is\b))|these(?! days)|such an?)\b"
)
_PRONOUN = re.compile(
    r"\b(?:he|she|his|her|him|they|their|them|[Ii]t|[Ii]ts|He|She|His|Her|They|Their)\b"
)
_SPEAKS_LAST = re.compile(r", (?:he|she|they) \w+\.")
_QUOTED_PRONOUN = re.compile(
    r"[\"“'‘](?:(?:But|And) )?(?:He|She|They|His|Her|Their|Th[eo]se|That)\b"
)
_DEFINITE = re.compile(r"(?:[^,]{0,40}, t|T)he (?:[A-Z]{2,5} )?((?:[a-z\d][\w-]* ){1,3})")
_PLURALS = word_set("people police children men women staff media")
_EVENT_NOUNS = word_set("""
    move decision comments comment remarks remark statement announcement incident change changes
    idea result results reason problem answer figure figures finding findings claim claims response
    exchange episode development shift goal question point difference effect latest news
    study report denial denials allegation allegations accusation accusations
""")
_NEAR_START = 45  # characters in which a pointing word cannot yet have its antecedent


def without_connective(sentence: str) -> str:
    """ "But prices rose." becomes "Prices rose.", which can be said after anything."""
    while connective := _CONNECTIVE.match(sentence):
        sentence = capitalised(sentence[connective.end() :])
    return _INNER_CONNECTIVE.sub("", sentence, count=1) if sentence[:1].isalpha() else sentence


@lru_cache(maxsize=1024)
def leans_back(sentence: str) -> bool:
    """Whether it needs the sentence before: for a pronoun, a "this", an "instead" or a speaker."""
    told = narration(sentence)
    return bool(
        not any(map(str.isalpha, told))
        or _OPENER.match(told)
        or _POINTING.search(told, 0, told.find(" ", _NEAR_START) % (len(told) + 1))
        or _POINTING_ANYWHERE.search(told)
        or _QUOTED_PRONOUN.match(sentence)
        or loose_pronoun(told)
    )


def opens_cold(lead: str) -> bool:
    """Whether an article's first sentence needs nothing else. Its "this" points within it."""
    told = narration(lead)
    opener = _OPENER.match(told) and not _THOSE_WHO.match(told)
    return any(map(str.isalpha, told)) and not (opener or loose_pronoun(told))


def loose_pronoun(told: str) -> str | None:
    """The first pronoun in some narration that nothing before it there could stand for."""
    for match in _PRONOUN.finditer(told):
        pronoun, before = match.group().lower(), told[: match.start()]
        if _SPEAKS_LAST.fullmatch(told, match.start() - 2):
            return pronoun
        if not (_EMPTY_IT.match(told, match.start()) or _has_antecedent(pronoun, before)):
            return pronoun
    return None


def _has_antecedent(pronoun: str, before: str) -> bool:
    if before.endswith(", ") and before.count(",") == 1 and _is_introduction(before):
        return False  # "In Paris on Monday, he ..."
    words = [word for word in WORD.findall(before.lower()) if word not in PROSE_FUNCTION_WORDS]
    if pronoun in ("it", "its"):
        return bool(words)
    named = any(start or not _is_ordinary_opener(run) for start, run in name_runs(before))
    if pronoun in ("they", "their", "them"):
        return named or any(word.endswith("s") or word in _PLURALS for word in words)
    return named or any(word in PERSON_NOUNS or word == "old" for word in words)


def _is_ordinary_opener(word: str) -> bool:
    """A lone capital at the very start may be no name: "Asked why he", "Perhaps his"."""
    uses = lemmas(word.lower())
    return bool(uses) and ("NOUN" not in uses or word.endswith("ing"))


def _is_introduction(words: str) -> bool:
    first = words.split(" ", 1)[0].lower().rstrip(",")
    is_clause = first in ("when", "while", "if", "although", "though", "because", "as")
    return not is_clause and (first in PROSE_FUNCTION_WORDS - {"the", "a"} or first.endswith("ing"))


def presumes(sentence: str, heard: frozenset[str], written: frozenset[str]) -> bool:
    """Whether it opens with "the" thing that was `written` earlier but has not been `heard`."""
    match = _DEFINITE.match(sentence)
    words = match[1].split() if match else []
    phrase: list[str] = []
    for word in words:
        if word in ("of", "to", "that", "by", "for"):
            return False  # it goes on to say which
        if word in PROSE_FUNCTION_WORDS or (phrase and word.endswith("ed")):
            break
        phrase.append(word)
    if any(stem(word) in heard for word in phrase):
        return False
    return any(word in _EVENT_NOUNS or stem(word) in written for word in phrase)
