"""Who else reported the story in hand, and how their reports differ."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from dialog.across.coverage import SAME_EVENT, additions, other_reports, rival_figures
from dialog.across.listing import A_TURN, read_out
from dialog.knowledge.telling import ToldFacts
from dialog.planning.move import Move, Priority
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.posts.attribution import publisher_of
from dialog.posts.finding import Sought
from dialog.posts.retelling import retell
from dialog.posts.telling import post_in_hand
from dialog.saving.state import Ask, ListedPosts
from dialog.speaking.reply import Outcome
from dialog.understanding.types import Intent
from graph.model import NEWS_KINDS, Post


class OtherReports(Skill):
    name = "other_reports"

    def respond(self, turn: Turn) -> Iterable[Move]:
        if turn.heard.intent is not Intent.OTHER_REPORTS:
            return
        sought = Sought.heard_in(turn)
        post = _story_meant(turn, sought.widened())
        nearness = other_reports(turn, post, sought.publishers(turn)) if post else {}
        if not post or not (reports := list(nearness)):
            phrase = "no_such_report" if sought.asked.publisher else "no_other_report"
            is_listening = turn.awaiting(Ask.GO_ON) is not None
            yield Move(
                skill=self.name,
                priority=Priority.ANSWER,
                text=turn.say(f"across.{phrase if post else 'no_story'}"),
                outcome=Outcome.DECLINED,
                prompt=turn.say(
                    "story.offer_again" if is_listening else "across.prompts.something_else"
                ),
                pending=turn.awaiting(Ask.GO_ON),
                story=turn.state.story if is_listening else None,
            )
            return
        sureness = "other" if min(nearness.values()) >= SAME_EVENT else "near"
        opening = turn.say(f"across.{sureness}_report{'s' if reports[1:] else ''}")
        if post.id != post_in_hand(turn):  # it has not been said yet
            opening = turn.say("across.reports", about=sought.widened().described(turn))
            reports.insert(0, post)
        move = read_out(turn, self.name, opening, ListedPosts(posts=tuple(p.id for p in reports)))
        difference = _difference(turn, post, [each for each in reports[:A_TURN] if each != post])
        yield replace(
            move,
            text=f"{move.text} {difference.text}".strip(),
            outcome=Outcome.ANSWERED,
            sources=move.sources + difference.sources,
            said=difference.keys,
        )


def _story_meant(turn: Turn, sought: Sought) -> Post | None:
    """The one in hand or, if the user names something else, the most reported on that."""
    post = turn.graph.post(last) if (last := post_in_hand(turn)) else None
    if post and (not sought.words or sought.topic in turn.graph.topics_of(post.id)):
        return post
    filters = sought.filters(turn, NEWS_KINDS) if sought.has_subject else ()
    return next((each for wanted in filters for each in turn.graph.stories.events(wanted)), post)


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
