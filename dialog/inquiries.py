"""What a program asks for outside any conversation. The skills answer, and nothing is saved."""

from dataclasses import replace
from typing import Self

from pydantic import BaseModel

from dialog.conversations import Conversations
from dialog.finding import Sought
from dialog.move import Move
from dialog.reply import Citation, Outcome, Step
from dialog.retelling import retell
from dialog.skills.listings import briefing_move
from dialog.turn import Turn
from dialog.understanding.types import Frame, Intent
from graph.model import Post, chain_of
from language.categories import category_named
from language.plain import plain

SUMMARY_SENTENCES = 2


class ListedStory(Citation):
    summary: str


class Report(BaseModel):
    outcome: Outcome
    text: str
    sources: tuple[Citation, ...] = ()
    path: tuple[Step, ...] = ()
    items: tuple[ListedStory, ...] = ()

    @classmethod
    def of(cls, turn: Turn, move: Move) -> Self:
        posts = filter(None, map(turn.graph.post, move.listing.posts if move.listing else ()))
        return cls(
            outcome=move.outcome or Outcome.TOLD,
            text=plain(move.text),
            sources=move.sources,
            path=move.path,
            items=tuple(_listed(turn, post) for post in posts),
        )


def briefing_report(
    conversations: Conversations, topic: str | None, since: int | None, user_id: str | None
) -> Report:
    """`topic` is an id, a name, a category or some words."""
    turn = turn_about(conversations, Intent.BRIEFING, topic, user_id=user_id)
    if turn.heard.blocked:
        return refusal(turn)
    return Report.of(turn, briefing_move(turn, replace(Sought.heard_in(turn), since=since)))


def turn_about(
    conversations: Conversations,
    intent: Intent,
    subject: str | None,
    second_subject: str | None = None,
    user_id: str | None = None,
) -> Turn:
    names = [plain(name or "").lower() or None for name in (subject, second_subject)]
    text = " and ".join(filter(None, names))
    heard = Frame(
        text=text,
        request=text,
        intent=intent,
        subject=names[0],
        second_subject=names[1],
        category=category_named(names[0] or ""),
    )
    turn = conversations.turn_apart(heard, user_id)
    if subject and turn.graph.is_blocked(subject):
        return replace(turn, heard=replace(turn.heard, blocked=True))
    if subject and (topic := turn.graph.topic(subject)):
        turn = replace(turn, heard=replace(turn.heard, topic=topic, subject=topic.label.lower()))
    if second_subject and (topic := turn.graph.topic(second_subject)):
        turn = replace(turn, heard=replace(turn.heard, second_topic=topic))
    return turn


def refusal(turn: Turn) -> Report:
    return Report(outcome=Outcome.DECLINED, text=turn.say("steering.blocked"))


def _listed(turn: Turn, post: Post) -> ListedStory:
    sentences = turn.graph.sentences(post.id)
    main = [each for each in sentences if each.in_summary and each.standalone]
    told = retell(turn, post, (main or chain_of(sentences))[:SUMMARY_SENTENCES])
    quote = " ".join(source.quote for source in told.sources) or post.title or ""
    return ListedStory(**dict(Citation.of(post, quote)), summary=told.text)
