"""Courtesies and reactions, and listening when users talk about their own lives."""

from collections.abc import Iterable
from dataclasses import replace

from dialog.knowledge.grammar import name_of
from dialog.planning.move import Move, Priority
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.saving.state import Ask
from dialog.social.asking import LISTENING, QUESTIONS, with_question
from dialog.social.interests import has_more_on, named_in_passing, suggesting
from dialog.social.listening import gist_of, subject_to_echo, tone_of
from dialog.social.noting import TELLING, fact_told
from dialog.speaking.reply import Outcome
from dialog.understanding.types import Detail, Intent
from graph.model import Topic
from language.categories import category_named
from language.linking.kinds import PLACE, kind_of
from language.plain import capitalised

FOLLOW_UPS_IN_A_ROW = 2
QUIET_TURNS_AFTER_BAD_NEWS = 2

_COURTESIES = {
    Intent.THANKS: "thanks",
    Intent.APOLOGY: "apology",
    Intent.TAKE_BACK: "apology",
    Intent.PRAISE: "praise",
}
_BARE = ("plain", "personal")  # tenors whose acknowledgement adds nothing to a question or a fact
_AFTER_A_QUESTION = (Outcome.ANSWERED, Outcome.DECLINED, Outcome.UNSUPPORTED)
_ON_WHAT_WAS_TOLD = (Detail.LAUGH, Detail.WONDER, Detail.KNEW)


class SmallTalk(Skill):
    name = "smalltalk"
    ceiling = Priority.GUESS

    def respond(self, turn: Turn) -> Iterable[Move]:
        intent = turn.heard.intent
        if intent in _COURTESIES and turn.sombre:
            yield self._say(turn, f"gently.{_COURTESIES[intent]}")
        elif intent in _COURTESIES:
            yield _carrying_on(turn, self._say(turn, _COURTESIES[intent]))
        elif intent is Intent.COMPLAINT:
            move = self._say(turn, f"complaints.{_entry(turn, 'complaints')}.say", Priority.GUESS)
            yield replace(move, prompt=turn.say("smalltalk.try_again"))
        elif intent is Intent.NONSENSE:
            yield self._nonsense(turn)
        elif intent is Intent.REACT:
            yield self._on_answer(turn) or self._reaction(turn)
        elif intent in TELLING:
            move = self._statement(turn)
            # After "I want to see Iceland", "there" and "the capital" are Iceland's.
            yield move if turn.sombre else replace(move, topic=move.topic or named_in_passing(turn))

    def _nonsense(self, turn: Turn) -> Move:
        last = turn.last_reply
        is_again = last is not None and last.outcome is Outcome.NOT_UNDERSTOOD and not turn.sombre
        move = self._say(turn, "still_lost" if is_again else "lost")
        prompt = turn.say("smalltalk.try_again")
        return replace(move, outcome=Outcome.NOT_UNDERSTOOD, prompt=prompt, hands_over=is_again)

    def _reaction(self, turn: Turn) -> Move:
        if turn.sombre and not turn.is_in_story():
            return self._say(turn, "gently.react")
        kind = _entry(turn, "reactions")
        if kind in _ON_WHAT_WAS_TOLD and not (turn.last_reply and turn.last_reply.sources):
            kind = "other"  # there is nothing to take the credit for
        return _carrying_on(turn, self._say(turn, f"reactions.{kind}.say"))

    def _statement(self, turn: Turn) -> Move:
        gist = gist_of(turn)
        is_news = "tone" in gist or fact_told(turn)
        if not is_news and (move := self._on_answer(turn)):
            return move
        key = f"gists.{turn.heard.about_user}"
        if "say" in gist and not turn.has_said(key):
            return self._on_gist(turn, key)
        move = self._gently(turn) if turn.sombre else self._on_remark(turn)
        return replace(move, is_stock=move.topic is None and not is_news)

    def _on_answer(self, turn: Turn) -> Move | None:
        """Take a free answer to an open question, in the words that the question provides."""
        asked = turn.awaiting(Ask.ABOUT_USER)
        key = f"{QUESTIONS}.{asked.entry}" if asked else None
        if not key or turn.heard.detail is Detail.AT_BOT or tone_of(turn) < 0:
            return None
        entry = turn.phrases.data(key)
        if "heard" not in entry:
            return None
        move = replace(self._say(turn, "reactions.other.say"), text=turn.say(f"{key}.heard"))
        inviting = replace(move, prompt=turn.say("greeting.invite"))
        if topic := _worth_taking_up(turn):
            return replace(inviting, topic=topic, hands_over=True)
        return _suggesting(turn, move, entry.get("suggest")) or inviting

    def _on_gist(self, turn: Turn, key: str) -> Move:
        gist, fact = gist_of(turn), fact_told(turn)
        # A remark on the user's life comes before a remark on the story in hand.
        quiet = QUIET_TURNS_AFTER_BAD_NEWS if gist.get("sombre") else 0
        move = self._say(turn, f"{key}.say", Priority.GUESS)
        move = replace(move, said=(key,), sombre_turns=quiet)
        if fact and fact.value and "with_value" in gist:
            text = turn.say(f"smalltalk.{key}.with_value", value=fact.value)
            move = replace(move, text=capitalised(text))
        if "tone" not in gist and (topic := _worth_taking_up(turn)):
            return replace(self._listening(turn, move, "personal"), topic=topic, hands_over=True)
        if asking := with_question(turn, move, gist.get("then")):
            return asking
        if quiet or turn.sombre:
            return move
        return _suggesting(turn, move, gist.get("category")) or self._listening(
            turn, move, "personal"
        )

    def _on_remark(self, turn: Turn) -> Move:
        """Whatever there is to tell on its subject comes before a word of acknowledgement."""
        heard, tenor = turn.heard, _tenor(turn)
        move = self._say(turn, f"statements.{tenor}")
        follow_ups = turn.phrases.data("smalltalk.follow_ups")
        if fact_told(turn) and tenor != "sorry":
            return self._listening(turn, replace(move, text=turn.say("memory.liked")), "personal")
        if tenor not in ("sorry", "dislike") and (topic := _worth_taking_up(turn)):
            move = self._listening(turn, move, tenor if tenor in follow_ups else "plain")
            return replace(move, topic=topic, hands_over=True)
        if heard.about_user and (place := named_in_passing(turn)) and has_more_on(turn, place):
            return suggesting(move, turn.say("topics.suggest", topic=name_of(place)), place)
        # A remark on what was told, or a second in a row, is the bot's cue to lead.
        is_a_cue = tenor == "plain" and bool(turn.state.pending or turn.is_in_story())
        if tenor in follow_ups and not is_a_cue:
            return self._listening(turn, move, tenor)
        return replace(move, hands_over=True)

    def _gently(self, turn: Turn) -> Move:
        """No trivia breaks in for as long as the user goes on with their own sad news."""
        move = self._say(turn, "gently.sorry" if tone_of(turn) < 0 else "gently.statement")
        return replace(move, sombre_turns=int(turn.state.story is None and tone_of(turn) <= 0))

    def _listening(self, turn: Turn, move: Move, tenor: str) -> Move:
        """Ask for more, but not so often that it becomes an interview."""
        asked = turn.awaiting(Ask.ABOUT_USER)
        in_a_row = asked.times if asked else 0
        if in_a_row >= FOLLOW_UPS_IN_A_ROW or turn.has_said(Detail.NO_QUESTIONS):
            return replace(move, prompt=turn.say("smalltalk.either_way"))
        pending = LISTENING.model_copy(update={"times": in_a_row + 1})
        subject = subject_to_echo(turn)
        prompt = turn.say(
            f"smalltalk.{'about_subject' if subject else 'follow_ups'}.{tenor}", subject=subject
        )
        is_bare = tenor in _BARE and not move.said and not fact_told(turn)
        return replace(move, text="" if is_bare else move.text, prompt=prompt, pending=pending)

    def _say(self, turn: Turn, phrase: str, priority: Priority = Priority.PREFERRED) -> Move:
        text = turn.say(f"smalltalk.{phrase}")
        return Move(skill=self.name, priority=priority, text=text, outcome=Outcome.SOCIAL)


def _entry(turn: Turn, table: str) -> str:
    detail = turn.heard.detail
    return detail if detail and detail in turn.phrases.data(f"smalltalk.{table}") else "other"


def _worth_taking_up(turn: Turn) -> Topic | None:
    """Someone who lives in Toronto, or has been there, does not need to be told what it is."""
    heard = turn.heard
    if heard.value:  # a dog called Nelson is no admiral
        return None
    if topic := named_in_passing(turn):
        return None if kind_of(topic) & PLACE and heard.about_user else topic
    topic = heard.category or heard.topic
    is_own = subject_to_echo(turn).startswith("your ")
    return topic if topic and not is_own and has_more_on(turn, topic) else None


def _suggesting(turn: Turn, move: Move, label: str | None) -> Move | None:
    category = category_named(label or "")
    key = f"suggested.{label}"
    if category is None or turn.has_said(key) or not has_more_on(turn, category):
        return None
    move = replace(move, said=(*move.said, key))
    return suggesting(move, turn.say("topics.suggest", topic=category.label), category)


def _carrying_on(turn: Turn, move: Move) -> Move:
    """A laugh between two jokes keeps the jokes coming; otherwise the bot leads."""
    if (pending := turn.awaiting(Ask.ANOTHER)) and turn.last_reply:
        prompt, suggestions = turn.say("smalltalk.another"), turn.last_reply.suggestions
        return replace(move, prompt=prompt, pending=pending, suggestions=suggestions)
    was_helped = turn.last_reply is not None and turn.last_reply.outcome in _AFTER_A_QUESTION
    if was_helped and not turn.is_in_story():  # someone who came with a question wants no trivia
        return replace(move, prompt=turn.say("smalltalk.anything_else"))
    return replace(move, hands_over=True)


def _tenor(turn: Turn) -> str:
    """Which of the general acknowledgements fits."""
    heard, tone = turn.heard, tone_of(turn)
    if heard.detail is Detail.AT_BOT:
        return "unhappy_with_bot" if tone < 0 else "about_bot"
    if heard.intent is not Intent.STATEMENT:
        return heard.intent
    if heard.about_user is None:
        return "plain"
    return ("sorry", "personal", "glad")[tone + 1]
