"""Reading the state of a conversation that was stored with untyped offers and notes."""

from typing import Any

from dialog.saving.state import Ask, Beat, Pending, Request, State
from dialog.understanding.types import Concern, Intent

_TRIVIA = {"fun_facts": Intent.FACT, "jokes": Intent.JOKE, "thoughts": Intent.THOUGHT}
_BY_SKILL = {
    "news": Ask.NEXT_STORY,
    "ontology": Ask.MORE_FACTS,
    "encyclopedia": Ask.READ_ON,
    "clarify": Ask.MEANING,
    "drivers": Ask.ABOUT_USER,
    "quiz": Ask.QUIZ,
    "safety": Ask.WELLBEING,
}
_BY_ACTION = {
    "go_on": Ask.GO_ON,
    "opinion": Ask.OPINION,
    "another": Ask.ANOTHER,
    "asked": Ask.KNEW_IT,
    "told": Ask.REACTION,
    "suggest": Ask.SUGGESTION,
    "list": Ask.LISTED,
}
_CRISIS_LASTED = 5  # turns


def upgraded(old: dict[str, Any]) -> State:
    state, notes = State.model_validate(old), old["notes"]
    references = notes.get("references", {})
    state.chosen = references.get("chosen", [])
    kept = [notes.get("facts"), references.get("asked")]
    kept += [{"intent": Intent.NEWS} | notes["news"]] if "news" in notes else []
    if offer := old["offer"]:
        skill, data = offer["skill"], offer["data"]
        state.pending = Pending(
            ask=_BY_SKILL.get(skill) or _BY_ACTION[offer["action"]],
            topics=data.get("ids")
            or data.get("topics")
            or tuple(filter(None, [data.get("topic")])),
            entry=offer["action"] if skill in ("drivers", "quiz", "safety") else "",
            traits=data.get("traits", {}),
        )
        if skill in _TRIVIA or "ids" in data:
            kept.append({"intent": _TRIVIA.get(skill)} | data | {"turn": state.turn})
        if "ids" in data:
            state.ambiguous = _request(kept[-1])
    oldest_first = sorted(map(_request, filter(None, kept)), key=lambda request: request.turn)
    state.last_requests = oldest_first[::-1]
    if crisis := notes.get("safety"):
        state.crisis = Concern(crisis["crisis"])
        state.beats = {Beat.CRISIS: crisis["until"] - _CRISIS_LASTED}
    return state


def _request(note: dict[str, Any]) -> Request:
    subject = note.get("name") or note.get("words")
    return Request(
        intent=note["intent"],
        subject=subject,
        topic=note.get("topic"),
        question=note.get("frame", "").replace("X", subject or "it"),
        options=note.get("ids", ()),
        turn=note["turn"],
    )
