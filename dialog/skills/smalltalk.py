"""Acknowledging what the user says, and listening when they talk about their own life."""

import re
from collections.abc import Iterable
from dataclasses import replace

from dialog.knowledge.grammar import name_of
from dialog.move import Move, Priority
from dialog.reply import Outcome
from dialog.skill import Skill
from dialog.social.asking import DRIVERS, LISTENING, QUESTIONS, with_question
from dialog.social.gists import SMALLTALK_GISTS, by_pattern
from dialog.social.interests import has_more_on, named_in_passing, suggesting
from dialog.social.listening import (
    CLEAR_FEELING,
    gist_of,
    is_negated,
    is_personal,
    quiet_turns,
    tone_of,
)
from dialog.state import Ask
from dialog.turn import Turn
from dialog.understanding.types import Intent
from graph.model import Topic
from language.categories import category_named
from language.linking.kinds import PLACE, kind_of

FOLLOW_UPS_IN_A_ROW = 2

_COURTESIES = (Intent.THANKS, Intent.APOLOGY, Intent.PRAISE)
_TELLING = (Intent.STATEMENT, Intent.LIKE, Intent.DISLIKE)
_ANSWERS = (Intent.YES, Intent.NO, Intent.UNSURE)
_SECOND_PERSON = re.compile(r"\byou(r|rs|rself)?\b(?! know$)")


class SmallTalk(Skill):
    name = "smalltalk"
    ceiling = Priority.GUESS

    def respond(self, turn: Turn) -> Iterable[Move]:
        intent = turn.heard.intent
        if intent in _COURTESIES:
            yield self._courtesy(turn)
        elif intent is Intent.COMPLAINT:
            yield self._complaint(turn)
        elif intent is Intent.NONSENSE:
            yield self._nonsense(turn)
        elif intent in _TELLING or (intent is Intent.REACT and _awaits_free_answer(turn)):
            yield _remembering_names(turn, self._statement(turn))
        elif intent is Intent.REACT:
            yield self._reaction(turn)
        elif (
            intent in _ANSWERS and _says_more(turn) and (gist := gist_of(turn, turn.heard.request))
        ):
            yield self._on_gist(turn, gist)

    def _courtesy(self, turn: Turn) -> Move:
        if turn.sombre:
            return self._move(turn.say(f"smalltalk.gently.{turn.heard.intent}"))
        return _carrying_on(turn, self._move(turn.say(f"smalltalk.{turn.heard.intent}")))

    def _complaint(self, turn: Turn) -> Move:
        kind = by_pattern(turn, "smalltalk.complaints", turn.heard.request) or "other"
        if kind == "other" and turn.state.last_skill == "jokes":
            kind = "unfunny"  # "I don't get it"
        move = self._move(turn.say(f"smalltalk.complaints.{kind}.say"), Priority.GUESS)
        return replace(move, prompt=turn.say("smalltalk.try_again"))

    def _nonsense(self, turn: Turn) -> Move:
        if (
            turn.last_reply
            and turn.last_reply.outcome is Outcome.NOT_UNDERSTOOD
            and not turn.sombre
        ):
            return replace(self._move(turn.say("smalltalk.still_lost")), hands_over=True)
        move = self._move(turn.say("smalltalk.lost"))
        return replace(
            move,
            prompt=turn.say("smalltalk.try_again"),
            outcome=Outcome.NOT_UNDERSTOOD,
        )

    def _reaction(self, turn: Turn) -> Move:
        if turn.sombre:
            return self._move(turn.say("smalltalk.gently.react"))
        kind = by_pattern(turn, "smalltalk.reactions", turn.heard.request) or "other"
        if turn.heard.sentiment <= -CLEAR_FEELING and kind == "other":
            kind = "dismay"
        if kind in ("laugh", "wonder") and not (turn.last_reply and turn.last_reply.sources):
            kind = "other"  # there is nothing to take the credit for
        return _carrying_on(turn, self._move(turn.say(f"smalltalk.reactions.{kind}.say")))

    def _statement(self, turn: Turn) -> Move:
        heard = turn.heard
        is_comment = heard.request.startswith(("that ", "they ")) and not is_personal(heard.request)
        gist = None if is_comment or _is_for_the_bot(turn) else gist_of(turn, heard.request)
        is_news = gist is not None and "tone" in turn.phrases.data(f"{SMALLTALK_GISTS}.{gist}")
        starts_afresh = gist is not None and heard.request.startswith(("i ", "my "))
        if not is_news and not starts_afresh and (move := self._on_answer(turn)):
            return move
        was_asked = turn.awaiting(Ask.ABOUT_USER) is not None
        if gist and (is_news or was_asked or is_personal(heard.request)):
            return self._on_gist(turn, gist)
        return self._reaction(turn) if heard.intent is Intent.REACT else self._on_remark(turn)

    def _on_answer(self, turn: Turn) -> Move | None:
        """Take a free answer to an open question, in the words that the question provides."""
        offer = turn.awaiting(Ask.ABOUT_USER)
        if offer is None or _is_for_the_bot(turn) or tone_of(turn, turn.heard.request) < 0:
            return None
        key = f"{QUESTIONS}.{offer.entry}"
        entry = turn.phrases.data(key)
        if "heard" not in entry:
            return None
        move = self._move(turn.say(f"{key}.heard"))
        if topic := named_in_passing(turn):
            return replace(move, topic=topic, hands_over=True)
        inviting = replace(move, prompt=turn.say("greeting.invite"))
        return _suggesting(turn, move, entry.get("suggest")) or inviting

    def _on_remark(self, turn: Turn) -> Move:
        tenor = _tenor(turn)
        if turn.sombre:
            return self._gently(turn)
        move = self._move(turn.say(f"smalltalk.statements.{tenor}"))
        if tenor not in ("sorry", "dislike") and (topic := _worth_taking_up(turn)):
            return replace(move, topic=topic, hands_over=True)
        if tenor == "personal" and (place := named_in_passing(turn)) and has_more_on(turn, place):
            return suggesting(move, turn.say("topics.suggest", topic=name_of(place)), place)
        if tenor == "plain" and _is_listening(turn):  # it asked, so it cannot shrug
            return replace(move, prompt=turn.say("smalltalk.either_way"))
        if tenor in turn.phrases.data("smalltalk.follow_ups"):
            return self._listening(turn, move, tenor)
        if tenor == "plain" and not (turn.last_reply and turn.last_reply.sources):
            move = self._move(turn.say("smalltalk.statements.passed_over"))  # own up to the jump
        return replace(move, hands_over=True)

    def _gently(self, turn: Turn) -> Move:
        """No trivia breaks in for as long as the user goes on with their own sad news."""
        is_theirs = turn.state.last_skill in (self.name, DRIVERS)
        phrase = "sorry" if _tenor(turn) == "sorry" else "statement"
        move = self._move(turn.say(f"smalltalk.gently.{phrase}"))
        return replace(move, sombre_turns=int(is_theirs and turn.heard.sentiment < CLEAR_FEELING))

    def _on_gist(self, turn: Turn, gist: str) -> Move:
        key = f"{SMALLTALK_GISTS}.{gist}"
        entry = turn.phrases.data(key)
        tone = entry.get("tone", 0)
        again = turn.has_said(key)
        if again and turn.sombre:
            return self._gently(turn)
        text = turn.say(f"smalltalk.statements.{_tenor(turn)}" if again else f"{key}.say")
        # A remark on the user's life comes before a remark on the story in hand.
        priority = Priority.GUESS if is_personal(turn.heard.request) else Priority.PREFERRED
        move = replace(self._move(text, priority), said=(key,), sombre_turns=quiet_turns(entry))
        if not tone and not entry.get("negated") and (topic := _worth_taking_up(turn)):
            return replace(move, topic=topic, hands_over=True)
        if asking := with_question(turn, move, entry.get("then")):
            return asking
        if move.sombre_turns or turn.sombre:
            return move
        if offering := _suggesting(turn, move, entry.get("category")):
            return offering
        return (
            self._listening(turn, move, "personal")
            if "then" in entry
            else replace(move, hands_over=True)
        )

    def _listening(self, turn: Turn, move: Move, tenor: str) -> Move:
        """Ask for more, but not so often that it becomes an interview."""
        in_a_row = asked.times if (asked := turn.awaiting(Ask.ABOUT_USER)) else 0
        if in_a_row >= FOLLOW_UPS_IN_A_ROW:
            return replace(move, prompt=turn.say("smalltalk.either_way"))
        return replace(
            move,
            prompt=turn.say(f"smalltalk.follow_ups.{tenor}"),
            pending=LISTENING.model_copy(update={"times": in_a_row + 1}),
        )

    def _move(self, text: str, priority: Priority = Priority.PREFERRED) -> Move:
        return Move(skill=self.name, priority=priority, text=text)


def _is_listening(turn: Turn) -> bool:
    asked = turn.awaiting(Ask.ABOUT_USER)
    return asked is not None and asked.entry == LISTENING.entry


def _awaits_free_answer(turn: Turn) -> bool:
    offer = turn.awaiting(Ask.ABOUT_USER)
    return offer is not None and "expects" not in turn.phrases.data(f"{QUESTIONS}.{offer.entry}")


def _worth_taking_up(turn: Turn) -> Topic | None:
    """Someone who lives in Toronto, or has been there, does not need to be told what it is."""
    topic = named_in_passing(turn)
    is_own_place = topic and kind_of(topic) & PLACE and is_personal(turn.heard.request)
    return None if is_own_place else topic


def _remembering_names(turn: Turn, move: Move) -> Move:
    """After "I want to see Iceland", "there" and "the capital" are Iceland's."""
    topic = named_in_passing(turn)
    return replace(move, topic=topic) if topic and not move.topic and not turn.sombre else move


def _says_more(turn: Turn) -> bool:
    """A "yes" or "no" that was only inferred from a remark such as "I had a bad day"."""
    return is_personal(turn.heard.request) and len(turn.heard.request.split()) > 3


def _suggesting(turn: Turn, move: Move, label: str | None) -> Move | None:
    category = category_named(label or "")
    if (
        category is None
        or turn.has_said(f"suggested.{category.id}")
        or not has_more_on(turn, category)
    ):
        return None
    move = replace(move, said=(*move.said, f"suggested.{category.id}"))
    return suggesting(move, turn.say("topics.suggest", topic=category.label), category)


def _carrying_on(turn: Turn, move: Move) -> Move:
    """A laugh between two jokes keeps the jokes coming; otherwise the bot leads."""
    offer = turn.state.pending
    if offer and offer.ask is Ask.ANOTHER and turn.last_reply:
        suggestions = turn.last_reply.suggestions
        prompt = turn.say("smalltalk.another")
        return replace(move, prompt=prompt, pending=offer, suggestions=suggestions)
    return replace(move, hands_over=True)


def _is_for_the_bot(turn: Turn) -> bool:
    """Not something that the user tells of themselves, even if it has an "I" in it."""
    heard = turn.heard
    is_question = heard.intent is Intent.STATEMENT and heard.text.rstrip().endswith("?")
    return is_question or _SECOND_PERSON.search(heard.request) is not None


def _tenor(turn: Turn) -> str:
    """Which of the general acknowledgements fits."""
    heard = turn.heard
    if _SECOND_PERSON.search(heard.request):
        return (
            "unhappy_with_bot" if heard.sentiment < 0 or is_negated(heard.request) else "about_bot"
        )
    dislikes_own = heard.intent is Intent.DISLIKE and is_personal(heard.text.partition(" ")[2])
    if heard.intent in (Intent.LIKE, Intent.DISLIKE) and not dislikes_own:
        return heard.intent
    if _is_for_the_bot(turn):
        return "query"
    goes_on = _is_listening(turn) and len(heard.request.split()) > 2
    if not goes_on and not is_personal(heard.request):
        return "plain"
    is_brief = len(heard.request.split()) <= (6 if is_negated(heard.request) else 2)
    if is_brief and not tone_of(turn, heard.request):
        return "plain"  # "I don't have one" leaves nothing to ask about
    return ("sorry", "personal", "glad")[tone_of(turn, heard.request) + 1]
