"""What the user likes, and what the graph has to offer them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from dialog.knowledge.referents import PRONOUNS
from dialog.planning.move import Move
from dialog.planning.turn import Turn
from dialog.saving.state import Ask, Memory, Pending
from dialog.social.asking import LISTENING
from graph.model import PostKind, Topic, TopicKind
from graph.names import name_key
from language.categories import CATEGORIES
from language.linking import Link
from language.linking.kinds import Kind, kind_of
from language.linking.variants import Via
from language.words import singulars

MAX_TASTES = 200

_SURE_ENOUGH = 0.6
_TOLD_UNASKED = (PostKind.ARTICLE, PostKind.HEADLINE, PostKind.FACT, PostKind.THOUGHT)
# "From world to environment" would not read well, and politics is no way to break the ice.
_NOT_OFFERED = ("world", "environment", "good news", "politics")
_CATEGORIES_BY_ID = {category.id: category for category in CATEGORIES.values()}


def liking(memory: Memory, topics: Sequence[Topic]) -> Memory:
    likes, dislikes = _moved(topics, memory.likes, memory.dislikes)
    return memory.model_copy(update={"likes": likes, "dislikes": dislikes})


def disliking(memory: Memory, topics: Sequence[Topic]) -> Memory:
    dislikes, likes = _moved(topics, memory.dislikes, memory.likes)
    return memory.model_copy(update={"likes": likes, "dislikes": dislikes})


def _moved(
    topics: Sequence[Topic], into: dict[str, str], out_of: dict[str, str]
) -> tuple[dict[str, str], dict[str, str]]:
    added = {topic.id: topic.label for topic in topics}
    kept = [(key, label) for key, label in into.items() if key not in added]
    rest = {key: label for key, label in out_of.items() if key not in added}
    return dict([*kept, *added.items()][-MAX_TASTES:]), rest


def topic_by_id(turn: Turn, topic_id: str) -> Topic | None:
    """As the graph names it now, so that a topic that a curator has blocked is not said."""
    return _CATEGORIES_BY_ID.get(topic_id) or turn.graph.topic(topic_id)


def newest_first(turn: Turn, tastes: dict[str, str]) -> list[Topic]:
    """A common noun keeps the form in which it was liked: "dogs"."""
    topics = [topic for key in reversed(tastes) if (topic := topic_by_id(turn, key))]
    return [replace(t, label=tastes[t.id]) if is_common_noun(t) else t for t in topics]


def is_common_noun(topic: Topic) -> bool:
    return topic.kind is not TopicKind.CATEGORY and topic.label.islower()


def taste_named(turn: Turn) -> Topic | None:
    """What the user likes or dislikes. "My job" and "walking the dog" name no topic."""
    heard = turn.heard
    topic = heard.category or heard.topic
    if topic is None or not is_common_noun(topic) or heard.subject in PRONOUNS:
        return topic
    words = name_key(heard.subject or topic.label)
    names = {name_key(name) for name in (topic.label, *topic.aliases)}
    return replace(topic, label=words) if names & {words, *singulars(words)} else None


def has_more_on(turn: Turn, topic: Topic) -> bool:
    kinds = [kind for kind in _TOLD_UNASKED if turn.identity.tells(kind)]
    posts = () if turn.is_unwanted(topic) else turn.graph.best_posts(topic.id, kinds)
    return any(not post.grave and turn.is_fresh(post) for post in posts)


def categories_on_offer(turn: Turn) -> Iterable[Topic]:
    """Those with something unheard, in an order of this conversation's own."""
    labels = [label for label in CATEGORIES if label not in _NOT_OFFERED]
    turn.dice("categories").shuffle(labels)
    return (CATEGORIES[label] for label in labels if has_more_on(turn, CATEGORIES[label]))


def named_in_passing(turn: Turn) -> Topic | None:
    """A proper name in the user's words. A stray common noun makes a poor next topic."""
    if turn.heard.offensive:
        return None
    subject = turn.heard.topic if turn.heard.subject and not turn.heard.rivals else None
    names = [subject] if subject and kind_of(subject) & ~Kind.CONCEPT else []
    names += [link.topic for link in turn.heard.links if _is_clear_name(turn, link)]
    return next((topic for topic in names if not turn.is_unwanted(topic)), None)


def _is_clear_name(turn: Turn, link: Link) -> bool:
    """Neither a guess at a misspelling nor a demonym: Italian food does not bring up Italy."""
    topic = link.topic
    if topic.label.islower() or link.rivals or not kind_of(topic) & ~Kind.CONCEPT:
        return False
    meanings = turn.linker.index.meanings(name_key(link.text))
    vias = [meaning.via for meaning in meanings if meaning.topic == topic]
    return Via.DEMONYM not in vias if vias else link.score >= _SURE_ENOUGH


def suggesting(move: Move, prompt: str, topic: Topic) -> Move:
    """The move, ending with an offer that a plain "yes" takes up."""
    pending = Pending(ask=Ask.SUGGESTION, topics=(topic.id,))
    suggestions = ("Yes please", "What else can we talk about?")
    return replace(move, prompt=prompt, pending=pending, suggestions=suggestions)


def going_on_with(turn: Turn, move: Move, topic: Topic) -> Move:
    """Hand over on a liked topic; but someone who loves dogs does not need them defined."""
    has_more = not is_common_noun(topic) or (has_more_on(turn, topic) and not turn.heard.kind)
    prompt = turn.say("smalltalk.follow_ups.like")
    return replace(move, topic=topic, prompt=prompt, pending=LISTENING, hands_over=has_more)
