"""What a chosen move does to the state."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from dialog.move import Move
from dialog.state import Memory, Request, State
from dialog.turn import Turn
from dialog.understanding.types import Intent

T = TypeVar("T")

RECENT_TOPICS = 12
HISTORY = 6
MAX_HEARD = 2000
CHOICES_KEPT = 20
REQUESTS = {
    Intent.NEWS,
    Intent.FACT,
    Intent.JOKE,
    Intent.THOUGHT,
    Intent.TALK_ABOUT,
}


def after_move(state: State, move: Move) -> State:
    if move.forgets:
        state = State(seed=state.seed, turn=state.turn, said=state.said, wordings=state.wordings)
    changes: dict[str, Any] = {
        "pending": move.pending,
        "refusals": move.refusals,
        "crisis": move.crisis or state.crisis,
        "ended": move.ends,
        "last_skill": move.skill,
        "skill_turns": state.skill_turns | {move.skill: state.turn},
        "memory": _remembering(move.memory or state.memory, move.heard),
        "beats": state.beats | dict.fromkeys(move.beats, state.turn),
        "last_requests": _requests(state, move.request),
        "said": [*state.said, *move.said],
    }
    if move.drops_topic:
        changes |= {"topic": None, "story": None, "last_post": None}
    if move.topic:
        changes["topic"] = move.topic.id
    if state.topic and changes.get("topic", state.topic) != state.topic:
        changes["earlier_topic"] = state.topic
    if move.story:
        changes["story"] = move.story.model_copy(update={"turn": state.turn})
    if move.listing:
        changes["listing"] = move.listing.model_copy(update={"turn": state.turn})
    if move.sources:
        changes["last_post"] = move.sources[0].post_id
    if move.sombre_turns:
        changes["sombre_until"] = max(state.sombre_until, state.turn + move.sombre_turns)
    named = [topic.id for topic in (move.topic, *move.mentions) if topic]
    changes["recent_topics"] = _distinct([*named, *state.recent_topics])[:RECENT_TOPICS]
    return state.model_copy(update=changes)


def after_turn(turn: Turn, moves: Sequence[Move], spoken: str) -> State:
    state, heard = turn.state, turn.heard
    chosen = [heard.topic.id] if heard.settled and heard.topic else []
    used = {key: state.wordings.get(key, 0) + 1 for key, text in turn.worded if text in spoken}
    state = state.model_copy(
        update={
            "last_requests": _requests(state, _request_in(turn)),
            "chosen": _distinct([*chosen, *state.chosen])[:CHOICES_KEPT],
            "wordings": state.wordings | used,
            "history": [*state.history, *filter(None, [heard.text]), spoken][-HISTORY:],
        }
    )
    for move in moves:
        state = after_move(state, move)
    return state


def _request_in(turn: Turn) -> Request | None:
    heard = turn.heard
    if heard.intent not in REQUESTS or heard.offensive:
        return None
    topic, earlier = heard.category or heard.topic, turn.last_request()
    subject = earlier.subject if heard.settled and earlier else heard.subject
    return Request(intent=heard.intent, subject=subject, topic=topic.id if topic else None)


def _requests(state: State, request: Request | None) -> list[Request]:
    if request is None:
        return state.last_requests
    others = [each for each in state.last_requests if each.intent is not request.intent]
    return [request.model_copy(update={"turn": state.turn}), *others]


def _remembering(memory: Memory, stories: Sequence[str]) -> Memory:
    if not stories:
        return memory
    return memory.model_copy(update={"heard": _distinct([*memory.heard, *stories])[-MAX_HEARD:]})


def _distinct(values: Iterable[T]) -> list[T]:
    return list(dict.fromkeys(values))
