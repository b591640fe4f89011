"""The names and key phrases in one tagged sentence."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import TYPE_CHECKING

from ingest.reading.vocabulary import EMPTY_NOUNS, SUBJECTS, VAGUE_MODIFIERS, VAGUE_NOUNS
from language.coreference.names import without_titles
from language.coreference.vocabulary import CALENDAR_WORDS, PERSON_NOUNS, TITLES
from language.wordlists import word_set
from language.words import PROSE_FUNCTION_WORDS, lemmas

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

PHRASE = "phrase"
UNTYPED = "MISC"  # a proper noun that the entity model passed over

_NAME_LABELS = word_set("PERSON ORG GPE LOC FAC PRODUCT EVENT WORK_OF_ART LAW NORP")
_PROPER = ("NNP", "NNPS")
_COMMON = ("NN", "NNS")
_WELL_FORMED = re.compile(r"\w[\w .&'’+-]*")
_POSSESSIVE = re.compile(r"['’]s?$")
_NOT_NAMES = (
    (PROSE_FUNCTION_WORDS | CALENDAR_WORDS | TITLES | VAGUE_NOUNS | EMPTY_NOUNS | VAGUE_MODIFIERS)
    | word_set("tv ok okay lol inc corp ltd co jr pm north south east west vice prime oh hey yes")
    | word_set("mps hm court black white western eastern northern southern internet")
) - {"reddit"}
_RANKS = TITLES - word_set("king prince bishop pope judge justice lord general queen princess")
_INNER_POSSESSIVE = re.compile(
    r"(?<!en)(?<!le)(?<!ff)['’]s [A-Z]"
)  # but "Women's March" is one name
_ROYAL = word_set("Prince Princess King Queen Pope")  # with no surname, the title is the name
_MASS_NOUNS = word_set("data media politics physics economics species rights arms glasses news")
_ABSTRACT = re.compile(r"(?:[ts]ion|ment|ness|ity|[ae]nce|ship)$")
_CLASSIFYING = re.compile(r"(?:al|ic|ar|ary)$")  # "nuclear", unlike "quiet", names a kind
_LONGEST_NAME = 7  # words


@dataclass(frozen=True, slots=True)
class MentionCandidate:
    text: str
    role: str
    written: str  # as the text has it: "dogs" for "dog"
    settled: bool = True  # a fit subject even if the post uses it only once


def names_in(sentence: "Span") -> Iterator[MentionCandidate]:
    spans = [(entity, entity.label_) for entity in sentence.ents if entity.label_ in _NAME_LABELS]
    spans += [(run, UNTYPED) for run in _runs(sentence, _is_untyped_name) if _stands_apart(run)]
    for span, role in spans:
        name = _trimmed(span, role)
        if _is_name(name, role, span):
            yield MentionCandidate(name, role, name)


def _is_untyped_name(token: "Token") -> bool:
    return token.tag_ in _PROPER and not token.ent_type_ and not token.is_lower


def _stands_apart(run: "Span") -> bool:
    """Whether it is more than the loose end of the entity beside it."""
    neighbours = run.doc[max(0, run.start - 1) : run.end + 1]
    return not any(token.ent_type_ in _NAME_LABELS - {"PERSON"} for token in neighbours)


def _trimmed(span: "Span", role: str) -> str:
    tokens = list(span)
    keeps_article = role == "WORK_OF_ART" and tokens[0].text == "The"
    if role == "PERSON":
        tokens = list(takewhile(lambda token: token.tag_ != "POS", tokens))
    while tokens and not keeps_article and _is_edge(tokens[0]):
        del tokens[0]
    while tokens and (_is_edge(tokens[-1]) or tokens[-1].lower_ in CALENDAR_WORDS - {"may"}):
        del tokens[-1]
    name = _POSSESSIVE.sub("", "".join(token.text_with_ws for token in tokens).strip())
    if role not in ("PERSON", UNTYPED) or not name:
        return name
    name = without_titles(name)
    before = span.doc[max(0, span.start - 1) : span.start + (len(span) > 1)]
    title = next((token.text for token in before if token.text in _ROYAL), None)
    return f"{title} {name}" if title and not name.startswith(title) else name


def _is_edge(token: "Token") -> bool:
    ordinary = token.is_lower and (
        token.lower_ in PROSE_FUNCTION_WORDS or bool(lemmas(token.lower_))
    )
    if token.i == 0 and token.tag_ in ("VBG", "VBN", "VBD", "IN", "RB"):
        return True
    return (
        ordinary
        or (token.is_lower and token.tag_ == "CD")
        or token.is_punct
        or token.tag_ in ("POS", "DT")
    )


def _is_name(name: str, role: str, span: "Span") -> bool:
    words = name.lower().replace(".", "").split()
    if len(name) < 2 or len(words) > _LONGEST_NAME or not _WELL_FORMED.fullmatch(name):
        return False
    if name.islower() or all(word.isdigit() or word in CALENDAR_WORDS for word in words):
        return False
    if role == "NORP":  # "Democrats" is a subject, "French" is not
        return name.endswith("s") and span[-1].tag_ in ("NNPS", "NNS")
    if name in ("US", "U.S.", "WHO"):
        return True
    if words[-1] in _RANKS or (role != "WORK_OF_ART" and _INNER_POSSESSIVE.search(name)):
        return False
    if len(words) == 1 or role == UNTYPED:
        is_word = bool(lemmas(words[-1])) and (role == UNTYPED or span.start == 0)
        return words[-1] not in _NOT_NAMES and not (is_word and _may_be_ordinary(span, role))
    return True


def _may_be_ordinary(span: "Span", role: str) -> bool:
    return len(span) == 1 and (role == UNTYPED or span[0].tag_ not in _PROPER)


def phrases_in(sentence: "Span") -> Iterator[MentionCandidate]:
    """For each noun phrase, a well-known term in it; or else its last two words and its head."""
    for run in _runs(sentence, _is_phrase_word):
        nouns = [token for token in run if token.tag_ in _COMMON]
        terms = [term for noun in nouns if noun.i > run.start and (term := _term(noun))]
        known = [term for term in terms if term.text in SUBJECTS]
        yield from known
        head = _singular(nouns[-1]) if nouns else None
        if known or head is None or head in EMPTY_NOUNS:
            continue
        if nouns[-1].i > run.start and _makes_term(nouns[-1].nbor(-1)):
            yield terms[-1]
        if head not in VAGUE_NOUNS and head not in TITLES:
            settled = head in SUBJECTS or (bool(lemmas(head)) and not _ABSTRACT.search(head))
            yield MentionCandidate(head, PHRASE, nouns[-1].lower_, settled)


def _term(head: "Token") -> MentionCandidate | None:
    noun, modifier = _singular(head), head.nbor(-1)
    if noun is None:
        return None
    text = f"{modifier.lower_} {noun}"
    classifies = modifier.tag_ == "NN" or bool(_CLASSIFYING.search(modifier.lower_))
    specific = noun not in VAGUE_NOUNS and noun not in PERSON_NOUNS and bool(lemmas(noun))
    settled = text in SUBJECTS or (classifies and specific and modifier.lower_ not in VAGUE_NOUNS)
    return MentionCandidate(text, PHRASE, f"{modifier.lower_} {head.lower_}", settled)


def _is_phrase_word(token: "Token") -> bool:
    return (
        token.tag_ in (*_COMMON, "JJ")
        and token.is_alpha
        and len(token) > 2
        and (token.is_lower or token.i == 0)
        and token.lower_ not in PROSE_FUNCTION_WORDS
        and not token.ent_type_
        and all(near.text != "-" for near in token.doc[max(0, token.i - 1) : token.i + 2])
    )


def _makes_term(modifier: "Token") -> bool:
    return modifier.lower_ not in VAGUE_MODIFIERS and modifier.lower_ not in EMPTY_NOUNS


def _singular(noun: "Token") -> str | None:
    """None where the dictionary knows the word, but not as a noun."""
    forms = lemmas(noun.lower_)
    if noun.lower_ in _MASS_NOUNS:
        return noun.lower_
    if not forms:
        return noun.lower_.removesuffix("s") if noun.tag_ == "NNS" else noun.lower_
    if "NOUN" not in forms:
        return None
    return noun.lower_ if noun.tag_ == "NN" and noun.lower_ in forms["NOUN"] else forms["NOUN"][0]


def _runs(sentence: "Span", belongs: Callable[["Token"], bool]) -> Iterator["Span"]:
    for inside, group in groupby(sentence, belongs):
        if inside:
            tokens = list(group)
            yield sentence.doc[tokens[0].i : tokens[-1].i + 1]
