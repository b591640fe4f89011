"""One turn: understand, let the skills propose, choose, say, and commit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from dialog.answering.ranking import ranker_for
from dialog.planning import incidents
from dialog.planning.choice import Candidate, Ranker, least_recently_used
from dialog.planning.identity import Identity
from dialog.planning.move import Erasure, Move, Priority
from dialog.planning.planner import Planner
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.planning.watchdog import Attempt, Watchdog
from dialog.saving.commit import after_noting, after_turn
from dialog.saving.state import Memory, State
from dialog.social.abilities import usual_suggestions
from dialog.social.noting import TELLING, noted
from dialog.speaking.phrasebook import Phrasebook
from dialog.speaking.reply import Outcome, Reply
from dialog.speaking.speech import parts_of, reply_from
from dialog.understanding.commands import without_the_model
from dialog.understanding.references import resolve_references
from dialog.understanding.types import Frame, Intent
from dialog.understanding.understand import understand
from graph.reading.reader import GraphReader
from language.linking import Link, Linker
from language.linking.running_text import Marked
from language.models import Models

MIN_CONFIDENCE = 0.35
SECONDS_PER_SKILL = 3.0


@dataclass(frozen=True)
class TakenTurn:
    reply: Reply
    state: State
    heard: Frame
    candidates: Sequence[Candidate]
    moves: Sequence[Move]

    @property
    def erases(self) -> Erasure | None:
        return next((move.erases for move in self.moves if move.erases), None)


class Controller:
    """Holds no conversation: each turn is handed the state, and returns the next."""

    def __init__(
        self,
        graph: GraphReader,
        linker: Linker,
        models: Models,
        phrases: Phrasebook,
        skills: Sequence[Skill],
        ranker: Ranker = least_recently_used,
        seconds_per_skill: float = SECONDS_PER_SKILL,
        identity: Identity = Identity(),  # noqa: B008 (it is frozen)
        reword: Callable[[Turn, Move], Move] | None = None,
    ) -> None:
        self.ranker = ranker
        self._graph = graph
        self._linker = linker
        self._models = models
        self._phrases = phrases
        self._skills = sorted(
            (skill for skill in skills if skill.name not in identity.skills_off),
            key=lambda skill: -skill.ceiling,
        )
        self._identity = identity
        self._reword = reword or (lambda _, move: move)
        self._watchdog = Watchdog(seconds_per_skill)

    def understand(self, text: str, context: Sequence[str] = (), asked: str | None = None) -> Frame:
        def link(words: str, marked: Marked) -> Sequence[Link]:
            return incidents.survive(
                "linker", lambda: self._linker.link_text(words, context, marked), []
            )

        return understand(text, models=self._models, link=link, asked=asked)

    def warm_up(self) -> None:
        """Load the models and indexes now, so that the first user does not wait for them."""
        self._graph.refresh()
        self._linker.refresh()
        self._models.encoder.encode("hello")
        ranker_for(self._graph, self._models).warm_up()
        self.understand("we drove along the coast of portugal")

    def refresh(self) -> bool:
        """Take up edits and ingests. False if the graph cannot be reached."""
        try:
            self._graph.refresh()
        except Exception as error:
            incidents.record("graph", "failed", error)
            return False
        incidents.survive("linker", self._linker.keep_up, None)
        return True

    def greet(self, conversation_id: str, state: State, now: int) -> TakenTurn:
        has_graph = self.refresh()
        hello = Frame(text="", request="", intent=Intent.GREET)
        return self._answer(conversation_id, self._turn(hello, state, None, now), has_graph)

    def take_turn(
        self, state: State, last: Reply, text: str, confidence: float | None, now: int
    ) -> TakenTurn:
        has_graph = self.refresh()
        state = state.model_copy(update={"turn": state.turn + 1})
        heard = self._hear(text, state, last)
        if confidence is not None and confidence < MIN_CONFIDENCE and not heard.concern:
            heard = Frame(text=text, request="", intent=Intent.MISHEARD)
        return self._take(self._turn(heard, state, last, now), last.conversation_id, has_graph)

    def answer_apart(self, question: str, now: int) -> Move:
        """The response to words that are known to be a question."""
        heard = self.understand(question)
        if heard.intent not in (Intent.COMPARE, Intent.CONNECTION):
            heard = replace(heard, intent=Intent.QUESTION, also=frozenset())
        turn = self.turn_apart(heard, Memory(), now)
        moves = self._watchdog.run(lambda each: Planner(self._skills, self.ranker, each).plan(turn))
        return self._reword(turn, moves[0])

    def turn_apart(self, heard: Frame, memory: Memory, now: int) -> Turn:
        """A turn of no conversation, for a program that asks for one thing."""
        self._graph.refresh()
        self._linker.keep_up()
        turn = self._turn(heard, State(seed=0, turn=1, memory=memory), None, now)
        return replace(turn, heard=resolve_references(turn))

    def _hear(self, text: str, state: State, last: Reply) -> Frame:
        understood = partial(self.understand, text, state.recent_topics, last.prompt or None)
        return incidents.survive("understanding", understood, None) or without_the_model(text)

    def _take(self, turn: Turn, conversation_id: str, has_graph: bool) -> TakenTurn:
        whole, last = turn.heard, turn.last_reply
        said: Sequence[Move] = ()
        first = self._hear(whole.before, turn.state, last) if whole.before and last else None
        if first and first.intent in TELLING and whole.intent in TELLING:
            taken = self._take(replace(turn, heard=first), conversation_id, has_graph)
            # A name in the first part is left to be welcomed with the second.
            known = taken.state.memory.model_copy(update={"name": turn.state.memory.name})
            second = replace(whole, user_name=whole.user_name or taken.heard.user_name)
            turn = replace(turn, heard=second, state=after_noting(turn.state, known))
        elif first and first.intent is whole.intent:
            taken = self._take(replace(turn, heard=first), conversation_id, has_graph)
            if taken.reply.outcome is Outcome.ASKED:
                return replace(taken, heard=whole)
            # The second question may lean on the first one's answer, as if it came a turn later.
            second = self._hear(whole.request, taken.state, taken.reply)
            turn, said = self._turn(second, taken.state, taken.reply, turn.now), taken.moves
        if has_graph:
            resolved = partial(resolve_references, turn)
            turn = replace(turn, heard=incidents.survive("references", resolved, turn.heard))
        taken = self._answer(conversation_id, turn, has_graph, said)
        return replace(taken, heard=replace(taken.heard, text=whole.text))

    def _turn(self, heard: Frame, state: State, last: Reply | None, now: int) -> Turn:
        return Turn(
            heard=heard,
            state=state,
            graph=self._graph,
            linker=self._linker,
            models=self._models,
            phrases=self._phrases,
            identity=self._identity,
            now=now,
            last_reply=last,
        )

    def _answer(
        self, conversation_id: str, turn: Turn, has_graph: bool, said: Sequence[Move] = ()
    ) -> TakenTurn:
        """`said` opens the reply, and is already in the turn's state."""
        note = incidents.survive("memory", lambda: noted(turn), None) if has_graph else None
        if note:
            turn = replace(turn, state=after_noting(turn.state, note.memory))
        edition = self._graph.edition()

        def plan(attempt: Attempt) -> tuple[list[Move], list[Candidate]]:
            attempt.lost_graph = not has_graph
            planner = Planner(self._skills, self.ranker, attempt)
            return planner.plan(turn), planner.weighed

        moves, weighed = self._watchdog.run(plan)
        if has_graph:
            moves[0] = self._reword(turn, moves[0])
            moves[-1] = incidents.survive("graph", lambda: _suggesting(turn, moves[-1]), moves[-1])
        if note and note.text and moves[0].priority < Priority.CONTROL:
            moves = [Move(skill="memory", priority=Priority.OPEN, text=note.text), *moves]
        state = after_turn(turn, moves, " ".join(parts_of(moves)))
        state.edition = edition
        focus = None
        if has_graph:
            focus = incidents.survive("graph", lambda: replace(turn, state=state).focus, None)
        moves = [*(move for move in said if move.text != moves[0].text), *moves]
        reply = reply_from(conversation_id, turn, moves, focus)
        return TakenTurn(reply, state, turn.heard, weighed, moves)


def _suggesting(turn: Turn, move: Move) -> Move:
    has_its_own = move.suggestions or move.safety or move.ends
    return move if has_its_own else replace(move, suggestions=usual_suggestions(turn))
