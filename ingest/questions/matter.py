"""What a sentence is about, in a few words that do not give it away."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import takewhile
from typing import TYPE_CHECKING

from ingest.questions.clauses import is_reporting
from ingest.questions.phrases import Heard, child, children, is_name, lemma, noun_phrase
from ingest.questions.word_classes import WORDS
from ingest.reading.vocabulary import EMPTY_NOUNS, VAGUE_NOUNS
from language.coreference.vocabulary import REPORTING_VERBS
from language.words import word_key

if TYPE_CHECKING:
    from spacy.tokens import Token

MAX_MATTER_WORDS = 6
_MEASURES = ("DATE", "TIME", "PERCENT", "QUANTITY", "MONEY", "CARDINAL", "ORDINAL")
_PLACES = ("GPE", "LOC", "FAC")
_ON_THE_SUBJECT = ("about", "over", "on", "of", "for", "against", "with", "to")
_IN_PASSING = ("like", "unlike", "as", "than", "including", "despite", "during", "at", "by", "via")
_ARGUMENTS = ("nsubj", "nsubjpass", "dobj", "pobj")
_ENOUGH = 2


class Reach(Enum):
    """How far from the verb a matter may lie."""

    CORE = auto()  # for a matter that is offered alone
    NEAR = auto()
    DEEP = auto()  # any name or term, beside a speaker or another name


def matter_of(
    verb: Token, heard: Heard, besides: str = "", reach: Reach = Reach.NEAR
) -> str | None:
    """The phrase that best says what a clause is about, other than the words `besides`."""
    taken = {word_key(word.removesuffix("'s")) for word in besides.split()}
    best, most = None, _ENOUGH - 1
    terms = (
        noun
        for noun in verb.subtree
        if reach is Reach.DEEP and noun.dep_ in _ARGUMENTS and _is_term(noun)
    )
    for noun, weight in (*_participants(verb), *((noun, 1) for noun in terms if _is_central(noun))):
        text = None if word_key(noun.text) in taken else matter_phrase(noun, heard)
        is_within = reach is not Reach.CORE or noun.head == verb or (is_name(noun) and weight > 1)
        if text and is_within and (worth := weight + _interest(noun, text, heard)) > most:
            best, most = text, worth
    return best


def matter_phrase(noun: Token, heard: Heard) -> str | None:
    """The noun's phrase, if it names something and tells no figure or outcome."""
    text = None if noun.ent_type_ in _MEASURES else noun_phrase(noun, heard)
    if text is None or len(text.split()) > MAX_MATTER_WORDS:
        return None
    words = text.split()
    kept = [
        t for t in noun.subtree if re.search(rf"(?<!\w){re.escape(t.lower_)}(?!\w)", text.lower())
    ]
    before = noun.doc[: noun.i].text
    # "About computer" and "about guidelines" are what is left of a longer phrase.
    is_fragment = not (words[1:] or heard.knows(noun)) and noun.dep_ != "nsubj"
    is_bare = words[0].lower() == noun.lower_ and not is_name(noun)
    is_bare &= noun.tag_ == "NN" or is_fragment
    is_a_title = noun.is_lower and any(map(is_name, noun.doc[noun.i + 1 : noun.i + 2]))
    is_speaker = noun.dep_ == "nsubj" and (
        noun.head.lower_ in REPORTING_VERBS or is_reporting(noun.head)
    )
    is_misparsed = (
        words[-1] in REPORTING_VERBS or bool({"as", "including"} & {*words}) or is_speaker
    )
    is_misparsed |= noun.dep_ == "nsubj" and _runs_into_a_name(noun)
    is_misparsed |= _is_part_of_a_name(noun) or any(
        t.dep_ == "conj" and t.tag_ == "JJ" for t in kept
    )
    is_misparsed |= noun.tag_ == "NN" and noun.left_edge.tag_ == "JJ" and _follows_that(noun)
    if is_bare or is_a_title or is_misparsed or before.count("(") > before.count(")"):
        return None
    if any(_tells_too_much(token) for token in kept) or child(noun, "acl", "ccomp") in kept:
        return None
    specifiers = [t for t in kept if t != noun and (t.tag_.startswith("NN") or t.ent_type_)]
    if not is_name(noun) and not specifiers:
        is_familiar = heard.knows(noun) and words[0] == "the" and lemma(noun) not in EMPTY_NOUNS
        is_vague = lemma(noun) in VAGUE_NOUNS | EMPTY_NOUNS or lemma(noun) in WORDS["people"]
        is_cut_short = any(
            t.dep_ in ("prep", "acl", "relcl") and t not in kept for t in noun.rights
        )
        if not is_familiar and (is_vague or is_cut_short):
            return None
    return text


def _is_central(noun: Token) -> bool:
    """Not in an aside, a comparison or a circumstance."""
    return not any(
        each.dep_ in ("appos", "relcl") or (each.dep_ == "prep" and each.lower_ in _IN_PASSING)
        for each in takewhile(lambda each: each.dep_ != "ccomp", noun.ancestors)
    )


def _is_term(noun: Token) -> bool:
    """A name, or a compound such as "house prices"."""
    return is_name(noun) or any(each.tag_.startswith("NN") for each in children(noun, "compound"))


def _is_part_of_a_name(noun: Token) -> bool:
    """As "the Father" is of "In the Name of the Father"."""
    above = noun.head.head
    is_joined = noun.dep_ == "pobj" and noun.head.lower_ in ("of", "for") and above.is_title
    return is_name(noun) and is_joined and above.i > 0


def _follows_that(noun: Token) -> bool:
    """The parser takes the "that" of "that darker side" for a conjunction."""
    start = noun.left_edge.i
    return noun.doc[max(start - 1, 0)].lower_ == "that" and child(noun, "prep") is not None


def _runs_into_a_name(noun: Token) -> bool:
    """ "Ireland and Munster" before "lock Paul Neil has ...", where "lock" was taken for a verb."""
    verb = noun.head
    return verb.tag_ == "VBP" and any(map(is_name, verb.doc[verb.i + 1 : verb.i + 2]))


def _tells_too_much(token: Token) -> bool:
    is_figure = token.like_num or token.text[0].isdigit()  # "260bn"
    is_figure &= token.ent_type_ != "DATE" and not (
        is_name(token.head) and token.head.tag_ == "NNP"
    )
    is_quantity = token.lower_ in WORDS["amounts"] or token.tag_ in ("JJR", "RBR", "RB")
    return is_figure or is_quantity or token.is_currency or lemma(token) in WORDS["grave"]


def _participants(verb: Token, weight: int = 3) -> Iterator[tuple[Token, int]]:
    """The nouns of a clause, each with how central its place is."""
    for token in verb.children:
        if token.dep_ in ("nsubj", "nsubjpass"):
            yield token, weight
            yield from _participants(token, weight - 1)
        elif token.dep_ in ("dobj", "attr"):
            is_idiom = lemma(verb) in WORDS["light"] | WORDS["incomplete"] and not is_name(token)
            if (token.dep_ == "dobj" and lemma(verb) != "tell") or child(verb, "expl"):
                yield token, weight - 1 - is_idiom
            yield from _participants(token, weight - 1)
        elif token.dep_ in ("prep", "agent") and token.lower_ in _ON_THE_SUBJECT:
            for noun in (each for each in token.children if each.dep_ == "pobj"):
                yield noun, weight - 2 + (token.lower_ in ("about", "over"))
        elif token.dep_ in ("xcomp", "ccomp", "acomp"):
            yield from _participants(token, weight - (token.dep_ == "ccomp"))


def _interest(noun: Token, text: str, heard: Heard) -> int:
    is_scenery = noun.ent_type_ in _PLACES and noun.dep_ == "pobj"
    is_specific = is_name(noun) or len(text.removeprefix("the ").removeprefix("a ").split()) > 1
    # "A key role" or "a profound effect" is what the clause says, not what it is about.
    is_comment = text.startswith(("a ", "an ")) and not noun.dep_.startswith("nsubj")
    return is_specific + heard.knows(noun) - 2 * is_scenery - 3 * is_comment
