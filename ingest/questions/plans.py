"""The kinds of question. Each chooses an answer among a clause's dependents and plans the rest."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ingest.questions.clauses import Clause, read_clause
from ingest.questions.phrases import child, children, is_agent, is_name, is_person, lemma, spoken
from ingest.questions.realise import Wording, ask, ask_event, ask_subject
from ingest.questions.reports import according_to, reported_clause, went_on_to_say, what_was_said
from ingest.questions.words import WORDS

if TYPE_CHECKING:
    from spacy.tokens import Token

Plan = Callable[[Clause], Wording | None]

_COMPLEMENTS = ("ccomp", "xcomp", "attr", "acomp", "oprd", "dative")
_TIMES = ("DATE", "TIME")
_MEASURES = (*_TIMES, "PERCENT", "QUANTITY", "MONEY", "CARDINAL")
_OBJECT_FORMS = {"he": "him", "she": "her", "they": "them"}
_PARTICLES = ("up", "down", "out", "off", "back", "away", "over", "ahead", "forward", "aside")
_CIRCUMSTANCES = ("during", "after", "before", "following", "despite", "amid", "since", "until")
_PLACES = ("GPE", "LOC", "FAC")


def _objects(clause: Clause, *prepositions: str) -> list[Token]:
    """The objects of those of the verb's prepositions that are named."""
    found = (t for t in children(clause.verb, "prep", "agent") if t.lower_ in prepositions)
    return [noun for preposition in found for noun in children(preposition, "pobj")]


def _predicate(clause: Clause, answer: Token) -> list[str] | None:
    """What must follow the verb for the clause to stand without `answer`; None if too much."""
    verb = clause.verb
    if children(verb, *_COMPLEMENTS) or _has_stray_particle(verb):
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
        if following.lower_ not in _CIRCUMSTANCES and (
            noun is None or noun.ent_type_ not in _TIMES
        ):
            text = clause.phrase(noun)
            return None if text is None else [*tail, following.lower_, text]
    return None if not tail and clause.lemma in WORDS["light"] else tail


def _has_stray_particle(verb: Token) -> bool:
    """The parser often takes the "down" of "stepped down on Friday" for something else."""
    return any(
        t.lower_ in _PARTICLES and t.dep_ != "prt" for t in verb.doc[verb.i + 1 : verb.i + 2]
    )


def _counted(noun: Token | None, clause: Clause) -> tuple[str, Token] | None:
    """For "at least 40 oil workers": "how many oil workers", and the number."""
    if noun is None or noun.tag_ != "NNS" or lemma(noun) in WORDS["units"] or noun.ent_type_:
        return None
    number = child(noun, "nummod")
    if number is None or number.ent_type_ != "CARDINAL" or children(noun, "det", "poss", "conj"):
        return None
    words = list(noun.doc[number.right_edge.i + 1 : noun.i + 1])
    plain = all(t.is_alpha and t.lower_ not in WORDS["leaning"] for t in words)
    if not 0 < len(words) <= 3 or not plain or any(t.lower_ == "of" for t in noun.rights):
        return None
    return f"how many {spoken(words, clause.heard)}", number


def how_many_subjects(clause: Clause) -> Wording | None:
    clause = reported_clause(clause) or clause
    counted = _counted(clause.subject, clause)
    if counted is None or clause.negated or "would" in clause.auxiliaries:
        return None
    wh, number = counted
    tail = _predicate(clause, number)
    return None if tail is None else ask_subject(clause, wh, *tail, answer=number)


def how_many_objects(clause: Clause) -> Wording | None:
    counted = _counted(child(clause.verb, "dobj"), clause)
    if counted is None or clause.negated or children(clause.verb, *_COMPLEMENTS):
        return None
    if clause.lemma in WORDS["light"] - {"have"}:
        return None
    return ask(clause, counted[0], answer=counted[1])


def how_much(clause: Clause) -> Wording | None:
    if clause.negated:
        return None
    amounts = [*children(clause.verb, "dobj", "npadvmod"), *_objects(clause, "by")]
    for amount in amounts:
        if clause.lemma in WORDS["changing"] and amount.ent_type_ == "PERCENT":
            return ask(clause, "how much", answer=amount)
        money = amount.ent_type_ == "MONEY" and amount.dep_ == "dobj"
        if money and clause.lemma in WORDS["costing"]:
            return ask(clause, "how much", answer=amount)
    return None


def why(clause: Clause) -> Wording | None:
    for reason in children(clause.verb, "advcl", "prep"):
        marker = child(reason, "mark") or reason
        if marker.lower_ in ("because", "due"):
            quality = child(clause.verb, "acomp")
            bare = quality is not None and quality.n_lefts + quality.n_rights == 0
            tail = [quality.lower_] if quality and bare else _predicate(clause, reason)
            return None if tail is None else ask(clause, "why", *tail)
    return None


def whether(clause: Clause) -> Wording | None:
    if not clause.negated or not clause.auxiliaries:
        return None
    tail = _predicate(clause, clause.verb)
    return ask(clause, "whether", *tail) if tail or (clause.passive and tail == []) else None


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
        return ask(clause, "how") if _objects(clause, "with") or _by_doing(clause) else None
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
        if answer is None or preposition.i < clause.verb.i or answer.ent_type_ in _TIMES:
            continue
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
    """An unfamiliar verb may need its preposition too: "equate it with theft"."""
    needy = children(clause.verb, "prt") or _objects(clause, "with", "into", "as", "to", "from")
    return None if needy else _ask_object(clause)


def _ask_object(clause: Clause) -> Wording | None:
    answer = child(clause.verb, "dobj")
    if answer is None or clause.negated or clause.passive or not answer.tag_.startswith("NN"):
        return None
    if clause.lemma in WORDS["light"] | WORDS["incomplete"] or children(clause.verb, *_COMPLEMENTS):
        return None
    if (
        any(t.lower_ in ("no", "little", "few") for t in answer.lefts)
        or answer.ent_type_ in _MEASURES
    ):
        return None
    if clause.lemma in WORDS["ask_person"]:
        return ask(clause, "who", answer=answer) if is_agent(answer) else None
    return ask(clause, "who" if is_person(answer) else "what", answer=answer)


def who_did_it(clause: Clause) -> Wording | None:
    """The subject is worth asking for when it is somebody new, and the rest is familiar."""
    subject, thing = clause.subject, child(clause.verb, "dobj", "attr")
    if clause.negated or clause.passive or thing is None or clause.heard.knows(subject):
        return None
    if not (is_name(subject) and subject.ent_type_ == "PERSON") or child(subject, "conj"):
        return None
    tail = _predicate(clause, subject)
    singular = clause.verb.tag_ != "VBP" and not {"are", "were", "have"} & {*clause.auxiliaries}
    return ask_subject(clause, "who", *tail, answer=subject) if tail and singular else None


def who_was_chosen(clause: Clause) -> Wording | None:
    """ "Who was named best actor"."""
    title = child(clause.verb, "oprd")
    chosen = clause.passive and clause.lemma in ("name", "appoint", "elect", "crown", "vote")
    if not chosen or clause.negated or clause.auxiliaries[0] in ("were", "are", "have"):
        return None
    text = clause.phrase(title)
    wh = "who" if is_person(clause.subject) else None
    return ask_subject(clause, wh, text, answer=clause.subject) if wh and text else None


def by_whom(clause: Clause) -> Wording | None:
    agents = _objects(clause, "by") if clause.passive and not clause.negated else []
    if not agents or clause.lemma not in WORDS["authoring"] or not is_agent(agents[0]):
        return None
    return ask(clause, "who", "by", answer=agents[0])


def what_it_led_to(clause: Clause) -> Wording | None:
    effect = child(clause.verb, "dobj")
    if clause.lemma not in ("spark", "prompt", "trigger", "cause", "provoke") or clause.negated:
        return None
    if effect is None or is_agent(effect) or is_agent(clause.subject):
        return None
    return ask(clause, "what", verb="lead to")


def more_about(clause: Clause) -> Wording | None:
    """The last resort, for a description of something that the listener knows by now."""
    text, subject = clause.subject_text, clause.subject
    if text is None or subject.tag_ == "PRP" or not clause.heard.knows(subject):
        return None
    definite = is_name(subject) or text.startswith("the ") or child(subject, "poss")
    if not definite or subject.ent_type_ in _MEASURES or len(text.split()) > 5:
        return None
    return Wording(f"what else is known about {text}", f"more about {text}")


def what_came_before(clause: Clause) -> Wording | None:
    follows = clause.lemma == "follow" and child(clause.verb, "dobj") and not clause.passive
    comes_after = clause.lemma == "come" and any(
        (child(t, "mark") or t).lower_ in ("after", "amid", "following") for t in clause.verb.rights
    )
    if (
        not (follows or comes_after)
        or clause.negated
        or lemma(clause.subject) not in WORDS["events"]
    ):
        return None
    words = f"what led up to {clause.subject_text}"
    return Wording(words, words) if clause.subject_text else None


def what_followed(clause: Clause) -> Wording | None:
    """ "What happened when the ship docked", "what will happen if the talks fail"."""
    for event in children(clause.verb, "advcl"):
        marker = event.left_edge
        inner = read_clause(event, clause.heard)
        if marker.lower_ not in ("when", "after", "if") or event.i > clause.verb.i:
            continue
        if inner is None or inner.negated or inner.subject_text is None or clause.lemma == "be":
            continue
        tail = _predicate(inner, clause.verb)
        if tail is not None and not child(event, "conj"):
            statement = ask_subject(inner, inner.subject_text, *tail, answer=clause.verb)
            return ask_event(clause, marker.lower_, statement.embedded)
    return None


def when_or_where(clause: Clause) -> Wording | None:
    if clause.negated:
        return None
    for answer in [*_objects(clause, "in", "on", "at"), *children(clause.verb, "npadvmod")]:
        if answer.ent_type_ in _PLACES and answer.dep_ == "pobj" and answer.head.lower_ != "on":
            wh = "where"
        elif answer.ent_type_ == "DATE" and _is_point_in_time(answer):
            wh = "when"
        else:
            continue
        tail = _predicate(clause, answer)
        perfect = clause.auxiliaries[:1] in (("has",), ("have",))
        if tail is not None and not perfect and clause.lemma not in WORDS["changing"]:
            return ask(clause, wh, *tail, answer=answer)
    return None


def _is_point_in_time(head: Token) -> bool:
    if is_name(head) or (head.is_digit and len(head) == 4):
        return True
    return any(token.lower_ in ("next", "last") for token in head.lefts) and head.tag_ == "NN"


def what_it_is(clause: Clause) -> Wording | None:
    subject, answer = clause.subject, child(clause.verb, "attr", "ccomp", "xcomp")
    if clause.lemma != "be" or clause.negated or answer is None or answer.i < clause.verb.i:
        return None
    if answer.dep_ == "xcomp" and lemma(subject) not in WORDS["puzzles"]:
        deed = answer.tag_ == "VB" and lemma(answer) != "be" and not child(answer, "auxpass")
        return ask(clause, "what", "going to do") if deed and not clause.auxiliaries else None
    defined = answer.dep_ == "attr" and child(answer, "det")
    if is_name(subject) and defined and clause.verb.lower_ == "is" and not child(subject, "conj"):
        if subject.ent_type_ in _PLACES or any(
            t.lower_ in ("also", "now", "still") for t in clause.verb.children
        ):
            return None
        return ask(
            clause, "who" if is_person(answer) or is_person(subject) else "what", answer=answer
        )
    if lemma(subject) not in WORDS["puzzles"]:
        return None
    return ask(clause, "who" if is_person(answer) else "what")


def what_happened_to(clause: Clause) -> Wording | None:
    text = clause.subject_text
    if clause.negated or text is None or children(clause.verb, "ccomp", "xcomp"):
        return None
    if clause.passive:
        befell = lemma(clause.verb) not in WORDS["describing"]
    else:
        moved = clause.lemma in WORDS["changing"] or clause.lemma in WORDS["befalling"]
        befell = moved and child(clause.verb, "dobj") is None
    if not befell or child(clause.subject, "nummod") or text.startswith(("a ", "an ")):
        return None
    return ask_event(clause, "to", _OBJECT_FORMS.get(text, text))


def what_they_did(clause: Clause) -> Wording | None:
    if (
        clause.negated
        or clause.passive
        or not (is_agent(clause.subject) or clause.subject_text == "they")
    ):
        return None
    if lemma(clause.verb) in WORDS["states"] or clause.verb.tag_ in ("VBZ", "VBP"):
        return None
    return ask(clause, "what", verb="do")


# The most inviting first.
PLANS: tuple[Plan, ...] = (
    why,
    how_many_subjects,
    what_was_said,
    went_on_to_say,
    how_much,
    how_many_objects,
    what_to_do,
    how_described,
    what_preposition,
    what_followed,
    what_object,
    whether,
    what_it_is,
    what_came_before,
    what_it_led_to,
    who_was_chosen,
    by_whom,
    when_or_where,
    according_to,
    what_happened_to,
    what_they_did,
    any_object,
    who_did_it,
    more_about,
)
