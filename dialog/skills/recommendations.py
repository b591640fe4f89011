"""Suggesting something like what the user enjoyed, or something of the sort that they name."""

from collections.abc import Iterable
from dataclasses import replace

from dialog.across.recommending import Recommendation, best_known, genre_named, like
from dialog.knowledge.grammar import name_of
from dialog.knowledge.telling import ToldFacts
from dialog.planning.move import Move
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.saving.state import Ask, Request
from dialog.skills.relating import declining, telling
from dialog.social.interests import newest_first
from dialog.speaking.reply import Answer
from dialog.understanding.types import Intent
from graph.model import Topic
from language.linking.kinds import NO_KIND, WORK, Kind, kind_named, kind_of

REFUSALS_BEFORE_LEAVING = 2


class Recommendations(Skill):
    name = "recommendation"

    def respond(self, turn: Turn) -> Iterable[Move]:
        heard, last = turn.heard, turn.last_request()
        is_open = last and last.intent is Intent.RECOMMEND and last.turn == turn.state.turn - 1
        is_turned_down = heard.intent in (Intent.ANOTHER, Intent.NO)
        if heard.intent is Intent.RECOMMEND:
            yield self._suggesting(turn, _asked_about(turn), heard.kind)
        elif last and is_open and is_turned_down and turn.awaiting(Ask.SUGGESTION):
            refusals = turn.state.refusals + (heard.intent is Intent.NO)
            if refusals < REFUSALS_BEFORE_LEAVING:
                topic = turn.graph.topic(last.topic) if last.topic else None
                yield replace(self._suggesting(turn, topic, last.kind), refusals=refusals)

    def _suggesting(self, turn: Turn, topic: Topic | None, kind: str | None) -> Move:
        """`topic` is what it should be like, or its genre."""
        wanted, is_genre = _kind_in(kind), topic is not None and _is_a_genre(topic)
        found: Iterable[Recommendation] = ()
        if topic and not is_genre:
            found = like(turn, topic, wanted)
        elif topic or (wanted & WORK and not turn.heard.subject):
            found = best_known(turn, topic, wanted)
        for other, reason in found:
            key = f"recommended:{other.id}"
            if not (turn.has_said(key) or turn.is_unwanted(other)):
                opening = turn.say("across.recommended", other=name_of(other))
                topics = [other, topic] if topic and not is_genre else [other]
                return replace(
                    telling(turn, self.name, ToldFacts(opening, keys=(key,)) + reason, topics),
                    answer=(Answer(id=other.id, value=other.label),),
                    request=Request(intent=Intent.RECOMMEND, topic=topic and topic.id, kind=kind),
                )
        phrase = "nothing_like" if topic else "unknown" if turn.heard.subject else "like_what"
        text = turn.say(f"across.{phrase}", liked=topic and name_of(topic))
        return declining(turn, self.name, text)


def _asked_about(turn: Turn) -> Topic | None:
    """What was named; or a genre; or what was last spoken of, or liked, that is of the sort."""
    heard, wanted = turn.heard, _kind_in(turn.heard.kind)
    if heard.topic and not _is_a_genre(heard.topic):
        return heard.topic
    for words in filter(None, (heard.subject, heard.kind)):
        rest = " ".join(word for word in words.split() if not kind_named(word))
        if rest and (genre := genre_named(turn, rest, wanted or _kind_in(words))):
            return genre
    if heard.subject:
        return heard.topic
    recent = filter(None, map(turn.graph.topic, turn.state.recent_topics))
    topics = (*recent, *newest_first(turn, turn.state.memory.likes))
    return next((t for t in topics if kind_of(t) & (wanted or WORK) or t.is_own), None)


def _kind_in(words: str | None) -> Kind:
    return kind_named(words.split()[-1]) if words and words.strip() else NO_KIND


def _is_a_genre(topic: Topic) -> bool:
    return topic.label.islower() and not topic.is_own
