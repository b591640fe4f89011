"""What a chosen move does to the state."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from dialog.move import Move
from dialog.state import Memory, State
from dialog.turn import Turn
from dialog.understanding.types import Intent

T = TypeVar("T")

RECENT_TOPICS = 12
HISTORY = 6
MAX_HEARD = 2000
REQUESTS = {
    Intent.NEWS,
    Intent.FACT,
    Intent.JOKE,
    Intent.THOUGHT,
    Intent.TALK_ABOUT,
    Intent.QUESTION,
}


def after_move(state: State, move: Move) -> State:
    if move.forgets:
        state = State(seed=state.seed, turn=state.turn, said=state.said, wordings=state.wordings)
    changes: dict[str, Any] = {
        "offer": move.offer,
        "ended": move.ends,
        "last_skill": move.skill,
        "skill_turns": state.skill_turns | {move.skill: state.turn},
        "memory": _remembering(move.memory or state.memory, move.heard),
        "notes": state.notes | {name: dict(notes) for name, notes in move.notes.items()},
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
    if move.sources:
        changes["last_post"] = move.sources[0].post_id
    if move.sombre_turns:
        changes["sombre_until"] = max(state.sombre_until, state.turn + move.sombre_turns)
    named = [topic.id for topic in (move.topic, *move.mentions) if topic]
    changes["recent_topics"] = _distinct([*named, *state.recent_topics])[:RECENT_TOPICS]
    return state.model_copy(update=changes)


def after_turn(turn: Turn, moves: Sequence[Move], spoken: str) -> State:
    state, heard = turn.state, turn.heard
    notes = {name: dict(values) for name, values in heard.notes.items()}
    if heard.intent in REQUESTS and not heard.offensive:
        notes["request"] = {"intent": heard.intent, "request": heard.request}
    used = {key: state.wordings.get(key, 0) + 1 for key, text in turn.worded if text in spoken}
    state = state.model_copy(
        update={
            "notes": state.notes | notes,
            "wordings": state.wordings | used,
            "history": [*state.history, *filter(None, [heard.text]), spoken][-HISTORY:],
        }
    )
    for move in moves:
        state = after_move(state, move)
    return state


def _remembering(memory: Memory, story: str | None) -> Memory:
    if story is None or story in memory.heard:
        return memory
    return memory.model_copy(update={"heard": [*memory.heard, story][-MAX_HEARD:]})


def _distinct(values: Iterable[T]) -> list[T]:
    return list(dict.fromkeys(values))
