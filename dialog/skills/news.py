"""Headlines: the top story, news on a topic, and a related story after "no"."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from dialog.attribution import headline_of, is_recent, subject_name
from dialog.finding import Found, Wish, is_political, is_taken_up_as_a_like, is_welcome
from dialog.move import Move, Priority
from dialog.reply import Citation, Outcome, Step
from dialog.skill import Skill
from dialog.social.interests import categories_on_offer
from dialog.state import Ask, StoryPlace
from dialog.telling import Telling, main_topics
from dialog.turn import Turn
from dialog.understanding.types import Intent
from graph.model import NEWS_KINDS, Post, PostKind, Related, Topic, TopicKind
from language.safety import is_light

REFUSALS_BEFORE_LEAVING_THE_SUBJECT = 2
REFUSALS_BEFORE_LEAVING_THE_NEWS = 3
STORIES_TO_GLANCE_AT = 5
CATEGORIES_TO_GLANCE_AT = 3

_ANYWHERE = re.compile(r"\b(?:on|happening|new|news) (?:in|around) the world(?: today)?$")


class News(Skill):
    name = "news"

    def respond(self, turn: Turn) -> Iterable[Move]:
        intent = turn.heard.intent
        in_the_news = turn.awaiting(Ask.GO_ON, Ask.OPINION, Ask.NEXT_STORY)
        wish = Wish() if _ANYWHERE.search(turn.heard.request) else Wish.heard_in(turn)
        move = None
        if intent is Intent.NEWS:
            move = self._asked_for(turn, wish)
        elif intent is Intent.ANOTHER and in_the_news:
            move = self._asked_for(turn, wish or Wish.recalled(turn, Intent.NEWS))
        elif turn.awaiting(Ask.NEXT_STORY) and intent in (Intent.YES, Intent.MORE) and not wish:
            earlier = Wish.recalled(turn, Intent.NEWS)
            move = self._offer(turn, earlier, Priority.CONTINUE, "news.next") if earlier else None
            move = move or self._onward(turn, refusals=0)
        elif turn.awaiting(Ask.GO_ON) and intent is Intent.NO:
            move = self._declined(turn)
        elif intent is Intent.TALK_ABOUT and wish.words and not wish.topic:
            move = self._offer(turn, wish, Priority.GUESS, "news.mentioned")
        return [move] if move else []

    def lead(self, turn: Turn, topic: Topic | None) -> Iterable[Move]:
        if topic is None:
            move = self._aside(turn)
        elif is_taken_up_as_a_like(turn, topic):
            move = self._volunteer(turn, Wish(topic), "news.liked")
        elif topic.kind is TopicKind.CATEGORY:
            move = self._volunteer(turn, Wish(topic), "news.category")
        elif topic == turn.heard.topic and turn.heard.intent is not Intent.STATEMENT:
            move = self._offer(turn, Wish(topic), Priority.OPEN, "news.on")
        elif topic.id == turn.state.topic and not topic.label.islower():
            move = self._offer(turn, Wish(topic), Priority.OPEN, "news.linked")
        else:
            move = self._volunteer(turn, Wish(topic), "news.linked")
        return [move] if move else []

    def _aside(self, turn: Turn) -> Move | None:
        """From a category drawn by chance, so that conversations do not all open alike."""
        for category in (*islice(categories_on_offer(turn), CATEGORIES_TO_GLANCE_AT), None):
            if move := self._volunteer(turn, Wish(category), "news.aside"):
                return move
        return None

    def _volunteer(self, turn: Turn, wish: Wish, lead_in: str) -> Move | None:
        """Hard news and politics are told when asked for, but are no way to change the subject."""
        was_asked = wish.topic is not None and wish.topic == turn.heard.category
        fit = (
            found
            for found in islice(_stories(turn, wish), 2 * STORIES_TO_GLANCE_AT)
            if was_asked or _is_easy_going(turn, found.post)
        )
        move = self._first(turn, fit, wish, lead_in)
        return self._noted(turn, move, Priority.OPEN, wish, refusals=0) if move else None

    def _asked_for(self, turn: Turn, wish: Wish) -> Move:
        if wish.topic:
            lead_in = "news.category" if wish.topic.kind is TopicKind.CATEGORY else "news.on"
        else:
            lead_in = "news.mentioned" if wish else "news.top"
        if move := self._offer(turn, wish, Priority.ANSWER, lead_in):
            return move
        told = any(
            found.post.story in turn.state.memory.heard for found in wish.posts(turn, NEWS_KINDS)
        )
        scope = "topic" if wish.label else "that" if wish else "all"
        text = turn.say(f"news.{'no_more' if told else 'none'}_{scope}", topic=wish.label)
        instead = self._offer(turn, Wish(), Priority.ANSWER, "news.instead") if wish else None
        if instead:
            return replace(instead, text=f"{text} {instead.text}", outcome=Outcome.DECLINED)
        return Move(
            skill=self.name,
            priority=Priority.ANSWER,
            text=text,
            outcome=Outcome.DECLINED,
            hands_over=True,
        )

    def _declined(self, turn: Turn) -> Move | None:
        refusals = turn.state.refusals + 1
        if refusals < REFUSALS_BEFORE_LEAVING_THE_NEWS and (move := self._onward(turn, refusals)):
            return replace(move, text=f"{turn.say('news.declined')} {move.text}")
        return Move(
            skill=self.name,
            priority=Priority.CONTINUE,
            text=turn.say("news.enough"),
            drops_topic=True,
            hands_over=True,
        )

    def _onward(self, turn: Turn, refusals: int) -> Move | None:
        """A story that shares a topic with the last one, or else the next one down."""
        wish = Wish.recalled(turn, Intent.NEWS)
        section = wish.topic if wish.topic and wish.topic.kind is TopicKind.CATEGORY else None
        place = turn.state.story
        related = turn.graph.related(place.post_id) if place else ()
        if place and refusals < REFUSALS_BEFORE_LEAVING_THE_SUBJECT:
            for link in sorted(related, key=lambda link: _is_stale_headline(turn, link.post)):
                fits = section is None or section in turn.graph.topics_of(link.post.id)
                if fits and is_welcome(turn, link.post) and (move := _related(turn, place, link)):
                    return self._noted(turn, move, Priority.CONTINUE, wish, refusals)
        alike = {link.post.id for link in related}
        for option in (wish, Wish()) if section else (Wish(),):
            unlike = (found for found in _stories(turn, option) if found.post.id not in alike)
            if move := self._first(turn, unlike, option, "news.different"):
                return self._noted(turn, move, Priority.CONTINUE, option, refusals)
        return None if refusals else self._asked_for(turn, Wish())

    def _offer(self, turn: Turn, wish: Wish, priority: Priority, lead_in: str) -> Move | None:
        move = self._first(turn, _stories(turn, wish), wish, lead_in)
        return self._noted(turn, move, priority, wish, refusals=0) if move else None

    def _first(self, turn: Turn, posts: Iterable[Found], wish: Wish, lead_in: str) -> Move | None:
        for found in posts:
            if lead_in == "news.top" and turn.last_request(Intent.NEWS):
                lead_in = "news.next"
            elif lead_in == "news.top" and not is_recent(found.post, turn.now):
                lead_in = "news.top_but_old"
            words = turn.say(lead_in, topic=wish.label)
            about = wish.topic if wish.topic and wish.topic.kind is not TopicKind.CATEGORY else None
            if move := headline(turn, found.post, words, [found.step], about):
                return move
        return None

    def _noted(self, turn: Turn, move: Move, priority: Priority, wish: Wish, refusals: int) -> Move:
        request = wish.as_request(Intent.NEWS)
        return replace(move, priority=priority, request=request, refusals=refusals)


def _stories(turn: Turn, wish: Wish) -> Iterator[Found]:
    """By rank, except that an old headline with no story behind it comes after every article."""
    best = islice(wish.fresh_posts(turn, NEWS_KINDS), STORIES_TO_GLANCE_AT)
    for found in chain(best, wish.fresh_posts(turn, [PostKind.ARTICLE])):
        if _is_current(turn, found.post) or _has_a_story(turn, found.post):
            yield found
    yield from wish.fresh_posts(turn, NEWS_KINDS)


def _is_current(turn: Turn, post: Post) -> bool:
    return is_recent(post, turn.now) or turn.graph.is_pinned(post.id)


def _has_a_story(turn: Turn, post: Post) -> bool:
    return post.kind is PostKind.ARTICLE and Telling.of(turn, post).following() is not None


def _is_easy_going(turn: Turn, post: Post) -> bool:
    if post.grave or _is_stale_headline(turn, post):
        return False
    return is_light(post.title or "") and not is_political(turn, post)


def _is_stale_headline(turn: Turn, post: Post) -> bool:
    return post.kind is PostKind.HEADLINE and not _is_current(turn, post)


def _related(turn: Turn, place: StoryPlace, link: Related) -> Move | None:
    path = (
        Step(start=place.post_id, edge="mentions", to=link.shared.id),
        Step(start=place.post_id, edge="related", to=link.post.id),
    )
    lead_in = turn.say("news.related", topic=subject_name(link.shared))
    return headline(turn, link.post, lead_in, path, link.shared)


def headline(
    turn: Turn, post: Post, lead_in: str, path: Sequence[Step], about: Topic | None
) -> Move | None:
    """Open a story by its title or, if it has none, by its first sentence."""
    telling = Telling.of(turn, post)
    lead = None if post.title else telling.following()
    words = lead.text if lead else post.title
    if not words:
        return None
    said = [lead] if lead else []
    text = headline_of(turn, post, lead_in, words)
    move = telling.move(News.name, Priority.OPEN, text, said, [*path, *telling.steps(said)])
    topic = about or next(iter(main_topics(turn, post.id)), None)
    sources = move.sources if lead else (Citation.of(post, words),)
    return replace(move, sources=sources, topic=topic, drops_topic=topic is None)
