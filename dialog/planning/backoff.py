"""Which topics the bot tries, in order, when it has to lead."""

from collections.abc import Iterator

from dialog.planning.turn import Turn
from dialog.posts.telling import main_topics
from graph.model import Topic, TopicKind

TOPICS_OF_LAST_POST = 3
LIKES = 2


def topics_to_try(turn: Turn, avoid: set[str]) -> Iterator[Topic]:
    """The focus, the names in the last post, then what the user likes."""
    tried = set(avoid)
    for topic in _nearby(turn):
        if topic and topic.id not in tried and not turn.is_unwanted(topic):
            tried.add(topic.id)
            yield topic


def topics_left_behind(turn: Turn) -> set[str]:
    """What "something else" rules out: the focus, and what the last post was mainly about."""
    state = turn.state
    about = turn.graph.topics_of(state.last_post)[:TOPICS_OF_LAST_POST] if state.last_post else ()
    return {topic.id for topic in about} | ({state.topic} if state.topic else set())


def _is_still_in_mind(turn: Turn) -> bool:
    """After some small talk, "speaking of" the old focus would come out of nowhere."""
    last, focus = turn.last_reply, turn.focus
    if last is None or focus is None:
        return False
    was_asked_about = last.reprompt.endswith("?") and focus.kind is TopicKind.CATEGORY
    return bool(last.sources) or was_asked_about or focus.label.lower() in last.text.lower()


def _nearby(turn: Turn) -> Iterator[Topic | None]:
    if _is_still_in_mind(turn):
        yield turn.focus
    if turn.state.last_post and turn.last_reply and turn.last_reply.sources:
        yield from main_topics(turn, turn.state.last_post)[:TOPICS_OF_LAST_POST]
    likes = [like for like in turn.state.memory.likes if like not in turn.state.recent_topics]
    for like in turn.dice("likes").sample(likes, min(LIKES, len(likes))):
        yield turn.graph.topic(like)
