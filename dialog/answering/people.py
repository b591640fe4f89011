"""Whether a passage is about the person who was asked about, and not somebody else."""

from collections.abc import Sequence

from dialog.answering.question import terms_in, terms_in_post
from dialog.knowledge.referents import PRONOUNS, people_referred_to
from dialog.planning.turn import Turn
from graph.model import Topic
from graph.searching.passages import Passage
from language.linking.kinds import SOMEONE, kind_of


def people_asked_about(turn: Turn) -> list[Topic]:
    """Those who are named, or else those that "he" or "she" can mean."""
    heard = turn.heard
    named = [link.topic for link in heard.links if kind_of(link.topic) & SOMEONE]
    return named or (people_referred_to(turn) if heard.subject in PRONOUNS else [])


def is_about(turn: Turn, passage: Passage, people: Sequence[Topic]) -> bool:
    """Whether its post has any of them, as a topic or by name."""
    post = passage.post
    words = terms_in(post.title or "") | terms_in_post(turn.graph.sentences(post.id))
    topics = {topic.id for topic in turn.graph.topics_of(post.id)}
    return any(each.id in topics or terms_in(each.label) & words for each in people)
