"""Asks what was meant: which of several namesakes, or what "it" is."""

from collections.abc import Iterable
from dataclasses import replace

from dialog.knowledge.choices import CLARIFY, clarification
from dialog.knowledge.corrections import is_unsettled, open_choice, options_of
from dialog.knowledge.referents import PRONOUNS, referents
from dialog.knowledge.relations import relation_of
from dialog.planning.move import Move, Priority
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.saving.state import REQUESTS, Ask, Pending
from dialog.speaking.reply import Outcome
from dialog.understanding.types import Intent
from graph.model import Topic
from language.linking.kinds import NO_KIND, Kind

_NEEDS_A_TOPIC = REQUESTS - {Intent.QUESTION} | {Intent.MORE, Intent.ASK_OPINION}
_FAILED_CHOICES = (Intent.CHOOSE, Intent.CORRECT)


class Clarify(Skill):
    name = CLARIFY
    ceiling = Priority.CLARIFY
    takes = (Ask.MEANING,)

    def take_answer(self, turn: Turn, pending: Pending) -> Iterable[Move]:
        if turn.heard.intent is Intent.NO:
            yield _asking_afresh(turn, "clarify.neither")

    def respond(self, turn: Turn) -> Iterable[Move]:
        heard = turn.heard
        if heard.topic and heard.rivals and heard.intent in _NEEDS_A_TOPIC:
            yield clarification(turn, (heard.topic, *heard.rivals))
        elif heard.intent is Intent.ASK_OPTIONS:
            yield from _asking_again(turn)
        elif heard.intent is Intent.CHOOSE and not heard.choice and turn.awaiting(Ask.MEANING):
            yield from _asking_again(turn, turn.say("clarify.mistaken"))
        elif heard.intent in _FAILED_CHOICES:
            yield _asking_afresh(turn, "clarify.no_other" if heard.choice else "clarify.mistaken")
        elif _lacks_a_subject(turn):
            yield replace(
                _asking_afresh(turn, "clarify.lost_track"),
                priority=Priority.CONTINUE if _may_mean_the_host(turn) else Priority.IN_CONTEXT,
                outcome=Outcome.ASKED,
                prompt=turn.say("clarify.which_subject"),
                pending=Pending(ask=Ask.SUBJECT),
            )

    def lead(self, turn: Turn, topic: Topic | None) -> Iterable[Move]:
        """After an aside, the question is put once more."""
        asked = open_choice(turn)
        if asked and is_unsettled(turn) and asked.turn == turn.state.turn - 1 and not topic:
            is_aside = turn.heard.intent in (Intent.THANKS, Intent.APOLOGY, Intent.REACT)
            for move in _asking_again(turn) if is_aside else ():
                yield replace(move, priority=Priority.PREFERRED)


def _asking_again(turn: Turn, text: str = "") -> Iterable[Move]:
    asked = open_choice(turn)
    if asked and len(options := options_of(turn, asked)) > 1:
        yield replace(clarification(turn, options, asked.subject), text=text, request=asked)


def _lacks_a_subject(turn: Turn) -> bool:
    heard = turn.heard
    needs_one = heard.relation or heard.intent in (Intent.NEWS, Intent.TIMELINE)
    is_pointed_at = heard.subject in PRONOUNS and not referents(turn, heard.subject or "")
    has_post = turn.last_reply and any(source.post_id for source in turn.last_reply.sources)
    return bool(needs_one) and is_pointed_at and not (turn.is_in_story(within=2) or has_post)


def _may_mean_the_host(turn: Turn) -> bool:
    """To a museum's visitor "it" is the museum, so its pages may answer "when was it built"."""
    kinds = relation_of(turn.heard.relation).of if turn.heard.relation else NO_KIND
    return not kinds or bool(kinds & (Kind.INSTITUTION | Kind.SITE))


def _asking_afresh(turn: Turn, phrase: str) -> Move:
    # Not named "clarify", which tells a client that there are options to show.
    return Move(
        skill="steering",
        priority=Priority.CONTINUE,
        text=turn.say(phrase),
        outcome=Outcome.DECLINED,
        prompt=turn.say("clarify.instead"),
    )
