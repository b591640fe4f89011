"""Noun phrases, cut to what a question needs and checked against what the listener has heard."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ingest.questions.word_classes import WORDS, is_ordinary_word
from language.words import WORD, base_form, word_key

if TYPE_CHECKING:
    from spacy.tokens import Token

EASY_PHRASE_TOKENS = 7
MAX_PHRASE_TOKENS = 9
_SPEAKABLE = re.compile(r"(?:[^\W_]|[ .&$£€%'’-]|(?<=\d),(?=\d))+")
_NAME = r"[A-Z][\w.'’-]*(?: (?:[a-z]{2,3} )?[A-Z][\w.'’-]*){0,3}"
_NAME_PIECE = re.compile(r"[A-Z]\.?|[JS]r\.?")  # left by a sentence that was split in a name
_HONORIFICS = ("mr", "mrs", "ms", "miss", "dr")  # they add nothing to a bare surname
_ADVERBS = ("earlier", "later", "yesterday", "today", "meanwhile", "now", "even", "only", "just")
_PRONOUNS = ("he", "she", "they")
_PHRASE_OPENERS = ("DT", "PRP$", "NN", "JJ", "CD", "VBN", "VBG", "$")


@dataclass(frozen=True, slots=True)
class Heard:
    """What the listener knows of the story so far, and the words that they will hear next."""

    text: str
    keys: frozenset[str]
    coming: str

    @classmethod
    def of(cls, text: str, coming: str) -> Heard:
        return cls(text, frozenset(map(word_key, WORD.findall(text))), coming)

    def knows(self, token: Token) -> bool:
        return all(word_key(word) in self.keys for word in WORD.findall(token.text))


def lemma(token: Token) -> str:
    return base_form(token.lower_, token.tag_)


def children(token: Token, *labels: str) -> list[Token]:
    return [child for child in token.children if child.dep_ in labels]


def child(token: Token, *labels: str) -> Token | None:
    return next(iter(children(token, *labels)), None)


def is_name(token: Token) -> bool:
    return token.tag_.startswith("NNP") and not token.is_lower


def is_person(head: Token) -> bool:
    aged = head.lower_ == "old" and head.i > 1 and head.nbor(-2).lower_ == "year"
    return aged or head.ent_type_ == "PERSON" or word_key(head.text) in WORDS["people"]


def is_agent(head: Token) -> bool:
    """Whether it can act on purpose: a person, an organisation or a country."""
    named = is_name(head) and head.ent_type_ in ("ORG", "GPE", "NORP")
    return (
        named
        or is_person(head)
        or word_key(head.text) in WORDS["bodies"]
        or head.lower_ in ("he", "she")
    )


def spoken(tokens: Iterable[Token], heard: Heard) -> str:
    """The words as they stand in the middle of a sentence."""
    return "".join(_cased(token, heard) + token.whitespace_ for token in tokens).strip()


def _cased(token: Token, heard: Heard) -> str:
    opens = token.is_sent_start or (
        token.i > 0 and token.nbor(-1).is_quote and not token.nbor(-1).whitespace_
    )
    if token.text == "The" or (opens and token.is_title and _is_common_word(token, heard)):
        return token.lower_
    return token.text


def _is_common_word(token: Token, heard: Heard) -> bool:
    """An opening capital misleads the tagger both ways: "Dent will play", "Police said"."""
    if token.tag_ in ("DT", "PRP$", "CD") or token.lower_ == "police":
        return True
    if token.ent_type_ not in ("", "DATE", "TIME", "CARDINAL", "ORDINAL"):
        return False
    word = re.escape(token.text)
    if re.search(rf"[\w,] {word}(?:['’]s)? [a-z]", heard.text):
        return False
    alone = token.dep_ != "compound"
    if alone and re.search(rf"\b{word.lower()}\b", heard.text):
        return True
    named = is_name(token) or (alone and token.tag_ == "NN" and heard.knows(token))
    return not named and is_ordinary_word(token.lower_)


def subject_phrase(head: Token, heard: Heard) -> str | None:
    """Like `noun_phrase`, but a pronoun or a lone surname is called what the telling calls it."""
    if head.tag_ != "PRP":
        return noun_phrase(head, heard) or (_as_told(head, heard) if is_name(head) else None)
    if head.lower_ not in (*_PRONOUNS, "it") or head.n_rights:
        return None
    # Left standing, it means somebody just heard of, unless this sentence names somebody first.
    earlier = head.doc[head.sent.start : head.i]
    fits = is_agent if head.lower_ == "they" else is_person
    introduced = any(fits(token) and not is_quoted(token) for token in earlier)
    kept = re.search(rf"\b(?i:{head.text}) {_following(head)}", heard.coming)
    if not kept:
        return _as_told(head, heard)
    return (
        head.lower_ if head.lower_ in _PRONOUNS and not introduced and not is_quoted(head) else None
    )


def is_quoted(token: Token) -> bool:
    marks = sum(t.text in ('"', "“", "”") for t in token.doc[token.sent.start : token.i])
    return marks % 2 == 1


def _following(head: Token) -> str:
    return re.escape(head.doc[head.i + 1 : min(head.i + 3, head.sent.end)].text)


def _as_told(head: Token, heard: Heard) -> str | None:
    match = re.search(rf"((?:\b[Tt]he )?{_NAME}) {_following(head)}", heard.coming)
    if match is None or match[1] in head.sent.text or match[1].split()[0] in head.sent[0].text:
        return None
    return re.sub(r"^The ", "the ", match[1])


def noun_phrase(head: Token, heard: Heard) -> str | None:
    """The phrase in words that the listener can follow, or None if there are none."""
    is_noun = head.tag_.startswith("NN") or (head.tag_ == "JJ" and is_person(head))
    if not is_noun or head.ent_type_ == "PERCENT":
        return None
    if role := _role(head, heard):
        return role
    shortest_first = head.ent_type_ == "PERSON" and heard.knows(head)
    forms = (_core(head, heard), _trimmed(head, heard))
    for tokens in forms if shortest_first else reversed(forms):
        if 0 < len(tokens) <= MAX_PHRASE_TOKENS and _is_clear(head, tokens, heard):
            text = spoken(tokens, heard)
            if _SPEAKABLE.fullmatch(text) and _is_well_formed(tokens):
                return text
    return None


def _role(head: Token, heard: Heard) -> str | None:
    """ "A professor at Yale" tells the listener more than a name that is new to them."""
    role = child(head, "appos")
    if role is None or head.ent_type_ != "PERSON" or heard.knows(head) or child(head, "conj"):
        return None
    if role.tag_ != "NN" or not is_person(role) or child(role, "conj"):
        return None
    text = noun_phrase(role, heard)
    if (
        text is None
        or not any(map(is_name, role.subtree))
        or not text.startswith(("a ", "an ", "the "))
    ):
        return None
    return text if len(text.split()) > 2 else None


def _core(head: Token, heard: Heard) -> list[Token]:
    """A person's name without their job; "the lawsuit" out of "the hand-written lawsuit"."""
    if any(token.dep_ in ("conj", "cc") for token in head.children):
        return []
    doc, start = head.doc, head.i
    if head.ent_type_ == "PERSON":
        while start > head.left_edge.i and doc[start].ent_iob_ == "I":
            start -= 1
        titled = start > head.left_edge.i and doc[start - 1].lower_.rstrip(".") in WORDS["titles"]
        is_band = start > head.left_edge.i and doc[start - 1].lower_ == "the"  # "the Beatles"
        return list(doc[start - (titled or is_band) : head.i + 1])
    article = head.left_edge
    if is_name(head) or article.head != head or any(t.lower_ == "of" for t in head.rights):
        return []
    familiar = heard.knows(head) or lemma(head) in WORDS["evidence"] or is_person(head)
    agrees = article.lower_ == ("an" if head.lower_[0] in "aeio" else "a")
    if not familiar or not (agrees or article.lower_ == "the"):
        return []
    picked_out = any(t.tag_ == "JJS" or t.lower_ in WORDS["leaning"] for t in head.lefts) or any(
        _singles_out(modifier, head) for modifier in children(head, "prep")
    )
    return [] if picked_out or child(head, "nummod") else [article, head]


def _trimmed(head: Token, heard: Heard) -> list[Token]:
    """The phrase up to its first aside, and without its modifiers where those are not needed."""
    doc = head.doc
    whole = list(doc[head.left_edge.i : head.right_edge.i + 1])
    breaks = (t.i for t in whole if t.i > head.i and t.text in (",", "(", "--", "—", "–", ":"))
    end = next(breaks, head.right_edge.i + 1)
    if whole[0].i and whole[0].nbor(-1).lower_ == "first" and whole[0].is_lower:
        return []  # the parser has cut "first lady" or "first minister" in two
    if whole[0].lower_ in _ADVERBS and whole[0] != head:
        whole = whole[1:]  # "Earlier Foreign Secretary Diaz said"
    tokens = [token for token in whole if token.i < end]
    if any(conjunct.i > end for token in tokens for conjunct in children(token, "conj")):
        return []
    while tokens[-1].is_punct and tokens[-1].tag_ != "POS" and tokens[-1] != head:
        tokens.pop()
    modifiers = [t for t in children(head, "prep", "relcl", "acl") if head.i < t.i < end]
    has_clause = any(modifier.dep_ != "prep" for modifier in modifiers)
    if not modifiers or not (has_clause or len(tokens) > EASY_PHRASE_TOKENS):
        return tokens
    cut = next((t for t in modifiers if t.lower_ != "of"), None)
    if cut is None and head.ent_type_ == "PERSON":
        cut = modifiers[0]
    identified = (
        is_name(head) or is_agent(head) or heard.knows(head) or lemma(head) in WORDS["inferable"]
    )
    if not has_clause and len(tokens) <= MAX_PHRASE_TOKENS and not (cut and identified):
        return tokens
    if cut is None or not identified or child(head, "conj") or _singles_out(cut, head):
        return []
    return [token for token in tokens if token.i < cut.left_edge.i]


def _singles_out(modifier: Token, head: Token) -> bool:
    """ "The team with the most wins" is not "the team"."""
    return not is_name(head) and any(token.tag_ in ("JJS", "RBS") for token in modifier.subtree)


def _is_well_formed(tokens: Sequence[Token]) -> bool:
    first, last = tokens[0], tokens[-1]
    return (
        first.tag_.startswith(_PHRASE_OPENERS)
        and not first.is_punct
        and not (
            is_name(first) and first.i > 0 and first.nbor(-1).like_num and first.nbor(-1).is_title
        )
        and not any(t.tag_ == "DT" and t.is_lower and t.nbor(-1).tag_ == "NN" for t in tokens[1:])
        and (last.tag_.startswith(("NN", "CD")) or is_person(last))
        and not any(token.tag_ in ("VBD", "VBZ", "VBP", "MD", "``", "''") for token in tokens)
        and not _splits_a_word(first, last)
        and not (len(tokens) == 1 and _NAME_PIECE.fullmatch(first.text))
        and not _lacks_article(tokens)
        and not (last.ent_type_ == "DATE" and len(tokens) > 1 and tokens[-2].tag_ in ("NN", "NNS"))
        and not (first.ent_type_ in ("DATE", "TIME") and first.i and first.nbor(-1).tag_ == "IN")
    )


def _lacks_article(tokens: Sequence[Token]) -> bool:
    """A job title stands bare only before a name: "chief executive, Ana Diaz, said"."""
    last = tokens[-1]
    role = last.tag_ == "NN" and (
        last.text in WORDS["people"] - {"police", "staff"}
        or bool(last.is_lower and child(last, "appos"))
    )
    return role and not any(token.tag_ in ("DT", "PRP$", "POS", "IN") for token in tokens)


def _splits_a_word(first: Token, last: Token) -> bool:
    doc = first.doc
    if first.i > 0 and doc[first.i - 1].text == "-" and not doc[first.i - 1].whitespace_:
        return True
    if last.i + 1 == len(doc):
        return False
    after = doc[last.i + 1]
    return after.ent_iob_ == "I" or (after.text == "-" and not last.whitespace_)


def _is_clear(head: Token, tokens: Sequence[Token], heard: Heard) -> bool:
    if any(_leans(token, head, heard) or _is_obscure(token, tokens, heard) for token in tokens):
        return False
    if is_name(head) or heard.knows(head) or tokens[0].lower_ != "the":
        return True
    # "The" promises that the listener can tell which one.
    specified = any(token != head and token.tag_.startswith("NN") for token in tokens)
    return specified or is_agent(head) or lemma(head) in WORDS["inferable"]


def _leans(token: Token, head: Token, heard: Heard) -> bool:
    if token.lower_ not in WORDS["leaning"] or (is_name(token) and not token.is_sent_start):
        return False
    if token.lower_ in ("former", "second", "third") and token.dep_ == "amod":
        return token.lower_ != "former" and not is_name(head) and not heard.knows(head)
    if token.lower_ in ("this", "these", "both", "all") and token.head == head:
        return not heard.knows(head)
    if token.lower_ in ("his", "her") and token.is_sent_start:
        return not heard.coming.startswith(token.text)
    return True


def _is_obscure(token: Token, phrase: Sequence[Token], heard: Heard) -> bool:
    """An acronym or a bare surname that the listener has not met."""
    if not is_name(token) or heard.knows(token):
        return False
    if token.is_upper and token.is_alpha and len(token) > 1:
        described = any(t.tag_ == "NN" and t.head == token and t.i < token.i for t in phrase)
        return not described and token.lower_ not in WORDS["known_acronyms"]
    words = [t for t in phrase if t.lower_.rstrip(".") not in _HONORIFICS and t.tag_ != "POS"]
    if sum(map(is_name, words)) > 1 or token.ent_type_ in ("GPE", "LOC", "NORP", "DATE"):
        return False
    return token.ent_type_ == "PERSON" or (
        len(words) == 1 and (len(phrase) > 1 or token.ent_type_ != "ORG")
    )
