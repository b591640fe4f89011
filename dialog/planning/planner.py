"""Polling the skills for the moves that make up one reply."""

from collections.abc import Sequence
from dataclasses import replace

from dialog.planning import incidents
from dialog.planning.backoff import topics_left_behind, topics_to_try
from dialog.planning.choice import Candidate, Ranker, choose, may_be_said
from dialog.planning.move import Move, Priority
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.planning.watchdog import Attempt
from dialog.saving.commit import after_move
from dialog.speaking.reply import Outcome
from dialog.understanding.types import Detail, Intent
from graph.model import NEWS_KINDS, PostKind, Topic

FALLBACK = "fallback"
REQUESTS_FOR_A_TOPIC = (Intent.TALK_ABOUT, Intent.MORE)
# What the user can ask not to be given unasked.
REFUSALS: dict[str, str] = {
    PostKind.JOKE: Detail.NO_JOKES,
    **dict.fromkeys([PostKind.FACT, PostKind.THOUGHT], Detail.NO_FACTS),
    **dict.fromkeys(NEWS_KINDS, Detail.NO_NEWS),
}


class Planner:
    """Plans one turn: a response, and a bot-led move if the response hands over."""

    def __init__(self, skills: Sequence[Skill], ranker: Ranker, attempt: Attempt) -> None:
        self.weighed: list[Candidate] = []
        self._skills = skills
        self._ranker = ranker
        self._attempt = attempt

    def plan(self, turn: Turn) -> list[Move]:
        response = self._respond(turn)
        if self._attempt.lost_graph and (not response or response.priority < Priority.CONTROL):
            return [_fallback(turn, "no_graph", offer_kept=True)]
        if response is None:
            return [_fallback(turn, "not_understood", offer_kept=True)]
        if not response.hands_over:
            return [response]
        return [response, *self._lead(turn, response)]

    def _respond(self, turn: Turn) -> Move | None:
        pending = turn.state.pending
        moves = [
            replace(move, priority=Priority.AWAITED)
            for skill in self._skills
            if pending and pending.ask in skill.takes
            for move in self._attempt.poll(skill.name, skill.take_answer, turn, pending)
        ]
        for skill in self._skills:
            if not any(move.priority > skill.ceiling for move in moves):
                moves += self._attempt.poll(skill.name, skill.respond, turn)
        return choose(turn, moves, self._ranker, self.weighed)

    def _lead(self, before: Turn, lead_in: Move) -> list[Move]:
        turn = replace(before, state=after_move(before.state, lead_in))
        moves = []
        if lead_in.topic:
            if move := self._lead_on(turn, lead_in.topic, set()):
                return [move]
            if lead_in.prompt:
                return []
            if turn.heard.intent in REQUESTS_FOR_A_TOPIC:
                moves.append(_nothing_more(turn, before, lead_in.topic))
        try:
            avoid = topics_left_behind(before) if lead_in.drops_topic else set()
            topics = list(topics_to_try(turn, avoid))
        except Exception as error:
            incidents.record("back-off", "failed", error)
            avoid, topics = set(), []
        for topic in (*topics, None):
            if move := self._lead_on(turn, topic, avoid):
                return [*moves, move]
        return [*moves, _fallback(turn, "no_graph" if self._attempt.lost_graph else "nothing_left")]

    def _lead_on(self, turn: Turn, topic: Topic | None, avoid: set[str]) -> Move | None:
        moves: list[Move] = []
        for skill in self._skills:
            if any(m.priority > skill.lead_ceiling and may_be_said(turn, m) for m in moves):
                continue
            moves += (
                move
                for move in self._attempt.poll(skill.name, skill.lead, turn, topic)
                if (not move.topic or move.topic == topic or _is_welcome(turn, move.topic, avoid))
                and not any(turn.has_said(REFUSALS.get(each.kind, "")) for each in move.sources)
            )
        move = choose(turn, moves, self._ranker, self.weighed)
        return replace(move, topic=move.topic or topic) if move else None


def _is_welcome(turn: Turn, topic: Topic, avoid: set[str]) -> bool:
    return topic.id not in avoid and not turn.is_unwanted(topic)


def _nothing_more(turn: Turn, before: Turn, topic: Topic) -> Move:
    told = topic.id in before.state.recent_topics
    text = turn.say("fallback.topic_spent" if told else "fallback.topic_empty", topic=topic.label)
    return Move(skill="steering", priority=Priority.ADMIT, text=text, outcome=Outcome.DECLINED)


def _fallback(turn: Turn, phrase: str, offer_kept: bool = False) -> Move:
    return Move(
        skill=FALLBACK,
        priority=Priority.FALLBACK,
        text=turn.say(f"fallback.{phrase}"),
        outcome=Outcome.NOT_UNDERSTOOD if phrase == "not_understood" else Outcome.DECLINED,
        pending=turn.state.pending if offer_kept else None,
    )
