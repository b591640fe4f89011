"""One linker for articles and utterances."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from graph.model import Mention, Post, PostKind, Topic, TopicKind
from graph.names import name_key
from graph.reading.post_filter import PostFilter
from graph.reading.reader import GraphReader
from language.linking.current import CurrentIndex
from language.linking.index import Meaning, NameIndex
from language.linking.link import Link
from language.linking.mentions import link_mentions
from language.linking.naming import WELL_KNOWN, is_everyday_word, read_name, rivals_of
from language.linking.running_text import Marked, find_links
from language.linking.variants import Via
from language.words import FUNCTION_WORDS, is_dictionary_word, singulars, usage

MAX_NAME_LENGTH = 200
RECENT_NAMES = 5


class Linker:
    """Thread-safe. The index opens on first use."""

    def __init__(self, graph: GraphReader, index_dir: Path) -> None:
        self._graph = graph
        self._current = CurrentIndex(graph, index_dir)
        self.refresh = self._current.refresh
        self.keep_up = self._current.keep_up

    @property
    def index(self) -> NameIndex:
        return self._current.index

    def link_text(self, text: str, context: Sequence[str] = (), marked: Marked = ()) -> list[Link]:
        """The items named in a text. `context` is the ids of recent topics, newest first."""
        blocked = self._blocked_links(text, context)
        links = find_links(self.index, text, context, marked)
        return [k for k in links if not any(k.start < b.end and b.start < k.end for b in blocked)]

    def names_blocked_topic(
        self, text: str, subjects: Iterable[str | None] = (), context: Sequence[str] = ()
    ) -> bool:
        """Whether an utterance, or one of the subjects heard in it, means a blocked topic."""
        is_named = any(map(self._graph.rule.is_blocked_name, filter(None, subjects)))
        return is_named or bool(self._blocked_links(text, context))

    def link_name(self, words: str, context: Sequence[str] = ()) -> Link | None:
        """The topic meant by words that are known to be a name or a subject."""
        if len(words) > MAX_NAME_LENGTH or self._graph.rule.is_blocked_name(words):
            return None
        aliased = next(iter(self._graph.topics_aliased(words)), None)
        if known := aliased or self._recent_name(name_key(words), context):
            return Link(0, len(words), words, known, 0.9)
        meanings = read_name(self.index, words, context)
        best = meanings[0] if meanings else None
        is_doubtful = best is None or (best.topic.id not in context and _is_doubtful(words, best))
        if is_doubtful and (plain := self._plain_topic(name_key(words), context)):
            return Link(0, len(words), words, plain, 0.8)
        if best is None or (is_doubtful and is_everyday_word(words, best.topic, best.fame)):
            return None
        share = best.weight / sum(meaning.weight for meaning in meanings)
        return Link(0, len(words), words, best.topic, share, rivals_of(best, meanings))

    def link_mentions(self, post: Post, mentions: Sequence[Mention]) -> list[Mention]:
        """Give each mention an item, or where none is sure, a topic made from its words."""
        return link_mentions(self._current.with_blocked, post, mentions, partial(self._is_of, post))

    def _is_of(self, post: Post, thing: Topic) -> bool:
        """Whether a post is of the collection that an own thing comes from."""
        describing = filter(None, map(self._graph.post, thing.sources[:1]))
        return post.kind is PostKind.REFERENCE or any(p.source == post.source for p in describing)

    def _blocked_links(self, text: str, context: Sequence[str]) -> list[Link]:
        if not self._graph.snapshot.overlay.blocked_topics:
            return []
        links = find_links(self._current.with_blocked, text, context)
        return [link for link in links if self._graph.is_blocked(link.topic.id)]

    def _recent_name(self, key: str, context: Sequence[str]) -> Topic | None:
        """Someone just spoken of, who has no item, comes before a famous namesake."""
        for topic in filter(None, map(self._graph.topic, context[:RECENT_NAMES])):
            if topic.kind is TopicKind.NAME and ends_with(topic, key):
                return topic
        return None

    def _plain_topic(self, key: str, context: Sequence[str]) -> Topic | None:
        """A name or phrase that posts mention and that has no item."""
        if FUNCTION_WORDS.issuperset(key.split()):
            return None
        bare = key.removeprefix("the ")
        for form in dict.fromkeys((key, bare, *singulars(bare), f"{bare}s")):
            for topic in self._graph.topics_named(form):
                if topic.kind in (TopicKind.NAME, TopicKind.PHRASE):
                    return topic
        if " " in bare or usage(bare):
            return None
        for post in islice(self._graph.stories.fitting(PostFilter(words=bare)), 3):
            for topic in self._graph.topics_of(post.id):
                if topic.kind is not TopicKind.PHRASE and ends_with(topic, bare):
                    return topic
        return None


def _is_doubtful(words: str, meaning: Meaning) -> bool:
    """Whether a topic of the posts would be the better guess: "cats" are not the musical."""
    if meaning.via > Via.SHORT:
        return meaning.fame < WELL_KNOWN / 2
    is_ordinary = all(map(is_dictionary_word, name_key(words).split()))
    return is_ordinary and not meaning.topic.label.islower() and meaning.fame < WELL_KNOWN


def ends_with(topic: Topic, key: str) -> bool:
    """Whether the words are its name, or the end of it."""
    return f" {name_key(topic.label)}".endswith(f" {key}")
