"""Telling "i'm marcus" from "i'm tired"."""

import re
from collections.abc import Sequence
from itertools import takewhile

from dialog.understanding.clauses import Clause
from dialog.understanding.lexicon import is_mashed, is_ordinary, mend_typo
from dialog.understanding.types import Intent
from dialog.understanding.wording import Words, joined
from language.wordlists import word_set

_AFTER_A_NAME = ("and", "from", "nice", "speaking")
_ASKS_FOR_NAME = re.compile(
    r"your (first )?name|call you|who am i (talking|speaking|chatting)", re.I
)
_TITLE = r"(?:actually )?(?:(?:dr|doctor|mr|mrs|ms|miss|prof|professor) )?(?=\S)"
_INTRODUCTION = re.compile(rf"(?:i am|this is|you are (?:talking|speaking) (?:to|with)) {_TITLE}")
_ANSWER = re.compile(rf"(?:(?:it is|its|i am|this is) )?{_TITLE}")
_NAME = re.compile(r"[^\W\d_]{2,20}(?:['’-][^\W\d_]{1,20})?")
_DESCRIBES = re.compile(
    r"\w{3,}(ed|ish|ese|less|ful|ous|ist)|\w{4,}ing|\w*(ican|adian|alian|ssian|nian|vian|pean|sian)"
    r"|french|german|dutch|greek|swiss|welsh|thai|czech|indian|brazilian|korean|egyptian|nigerian"
    r"|norwegian|belgian|colombian|serbian|bulgarian|hungarian|austrian|croatian|chilean|cuban|kenyan"
    r"|pakistani|bangladeshi|israeli|iraqi|saudi|filipino|moroccan|ghanaian|ethiopian|syrian|latin[oa]"
    r"|muslim|catholic|hindu|atheist|vegan|trans|bi|ok|meh|bot|ight|un\w{4,}"
)
_NAMES_THAT_ARE_WORDS = word_set("""
    amber april art ash autumn basil ben bill bob brook carol chase chuck cliff crystal daisy
    dale dawn dean drew earl eve faith frank gene ginger grace grant guy hazel heather holly
    hope hunter iris ivy jack jade jay jean jerry jimmy joe john joy june ken lily mark martin
    mason matt max may mike miles molly nick olive pat pearl penny peter poppy ray rob robin
    rose ruby sally sandy sky sue summer terry tom victor violet wade will willow ahmed mohammed
    mohamed jared alfred manish ashish krish sam don rich sunny rusty sterling tanner randy
""")
_NOT_AN_ANSWER = word_set("""
    not none secret private unimportant irrelevant later back tomorrow when if what crazy maybe
    that anytime sometime something anything
""")


def with_name(
    clauses: Sequence[Clause], text: str, asked: str | None
) -> tuple[list[Clause], str | None]:
    """The clauses, with those that give the user's name marked, and the last name given."""
    expected = bool(asked and _ASKS_FOR_NAME.search(asked))
    marked: list[Clause] = []
    name = None
    for clause in clauses:
        greeted = any(each.intent is Intent.GREET for each in marked)
        is_due = expected or (greeted and clause.words[0].plain in ("it", "its"))  # "hi, it's Jo"
        if words := _name_in(clause, is_due and all(map(_is_pleasantry, marked))):
            typed = text[words[0].start : words[-1].end]
            name = typed.title() if typed.islower() or typed.isupper() else typed
            marked.append(Clause(clause.words, Intent.GIVE_NAME, "change_user_name", sure=True))
        else:
            marked.append(Clause(clause.words) if clause.intent is Intent.GIVE_NAME else clause)
    return marked, name


def _is_pleasantry(clause: Clause) -> bool:
    """What may come before a bare name: "hi, sure, kofi"."""
    return clause.intent in (Intent.GREET, Intent.YES, Intent.REACT, Intent.THANKS)


def _name_in(clause: Clause, expected: bool) -> Words:
    if clause.intent is Intent.GIVE_NAME:
        first, *others = clause.slot
        if not _NAME.fullmatch(first.plain) or first.plain in _NOT_AN_ANSWER:
            return ()
        if others and not _is_name(first.plain) and not _is_name(others[0].plain):
            return ()  # "call me a taxi"
        return [first, *takewhile(lambda word: _is_name(word.plain), others)]
    if clause.intent is not None:
        return ()
    plain = joined(clause.words)
    if plain.endswith((" here", " is my name")):
        words = clause.words[: -1 if plain.endswith(" here") else -3]
    elif lead := (_ANSWER if expected else _INTRODUCTION).match(plain):
        words = clause.words[lead[0].count(" ") :]
    else:
        return ()
    name = list(takewhile(lambda word: _is_name(word.plain), words))
    rest = words[len(name) :]
    return name if len(name) <= 2 and (not rest or rest[0].plain in _AFTER_A_NAME) else ()


def _is_name(word: str) -> bool:
    if word in _NAMES_THAT_ARE_WORDS:
        return True
    doubtful = (
        any(map(is_ordinary, (word, word.partition("-")[2])))
        or is_mashed(word)
        or _DESCRIBES.fullmatch(word)
    )
    return bool(_NAME.fullmatch(word)) and not doubtful and mend_typo(word) == word
