"""Putting a path between two topics into words, with a source for each step."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

from dialog.across.listing import heading
from dialog.knowledge.grammar import name_of
from dialog.knowledge.telling import ToldFacts, short_name, tell
from dialog.knowledge.values import Value
from dialog.planning.turn import Turn
from dialog.posts.attribution import credit
from dialog.posts.retelling import retell
from dialog.speaking.reply import Step
from graph.across.ties import Path, Tie
from graph.model import NEWS_KINDS, Post, PostKind, Sentence, SentenceForm, Topic
from graph.reading.post_filter import PostFilter
from graph.searching.fields import plain_words
from language.linking.kinds import Kind, kind_of

PATHS_TRIED = 12
POSTS_READ = 4
LONGEST_SENTENCE = 50  # words
KINDS = (*NEWS_KINDS, PostKind.REFERENCE, PostKind.ENCYCLOPEDIA, PostKind.FACT)


class Connection(NamedTuple):
    bridges: Sequence[Topic]
    told: ToldFacts


def connection(turn: Turn, start: Topic, end: Topic) -> Connection | None:
    for path in islice(turn.graph.ties.paths(start.id, end.id), PATHS_TRIED):
        if found := _worded(turn, path):
            return found
    return None


def _worded(turn: Turn, path: Path) -> Connection | None:
    bridges = [topic for tie in path[:-1] if (topic := turn.graph.topic(tie.end))]
    if len(bridges) < len(path) - 1 or not all(map(is_particular, bridges)):
        return None
    told = ToldFacts("")
    for tie in path:
        step = _stated(turn, tie, told) if tie.route else shared_story(turn, tie.start, tie.end)
        if step is None or (not tie.route and set(step.sources) & set(told.sources)):
            return None
        told += step
    return Connection(bridges, told)


def is_particular(topic: Topic) -> bool:
    """A country or a common noun joins nearly anything to anything, in however small a graph."""
    return not topic.label.islower() and not kind_of(topic) & Kind.COUNTRY


def _stated(turn: Turn, tie: Tie, before: ToldFacts) -> ToldFacts | None:
    if (tie.route or "").startswith("~"):
        tie = tie.reversed()
    for fact in turn.graph.facts(tie.start):
        if fact.statement.property == tie.route and fact.object and fact.object.id == tie.end:
            is_named = bool(before.path) and before.path[-1].start == tie.start
            name = short_name(turn, fact.subject) if is_named else ""
            return tell(turn, fact.subject, tie.route, [Value(fact, fact.object)], name=name)
    return None


def shared_story(turn: Turn, one_id: str, other_id: str) -> ToldFacts | None:
    """A sentence that names both or, failing that, the title of a post that has both."""
    one, other = turn.graph.topic(one_id), turn.graph.topic(other_id)
    if not one or not other:
        return None
    both = PostFilter(topics=(one.id, other.id), kinds=KINDS)
    posts = list(islice(turn.graph.stories.fitting(both), POSTS_READ))
    for post in posts:
        for sentence in _naming_both(turn, post, one, other):
            if said := retell(turn, post, [sentence]):
                text = turn.say("across.quoted", source=credit(turn, post), sentence=said.text)
                return ToldFacts(text, said.sources, _mentions(post, one, other), said.keys)
    for post in posts:
        if (title := heading(turn, post)).text:
            names = {"one": name_of(one), "other": name_of(other), "source": credit(turn, post)}
            text = turn.say("across.shared_story", headline=title.text, **names)
            told = ToldFacts(text[0].upper() + text[1:], title.sources)
            return replace(told, path=_mentions(post, one, other))
    return None


def _mentions(post: Post, *topics: Topic) -> tuple[Step, ...]:
    return tuple(Step(start=post.id, edge="mentions", to=topic.id) for topic in topics)


def _naming_both(turn: Turn, post: Post, one: Topic, other: Topic) -> Iterator[Sentence]:
    ours, theirs = _names(one), _names(other)
    ours, theirs = ours - theirs, theirs - ours  # "Clinton" names neither of two Clintons
    fit = [
        sentence
        for sentence in turn.graph.sentences(post.id)
        if sentence.form not in (SentenceForm.HEADING, SentenceForm.CAPTION)
        and sentence.text.count(" ") < LONGEST_SENTENCE
        and (words := f" {plain_words(sentence.text)} ")
        and all(any(f" {name} " in words for name in names) for names in (ours, theirs))
    ]
    return chain((each for each in fit if each.standalone), (s for s in fit if not s.standalone))


def _names(topic: Topic) -> set[str]:
    names = {plain_words(name) for name in (topic.label, *topic.aliases) if len(name) > 2}
    is_personal = kind_of(topic) & Kind.PERSON or not kind_of(topic)
    return names | {plain_words(topic.label).rpartition(" ")[2]} if is_personal else names
