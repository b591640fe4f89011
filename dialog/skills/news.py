"""Headlines: the top story, news on a topic, and a related story after "no"."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, takewhile

from dialog.across.listing import heading, is_return
from dialog.planning.move import Move, Priority
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.posts.attribution import headline_of, is_recent, subject_name
from dialog.posts.finding import (
    Found,
    Sought,
    best_stories,
    for_a_change,
    is_current,
    is_stale_headline,
    is_taken_up_as_a_like,
    is_welcome,
)
from dialog.posts.telling import NEXT_STORY, Telling, main_topics
from dialog.posts.volunteering import by_chance, is_fit_to_volunteer, is_light_hearted
from dialog.saving.state import Ask, StoryPlace
from dialog.social.interests import categories_on_offer
from dialog.speaking.reply import Outcome, Step
from dialog.understanding.types import Detail, Intent
from graph.model import NEWS_KINDS, Post, PostKind, Related, Topic, TopicKind
from graph.reading.post_filter import Order
from language.categories import CATEGORIES

GOOD_NEWS = CATEGORIES["good news"]
REFUSALS_BEFORE_LEAVING_THE_SUBJECT = 2
REFUSALS_BEFORE_LEAVING_THE_NEWS = 3
STORIES_TO_DRAW_FROM = 40
CATEGORIES_TO_GLANCE_AT = 4


class News(Skill):
    name = "news"
    lead_ceiling = Priority.OPEN

    def respond(self, turn: Turn) -> Iterable[Move]:
        intent = turn.heard.intent
        in_the_news = turn.awaiting(Ask.GO_ON, Ask.OPINION, Ask.NEXT_STORY)
        if not (in_the_news or intent in (Intent.NEWS, Intent.TALK_ABOUT)) or is_return(turn):
            return []
        sought, move = Sought.heard_in(turn), None
        if intent is Intent.NEWS and turn.heard.detail is Detail.LIGHT:
            move = self._light(turn, sought, "news.light")
        elif intent is Intent.NEWS:
            move = self._asked_for(turn, sought)
        elif intent is Intent.ANOTHER and not sought and _was_volunteered(turn):
            move = self._another_aside(turn)
        elif intent is Intent.ANOTHER:
            move = self._asked_for(turn, sought or Sought.recalled(turn, Intent.NEWS))
        elif turn.awaiting(Ask.NEXT_STORY) and intent in (Intent.YES, Intent.MORE) and not sought:
            earlier = Sought.recalled(turn, Intent.NEWS)
            if _was_volunteered(turn):
                move = self._another_aside(turn)
            elif earlier or not turn.state.story:
                lead_in = "news.next" if turn.is_in_story() else "news.instead"
                move = self._offer(turn, earlier, Priority.CONTINUE, lead_in)
            move = move or self._onward(turn, refusals=0)
        elif turn.awaiting(Ask.GO_ON) and intent is Intent.NO:
            move = self._declined(turn)
        elif intent is Intent.TALK_ABOUT and sought.words and not sought.topic:
            move = self._offer(turn, sought, Priority.GUESS, "news.fitting")
        return [move] if move else []

    def lead(self, turn: Turn, topic: Topic | None) -> Iterable[Move]:
        is_a_remark = turn.heard.intent in (Intent.STATEMENT, Intent.LIKE)
        if topic is None:
            move = self._aside(turn)
        elif is_taken_up_as_a_like(turn, topic):
            move = self._volunteer(turn, Sought(topic), "news.liked")
        elif topic.kind is TopicKind.CATEGORY:
            move = self._volunteer(turn, Sought(topic), "news.category")
        elif topic == turn.heard.topic and not is_a_remark:
            move = self._offer(turn, Sought.heard_in(turn), Priority.OPEN, "news.on")
        elif topic.id == turn.state.topic and not (topic.label.islower() or is_a_remark):
            move = self._offer(turn, Sought(topic), Priority.OPEN, "news.linked")
        else:
            move = self._volunteer(turn, Sought(topic), "news.linked")
        return [move] if move else []

    def _aside(self, turn: Turn, lead_in: str = "news.aside") -> Move | None:
        """From categories drawn by chance, so that conversations do not all open alike."""
        sections = map(Sought, islice(categories_on_offer(turn), CATEGORIES_TO_GLANCE_AT))
        return self._drawn(turn, sections, lead_in) or self._drawn(turn, [Sought()], lead_in)

    def _another_aside(self, turn: Turn) -> Move:
        """As light as the last story, and on its subject while there is one."""
        last = Sought.recalled(turn, Intent.NEWS)
        if last.asked.detail is Detail.LIGHT:
            return self._light(turn, last, "news.next")
        move = self._volunteer(turn, Sought(last.topic), "news.next")
        move = move or self._aside(turn, "news.next")
        return replace(move, priority=Priority.ANSWER) if move else self._none_light(turn)

    def _light(self, turn: Turn, sought: Sought, lead_in: str) -> Move:
        """What was filed as good news, or else whatever is light-hearted."""
        for each in [sought] if sought.has_subject else [sought.on(GOOD_NEWS), sought]:
            stories = islice(each.fresh_posts(turn, NEWS_KINDS), STORIES_TO_DRAW_FROM)
            is_fit = is_light_hearted if sought.has_subject else is_fit_to_volunteer
            fit = (found for found in stories if not found.in_passing and is_fit(turn, found.post))
            if move := self._first(turn, fit, sought, lead_in):
                return self._noted(move, Priority.ANSWER, _as_volunteered(sought))
        return self._none_light(turn, sought.described(turn))

    def _none_light(self, turn: Turn, about: str = "") -> Move:
        return Move(
            skill=self.name,
            priority=Priority.ANSWER,
            text=turn.say("news.no_more_light", about=about),
            outcome=Outcome.DECLINED,
            hands_over=True,
        )

    def _volunteer(self, turn: Turn, sought: Sought, lead_in: str) -> Move | None:
        """Hard news and politics are told when asked for, but are no way to change the subject."""
        is_asked_for = sought.topic is not None and sought.topic == turn.heard.category
        if is_asked_for and turn.heard.intent is not Intent.LIKE:
            return self._offer(turn, sought, Priority.OPEN, lead_in)
        return self._drawn(turn, [sought], lead_in)

    def _drawn(self, turn: Turn, options: Iterable[Sought], lead_in: str) -> Move | None:
        """One of their best stories that is fit to volunteer. On a name, the very best."""
        drawn: dict[Post, tuple[Found, Sought]] = {}
        for sought in options:
            stories = _worth_bringing_up(turn, sought.fresh_posts(turn, NEWS_KINDS), sought)
            drawn |= {each.post: (each, sought) for each in islice(stories, STORIES_TO_DRAW_FROM)}
        is_on_a_name = any(sought.named_topic for _, sought in drawn.values())
        for post in drawn if is_on_a_name else by_chance(turn, "story", drawn, len(drawn)):
            found, sought = drawn[post]
            if is_fit_to_volunteer(turn, post) and (
                move := self._first(turn, [found], sought, lead_in)
            ):
                return self._noted(move, Priority.OPEN, _as_volunteered(sought))
        return None

    def _asked_for(self, turn: Turn, sought: Sought) -> Move:
        if sought.order is not Order.BEST and turn.heard.intent is Intent.NEWS:
            # The latest is still the latest when it has been heard before.
            posts = (f for f in sought.posts(turn, NEWS_KINDS) if f.post.published is not None)
            unsaid = (found for found in posts if found.post.id != turn.state.last_post)
            is_repeat = turn.is_in_story() and _is_first(turn, sought)
            lead_in = "news.next" if is_repeat else f"news.{sought.order}"
            if move := self._first(turn, unsaid if is_repeat else posts, sought, lead_in):
                return self._noted(move, Priority.ANSWER, sought)
        move = self._offer(turn, sought, Priority.ANSWER, _lead_in(turn, sought))
        return move or nothing_fits(turn, self.name, sought)

    def _declined(self, turn: Turn) -> Move | None:
        refusals = turn.state.refusals + 1
        if refusals < REFUSALS_BEFORE_LEAVING_THE_NEWS and (move := self._instead(turn, refusals)):
            return replace(move, text=f"{turn.say('news.declined')} {move.text}")
        return Move(
            skill=self.name,
            priority=Priority.CONTINUE,
            text=turn.say("news.enough"),
            drops_topic=True,
            hands_over=True,
        )

    def _instead(self, turn: Turn, refusals: int) -> Move | None:
        if not _was_volunteered(turn):
            return self._onward(turn, refusals)
        is_light = Sought.recalled(turn, Intent.NEWS).asked.detail is Detail.LIGHT
        move = self._another_aside(turn) if is_light else self._aside(turn, "news.different")
        return move and replace(move, priority=Priority.CONTINUE, refusals=refusals)

    def _onward(self, turn: Turn, refusals: int) -> Move | None:
        """A story that shares a topic with the last one, or else the next one down."""
        sought = Sought.recalled(turn, Intent.NEWS)
        section = sought.topic if not sought.named_topic else None
        place = turn.state.story
        related = turn.graph.related(place.post_id) if place else ()
        may_stay = refusals < REFUSALS_BEFORE_LEAVING_THE_SUBJECT and not turn.heard.excluded
        if place and may_stay and not sought.is_narrowed:
            for link in sorted(related, key=lambda link: is_stale_headline(turn, link.post)):
                fits = section is None or section in turn.graph.topics_of(link.post.id)
                if (
                    fits
                    and is_welcome(turn, link.post, sought)
                    and (move := _related(turn, place, link))
                ):
                    return self._noted(move, Priority.CONTINUE, sought, refusals)
        alike = {link.post.id for link in related}
        anything = sought.widened().on(None)
        for option in (sought, anything) if section or sought.is_narrowed else (anything,):
            unlike = (found for found in _stories(turn, option) if found.post.id not in alike)
            if move := self._first(turn, unlike, option, "news.different"):
                return self._noted(move, Priority.CONTINUE, option, refusals)
        return None if refusals else self._asked_for(turn, anything)

    def _offer(self, turn: Turn, sought: Sought, priority: Priority, lead_in: str) -> Move | None:
        stories = _stories(turn, sought)
        if priority < Priority.CONTINUE:  # nobody asked for news, so a mention will not do
            stories = _worth_bringing_up(turn, stories, sought)
        move = self._first(turn, stories, sought, lead_in)
        return self._noted(move, priority, sought) if move else None

    def _first(
        self, turn: Turn, posts: Iterable[Found], sought: Sought, lead_in: str
    ) -> Move | None:
        for found in posts:
            is_old = lead_in == "news.top" and not is_recent(found.post, turn.now)
            about = f" on {sought.label}" if sought.label else ""
            phrase = "news.mentioned" if found.in_passing else lead_in + "_but_old" * is_old
            words = turn.say(phrase, topic=sought.label, on_topic=about)
            if move := headline(turn, found.post, words, [found.step], sought.named_topic):
                return move
        return None

    def _noted(self, move: Move, priority: Priority, sought: Sought, refusals: int = 0) -> Move:
        request = sought.as_request(Intent.NEWS)
        return replace(move, priority=priority, request=request, refusals=refusals)


def _stories(turn: Turn, sought: Sought) -> Iterator[Found]:
    """Whoever passes over a headline, with no subject in mind, wants a change."""
    tellable = (each for each in best_stories(turn, sought) if not _is_hollow(turn, each.post))
    place, stories = turn.state.story, chain(tellable, best_stories(turn, sought))
    is_passed_over = place and turn.awaiting(Ask.GO_ON) and not sought.has_subject
    last = turn.graph.post(place.post_id) if place and is_passed_over else None
    return for_a_change(turn, stories, last) if last and not sought.is_narrowed else stories


def _is_hollow(turn: Turn, post: Post) -> bool:
    """An old article with nothing to tell but its headline."""
    is_old_article = post.kind is PostKind.ARTICLE and not is_current(turn, post)
    return is_old_article and Telling.of(turn, post).following() is None


def _worth_bringing_up(turn: Turn, stories: Iterable[Found], sought: Sought) -> Iterator[Found]:
    """A bare headline may only have the word, so it will do only for a name that was asked for."""
    topic = sought.topic
    is_asked_for = bool(sought.words and topic and not topic.label.islower())
    about_it = takewhile(lambda found: not found.in_passing, stories)
    return (found for found in about_it if is_asked_for or not is_stale_headline(turn, found.post))


def _as_volunteered(sought: Sought) -> Sought:
    return replace(sought, asked=sought.asked.model_copy(update={"is_volunteered": True}))


def _lead_in(turn: Turn, sought: Sought) -> str:
    if sought.label:
        return "news.on" if sought.named_topic else "news.category"
    if sought.words or (sought.is_narrowed and turn.heard.intent is Intent.NEWS):
        return "news.fitting"
    return "news.next" if turn.last_request(Intent.NEWS) else "news.top"


def _was_volunteered(turn: Turn) -> bool:
    last = turn.last_request(Intent.NEWS)
    return last is not None and last.is_volunteered


def _is_first(turn: Turn, sought: Sought) -> bool:
    first = next(sought.posts(turn, NEWS_KINDS), None)
    return first is not None and first.post.id == turn.state.last_post


def nothing_fits(turn: Turn, skill: str, sought: Sought) -> Move:
    """Says so, and offers what comes nearest."""
    heard = turn.state.memory.heard
    was_told = any(found.post.story in heard for found in sought.posts(turn, NEWS_KINDS))
    text = turn.say("news.no_more" if was_told else "news.none", about=sought.described(turn))
    move = Move(skill=skill, priority=Priority.ANSWER, text=text, outcome=Outcome.DECLINED)
    wide = sought.widened()
    for nearest in (wide, wide.on_its_name(turn), wide.on(None)):
        if any(nearest.fresh_posts(turn, NEWS_KINDS)):
            return replace(
                move,
                prompt=turn.say("news.offer_nearest", about=nearest.described(turn)),
                suggestions=tuple(turn.phrases.data("news.suggestions")),
                pending=NEXT_STORY,
                request=nearest.as_request(Intent.NEWS),
                drops_topic=True,
            )
    return replace(move, hands_over=True)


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
    if not (told := heading(turn, post)).text:
        return None
    text = headline_of(turn, post, lead_in, told.text)
    steps = [*path, *telling.steps([] if post.title else told.sentences)]
    move = telling.move(News.name, Priority.OPEN, text, told.sentences, steps)
    topic = about or next(iter(main_topics(turn, post.id)), None)
    return replace(move, sources=told.sources, topic=topic, drops_topic=topic is None)
