"""Whether a language model's text says only what it was given. Each `why_` gives None if so."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise, product
from typing import Self

import sentencex

from graph.searching.fields import stem
from language.wordlists import word_set
from language.words import FUNCTION_WORDS, NUMBER_WORDS, tokenize, usage

LEAST_KEPT = 0.5  # of the ordinary reply's words
LONGEST_SMALL_TALK = 40  # words

_NEGATIONS = word_set("""
    no not never none nothing nobody neither nor without cannot cant wont dont doesnt didnt isnt
    wasnt arent werent hasnt havent hadnt couldnt wouldnt shouldnt
""")
# Dropping one of these makes a claim, a plan or a rough figure into a plain fact.
_CAVEATS = word_set("""
    alleged allegedly alleges claim claims claimed accused suspected reportedly denied denies deny
    false may might could would if unless except only until nearly almost least former
""")
# Dropping one of these before a number makes a bound or an estimate into an exact figure.
_BOUNDS = word_set("about around roughly approximately over under above below than up before after")
_PAIRED = "and/or from/to was/is were/are had/has had/have he/she his/her in/out can/will"
_OPPOSITES = [frozenset(pair.split("/")) for pair in _PAIRED.split()]
_COUNTING = word_set("one first second third fourth")  # a list's own, or else a new number
# Small words that carry a fact, and so may not be brought in.
_TELLING = word_set("all every some any over under up down but than yes will would must should off")
# The only words that the model may add: they name the source, or join two sentences.
_JOINING = word_set("""
    according say says said report reports reported writes wrote notes noted states stated tells
    told page article story source published later next finally lastly first second third fourth
    meanwhile followed following came happened main events timeline briefing heres here thats its
    theres youll find cost costs price located based news headline while both
""")
_TIMES = word_set("""
    monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow tonight
    january february march april june july august september october november december
""")
_DIGITS = {word: str(n) for word, n in (NUMBER_WORDS | {"zero": 0}).items() if word != "one"}
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)|(?<=\d)(?:st|nd|rd|th)\b")
_UNIT_SIGNS = {"£": " pounds", "$": " dollars", "€": " euros"}
_PRICE = re.compile(r"([£$€])(\d[\d.]*\d|\d)( (?:million|billion|trillion))?")
_MARKUP = re.compile(r"[<>{}\[\]`*#|\\]|://|www\.")
_FIRST_PERSON = word_set("i im ive id ill me my mine myself we weve our ours us")
_OF_A_LISTENER = re.compile(
    r"\bI(?:['’]m| am) (?:so |really )?(?:glad|sorry|happy to hear)|\btell me\b"
    r"|\bI (?:see|hope|understand|can see|can imagine)\b",
    re.I,
)


@dataclass(frozen=True)
class StemmedSentence:
    """A sentence, as the stems of its words."""

    words: Sequence[str]  # all of them, in lower case
    stems: Sequence[str]  # those that say something
    names: Sequence[str]

    @classmethod
    def of(cls, sentence: str) -> Self:
        text = _THOUSANDS.sub("", sentence).replace("%", " percent").replace("per cent", "percent")
        text = _PRICE.sub(lambda m: f"{m[2]}{m[3] or ''}{_UNIT_SIGNS[m[1]]}", text)
        tokens = tokenize(text)
        # A key drops the point, which would make 1.5 into 15.
        words = [
            t.text.lower() if t.text[0].isdigit() else _DIGITS.get(t.key, t.key) for t in tokens
        ]
        names = [
            stem(token.key)
            for at, token in enumerate(tokens)
            if token.text[0].isupper() and (at or not usage(token.key))
            if token.key not in FUNCTION_WORDS | _JOINING
        ]
        plain = (FUNCTION_WORDS - _TELLING) | _NEGATIONS | _JOINING
        return cls(words, [stem(word) for word in words if word not in plain], names)

    @property
    def is_negated(self) -> bool:
        return not _NEGATIONS.isdisjoint(self.words)

    @property
    def bounds(self) -> set[str]:
        return {word for word, after in pairwise(self.words) if after[0].isdigit()} & _BOUNDS

    def beside(self, number: str) -> set[str]:
        """The words that say what a number counts: the next, and the one before."""
        places = [at for at, each in enumerate(self.stems) if each == number]
        return {each for at in places for each in self.stems[max(at - 1, 0) : at + 2]} - {number}


def wordings(texts: Iterable[str]) -> list[StemmedSentence]:
    sentences = (each for text in texts for each in sentencex.segment("en", text))
    return [StemmedSentence.of(each) for each in sentences if each.strip()]


@dataclass(frozen=True)
class OrdinaryReply:
    """The ordinary reply, and what a rewording of it must keep."""

    text: str
    quotes: Sequence[str] = ()
    credits: Sequence[str] = ()  # the sources' names, in the order spoken
    titles: Sequence[str] = ()  # of a list, in its order
    answers: Sequence[str] = ()

    def is_kept_in(self, stems: Sequence[str]) -> bool:
        def has_in_order(phrases: Iterable[str]) -> bool:
            rest = iter(stems)
            spoken = (each for each in phrases if each in self.text)
            return all(word in rest for each in spoken for word in StemmedSentence.of(each).stems)

        return all(map(has_in_order, (self.credits, self.titles, *([a] for a in self.answers))))


def why_unfaithful(text: str, draft: OrdinaryReply) -> str | None:
    written, chosen = wordings([text]), wordings([draft.text])
    given = [*chosen, *wordings(draft.quotes)]
    said = [word for sentence in written for word in sentence.stems]
    if not said or _MARKUP.search(text) or len(text) > 1.5 * len(draft.text) + 100:
        return "not a short reply in plain words"
    if new := set(said) - {word for sentence in given for word in sentence.stems}:
        return f"adds “{min(new)}”"
    wanted = {word for sentence in chosen for word in sentence.stems}
    if len(wanted.intersection(said)) < LEAST_KEPT * len(wanted) or not draft.is_kept_in(said):
        return "leaves out the answer or its source"
    words, old_words = ({w for each in some for w in each.words} for some in (written, chosen))
    if lost := (_CAVEATS & old_words).union(*(each.bounds for each in chosen)) - words:
        return f"leaves out “{min(lost)}”"
    brought_in, dropped = words - old_words, old_words - words
    changed = {word for pair in _OPPOSITES if pair & dropped for word in pair & brought_in}
    if changed := changed | (_COUNTING & brought_in if not draft.titles else set()):
        return f"adds “{min(changed)}”"
    if sum(each.is_negated for each in written) != sum(each.is_negated for each in chosen):
        return "changes a negation"
    movable = {word for each in wordings([*draft.credits, *_TIMES]) for word in each.stems}
    return next(filter(None, (_why_unsupported(each, given, movable) for each in written)), None)


def _why_unsupported(
    sentence: StemmedSentence, given: Sequence[StemmedSentence], movable: set[str]
) -> str | None:
    """The right words, put together wrongly. `movable` names may stand at either end."""
    nearest = max(given, key=lambda each: len(set(each.stems).intersection(sentence.stems)))
    if _negated_words(sentence) - set().union(*map(_negated_words, given)):
        return "moves a negation"
    if sentence.is_negated != nearest.is_negated and len(sentence.stems) > 2:
        return "changes a negation"
    for number, is_alike in product(sentence.stems, (_is_a_number, _is_a_day)):
        if not is_alike(number):
            continue
        known = set().union(*(each.beside(number) for each in given))
        others = set(filter(is_alike, nearest.stems)) - {number}
        taken = set().union(*map(nearest.beside, others))
        if (sentence.beside(number) - known) & taken:
            return f"gives {number} to something else"
    is_turned = ("by" in sentence.words) != ("by" in nearest.words)
    names = {*sentence.names, *nearest.names}.intersection(nearest.stems) - movable
    for one, other in combinations(
        (each for each in dict.fromkeys(sentence.stems) if each in names), 2
    ):
        if not is_turned and nearest.stems.index(one) > nearest.stems.index(other):
            return "swaps who did what"
    return None


def _is_a_number(word: str) -> bool:
    return word[0].isdigit()


def _is_a_day(word: str) -> bool:
    """Or a month."""
    return word in map(stem, _TIMES)


def _negated_words(sentence: StemmedSentence) -> set[str]:
    """For each negation, the first word after it that says something."""
    stems = [stem(word) for word in sentence.words]
    return {
        next((each for each in stems[at + 1 :] if each in sentence.stems), "")
        for at, word in enumerate(sentence.words)
        if word in _NEGATIONS
    }


def why_no_small_talk(text: str, heard: str) -> str | None:
    """It may take up the user's own words, but brings no name, number, date or life of its own."""
    written = wordings([text])
    words = [word for sentence in written for word in sentence.words]
    if not 0 < len(words) <= LONGEST_SMALL_TALK or _MARKUP.search(text):
        return "not a short reply in plain words"
    known = {stem(word) for sentence in wordings([heard]) for word in sentence.words}
    facts = {name for sentence in written for name in sentence.names}
    facts |= {stem(word) for word in words if word[0].isdigit() or word in _TIMES}
    if new := facts - known:
        return f"adds “{min(new)}”"
    if not _FIRST_PERSON.isdisjoint(StemmedSentence.of(_OF_A_LISTENER.sub("", text)).words):
        return "speaks of itself"
    return None
