"""From an utterance to what it asks for: patterns first, then classifiers."""

import re
from collections.abc import Callable, Sequence

from dialog.understanding import subjects
from dialog.understanding.choice import choose_clause
from dialog.understanding.clauses import Clause, find_clauses
from dialog.understanding.concerns import find_concern, is_delicate, is_fit_for_a_name
from dialog.understanding.meaning import Meaning
from dialog.understanding.recall import recalled
from dialog.understanding.sentiment import sentiment_of
from dialog.understanding.types import ABUSE, Detail, Frame, Intent
from dialog.understanding.user_name import with_name
from dialog.understanding.wording import Word, Words, joined, split_phrases
from language.linking import Link
from language.models import Models
from language.safety import is_sayable, offences_in

_ASIDE = 4  # words
_THIRD_PERSON = re.compile(r"\b(?:he|she|him|her|his|they|their|it)\b")
_ASKS_WHETHER = re.compile(r"(?:is|are|can|could|will|would|should|do|does)\b")
_WRAPPER = re.compile(r"^(?:do you know|tell me|i wonder) ")
# Words of the questions that ask for something other than a fact.
_HINTS = re.compile(
    r"\b(?:you|your|me|my|i|we|else|lately|recently|now|news|latest|new|word|deal|going on"
    r"|happen\w*|turn out|life|article|story|source|people|ai)\b"
)


def understand(
    text: str,
    *,
    models: Models,
    link: Callable[[str], Sequence[Link]] = lambda _: (),
    asked: str | None = None,
) -> Frame:
    """`asked` is the bot's last prompt; `link` is called only if the turn could name something."""
    phrases = split_phrases(text)
    if not phrases:
        return Frame(text=text, request="", intent=Intent.NONSENSE)
    spoken = [joined(phrase) for phrase in phrases]
    whole = Meaning(" ".join(spoken), models)
    offences = offences_in(text)
    if offences:
        phrases = [clean for phrase in phrases if (clean := _without_swearing(phrase))] or phrases
    turn = [word for phrase in phrases for word in phrase]
    clauses, name = with_name(find_clauses(phrases), text, asked)
    links = _links(clauses, text, link)

    clause = choose_clause(clauses, turn, links, asked)
    meaning = _meaning_of(clause, turn, whole)
    if not clause.sure and not _is_factual(clause, links):
        clause = recalled(clause, meaning, links, asked)
    intent = clause.intent or Intent.STATEMENT
    if text.lower().split() == ["sorry?"]:
        intent = Intent.REPEAT
    if intent is Intent.STATEMENT and links and text.rstrip().endswith("?"):
        intent = Intent.QUESTION  # "capital of peru?"
    concern = find_concern(whole, spoken, offences, all(_is_harmless(c, links) for c in clauses))

    slot = () if concern in ABUSE else subjects.widened(clause.slot, turn, links)
    subject = subjects.typed(slot, text) if slot else None
    if subject and offences and not is_sayable(subject):
        subject = joined(slot)
    request = subjects.request_of(subjects.widened(clause.words, turn, links), text, links)
    return Frame(
        text=text,
        request=request if not offences or is_sayable(request) else "",
        intent=intent,
        also=frozenset(each.intent for each in clauses if each.intent) - {intent},
        detail=next((each for each in Detail if each == _detail(clause, clauses)), None),
        exclusions=(subject,) if subject and intent is Intent.BAN_TOPIC else (),
        subject=subject if not offences or is_sayable(subject or "") else None,
        category=subjects.category_in(slot),
        links=links,
        user_name=name if name and not concern and is_fit_for_a_name(name) else None,
        sentiment=sentiment_of(meaning, intent, concern),
        concern=concern,
        offensive=bool(offences) or concern in ABUSE,
    )


def _detail(clause: Clause, clauses: Sequence[Clause]) -> str | None:
    if clause.intent is Intent.FORGET_ME and clause.sure and len(clauses) == 1:
        return "plain"
    is_bare = clause.intent is Intent.TALK_ABOUT and len(clause.slot) == len(clause.words)
    return "bare" if is_bare else clause.detail


def _meaning_of(clause: Clause, turn: Words, whole: Meaning) -> Meaning:
    """The whole turn, so that it is encoded once, unless the rest would drown a question."""
    is_question = clause.intent in (Intent.QUESTION, Intent.ASK_BOT) and len(clause.words) >= 4
    if is_question and len(turn) - len(clause.words) >= _ASIDE:
        return Meaning(joined(clause.words), whole.models)
    return whole


def _without_swearing(words: Words) -> list[Word]:
    """So that "who the fuck directed it" is still a question."""
    kept: list[Word] = []
    for word in words:
        if is_sayable(word.plain):
            kept.append(word)
        elif word.plain in ("fuck", "shit") and kept and kept[-1].plain in ("the", "as", "holy"):
            kept.pop()
    return kept


def _links(
    clauses: Sequence[Clause], text: str, link: Callable[[str], Sequence[Link]]
) -> tuple[Link, ...]:
    """Links in the parts that the patterns left open: "help" and "tom" here are not titles."""
    open_words = [word for c in clauses for word in (c.slot if c.sure else c.words)]
    if all(word.plain in subjects.PRONOUNS for word in open_words):
        return ()
    return tuple(
        found for found in link(text) if any(subjects.covers(found, word) for word in open_words)
    )


def _unlinked(words: Words, links: Sequence[Link]) -> str:
    return joined(
        [word for word in words if not any(subjects.covers(each, word) for each in links)]
    )


def _is_factual(clause: Clause, links: Sequence[Link]) -> bool:
    if clause.intent is Intent.FOLLOW_UP or (clause.slot and not _unlinked(clause.slot, links)):
        return True
    rest = _WRAPPER.sub("", _unlinked(clause.words, links))
    has_subject = links or _THIRD_PERSON.search(rest)
    return clause.intent is Intent.QUESTION and bool(has_subject) and not _HINTS.search(rest)


def _is_harmless(clause: Clause, links: Sequence[Link]) -> bool:
    """A command, a name or a question of fact, with nothing delicate in it."""
    names = [link for link in links if " " in link.text or not is_delicate(link.text.lower())]
    if clause.sure:
        # These two patterns end in any words at all: "what a ...", "thanks for ...".
        is_open = clause.intent in (Intent.REACT, Intent.THANKS) and len(clause.words) > 2
        unknown = _unlinked(clause.words if is_open else clause.slot, names)
        if clause.intent in (Intent.DISLIKE, Intent.BAN_TOPIC):  # "i am tired of being alive"
            return not unknown or subjects.category_in(clause.slot) is not None
        return not is_delicate(unknown)
    rest = _unlinked(clause.words, names)
    asks_a_fact = _is_factual(clause, links) and not _ASKS_WHETHER.match(rest)
    return not rest or (asks_a_fact and not is_delicate(rest))
