"""Answers factual questions from Wikidata, or admits that it cannot."""

import re
from collections.abc import Iterable
from dataclasses import replace

from dialog.knowledge.answers import Finding, find_fact
from dialog.knowledge.choices import clarification
from dialog.knowledge.comparison import compare_ages
from dialog.knowledge.grammar import name_of
from dialog.knowledge.profile import description
from dialog.knowledge.telling import Told
from dialog.knowledge.tour import ONTOLOGY, has_more, inviting
from dialog.move import Move, Priority
from dialog.reply import Answer, Outcome
from dialog.skill import Skill
from dialog.telling import GO_ON
from dialog.turn import Turn
from dialog.understanding.types import Intent
from graph.model import Topic, TopicKind

STORY_IN_MIND = 2  # replies
_MAKERS = ("P50", "P57", "P175")
_UPBRINGING = re.compile(r"\b(?:raised|gr[eo]w(?:ing)? up)\b")
_SOMEONE = re.compile(r"\b(?:he|him|his|she|her)\b")
_CREDIT = re.compile(r"\b(?:novel|books?|play|story|film|album|song|directed|written) by ([^,(;]+)")


class Facts(Skill):
    name = "facts"
    ceiling = Priority.CLARIFY

    def respond(self, turn: Turn) -> Iterable[Move]:
        heard = turn.heard
        if heard.intent is not Intent.QUESTION or heard.concern:
            return
        is_unfinished = re.fullmatch(r"what is the (capital|currency|population)", heard.request)
        request = f"{heard.request} of that" if is_unfinished else heard.request
        finding = compare_ages(turn) or find_fact(turn, request)
        has_subject = heard.links or _SOMEONE.search(heard.request)
        if finding is None and not has_subject and turn.state.last_skill in (self.name, ONTOLOGY):
            finding = find_fact(turn, f"{heard.request} of that")  # "who were the members"
        if finding is None:
            last = turn.last_reply
            in_mind = heard.links or (last and last.sources)
            yield self._admit(turn, turn.say("facts.unknown"), heard.topic if in_mind else None)
            return
        if finding.options:
            yield clarification(turn, finding.options, finding.name)
            return
        told = finding.told
        if told and finding.route == "P19" and _UPBRINGING.search(finding.frame):
            told = Told(turn.say("facts.only_birthplace")) + told
        move = self._answer(turn, finding, told) if told else self._lacking(turn, finding)
        yield move

    def _answer(self, turn: Turn, finding: Finding, told: Told) -> Move:
        in_story = finding.vague and turn.is_in_story(STORY_IN_MIND)
        move = Move(
            skill=self.name,
            priority=Priority.GUESS if in_story else Priority.ANSWER,
            text=told.text,
            outcome=Outcome.ANSWERED,
            answer=told.answer,
            sources=told.sources,
            path=told.path,
            said=told.keys,
            topic=finding.subject,
            mentions=told.topics[:3],
        )
        if turn.is_in_story(STORY_IN_MIND):
            return move
        # Someone firing questions wants answers, not an invitation after each.
        is_quiet = turn.state.last_skill in (self.name, ONTOLOGY)
        is_name = not finding.subject.label.islower()
        can_invite = is_name and not is_quiet and has_more(turn, finding.subject, told.keys)
        return inviting(turn, move, finding.subject, "facts.more" if can_invite else None)

    def _lacking(self, turn: Turn, finding: Finding) -> Move:
        if finding.subject.label.islower() or finding.subject.kind is not TopicKind.ITEM:
            return self._admit(turn, turn.say("facts.unknown"), None)
        if finding.route in _MAKERS and (move := self._by_description(turn, finding)):
            return move
        known = finding.route in turn.phrases.data("facts.lacking")
        phrase = f"facts.lacking.{finding.route if known else 'other'}"
        text = turn.say(phrase, subject=name_of(finding.subject))
        return self._admit(turn, text, finding.subject, "facts.other_things")

    def _by_description(self, turn: Turn, finding: Finding) -> Move | None:
        """No statement names the author, but "a novel by Yann Martel" does."""
        told = description(turn, finding.subject)
        credit = _CREDIT.search(told.text.removesuffix(".")) if told else None
        is_film = bool(credit and credit[0].startswith(("film", "directed")))
        if not told or not credit or is_film != (finding.route == "P57"):
            return None
        makers = tuple(turn.graph.topics_named(credit[1])[:1])
        maker_id = next((each.id for each in makers if each.kind is TopicKind.ITEM), None)
        move = self._answer(turn, finding, told)
        return replace(move, answer=(Answer(id=maker_id, value=credit[1]),), mentions=makers)

    def _admit(
        self, turn: Turn, text: str, topic: Topic | None, instead: str = "facts.instead"
    ) -> Move:
        move = Move(
            skill=self.name,
            priority=Priority.ADMIT,
            text=text,
            outcome=Outcome.DECLINED,
            topic=topic,
        )
        if turn.is_in_story(STORY_IN_MIND):
            offer, mentions = turn.state.pending, (topic,) if topic else ()
            prompt = turn.say("story.offer_again" if offer == GO_ON else "facts.ask_again")
            return replace(move, prompt=prompt, pending=offer, topic=None, mentions=mentions)
        if topic and not topic.label.islower() and has_more(turn, topic):
            return inviting(turn, move, topic, instead)
        return replace(move, prompt=turn.say("facts.ask_again"))
