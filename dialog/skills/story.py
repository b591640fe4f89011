"""Going through an article: along its chain, or to a sentence about one of its subjects."""

import re
from collections.abc import Iterable
from dataclasses import replace

from dialog.move import Move, Priority
from dialog.reply import Step
from dialog.skill import Skill
from dialog.state import Offer
from dialog.telling import GO_ON, STORY, Telling
from dialog.turn import Turn
from dialog.understanding.types import Intent
from graph.model import Sentence

OPINION = Offer(skill=STORY, action="opinion")
SHORT_SENTENCE_WORDS = 14
SENTENCES_BEFORE_ASKING = 3
TURNS_BETWEEN_OPINIONS = 10
DIGRESSION_TURNS = 4

_NAMES_THE_STORY = re.compile(r"\b(story|article|news|where (we|you) (were|left))\b")
_RESUMES = re.compile(r"\b((go|carry|keep) (on|going)|continue|resume)\b")


class Story(Skill):
    name = STORY

    def respond(self, turn: Turn) -> Iterable[Move]:
        if turn.state.story is None:
            return
        heard, offer = turn.heard, turn.offer_from(self.name)
        telling = Telling.current(turn)
        wants_more = heard.intent is Intent.MORE and not _names_a_subject(turn)
        if telling is None:
            if offer and (wants_more or heard.intent is Intent.YES):
                yield self._withdrawn(turn)
        elif offer and (wants_more or heard.intent is Intent.YES):
            yield self._advance(telling, Priority.ANSWER, "")
        elif offer == GO_ON and heard.intent in (Intent.REACT, Intent.UNSURE):
            if heard.sentiment >= 0 or telling.post.grave:
                yield self._advance(telling, Priority.CONTINUE, _reaction(telling))
        elif priority := _urge_to_resume(telling, wants_more):
            if telling.following() or priority is Priority.ANSWER:
                back = turn.say("story.resume") if telling.turns_away() else ""
                yield self._advance(telling, priority, back)
        elif heard.intent in (Intent.MORE, Intent.TALK_ABOUT) and not telling.turns_away():
            yield from self._about_subject(telling)

    def _advance(self, telling: Telling, priority: Priority, opening: str) -> Move:
        turn, said = telling.turn, _next_sentences(telling)
        if not said:
            return telling.move(self.name, priority, turn.say("story.nothing_left"))
        text = " ".join([opening, *(sentence.text for sentence in said)]).strip()
        move = telling.move(self.name, priority, text, said, telling.steps(said))
        if move.offer != GO_ON or not self._time_to_ask(telling, said):
            return move
        return replace(
            move,
            prompt=turn.say("story.ask_opinion"),
            suggestions=tuple(turn.phrases.data("story.suggestions.opinion")),
            offer=OPINION,
            said=tuple(sentence.id for sentence in said),
            notes={self.name: {"asked": turn.state.turn}},
        )

    def _time_to_ask(self, telling: Telling, said: list[Sentence]) -> bool:
        turn, last = telling.turn, said[-1]
        asked = turn.notes(self.name).get("asked")
        if telling.post.grave or (asked and turn.state.turn - asked < TURNS_BETWEEN_OPINIONS):
            return False
        comments = turn.graph.comments(telling.post.id)
        remarked_on = any(comment.position == last.position for comment in comments)
        return (last.step or 0) + 1 >= (2 if remarked_on else SENTENCES_BEFORE_ASKING)

    def _about_subject(self, telling: Telling) -> Iterable[Move]:
        turn, topic = telling.turn, telling.turn.heard.topic
        if topic is None or turn.heard.intent is not Intent.MORE:
            return
        for sentence in telling.sentences:
            if topic.id in sentence.subjects and sentence.standalone:
                if turn.has_said(sentence.id):
                    continue
                path = [Step(start=sentence.id, edge="subject", to=topic.id)]
                move = telling.move(self.name, Priority.ANSWER, sentence.text, [sentence], path)
                yield replace(move, topic=topic)
                return

    def _withdrawn(self, turn: Turn) -> Move:
        return Move(
            skill=self.name,
            priority=Priority.ANSWER,
            text=turn.say("story.withdrawn"),
            drops_topic=True,
            hands_over=True,
        )


def _names_a_subject(turn: Turn) -> bool:
    subject = turn.heard.subject
    return not (
        not subject or subject in ("it", "that", "this") or _NAMES_THE_STORY.search(subject)
    )


def _urge_to_resume(telling: Telling, wants_more: bool) -> Priority | None:
    """How surely the user means the story, when its own offer is no longer open."""
    heard, state = telling.turn.heard, telling.turn.state
    goes_back = heard.intent in (Intent.MORE, Intent.GO_BACK, Intent.TALK_ABOUT)
    if goes_back and not heard.links and _NAMES_THE_STORY.search(heard.request):
        return Priority.ANSWER
    if not wants_more or (state.offer and not telling.turns_away()):
        return None
    lately = telling.turns_away() <= DIGRESSION_TURNS
    if _RESUMES.search(heard.request):
        return Priority.ANSWER if lately or not state.offer else Priority.GUESS
    about_it = {topic.id for topic in telling.turn.graph.topics_of(telling.post.id)}
    return Priority.GUESS if lately and state.topic in about_it else None


def _next_sentences(telling: Telling) -> list[Sentence]:
    first = telling.following()
    if first is None:
        return []
    second = telling.following([first])
    too_slight = len(first.text.split()) < SHORT_SENTENCE_WORDS
    # A sentence that leans on the one before it would dangle after a pause.
    if second and not second.teaser and (too_slight or not second.standalone):
        return [first, second]
    return [first]


def _reaction(telling: Telling) -> str:
    if telling.turn.heard.intent is Intent.UNSURE:
        return telling.turn.say("story.unsure")
    return telling.turn.say("story.reaction_grave" if telling.post.grave else "story.reaction")
