"""From an utterance to what it asks for: patterns first, then classifiers."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from dialog.understanding import subjects
from dialog.understanding.choice import choose_clause
from dialog.understanding.clauses import Clause, find_clauses
from dialog.understanding.types import Concern, Intent, Understanding
from dialog.understanding.user_name import given_name
from dialog.understanding.wording import joined, split_phrases
from language.linking import Link
from language.models import Models
from language.safety import is_sayable


def understand(
    text: str, *, models: Models, link: Callable[[str], Sequence[Link]], asked: str | None
) -> Understanding:
    phrases = split_phrases(text)
    turn = [word for phrase in phrases for word in phrase]
    if not turn:
        return Understanding(text=text, request="", intent=Intent.NONSENSE)
    clauses = find_clauses(phrases)
    offensive = not is_sayable(text)
    named = None if offensive else given_name(clauses, text, asked)
    if named:
        clauses = [Clause(c.words, Intent.GIVE_NAME, sure=True) if c is named[1] else c for c in clauses]
    links = tuple(link(text)) if any(c.slot or not c.sure for c in clauses) else ()
    clause = choose_clause(clauses, turn, links, asked)
    slot = subjects.widened(clause.slot, turn, links)
    return Understanding(
        text=text,
        request=subjects.request_of(subjects.widened(clause.words, turn, links), text, links),
        intent=clause.intent or Intent.STATEMENT,
        detail=clause.detail,
        subject=subjects.typed(slot, text) if slot else None,
        category=subjects.category_in(slot),
        links=links,
        user_name=named[0] if named else None,
        concern=Concern.INSULT if offensive else None,
        offensive=offensive,
    )
