"""Answers factual questions from Wikidata, or admits that it cannot."""

from collections.abc import Iterable
from dataclasses import replace

from dialog.knowledge.answers import Finding, find_fact
from dialog.knowledge.choices import clarification
from dialog.knowledge.comparison import compare_ages
from dialog.knowledge.grammar import name_of
from dialog.knowledge.telling import Told
from dialog.knowledge.tour import ONTOLOGY, has_more, inviting
from dialog.move import Move, Priority
from dialog.skill import Skill
from dialog.turn import Turn
from dialog.understanding.types import Intent
from graph.model import Topic, TopicKind


class Facts(Skill):
    name = "facts"
    ceiling = Priority.CLARIFY

    def respond(self, turn: Turn) -> Iterable[Move]:
        heard = turn.heard
        if heard.intent is not Intent.QUESTION or heard.concern:
            return
        finding = compare_ages(turn) or find_fact(turn, heard.request)
        if finding is None:
            yield self._admit(turn, turn.say("facts.unknown"), heard.topic)
            return
        asked = {"intent": Intent.QUESTION, "frame": finding.frame, "name": finding.name}
        if finding.options:
            yield clarification(turn, finding.options, asked)
            return
        told = finding.told
        move = self._answer(turn, finding, told) if told else self._lacking(turn, finding)
        yield replace(move, notes={self.name: asked | {"turn": turn.state.turn}})

    def _answer(self, turn: Turn, finding: Finding, told: Told) -> Move:
        in_story = finding.vague and _is_in_story(turn)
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
        if _is_in_story(turn):
            return move
        # Someone firing questions wants answers, not an invitation after each.
        is_quiet = turn.state.last_skill in (self.name, ONTOLOGY)
        can_invite = not is_quiet and has_more(turn, finding.subject, told.keys)
        return inviting(turn, move, finding.subject, "facts.more" if can_invite else None)

    def _lacking(self, turn: Turn, finding: Finding) -> Move:
        if finding.subject.label.islower() or finding.subject.kind is not TopicKind.ITEM:
            return self._admit(turn, turn.say("facts.unknown"), None)
        known = finding.route in turn.phrases.data("facts.lacking")
        phrase = f"facts.lacking.{finding.route if known else 'other'}"
        return self._admit(
            turn, turn.say(phrase, subject=name_of(finding.subject)), finding.subject
        )

    def _admit(self, turn: Turn, text: str, topic: Topic | None) -> Move:
        move = Move(skill=self.name, priority=Priority.ADMIT, text=text, topic=topic)
        if _is_in_story(turn):
            return replace(
                move, offer=turn.state.offer, topic=None, mentions=(topic,) if topic else ()
            )
        if topic and not topic.label.islower() and has_more(turn, topic):
            return inviting(turn, move, topic, "facts.instead")
        return replace(move, prompt=turn.say("facts.ask_again"))


def _is_in_story(turn: Turn) -> bool:
    story = turn.state.story
    return story is not None and story.turn >= turn.state.turn - 2
