"""Putting the chosen moves into one reply."""

import re
from collections.abc import Sequence
from xml.sax.saxutils import escape

from dialog.planning.move import Move, Priority
from dialog.planning.turn import Turn
from dialog.speaking.reply import Outcome, Reply, TopicName
from graph.model import Topic
from language.plain import plain

_DOUBLED_STOP = re.compile(r"(?<=\w)\.\.(?!\.)")  # a name such as "Arsenal F.C." ends a sentence


def parts_of(moves: Sequence[Move]) -> list[str]:
    parts = (
        _DOUBLED_STOP.sub(".", plain(part))
        for part in (*(move.text for move in moves), moves[-1].prompt)
    )
    return [part for part in parts if part]


def reply_from(
    conversation_id: str, turn: Turn, moves: Sequence[Move], focus: Topic | None
) -> Reply:
    last, parts = moves[-1], parts_of(moves)
    speaker = next((m for m in moves if m.text and m.priority >= Priority.CONTROL), last)
    return Reply(
        conversation_id=conversation_id,
        turn=turn.state.turn,
        text=" ".join(parts),
        ssml="<speak>" + ' <break time="300ms"/>'.join(map(escape, parts)) + "</speak>",
        reprompt="" if last.ends else plain(last.prompt) or turn.say("control.reprompt"),
        suggestions=() if last.ends else last.suggestions,
        ended=last.ends,
        skill=speaker.skill,
        outcome=next((move.outcome for move in moves if move.outcome), None)
        or (Outcome.TOLD if last.sources else Outcome.SOCIAL),
        intent=turn.heard.intent,
        topic=TopicName(id=focus.id, label=focus.label) if focus else None,
        options=last.options,
        safety=next((move.safety for move in moves if move.safety), None),
        answer=tuple(answer for move in moves for answer in move.answer),
        path=tuple(step for move in moves for step in move.path),
        sources=tuple(source for move in moves for source in move.sources),
        hedged=any(move.is_hedged for move in moves),
        erased=any(move.erases for move in moves),
        generated=any(move.generated for move in moves),
    )
