"""Answers factual questions from Wikidata, or admits that it cannot."""

from collections.abc import Iterable
from dataclasses import replace

from dialog.knowledge.answers import Finding, find_fact
from dialog.knowledge.choices import clarification
from dialog.knowledge.grammar import name_of
from dialog.knowledge.telling import Told
from dialog.knowledge.tour import has_more, inviting
from dialog.move import Move, Priority
from dialog.skill import Skill
from dialog.turn import Turn
from dialog.understanding.types import Intent
from graph.model import Topic

# Questions about the world that are worded like something else: "what do you speak in Peru".
_MAY_ASK = (Intent.ASK_BOT, Intent.STATEMENT)


class Facts(Skill):
    name = "facts"
    ceiling = Priority.CLARIFY

    def respond(self, turn: Turn) -> Iterable[Move]:
        heard = turn.heard
        is_question = heard.intent is Intent.QUESTION
        may_be_one = heard.intent in _MAY_ASK and heard.links and _has_wh_word(heard.request)
        if heard.concern or not (is_question or may_be_one):
            return
        finding = find_fact(turn, heard.request)
        if finding is None:
            if is_question:
                yield self._admit(turn, turn.say("facts.unknown"), heard.topic)
            return
        asked = {"intent": Intent.QUESTION, "frame": finding.frame, "name": finding.name}
        if finding.options:
            yield clarification(turn, finding.options, asked)
        elif finding.told or is_question:
            move = (
                self._answer(turn, finding, finding.told)
                if finding.told
                else self._lacking(turn, finding)
            )
            yield replace(move, notes={self.name: asked | {"turn": turn.state.turn}})

    def _answer(self, turn: Turn, finding: Finding, told: Told) -> Move:
        in_story = finding.vague and turn.state.story is not None
        move = Move(
            skill=self.name,
            priority=Priority.GUESS if in_story else Priority.ANSWER,
            text=told.text,
            answer=told.answer,
            sources=told.sources,
            path=told.path,
            said=told.keys,
            topic=finding.subject,
            mentions=told.topics[:3],
        )
        # Someone firing questions wants answers, not an invitation after each.
        if turn.state.last_skill == self.name or turn.state.story:
            return move
        if not has_more(turn, finding.subject, told.keys):
            return move
        return inviting(turn, move, finding.subject, "facts.more")

    def _lacking(self, turn: Turn, finding: Finding) -> Move:
        known = finding.route in turn.phrases.data("facts.lacking")
        phrase = f"facts.lacking.{finding.route if known else 'other'}"
        return self._admit(
            turn, turn.say(phrase, subject=name_of(finding.subject)), finding.subject
        )

    def _admit(self, turn: Turn, text: str, topic: Topic | None) -> Move:
        move = Move(skill=self.name, priority=Priority.ADMIT, text=text, topic=topic)
        if turn.state.story and turn.state.story.turn >= turn.state.turn - 1:
            return replace(
                move, offer=turn.state.offer, topic=None, mentions=(topic,) if topic else ()
            )
        if topic and has_more(turn, topic):
            return inviting(turn, move, topic, "facts.instead")
        return replace(move, prompt=turn.say("facts.ask_again"))


def _has_wh_word(request: str) -> bool:
    return not {"who", "what", "which", "where", "when"}.isdisjoint(request.split())
