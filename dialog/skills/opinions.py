"""Opinions on the article being told: the user's, and attributed comments."""

from collections.abc import Iterable
from dataclasses import replace

from dialog.planning.move import Move, Priority
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.posts.attribution import full_stop
from dialog.posts.telling import Telling
from dialog.saving.state import Ask, Pending
from dialog.speaking.reply import Citation, Step
from dialog.understanding.types import Intent
from graph.model import Comment

VIEWS = {Intent.STATEMENT, Intent.REACT, Intent.NO, Intent.UNSURE, Intent.LIKE, Intent.DISLIKE}


class Opinions(Skill):
    name = "opinions"
    takes = (Ask.OPINION,)

    def take_answer(self, turn: Turn, pending: Pending) -> Iterable[Move]:
        if turn.heard.intent in VIEWS and (telling := _story_meant(turn)):
            yield self._with_comment(telling, _acknowledgement(telling), asked=False)

    def respond(self, turn: Turn) -> Iterable[Move]:
        if turn.heard.intent is Intent.ASK_OPINION and (telling := _story_meant(turn)):
            yield self._with_comment(telling, turn.say("story.no_view"), asked=True)

    def _with_comment(self, telling: Telling, opening: str, asked: bool) -> Move:
        turn, post, priority = telling.turn, telling.post, Priority.ANSWER
        comment = _nearest_comment(telling)
        if comment is None and asked:
            return telling.move(self.name, priority, turn.say("story.no_comments"))
        if comment is None:
            return telling.advance(self.name, priority, opening)
        quoted = turn.say("story.comment", who=comment.attribution, comment=full_stop(comment.text))
        target = next((s.id for s in telling.sentences if s.position == comment.position), post.id)
        path = [Step(start=comment.id, edge="reacts_to", to=target)]
        move = telling.move(self.name, priority, f"{opening} {quoted}", path=path)
        source = Citation(
            post_id=post.id,
            external_id=post.external_id,
            kind="comment",
            title=post.title,
            url=comment.url,
            publisher=comment.attribution,
            quote=comment.text,
        )
        return replace(move, sources=(source,), said=(*move.said, comment.id))


def _story_meant(turn: Turn) -> Telling | None:
    telling = Telling.current(turn)
    if telling is None or telling.turns_away() > 1:
        return None
    topics = turn.graph.topics_of(telling.post.id)
    return telling if all(link.topic in topics for link in turn.heard.links) else None


def _nearest_comment(telling: Telling) -> Comment | None:
    """An unsaid comment on what was just heard, or else on something heard before it."""
    turn = telling.turn
    heard = {None, *(s.position for s in telling.sentences if turn.has_said(s.id))}
    last = telling.last_said.position if telling.last_said else None
    unsaid = [c for c in turn.graph.comments(telling.post.id) if not turn.has_said(c.id)]
    return min(unsaid, key=lambda c: (c.position != last, c.position not in heard), default=None)


def _acknowledgement(telling: Telling) -> str:
    turn = telling.turn
    if turn.heard.intent in (Intent.NO, Intent.UNSURE):
        return turn.say("story.view_none")
    if turn.heard.sentiment < 0 or telling.post.grave:
        return turn.say("story.view_negative")
    return turn.say("story.view")
