"""Which topics a post is joined to, and how much it is about each."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from graph.model import Mention, Reading, Role, Topic, TopicKind
from graph.names import POSSESSIVE, name_key
from graph.storing.topics import LONGEST_KEY

Relinks = Mapping[str, Topic | None]  # a curator's choice of topic, by the mention's name key

IN_HEADLINE = 0.4
AS_SUBJECT = 0.1
BY_WEIGHT = 0.5
OWN_PUBLISHER = 0.1  # "told the BBC" does not make a BBC story about the BBC
short_key = lru_cache(20_000)(name_key)  # the same names come up again and again


@dataclass(frozen=True, slots=True)
class TopicLink:
    topic: Topic
    about: float  # from 0 for a passing mention to 1 for the post's subject
    tagged: bool = False
    subject_of: frozenset[int] = frozenset()


def links_of(reading: Reading, relinks: Relinks) -> list[TopicLink]:
    """Mentions by weight, then tags; each topic once."""
    by_topic: dict[str, tuple[Topic, list[Mention]]] = {}
    for mention in sorted(reading.mentions, key=lambda mention: -mention.weight):
        topic = relinks.get(short_key(mention.text), mention.topic) if relinks else mention.topic
        if topic and topic.label and len(topic.id) <= LONGEST_KEY:
            by_topic.setdefault(topic.id, (topic, []))[1].append(mention)
    opening = reading.post.title or next((sentence.text for sentence in reading.sentences), "")
    headline = f" {name_key(POSSESSIVE.sub('', opening))} "
    publisher = f"{name_key(reading.post.publisher or '')} "
    links = {
        key: _link(topic, mentions, headline, publisher)
        for key, (topic, mentions) in by_topic.items()
    }
    subject = reading.thing.topic if reading.thing else titled_topic(reading, relinks)
    for tag in (subject, *reading.tags) if subject else reading.tags:
        links[tag.id] = replace(links.get(tag.id, TopicLink(tag, 1.0)), about=1.0, tagged=True)
    return sorted(links.values(), key=lambda link: link.tagged)


def titled_topic(reading: Reading, relinks: Relinks) -> Topic | None:
    """The topic that a page is titled with."""
    for mention in reading.mentions[:1]:
        if mention.role == Role.TITLE:
            return relinks.get(short_key(mention.text), mention.topic)
    return None


def _link(topic: Topic, mentions: list[Mention], headline: str, publisher: str) -> TopicLink:
    names = {short_key(mention.text) for mention in mentions} | {short_key(topic.label)}
    surnames = {short_key(m.text).rpartition(" ")[2] for m in mentions if m.role == "PERSON"}
    subject_of = frozenset(position for mention in mentions for position in mention.subject_of)
    about = BY_WEIGHT * min(max(mentions[0].weight, 0.02), 1.0) + AS_SUBJECT * bool(subject_of)
    if any(f" {name} " in headline for name in names | surnames if name):
        about += IN_HEADLINE
    elif topic.kind is not TopicKind.PHRASE and any(publisher.startswith(f"{n} ") for n in names):
        about *= OWN_PUBLISHER
    return TopicLink(topic, round(about, 3), subject_of=subject_of)
