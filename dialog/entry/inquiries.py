"""What a program asks for outside any conversation. The skills answer, and nothing is saved."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from pydantic import BaseModel

from dialog.entry.conversations import Conversations, checked_utterance
from dialog.knowledge.choices import clarification
from dialog.knowledge.profile import description
from dialog.knowledge.telling import ToldFacts, tell
from dialog.knowledge.tour import untold
from dialog.planning.move import Move, Priority
from dialog.planning.turn import Turn
from dialog.posts.finding import Sought
from dialog.posts.retelling import summary
from dialog.skills.listings import EVENTS, briefing_move, timeline_move
from dialog.skills.relating import connection_move
from dialog.speaking.reply import Citation, Option, Outcome, Step
from dialog.speaking.speech import parts_of
from dialog.understanding.types import Frame, Intent
from graph.model import Post
from language.categories import category_named

MOST_FACTS = 20


class ListedStory(Citation):
    summary: str


class Report(BaseModel):
    outcome: Outcome
    text: str
    items: tuple[ListedStory, ...] = ()
    options: tuple[Option, ...] = ()  # what a name may mean; ask again with one's id
    sources: tuple[Citation, ...] = ()
    path: tuple[Step, ...] = ()


@dataclass(frozen=True)
class Inquiries:
    """A topic is given by its id or its name. For stories, a category or some words will do."""

    conversations: Conversations

    def briefing(self, topic: str, since: int | None, user_id: str | None = None) -> Report:
        def move(turn: Turn) -> Move:
            return briefing_move(turn, replace(Sought.heard_in(turn), since=since))

        return _report(self._turn(Intent.BRIEFING, topic, user_id=user_id), move)

    def timeline(self, topic: str) -> Report:
        return _report(self._turn(Intent.TIMELINE, topic), partial(timeline_move, count=EVENTS))

    def connection(self, one: str, other: str) -> Report:
        return _report(self._turn(Intent.CONNECTION, one, other), connection_move)

    def facts(self, topic: str) -> Report:
        return _report(self._turn(Intent.TALK_ABOUT, topic), _facts_move)

    def _turn(self, intent: Intent, one: str, other: str = "", user_id: str | None = None) -> Turn:
        one, other = checked_utterance(one), checked_utterance(other)
        text = " and ".join(filter(None, (one, other)))
        heard = Frame(
            text=text,
            request=text.lower(),
            intent=intent,
            subject=one.lower() or None,
            second_subject=other.lower() or None,
            category=category_named(one),
        )
        turn = self.conversations.turn_apart(heard, user_id)
        heard, graph = turn.heard, turn.graph
        if topic := graph.topic(one):
            heard = replace(heard, topic=topic, rivals=(), subject=topic.label.lower())
        blocked = heard.blocked or graph.is_blocked(one) or graph.is_blocked(other)
        second_topic = graph.topic(other) or heard.second_topic
        return replace(turn, heard=replace(heard, second_topic=second_topic, blocked=blocked))


def _report(turn: Turn, propose: Callable[[Turn], Move]) -> Report:
    move = None if turn.heard.blocked else propose(turn)
    if move is None or turn.graph.rule.screen.barred_word(move.text):
        return Report(outcome=Outcome.DECLINED, text=turn.say("steering.blocked"))
    posts = filter(None, map(turn.graph.post, move.listing.posts if move.listing else ()))
    return Report(
        outcome=move.outcome or Outcome.TOLD,
        text=" ".join(parts_of([move if move.options else replace(move, prompt="")])),
        items=tuple(_listed(turn, post) for post in posts),
        options=move.options,
        sources=move.sources,
        path=move.path,
    )


def _facts_move(turn: Turn) -> Move:
    topic, told = turn.heard.topic, ToldFacts("")
    if topic and turn.heard.rivals:
        return clarification(turn, (topic, *turn.heard.rivals))
    if topic:
        told = description(turn, topic) or told
        for route, values in islice(untold(turn, topic), MOST_FACTS):
            told += tell(turn, topic, route, values)
    return Move(
        skill="facts",
        priority=Priority.ANSWER,
        text=told.text or turn.say("across.no_such_facts"),
        outcome=Outcome.TOLD if told.text else Outcome.DECLINED,
        sources=told.sources,
        path=told.path,
    )


def _listed(turn: Turn, post: Post) -> ListedStory:
    told = summary(turn, post)
    quote = " ".join(source.quote for source in told.sources) or post.title or ""
    return ListedStory(**dict(Citation.of(post, quote)), summary=told.text)
