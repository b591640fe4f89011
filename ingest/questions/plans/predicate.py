"""What follows the verb: the part of a clause that a question keeps."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ingest.questions.clauses import Clause
from ingest.questions.phrases import child, children
from ingest.questions.word_classes import WORDS

if TYPE_CHECKING:
    from spacy.tokens import Token

COMPLEMENTS = ("ccomp", "xcomp", "attr", "acomp", "oprd", "dative")
TIMES = ("DATE", "TIME")
MEASURES = (*TIMES, "PERCENT", "QUANTITY", "MONEY", "CARDINAL")
PLACES = ("GPE", "LOC", "FAC")
_PARTICLES = ("up", "down", "out", "off", "back", "away", "over", "ahead", "forward", "aside")
_CIRCUMSTANCES = ("during", "after", "before", "following", "despite", "amid", "since", "until")


def objects_of(clause: Clause, *prepositions: str) -> list[Token]:
    """The objects of those of the verb's prepositions that are named."""
    found = (t for t in children(clause.verb, "prep", "agent") if t.lower_ in prepositions)
    return [noun for preposition in found for noun in children(preposition, "pobj")]


def predicate(clause: Clause, answer: Token) -> list[str] | None:
    """What must follow the verb for the clause to stand without `answer`; None if too much."""
    verb = clause.verb
    if children(verb, *COMPLEMENTS) or _has_stray_particle(verb):
        return None
    if direct := child(verb, "dobj"):
        text = clause.phrase(direct)
        idiom = clause.lemma in WORDS["light"] | WORDS["incomplete"] and not clause.heard.knows(
            direct
        )
        if text is None or idiom or clause.passive or direct.is_ancestor(answer):
            return None
        tail, last = [text], direct.right_edge
    else:
        tail, last = [], max([verb, *children(verb, "prt")], key=lambda token: token.i)
    # A preposition straight after the verb or object often completes it: "accused him of fraud".
    following = next((t for t in children(verb, "prep") if t.i == last.i + 1), None)
    if following and not following.is_ancestor(answer) and following != answer:
        noun = child(following, "pobj")
        if following.lower_ not in _CIRCUMSTANCES and (noun is None or noun.ent_type_ not in TIMES):
            text = clause.phrase(noun)
            return None if text is None else [*tail, following.lower_, text]
    return None if not tail and clause.lemma in WORDS["light"] else tail


def _has_stray_particle(verb: Token) -> bool:
    """The parser often takes the "down" of "stepped down on Friday" for something else."""
    return any(
        t.lower_ in _PARTICLES and t.dep_ != "prt" for t in verb.doc[verb.i + 1 : verb.i + 2]
    )
