"""Finding the posts that a request asks for, and the edges that lead to them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import NamedTuple, Self

from dialog.across.periods import Period, period_of
from dialog.knowledge.referents import is_reference
from dialog.planning.turn import Turn
from dialog.posts.attribution import is_recent, publisher_of, subject_name
from dialog.posts.telling import main_topics
from dialog.posts.volunteering import is_political
from dialog.saving.commit import request_in
from dialog.saving.state import Request
from dialog.speaking.reply import Step
from dialog.understanding.types import Detail, Intent
from graph.model import NEWS_KINDS, Post, PostKind, Topic, TopicKind
from graph.names import name_key
from graph.reading.post_filter import Order, PostFilter
from graph.times import day_of
from language.categories import CATEGORIES
from language.linking.kinds import GROUP, WORK, kind_of
from language.words import content_words, is_dictionary_word

_POLITICS = CATEGORIES["politics"]
_ORDERS = {Detail.LATEST: Order.NEWEST, Detail.EARLIEST: Order.OLDEST}
_LONGEST_ACRONYM = 5
_STORIES_TO_GLANCE_AT = 5
_STORIES_FOR_A_CHANGE = 20
_POSTS_READ = 200  # of those that fit a filter


class Found(NamedTuple):
    post: Post
    start: str
    edge: str
    in_passing: bool = False  # it only mentions what was sought

    @property
    def step(self) -> Step:
        return Step(start=self.start, edge=self.edge, to=self.post.id)


@dataclass(frozen=True)
class Sought:
    """What the user wants posts about, and the request whose time and so on narrow them."""

    topic: Topic | None = None
    words: str | None = None
    asked: Request = Request(intent=Intent.NEWS)  # noqa: RUF009 (it is frozen)
    since: int | None = None  # to the second, as a program gives it

    @classmethod
    def heard_in(cls, turn: Turn) -> Self:
        heard = turn.heard
        is_searchable = heard.subject and not heard.offensive and not is_reference(heard.subject)
        asked = request_in(turn) or Request(intent=heard.intent, publisher=heard.publisher)
        if heard.intent is Intent.NEWS and not asked.time and _is_a_year(heard.subject):
            return cls(asked=asked.model_copy(update={"time": heard.subject}))
        return cls(heard.category or heard.topic, heard.subject if is_searchable else None, asked)

    @classmethod
    def recalled(cls, turn: Turn, intent: Intent) -> Self:
        last = turn.last_request(intent) or Request(intent=intent)
        return cls(turn.graph.topic(last.topic) if last.topic else None, last.subject, last)

    def __bool__(self) -> bool:
        return self.has_subject or self.is_narrowed

    @property
    def has_subject(self) -> bool:
        return bool(self.topic or self.words)

    @property
    def is_narrowed(self) -> bool:
        asked = self.asked
        return bool(asked.time or asked.publisher or asked.exclusions) or self.since is not None

    @property
    def order(self) -> Order:
        """The latest news of all is the front page, where curators have their say."""
        order = _ORDERS.get(self.asked.detail, Order.BEST) if self.asked.detail else Order.BEST
        is_general = not self.has_subject and not self.asked.publisher
        return Order.BEST if is_general and order is Order.NEWEST else order

    @property
    def named_topic(self) -> Topic | None:
        return self.topic if self.topic and self.topic.kind is not TopicKind.CATEGORY else None

    @property
    def label(self) -> str | None:
        """Only a known topic is named: the user's own words are never said back."""
        if self.topic is None or self._says_more:
            return None
        words, is_long = self.words or "", self.topic.label.count(" ") > 2
        key = name_key(self.topic.label)
        if self.topic.kind is TopicKind.NAME and words == f"the {key}":
            return words if is_dictionary_word(key) else f"the {self.topic.label}"
        short = (name for name in self.topic.aliases if words and name_key(name) == words)
        is_short = is_long and len(words) <= _LONGEST_ACRONYM
        return (next(short, None) if is_short else None) or subject_name(self.topic)

    def on(self, topic: Topic | None) -> Self:
        return replace(self, topic=topic, words=None)

    def widened(self) -> Self:
        """Of any time and from any publisher."""
        asked = self.asked.model_copy(update={"time": None, "publisher": None})
        return replace(self, asked=asked, since=None)

    def on_its_name(self, turn: Turn) -> Self:
        """On Brexit, for "the Brexit saga". Unchanged if its words hold no known name."""
        names = (" ".join(content_words(self.words or "")[:-1]), self._name)
        named = (topic for name in names if name for topic in turn.graph.topics_named(name))
        topic = self.topic or next((each for each in named if not each.label.islower()), None)
        return self.on(topic) if topic else self

    def as_request(self, intent: Intent) -> Request:
        topic = self.topic.id if self.topic else None
        changes = {"intent": intent, "topic": topic, "subject": self.words}
        return self.asked.model_copy(update=changes)

    def period(self, turn: Turn) -> Period | None:
        return period_of(self.asked.time, day_of(turn.now)) if self.asked.time else None

    def publishers(self, turn: Turn) -> tuple[str, ...]:
        """The name as given, and the others that its owner goes by: "nyt", "New York Times"."""
        if not (words := self.asked.publisher):
            return ()
        owners = [t for t in turn.graph.topics_named(words) if kind_of(t) & (GROUP | WORK)]
        return (words, *(name for topic in owners[:1] for name in (topic.label, *topic.aliases)))

    def described(self, turn: Turn) -> str:
        """Fits after "news": " about Iran from CNN in September 2019"."""
        parts = []
        if self.has_subject:
            parts.append(
                turn.say("news.scope.topic" if self.label else "news.scope.that", topic=self.label)
            )
        if self.asked.publisher:
            any_post = PostFilter(publishers=self.publishers(turn))
            known = next(turn.graph.stories.fitting(replace(any_post, order=Order.NEWEST)), None)
            name = publisher_of(turn, known) if known else turn.say("news.scope.that_publisher")
            parts.append(turn.say("news.scope.publisher", publisher=name))
        if period := self.period(turn):
            phrase, values = period.wording()
            parts.append(turn.say(f"news.scope.{phrase}", **values))
        return "".join(f" {part}" for part in parts)

    def filters(self, turn: Turn, kinds: Sequence[PostKind]) -> Iterator[PostFilter]:
        """From the closest fit to the loosest."""
        asked, period, topic = self.asked, self.period(turn), self.topic
        narrowed = PostFilter(
            kinds=tuple(kinds),
            since=period.since if period else self.since,
            until=period.until if period else None,
            publishers=self.publishers(turn),
            without_topics=asked.excluded,
            without_words=asked.exclusions,
            without_publishers=asked.exclusions,
            order=self.order,
        )
        if not self.has_subject:
            yield narrowed
            return
        words = " ".join(content_words(self.words or ""))
        by_words = replace(narrowed, words=words)
        # Searching for an item's name would bring up its namesakes. But reports write "tsunami"
        # far more often than they are linked to it.
        is_searched = bool(words) and (self._says_more or not _is_surely_linked(turn, topic))
        is_a_section = topic and not self.named_topic  # "game plan" is no gaming news
        if is_searched and set(kinds) <= set(NEWS_KINDS) and not is_a_section:
            yield replace(by_words, in_title=self._name or words)
        if topic:
            yield replace(
                by_words if self._says_more else narrowed, topics=(topic.id,), mainly=True
            )
        if is_searched:
            yield by_words
        elif topic:
            yield replace(narrowed, topics=(topic.id,))

    def posts(self, turn: Turn, kinds: Sequence[PostKind]) -> Iterator[Found]:
        """Every post that fits, best first. Lists made at ingest serve the plain requests."""
        graph = turn.graph
        is_plain = not self.is_narrowed and self.order is Order.BEST
        if is_plain and not self.has_subject:
            yield from (Found(post, "front_page", "best_post") for post in graph.front_page(kinds))
            return
        is_news = set(kinds) <= set(NEWS_KINDS)
        for wanted in self.filters(turn, kinds):
            in_passing = self.has_subject and not (wanted.mainly or wanted.in_title)
            if not is_plain or wanted.words is not None:
                fitting = islice(graph.stories.fitting(wanted), _POSTS_READ)
                yield from (Found(post, "search", "matches", in_passing) for post in fitting)
                continue
            for post in graph.best_posts(topic_id := wanted.topics[0], kinds):
                if wanted.mainly == (not is_news or graph.is_about(post.id, topic_id)):
                    yield Found(post, topic_id, "best_post", in_passing)

    def fresh_posts(self, turn: Turn, kinds: Sequence[PostKind]) -> Iterator[Found]:
        return (found for found in self.posts(turn, kinds) if is_welcome(turn, found.post, self))

    @property
    def _name(self) -> str:
        return " ".join(w for w in content_words(self.words or "") if not is_dictionary_word(w))

    @property
    def _says_more(self) -> bool:
        """As "the Samoa measles outbreak" says more than its topic, Samoa."""
        topic, words = self.topic, content_words(self.words or "")
        if topic is None or topic.kind is TopicKind.CATEGORY or len(words) < 2:
            return False
        names = " ".join([topic.label, topic.description or "", *topic.aliases])
        starts = {word[:3] for word in content_words(names)}  # a name may be misspelt
        return any(word[:3] not in starts for word in words)


def _is_surely_linked(turn: Turn, topic: Topic | None) -> bool:
    """An item with a proper name, or a category under which news is filed."""
    if topic and topic.kind is TopicKind.CATEGORY:
        return any(turn.graph.best_posts(topic.id, NEWS_KINDS))
    return topic is not None and topic.kind is TopicKind.ITEM and not topic.label.islower()


def _is_a_year(words: str | None) -> bool:
    return words is not None and words.isdecimal() and len(words) == len("2000")


def best_stories(turn: Turn, sought: Sought) -> Iterator[Found]:
    """By rank, except that an old headline with no story behind it comes after every article."""
    if sought.order is Order.BEST:
        best = islice(sought.fresh_posts(turn, NEWS_KINDS), _STORIES_TO_GLANCE_AT)
        for found in chain(best, sought.fresh_posts(turn, [PostKind.ARTICLE])):
            if found.in_passing:
                break
            if not is_stale_headline(turn, found.post):
                yield found
    yield from sought.fresh_posts(turn, NEWS_KINDS)


def for_a_change(turn: Turn, stories: Iterable[Found], last: Post) -> Iterator[Found]:
    """Of the next few, first those that share neither a section nor a main name with `last`."""

    def subjects(post: Post) -> set[Topic]:
        sections = (t for t in turn.graph.topics_of(post.id) if t.kind is TopicKind.CATEGORY)
        politics = [_POLITICS] if is_political(turn, post) else []
        return {*main_topics(turn, post.id)[:1], *sections, *politics}

    rest, alike, avoided = iter(stories), [], subjects(last)
    for found in islice(rest, _STORIES_FOR_A_CHANGE):
        is_as_fresh = found.post.published is not None or last.published is None
        if is_as_fresh and avoided.isdisjoint(subjects(found.post)):
            yield found
        else:
            alike.append(found)
    yield from chain(alike, rest)


def is_current(turn: Turn, post: Post) -> bool:
    return is_recent(post, turn.now) or turn.graph.is_pinned(post.id)


def is_stale_headline(turn: Turn, post: Post) -> bool:
    return post.kind is PostKind.HEADLINE and not is_current(turn, post)


def is_welcome(turn: Turn, post: Post, sought: Sought) -> bool:
    """Fresh; and a ban on politics covers politicians, however a story was filed."""
    if not turn.is_fresh(post):
        return False
    heard, is_excluded = turn.heard, _POLITICS.id in sought.asked.excluded
    asks_by_name = heard.topic or (heard.category and _POLITICS not in heard.excluded)
    is_banned = is_excluded or (turn.is_unwanted(_POLITICS) and not asks_by_name)
    return not (is_banned and is_political(turn, post))


def is_taken_up_as_a_like(turn: Turn, topic: Topic) -> bool:
    """Whether the bot turns to it only because the user once said that they like it."""
    is_at_hand = topic.id == turn.state.topic or topic.id in turn.state.recent_topics
    return topic.id in turn.state.memory.likes and not is_at_hand
