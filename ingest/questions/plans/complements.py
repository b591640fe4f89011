"""Questions whose answer completes the verb: its object, its deed or its description."""

from __future__ import annotations

from ingest.questions.clauses import Clause
from ingest.questions.phrases import child, children, is_agent, is_name, is_person, lemma
from ingest.questions.plans.predicate import (
    COMPLEMENTS,
    MEASURES,
    TIMES,
    objects_of,
)
from ingest.questions.realise import QuestionForms, ask, without_matter
from ingest.questions.word_classes import WORDS

_NO_DEEDS = ("be", "have", "say", "comment", "see", "know", "become", "remain", "get", "last")


def what_to_do(clause: Clause) -> QuestionForms | None:
    """ "What the firm plans to do", "what it is expected to do", "what it urged banks to do"."""
    verb = clause.verb
    quality = child(verb, "acomp") if clause.lemma == "be" else None
    deed = child(quality or verb, "xcomp", "ccomp")
    if clause.negated or deed is None or deed.tag_ != "VB" or deed.i < verb.i:
        return None
    if [t.lower_ for t in children(deed, "aux", "auxpass", "neg")] != ["to"]:
        return None
    if lemma(deed) in _NO_DEEDS:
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


def how_described(clause: Clause) -> QuestionForms | None:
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


def what_preposition(clause: Clause) -> QuestionForms | None:
    if clause.negated or child(clause.verb, "oprd"):  # "was named best band after a poll"
        return None
    direct = child(clause.verb, "dobj")
    for preposition in children(clause.verb, "prep", "agent"):
        answer = child(preposition, "pobj", "pcomp")
        if answer is None or preposition.i < clause.verb.i or answer.ent_type_ in TIMES:
            continue
        if preposition.nbor(-1).is_punct:
            continue  # ", for example"
        if (
            answer.tag_ == "NN"
            and not answer.n_lefts
            and answer.doc[answer.i + 1 : answer.i + 2].text == "of"
        ):
            continue  # "on behalf of"
        pair = f"{clause.lemma} {preposition.lower_}"
        is_somebody = is_agent(answer) if preposition.lower_ == "with" else is_person(answer)
        wh = "who" if is_somebody and pair != "nominate for" else "what"
        if direct and pair in ("accuse of", "charge with", "blame for", "praise for"):
            accused = clause.phrase(direct)
            return ask(clause, wh, accused, preposition.lower_) if accused else None
        if not direct and pair in WORDS[f"ask{'_passive' if clause.passive else ''}_preposition"]:
            return ask(clause, wh, preposition.lower_, answer=answer)
    return None


def what_object(clause: Clause) -> QuestionForms | None:
    return _ask_object(clause) if clause.lemma in WORDS["ask_object"] else None


def any_object(clause: Clause) -> QuestionForms | None:
    """The object of an unlisted verb, unless the verb may need more: "equate it with theft"."""
    verb = clause.verb
    if clause.lemma in WORDS["light"] | WORDS["incomplete"] or verb.tag_ in ("VBZ", "VBP"):
        return None
    needy = child(verb, "prt") or objects_of(clause, "with", "into", "as", "to", "from")
    idiom = any(t.tag_ == "PRP$" for direct in children(verb, "dobj") for t in direct.lefts)
    return None if needy or idiom else without_matter(_ask_object(clause))


def _ask_object(clause: Clause) -> QuestionForms | None:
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


def what_it_is_about(clause: Clause) -> QuestionForms | None:
    """For "the film tells the story of ...", "the novel follows ..."."""
    is_work = lemma(clause.subject) in WORDS["works"]
    is_plot = clause.lemma in WORDS["depicting"] and clause.verb.tag_ == "VBZ"
    if not is_work or not is_plot or clause.negated or not clause.subject_text:
        return None
    return QuestionForms(
        f"what is {clause.subject_text} about", f"what {clause.subject_text} is about"
    )


def what_it_is(clause: Clause) -> QuestionForms | None:
    answer = child(clause.verb, "attr", "ccomp", "xcomp")
    if clause.lemma != "be" or clause.negated or answer is None or answer.i < clause.verb.i:
        return None
    if lemma(clause.subject) in WORDS["puzzles"]:
        return ask(clause, "who" if is_person(answer) else "what")
    if answer.dep_ == "xcomp":  # "The firm is to close a plant."
        deed = answer.tag_ == "VB" and lemma(answer) != "be" and not clause.auxiliaries
        is_doer = is_agent(clause.subject) or is_name(clause.subject)
        return ask(clause, "what", "going to do") if deed and is_doer else None
    return None
