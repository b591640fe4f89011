"""Two things at once: how they are connected, and how they compare."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from dialog.across.comparing import SIZES, by_age, comparison, in_order
from dialog.across.connections import connection, named_beside, shared_story
from dialog.across.listing import heading
from dialog.knowledge.grammar import listed, name_of
from dialog.knowledge.profile import description
from dialog.knowledge.referents import is_reference
from dialog.knowledge.telling import ToldFacts, tell
from dialog.knowledge.values import Value
from dialog.planning.move import Move, Priority
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.posts.attribution import credit
from dialog.posts.finding import Sought
from dialog.social.interests import suggesting
from dialog.speaking.reply import Answer, Outcome
from dialog.understanding.types import Detail, Intent
from graph.model import PostKind, Topic


class Connections(Skill):
    name = "connection"

    def respond(self, turn: Turn) -> Iterable[Move]:
        if turn.heard.intent is Intent.CONNECTION:
            yield connection_move(turn)


def connection_move(turn: Turn) -> Move:
    if not (pair := _pair(turn)):
        return _lacking_a_topic(turn, Connections.name)
    if not (found := connection(turn, *pair)):
        names = {"one": name_of(pair[0]), "other": name_of(pair[1])}
        return declining(turn, Connections.name, turn.say("across.unconnected", **names))
    bridges = [name_of(topic) for topic in found.bridges]
    phrase = "across.loosely" if found.is_loose else "across.through"
    opening = turn.say(phrase, bridges=listed(bridges)) if bridges else ""
    topics = pair if found.is_loose else [*found.bridges, *pair]
    move = telling(turn, Connections.name, ToldFacts(opening) + found.told, topics)
    return replace(move, answer=tuple(Answer(id=t.id, value=t.label) for t in found.bridges))


class Comparisons(Skill):
    name = "comparison"

    def respond(self, turn: Turn) -> Iterable[Move]:
        if turn.heard.intent is not Intent.COMPARE:
            return
        if not (pair := _pair(turn)):
            yield _lacking_a_topic(turn, self.name)
        elif ordered := self._ordered(turn, _just_listed(turn) or pair):
            winner = ordered[0].fact.subject
            told = ToldFacts(turn.say("across.compared", subject=name_of(winner)))
            for value in ordered:
                told += tell(turn, value.fact.subject, value.fact.statement.property, [value])
            move = telling(turn, self.name, told, [value.fact.subject for value in ordered])
            yield replace(move, answer=(Answer(id=winner.id, value=winner.label),))
        elif (told := self._side_by_side(turn, *pair)).text:
            yield telling(turn, self.name, told, pair)
        else:
            names = {"one": name_of(pair[0]), "other": name_of(pair[1])}
            yield declining(turn, self.name, turn.say("across.incomparable", **names))

    def _ordered(self, turn: Turn, pair: Sequence[Topic]) -> list[Value]:
        """The value that was asked for, and then the other."""
        detail, asked = turn.heard.detail, turn.heard.relation
        if detail in (Detail.EARLIEST, Detail.LATEST):
            values = by_age(turn, pair, asked)
        else:
            values = (
                in_order(turn, pair, [asked, *SIZES] if asked in SIZES else []) if detail else []
            )
        return values[::-1] if detail in (Detail.LATEST, Detail.GREATER) else values

    def _side_by_side(self, turn: Turn, one: Topic, other: Topic) -> ToldFacts:
        if turn.heard.detail and not (one.is_own and other.is_own):
            return ToldFacts("")  # other facts would not say which is the older or the bigger
        asked = comparison(turn, one, other, turn.heard.relation)
        if (told := asked if asked.text else comparison(turn, one, other)).text:
            return told
        sketches = [description(turn, topic) or _in_the_news(turn, topic) for topic in (one, other)]
        if not (sketches[0] and sketches[1]):
            return ToldFacts("")
        if set(sketches[0].sources) & set(sketches[1].sources):
            return shared_story(turn, one.id, other.id) or ToldFacts("")
        return ToldFacts(turn.say("across.no_facts")) + sketches[0] + sketches[1]


def _in_the_news(turn: Turn, topic: Topic) -> ToldFacts | None:
    for found in islice(Sought(topic).posts(turn, tuple(PostKind)), 1):
        if (title := heading(turn, found.post)).text:
            names = {"topic": name_of(topic), "source": credit(turn, found.post)}
            text = turn.say("across.best_story", headline=title.text, **names)
            return ToldFacts(text, title.sources, (found.step,))
    return None


def _pair(turn: Turn) -> tuple[Topic, Topic] | None:
    """With one name alone, the other is what was being spoken of."""
    heard = turn.heard
    one, other = heard.topic or heard.category, heard.second_topic
    if not (heard.subject and heard.second_subject):
        recent = filter(None, map(turn.graph.topic, turn.state.recent_topics))
        known = [*filter(None, (one, other)), *(t for t in recent if t not in (one, other))]
        has_unknown_name = (heard.subject and not one) or (heard.second_subject and not other)
        return (known[0], known[1]) if len(known) > 1 and not has_unknown_name else None
    if one and not heard.category:
        other = named_beside(turn, other, heard.second_subject, one)
    if other and not heard.category:
        one = named_beside(turn, one, heard.subject, other)
    return (one, other) if one and other and one != other else None


def _just_listed(turn: Turn) -> list[Topic]:
    """What "which of those" means after an answer that named several."""
    heard, last = turn.heard, turn.last_reply
    if last is None or heard.second_subject or not is_reference(heard.subject or "it"):
        return []
    said = (each.id for each in last.answer if each.id and each.value in last.text)
    topics = list(filter(None, map(turn.graph.topic, said)))
    return topics if len(topics) > 1 else []


def _lacking_a_topic(turn: Turn, skill: str) -> Move:
    heard = turn.heard
    if not (heard.subject and heard.second_subject) or (heard.topic and heard.second_topic):
        return replace(declining(turn, skill, turn.say("across.which_two")), outcome=Outcome.ASKED)
    known = heard.topic or heard.second_topic
    phrase = "across.only_one" if known else "across.neither"
    return declining(turn, skill, turn.say(phrase, topic=name_of(known) if known else ""))


def declining(turn: Turn, skill: str, text: str) -> Move:
    """Low, so that a stored passage that answers it is said instead."""
    prompt = turn.say("across.prompts.something_else")
    return Move(
        skill=skill, priority=Priority.GUESS, text=text, outcome=Outcome.DECLINED, prompt=prompt
    )


def telling(turn: Turn, skill: str, told: ToldFacts, topics: Sequence[Topic]) -> Move:
    move = Move(
        skill=skill,
        priority=Priority.ANSWER,
        text=told.text,
        outcome=Outcome.ANSWERED,
        sources=told.sources,
        path=told.path,
        said=told.keys,
        topic=topics[0],
        mentions=tuple(topics[1:]),
    )
    return suggesting(move, turn.say("across.prompts.about", topic=name_of(topics[0])), topics[0])
