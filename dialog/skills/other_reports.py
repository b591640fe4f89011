"""Who else reported the story in hand, and how their reports differ."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from dialog.across.coverage import additions, other_reports, rival_figures
from dialog.across.listing import A_TURN, read_out
from dialog.knowledge.telling import ToldFacts
from dialog.planning.move import Move, Priority
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.posts.attribution import publisher_of
from dialog.posts.finding import Sought
from dialog.posts.retelling import retell
from dialog.saving.state import Ask, ListedPosts
from dialog.speaking.reply import Outcome
from dialog.understanding.types import Intent
from graph.model import NEWS_KINDS, Post


class OtherReports(Skill):
    name = "other_reports"

    def respond(self, turn: Turn) -> Iterable[Move]:
        if turn.heard.intent is not Intent.OTHER_REPORTS:
            return
        post = _story_meant(turn)
        reports = other_reports(turn, post) if post else []
        if not post or not reports:
            yield Move(
                skill=self.name,
                priority=Priority.ANSWER,
                text=turn.say("across.no_other_report" if post else "across.no_story"),
                outcome=Outcome.DECLINED,
                prompt=turn.say("across.prompts.something_else"),
                hands_over=turn.awaiting(Ask.GO_ON) is not None,  # the story is offered again
            )
            return
        opening = turn.say("across.other_reports" if reports[1:] else "across.other_report")
        move = read_out(turn, self.name, opening, ListedPosts(posts=tuple(p.id for p in reports)))
        difference = _difference(turn, post, reports[:A_TURN])
        yield replace(
            move,
            text=f"{move.text} {difference.text}".strip(),
            outcome=Outcome.ANSWERED,
            sources=move.sources + difference.sources,
            said=difference.keys,
        )


def _story_meant(turn: Turn) -> Post | None:
    """The one in hand, unless the user names something that it is not about."""
    sought, state = Sought.heard_in(turn), turn.state
    last = state.last_post or (state.story.post_id if state.story else None)
    post = turn.graph.post(last) if last else None
    if post and (not sought.words or sought.topic in turn.graph.topics_of(post.id)):
        return post
    found = next(sought.posts(turn, NEWS_KINDS), None) if sought.has_subject else None
    return found.post if found else post


def _difference(turn: Turn, post: Post, reports: Sequence[Post]) -> ToldFacts:
    first = publisher_of(turn, post) or turn.say("across.first_report")
    for other in reports:
        if figures := rival_figures(turn, post, other):
            ours, theirs = retell(turn, post, figures[:1]), retell(turn, other, figures[1:])
            if ours and theirs:
                words = {"ours": ours.text, "theirs": theirs.text}
                second = publisher_of(turn, other)
                text = turn.say("across.figures_differ", first=first, second=second, **words)
                return ToldFacts(text, ours.sources + theirs.sources, keys=ours.keys + theirs.keys)
    for other in reports:
        for sentence in islice(additions(turn, post, other), 1):
            if added := retell(turn, other, [sentence]):
                text = turn.say("across.adds", second=publisher_of(turn, other), theirs=added.text)
                return ToldFacts(text, added.sources, keys=added.keys)
    are_copies = all(other.story == post.story for other in reports)
    return ToldFacts(turn.say("across.same_words") if are_copies else "")
