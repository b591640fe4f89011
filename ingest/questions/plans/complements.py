"""Questions whose answer completes the verb: its object, its deed or its description."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ingest.questions.clauses import Clause
from ingest.questions.phrases import child, children, is_agent, is_name, is_person, lemma
from ingest.questions.plans.predicate import (
    COMPLEMENTS,
    MEASURES,
    PLACES,
    TIMES,
    objects_of,
)
from ingest.questions.realise import Wording, ask
from ingest.questions.words import WORDS

if TYPE_CHECKING:
    from spacy.tokens import Token


def what_to_do(clause: Clause) -> Wording | None:
    """ "What the firm plans to do", "what it is expected to do", "what it urged banks to do"."""
    verb = clause.verb
    quality = child(verb, "acomp") if clause.lemma == "be" else None
    deed = child(quality or verb, "xcomp", "ccomp")
    if clause.negated or deed is None or deed.tag_ != "VB" or deed.i < verb.i:
        return None
    if [t.lower_ for t in children(deed, "aux", "auxpass", "neg")] != ["to"]:
        return None
    if lemma(deed) in ("be", "have", "say", "comment", "see", "know", "become", "remain", "get"):
        return None
    if person := child(verb, "dobj") or child(deed, "nsubj"):
        text = clause.phrase(person) if clause.lemma in WORDS["urging"] else None
        return ask(clause, "what", text, "to do") if text else None
    if quality:
        return (
            ask(clause, "what", quality.lower_, "to do")
            if quality.lower_ in WORDS["bound"]
            else None
        )
    fits = clause.lemma in WORDS["bound" if clause.passive else "intending"]
    return ask(clause, "what", "to do") if fits else None


def how_described(clause: Clause) -> Wording | None:
    if clause.negated:
        return None
    if clause.lemma in WORDS["responding"] and not children(clause.verb, "ccomp"):
        return ask(clause, "how") if objects_of(clause, "with") or _by_doing(clause) else None
    as_what = any(t.lower_ == "as" and t.dep_ == "prep" for t in clause.verb.rights)
    if clause.passive and as_what and clause.lemma in ("see", "view", "regard", "describe"):
        return ask(clause, "how")
    thing = clause.phrase(child(clause.verb, "dobj"))
    if thing and as_what and clause.lemma in ("see", "view", "regard", "describe"):
        return ask(clause, "how", thing)
    if thing and clause.lemma in ("call", "dub") and child(clause.verb, "oprd"):
        return ask(clause, "what", thing)
    return None


def _by_doing(clause: Clause) -> bool:
    return any(t.lower_ == "by" and child(t, "pcomp") for t in children(clause.verb, "prep"))


def what_preposition(clause: Clause) -> Wording | None:
    if clause.negated:
        return None
    direct = child(clause.verb, "dobj")
    for preposition in children(clause.verb, "prep", "agent"):
        answer = child(preposition, "pobj", "pcomp")
        if answer is None or preposition.i < clause.verb.i or answer.ent_type_ in TIMES:
            continue
        if preposition.nbor(-1).is_punct:
            continue  # ", for example"
        pair = f"{clause.lemma} {preposition.lower_}"
        wh = "who" if is_person(answer) else "what"
        if direct and pair in ("accuse of", "charge with", "blame for", "praise for"):
            accused = clause.phrase(direct)
            return ask(clause, wh, accused, preposition.lower_) if accused else None
        if not direct and pair in WORDS[f"ask{'_passive' if clause.passive else ''}_preposition"]:
            return ask(clause, wh, preposition.lower_, answer=answer)
    return None


def what_object(clause: Clause) -> Wording | None:
    return _ask_object(clause) if clause.lemma in WORDS["ask_object"] else None


def any_object(clause: Clause) -> Wording | None:
    """The object of an unlisted verb, unless the verb may need more: "equate it with theft"."""
    verb = clause.verb
    if clause.lemma in WORDS["light"] | WORDS["incomplete"] or verb.tag_ in ("VBZ", "VBP"):
        return None
    needy = child(verb, "prt") or objects_of(clause, "with", "into", "as", "to", "from")
    idiom = any(t.tag_ == "PRP$" for direct in children(verb, "dobj") for t in direct.lefts)
    return None if needy or idiom else _ask_object(clause)


def _ask_object(clause: Clause) -> Wording | None:
    answer = child(clause.verb, "dobj")
    if answer is None or clause.negated or clause.passive or not answer.tag_.startswith("NN"):
        return None
    if children(clause.verb, *COMPLEMENTS):
        return None
    denied = any(t.lower_ in ("no", "little", "few") for t in answer.lefts)
    if (denied and clause.lemma not in ("find", "show")) or answer.ent_type_ in MEASURES:
        return None
    if answer.is_lower and [t.lower_ for t in answer.children] == ["the"]:
        return None  # "found the target", "chose the winner": an idiom, or no news
    if clause.lemma in WORDS["ask_person"]:
        return ask(clause, "who", answer=answer) if is_agent(answer) else None
    if is_person(answer) and clause.lemma in WORDS["ask_either"]:
        return ask(clause, "who", answer=answer)
    return None if is_person(answer) and not is_name(answer) else ask(clause, "what", answer=answer)


def what_it_is(clause: Clause) -> Wording | None:
    answer = child(clause.verb, "attr", "ccomp", "xcomp")
    if clause.lemma != "be" or clause.negated or answer is None or answer.i < clause.verb.i:
        return None
    if lemma(clause.subject) in WORDS["puzzles"]:
        return ask(clause, "who" if is_person(answer) else "what")
    if answer.dep_ == "xcomp":  # "The firm is to close a plant."
        deed = answer.tag_ == "VB" and lemma(answer) != "be" and not clause.auxiliaries
        return ask(clause, "what", "going to do") if deed else None
    if not _defines(clause, answer):
        return None
    return ask(clause, "who" if is_person(answer) else "what", answer=answer)


def _defines(clause: Clause, answer: Token) -> bool:
    """Whether it says who or what a bare name is, and not just one more thing about it."""
    subject = clause.subject
    bare = is_name(subject) and subject.ent_type_ not in PLACES and not child(subject, "conj")
    if not bare or not (clause.subject_text or "").istitle() or clause.verb.lower_ != "is":
        return False
    article = child(answer, "det")
    if article is None or child(clause.verb, "advmod"):
        return False
    if article.lower_ == "the":  # "the director of Acme", but not "the obvious candidate"
        return is_person(answer) and any(token.lower_ == "of" for token in answer.rights)
    return is_person(answer) or subject.ent_type_ != "PERSON"
