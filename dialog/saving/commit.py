"""What a chosen move does to the state."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from dialog.planning.move import Erasure, Move
from dialog.planning.turn import Turn
from dialog.saving.state import REQUESTS, Ask, Beat, Memory, Request, State
from dialog.understanding.types import Intent

T = TypeVar("T")

RECENT_TOPICS = 12
HISTORY = 6
MAX_HEARD = 2000
CHOICES_KEPT = 20


def after_noting(state: State, memory: Memory) -> State:
    if memory is state.memory:
        return state
    learnt = state.learnt | (memory.entries() - state.memory.entries())
    return state.model_copy(update={"memory": memory, "learnt": learnt})


def after_move(state: State, move: Move) -> State:
    if move.erases:
        kept = Memory() if move.erases is Erasure.USER else state.memory.without(state.learnt)
        state = State(
            seed=state.seed, turn=state.turn, said=state.said, wordings=state.wordings, memory=kept
        )
    if move.memory:
        state = after_noting(state, move.memory)
    changes: dict[str, Any] = {
        "pending": move.pending,
        "refusals": move.refusals,
        "crisis": move.crisis or state.crisis,
        "ended": move.ends,
        "skill_turns": state.skill_turns | {move.skill: state.turn},
        "memory": _remembering(state.memory, move.heard),
        "beats": state.beats | dict.fromkeys(move.beats, state.turn),
        "last_requests": _requests(state, move.request),
        "said": [*state.said, *move.said],
    }
    if move.pending and move.pending.ask is Ask.MEANING:
        options = move.pending.topics
        asked = changes["last_requests"][:1] or [Request(intent=Intent.TALK_ABOUT)]
        changes["ambiguous"] = asked[0].model_copy(update={"options": options, "turn": state.turn})
        changes["chosen"] = [each for each in state.chosen if each not in options]
    if move.relieved:
        changes |= {"crisis": None, "sombre_until": -1}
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
        changes["beats"][Beat.SOURCE_GIVEN] = state.turn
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
            "last_requests": _requests(state, request_in(turn)),
            "chosen": _distinct([*chosen, *state.chosen])[:CHOICES_KEPT],
            "wordings": state.wordings | used,
            "history": [*state.history, *filter(None, [heard.text]), spoken][-HISTORY:],
        }
    )
    for move in moves:
        state = after_move(state, move)
    return state


def request_in(turn: Turn) -> Request | None:
    heard = turn.heard
    if heard.intent not in REQUESTS or heard.offensive or heard.concern or heard.blocked:
        return None
    topic = heard.category or heard.topic
    return Request(
        intent=heard.intent,
        subject=heard.subject,
        topic=topic.id if topic else None,
        question=heard.request if heard.intent is Intent.QUESTION else "",
        detail=heard.detail,
        relation=heard.relation,
        second_subject=heard.second_subject,
        exclusions=heard.exclusions,
        excluded=tuple(each.id for each in heard.excluded),
        time=heard.time,
        publisher=heard.publisher,
        kind=heard.kind,
    )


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
