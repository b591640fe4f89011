"""Putting a path between two topics into words, with a source for each step."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, groupby, islice
from typing import NamedTuple

from dialog.across.listing import heading
from dialog.knowledge.grammar import name_of
from dialog.knowledge.telling import ToldFacts, short_name, tell
from dialog.knowledge.values import Value
from dialog.planning.turn import Turn
from dialog.posts.attribution import credit
from dialog.posts.retelling import retell
from dialog.posts.telling import NOT_STORY, main_topics
from dialog.speaking.reply import Step
from graph.across.ties import Path
from graph.model import NEWS_KINDS, Post, PostKind, Sentence, Topic
from graph.reading.post_filter import PostFilter
from graph.searching.fields import plain_words
from language.linking.kinds import Kind, kind_of
from language.plain import capitalised

PATHS_TRIED = 12
POSTS_READ = 3
LONGEST_SENTENCE = 50  # words
KINDS = (*NEWS_KINDS, PostKind.REFERENCE, PostKind.ENCYCLOPEDIA, PostKind.FACT)


class Connection(NamedTuple):
    bridges: Sequence[Topic]
    told: ToldFacts
    is_loose: bool  # they only have a school, a prize or the like in common


def connection(turn: Turn, start: Topic, end: Topic) -> Connection | None:
    paths = islice(turn.graph.ties.paths(start.id, end.id), PATHS_TRIED)
    return next(filter(None, (_worded(turn, path) for path in paths)), None)


def _worded(turn: Turn, path: Path) -> Connection | None:
    bridges = [topic for tie in path[:-1] if (topic := turn.graph.topic(tie.end))]
    if len(bridges) < len(path) - 1 or not all(map(is_particular, bridges)):
        return None
    told = ToldFacts("")
    # Two statements of one subject and property make one sentence: "it features A and B".
    stated = (tie.reversed() if (tie.route or "").startswith("~") else tie for tie in path)
    for (start, route), ties in groupby(stated, lambda tie: (tie.start, tie.route)):
        ends = [tie.end for tie in ties]
        step = (
            _stated(turn, start, route, ends, told) if route else shared_story(turn, start, *ends)
        )
        if step is None or (not route and set(step.sources) & set(told.sources)):
            return None
        told += step
    return Connection(bridges, told, bool(bridges) and path[0].is_loose)


def is_particular(topic: Topic) -> bool:
    """A country or a common noun joins nearly anything to anything, in however small a graph."""
    return not topic.label.islower() and not kind_of(topic) & Kind.COUNTRY


def _stated(
    turn: Turn, start: str, route: str, ends: Sequence[str], before: ToldFacts
) -> ToldFacts | None:
    facts = (fact for fact in turn.graph.facts(start) if fact.statement.property == route)
    by_end = {fact.object.id: Value(fact, fact.object) for fact in facts if fact.object}
    if not by_end.keys() >= set(ends):
        return None
    subject = by_end[ends[0]].fact.subject
    name = short_name(turn, subject) if before.path and before.path[-1].start == start else ""
    return tell(turn, subject, route, [by_end[end] for end in ends], name=name)


def shared_story(turn: Turn, one_id: str, other_id: str) -> ToldFacts | None:
    """A headline or a sentence that names both or, failing those, a post that has both."""
    one, other = turn.graph.topic(one_id), turn.graph.topic(other_id)
    if not one or not other:
        return None
    ours, theirs = _names(one), _names(other)
    names = ours - theirs, theirs - ours  # "Clinton" names neither of two Clintons
    stories, both = turn.graph.stories, PostFilter(topics=(one.id, other.id), kinds=KINDS)
    found = chain(stories.events(replace(both, mainly=True)), stories.fitting(both))
    posts = list(dict.fromkeys(islice(found, POSTS_READ)))
    titles = ((post, heading(turn, post)) for post in posts if _has(post.title or "", names))
    sentences = (
        (post, retell(turn, post, [sentence]))
        for post in posts
        for sentence in _naming(turn, post, names)
    )
    quotes = ((post, said, "quoted") for post, said in chain(titles, sentences))
    mentions = ((post, heading(turn, post), "shared_story") for post in posts)
    for post, said, phrase in chain(quotes, mentions):
        if said.text:
            words = {"one": name_of(one), "other": name_of(other), "source": credit(turn, post)}
            text = turn.say(f"across.{phrase}", sentence=said.text, headline=said.text, **words)
            return ToldFacts(
                capitalised(text), said.sources, _mentions(post, one, other), said.keys
            )
    return None


def named_beside(turn: Turn, topic: Topic | None, words: str, other: Topic) -> Topic | None:
    """Whom a part of a name means in stories of the other: beside Pelosi, Schiff is Adam."""
    key, stories = plain_words(words), turn.graph.stories
    if topic and (
        key in map(plain_words, (topic.label, *topic.aliases))
        or f" {key} " not in f" {plain_words(topic.label)} "
        or stories.sketched(PostFilter(topics=(topic.id, other.id)), 1)
    ):
        return topic
    posts = islice(stories.fitting(PostFilter(topics=(other.id,), words=key)), POSTS_READ)
    named = (each for post in posts for each in main_topics(turn, post.id) if each != other)
    return next(
        (each for each in named if f" {plain_words(each.label)}".endswith(f" {key}")), topic
    )


def _mentions(post: Post, *topics: Topic) -> tuple[Step, ...]:
    return tuple(Step(start=post.id, edge="mentions", to=topic.id) for topic in topics)


def _naming(turn: Turn, post: Post, names: Iterable[set[str]]) -> list[Sentence]:
    """Those that stand alone first, and then the shortest."""
    fit = [
        sentence
        for sentence in turn.graph.sentences(post.id)
        if sentence.form not in NOT_STORY
        and sentence.text.count(" ") < LONGEST_SENTENCE
        and _has(sentence.text, names)
    ]
    return sorted(fit, key=lambda sentence: (not sentence.standalone, len(sentence.text)))


def _has(text: str, names: Iterable[set[str]]) -> bool:
    """One name from each set."""
    words = f" {plain_words(text)} "
    return all(any(f" {name} " in words for name in each) for each in names)


def _names(topic: Topic) -> set[str]:
    names = {plain_words(name) for name in (topic.label, *topic.aliases) if len(name) > 2}
    is_personal = kind_of(topic) & Kind.PERSON or not kind_of(topic)
    return names | {plain_words(topic.label).rpartition(" ")[2]} if is_personal else names
