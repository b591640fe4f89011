"""Several stories in one reply: timelines and briefings, and going into and out of them."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from dialog.across.briefing import STORIES, briefing
from dialog.across.listing import A_TURN, heading, is_return, listed_post, open_listing, read_out
from dialog.planning.move import Move, Priority
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.posts.attribution import credit, day_published
from dialog.posts.finding import Sought
from dialog.posts.telling import GO_ON, Telling
from dialog.saving.state import Ask, ListedPosts, Pending
from dialog.skills.news import headline, nothing_fits
from dialog.speaking.reply import Outcome
from dialog.understanding.types import Intent
from graph.model import NEWS_KINDS, Post
from graph.reading.post_filter import Order
from graph.searching.fields import stems
from language.words import content_words

EVENTS = 9
SPARE_EVENTS = 3
ENOUGH_EVENTS = 3


class Timeline(Skill):
    name = "timeline"

    def respond(self, turn: Turn) -> Iterable[Move]:
        if turn.heard.intent is Intent.TIMELINE:
            yield timeline_move(turn)


def timeline_move(turn: Turn, count: int = A_TURN) -> Move:
    sought = Sought.heard_in(turn)
    if not sought:
        if not turn.focus:  # "catch me up", on nothing in particular
            return briefing_move(turn, sought)
        sought = sought.on(turn.focus)
    posts = _main_events(turn, sought)
    if len(posts) < ENOUGH_EVENTS and sought.words and not sought.label:
        wider = sought.on_its_name(turn)  # the reply says what it is about
        if len(more := _main_events(turn, wider)) > len(posts):
            sought, posts = wider, more
    if not posts:
        return _without_dates(turn, sought) or nothing_fits(turn, Timeline.name, sought)
    phrase = "timeline" if len(posts) > 1 else "one_event"
    opening = turn.say(f"across.{phrase}", about=sought.described(turn))
    move = read_out(
        turn, Timeline.name, opening, ListedPosts(posts=tuple(p.id for p in posts)), count
    )
    return replace(move, topic=sought.named_topic, request=sought.as_request(Intent.TIMELINE))


def _main_events(turn: Turn, sought: Sought) -> list[Post]:
    """The latest and the most reported, by date. Mentions count only if nothing else does."""
    stories, found = turn.graph.stories, list[Post]()
    for wanted in sought.filters(turn, NEWS_KINDS):
        is_in_passing = sought.has_subject and not (wanted.mainly or wanted.in_title)
        if len(found) >= EVENTS or (is_in_passing and (found or _has_stories(turn, sought))):
            break
        found += islice(stories.events(wanted), EVENTS + SPARE_EVENTS)
        newest = islice(stories.fitting(replace(wanted, order=Order.NEWEST)), 1)
        found += (post for post in newest if post.published is not None)
    events = stories.distinct(found)
    latest = max(events, key=lambda post: post.published or 0, default=None)
    # Of one day's events, all but the first wait their turn.
    firsts = {day_published(post): post for post in reversed(events)}.values()
    events.sort(key=lambda post: (post is not latest, post not in firsts))
    return sorted(events[:EVENTS], key=lambda post: post.published or 0)


def _has_stories(turn: Turn, sought: Sought) -> bool:
    """About the subject itself, though perhaps undated."""
    return any(not found.in_passing for found in islice(sought.posts(turn, NEWS_KINDS), 1))


def _without_dates(turn: Turn, sought: Sought) -> Move | None:
    for found in islice(sought.posts(turn, NEWS_KINDS), 1):
        lead_in = turn.say("news.instead")
        if move := headline(turn, found.post, lead_in, [found.step], sought.named_topic):
            text = f"{turn.say('across.undated')} {move.text}"
            return replace(move, priority=Priority.ANSWER, text=text, outcome=Outcome.DECLINED)
    return None


class Briefing(Skill):
    name = "briefing"

    def respond(self, turn: Turn) -> Iterable[Move]:
        if turn.heard.intent is Intent.BRIEFING:
            yield briefing_move(turn, Sought.heard_in(turn))


def briefing_move(turn: Turn, sought: Sought) -> Move:
    if not (chosen := briefing(turn, sought)):
        return nothing_fits(turn, Briefing.name, sought)
    opening = turn.say("across.briefing", about=sought.described(turn))
    listing = ListedPosts(posts=tuple(found.post.id for found in chosen))
    move = read_out(turn, Briefing.name, opening, listing, STORIES)
    path = tuple(found.step for found in chosen)
    request = sought.as_request(Intent.BRIEFING)
    return replace(move, path=path, topic=sought.named_topic, request=request)


class ListedStories(Skill):
    name = "listing"
    ceiling = Priority.AWAITED
    takes = (Ask.LISTING,)

    def take_answer(self, turn: Turn, pending: Pending) -> Iterable[Move]:
        heard, listing, last = turn.heard, turn.state.listing, turn.last_request()
        if listing is None:
            return
        goes_on = heard.intent in (Intent.YES, Intent.MORE, Intent.ANOTHER, Intent.REACT)
        if move := self._entering(turn, listing):
            yield move
        elif heard.intent is Intent.NO:
            text = turn.say("news.declined")
            yield Move(skill=self.name, priority=Priority.CONTINUE, text=text, hands_over=True)
        elif heard.intent is Intent.CHOOSE:
            yield self._asking_which(turn, listing)
        elif goes_on and not heard.topic:
            if listing.end < len(listing.posts):
                yield read_out(turn, self.name, "", listing)
            elif heard.intent is Intent.ANOTHER and last and last.intent is Intent.BRIEFING:
                yield briefing_move(turn, Sought.recalled(turn, Intent.BRIEFING))
            elif len(listing.posts) == 1 and (post := turn.graph.post(listing.posts[0])):
                yield self._enter(turn, listing, post)
            elif heard.intent is not Intent.REACT:
                yield self._asking_which(turn, listing)

    def respond(self, turn: Turn) -> Iterable[Move]:
        listing = open_listing(turn)
        if listing is None or turn.awaiting(Ask.LISTING, Ask.MEANING, Ask.LISTED):
            return
        move = self._entering(turn, listing) if turn.heard.intent is Intent.CHOOSE else None
        if move is None and is_return(turn):
            move = read_out(turn, self.name, turn.say("across.back"), listing)
        if move:
            yield replace(move, priority=Priority.IN_CONTEXT)

    def _entering(self, turn: Turn, listing: ListedPosts) -> Move | None:
        heard = turn.heard
        if heard.intent not in (Intent.CHOOSE, Intent.MORE, Intent.TALK_ABOUT, Intent.YES):
            return None
        if heard.ordinal:
            post = listed_post(turn, listing, heard.ordinal)
        else:
            post = _described(turn, listing, heard.choice or heard.subject or "")
        return self._enter(turn, listing, post) if post else None

    def _enter(self, turn: Turn, listing: ListedPosts, post: Post) -> Move:
        telling, opening = (
            Telling.of(turn, post),
            turn.say("across.from", source=credit(turn, post)),
        )
        if telling.following():
            move = telling.advance(self.name, Priority.ANSWER, opening)
        else:
            title = heading(turn, post)
            move = telling.move(self.name, Priority.ANSWER, f"{opening} {title.text}")
            move = replace(move, sources=title.sources, outcome=Outcome.TOLD)
        if listing.end < len(listing.posts):
            prompt = "entered" if move.pending == GO_ON else "entered_all"
            suggestions = tuple(turn.phrases.data(f"across.suggestions.{prompt}"))
            move = replace(
                move, prompt=turn.say(f"across.prompts.{prompt}"), suggestions=suggestions
            )
        return replace(move, listing=listing.model_copy(update={"entered": turn.state.turn}))

    def _asking_which(self, turn: Turn, listing: ListedPosts) -> Move:
        wants_the_next = turn.heard.intent in (Intent.MORE, Intent.ANOTHER)
        return Move(
            skill=self.name,
            priority=Priority.ANSWER,
            text=turn.say("across.nothing_left") if wants_the_next else "",
            outcome=Outcome.ASKED,
            prompt=turn.say("across.prompts.by_number"),
            suggestions=tuple(turn.phrases.data("across.suggestions.which")),
            pending=Pending(ask=Ask.LISTING),
            listing=listing,
        )


def _described(turn: Turn, listing: ListedPosts, words: str) -> Post | None:
    """The one story read out whose title and publisher have most of these words."""
    wanted = set(stems(" ".join(content_words(words))))
    posts = list(filter(None, map(turn.graph.post, listing.posts[: listing.end])))
    shared = [
        len(wanted.intersection(stems(f"{heading(turn, post).text} {post.publisher or ''}")))
        for post in posts
    ]
    most = max(shared, default=0)
    is_clear = 2 * most >= len(wanted) > 0 and shared.count(most) == 1
    return posts[shared.index(most)] if is_clear else None
