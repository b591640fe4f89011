"""Going through an article: along its chain, or to a sentence about one of its subjects."""

import re
from collections.abc import Iterable
from dataclasses import replace

from dialog.finding import names_a_subject
from dialog.move import Move, Priority
from dialog.reply import Step
from dialog.skill import Skill
from dialog.state import Ask, Beat, Pending
from dialog.telling import GO_ON, STORY, Telling
from dialog.turn import Turn
from dialog.understanding.types import Intent
from graph.model import Sentence, Topic
from graph.names import name_key

OPINION = Pending(ask=Ask.OPINION)
SENTENCES_BEFORE_ASKING = 3
TURNS_BETWEEN_OPINIONS = 10
DIGRESSION_TURNS = 4
SUBJECT_REACH = 20  # characters

_NAMES_THE_STORY = re.compile(r"\b(story|article|news|where (we|you) (were|left))\b")
_WHAT_NEXT = re.compile(r"(and |so |then )*what happen(ed|s)( next| then| after that)?")
_RESUMES = re.compile(r"\b((go|carry|keep) (on|going)|continue|resume)\b")


class Story(Skill):
    name = STORY

    def respond(self, turn: Turn) -> Iterable[Move]:
        if turn.state.story is None:
            return
        heard, offer = turn.heard, turn.awaiting(Ask.GO_ON, Ask.OPINION)
        telling = Telling.current(turn)
        wants_more = heard.intent is Intent.MORE and not names_a_subject(turn)
        wants_more |= bool(_WHAT_NEXT.fullmatch(heard.request))
        if telling is None:
            if offer and (wants_more or heard.intent is Intent.YES):
                yield self._withdrawn(turn)
        elif offer and (wants_more or heard.intent is Intent.YES):
            yield self._advance(telling, Priority.ANSWER, "")
        elif offer == GO_ON and heard.intent in (Intent.REACT, Intent.UNSURE):
            yield self._advance(telling, Priority.CONTINUE, _reaction(telling))
        elif offer == GO_ON and _remarks_on_it(telling):
            move = self._advance(telling, Priority.ADMIT, turn.say("story.remark"))
            yield replace(move, beats=(*move.beats, Beat.REMARK_ON_STORY))
        elif priority := _urge_to_resume(telling, wants_more):
            if telling.following() or priority is Priority.ANSWER:
                back = turn.say("story.resume") if telling.turns_away() else ""
                yield self._advance(telling, priority, back)
        elif heard.intent is Intent.MORE and names_a_subject(turn) and telling.turns_away() <= 1:
            yield from self._about_subject(telling)

    def lead(self, turn: Turn, topic: Topic | None) -> Iterable[Move]:
        """After an aside, offer the unfinished story again rather than start something new."""
        telling = Telling.current(turn)
        if telling is None or telling.turns_away() or not telling.following():
            return
        heard = turn.heard
        wants_another = heard.topic or heard.category or heard.intent is Intent.STATEMENT
        if not wants_another and turn.since(Beat.STORY_OFFERED_AGAIN) > 1:
            move = telling.move(self.name, Priority.PREFERRED, "")
            prompt = turn.say("story.offer_again")
            yield replace(
                move, prompt=prompt, sources=(), said=(), beats=(Beat.STORY_OFFERED_AGAIN,)
            )

    def _advance(self, telling: Telling, priority: Priority, opening: str) -> Move:
        turn, said = telling.turn, telling.next_sentences()
        move = telling.advance(self.name, priority, opening)
        if move.pending != GO_ON or not self._time_to_ask(telling, said):
            return move
        return replace(
            move,
            prompt=turn.say("story.ask_opinion"),
            suggestions=tuple(turn.phrases.data("story.suggestions.opinion")),
            pending=OPINION,
            said=tuple(sentence.id for sentence in said),
            beats=(Beat.OPINION_ASKED,),
        )

    def _time_to_ask(self, telling: Telling, said: list[Sentence]) -> bool:
        turn, last = telling.turn, said[-1]
        if telling.post.grave or turn.since(Beat.OPINION_ASKED) < TURNS_BETWEEN_OPINIONS:
            return False
        comments = turn.graph.comments(telling.post.id)
        remarked_on = any(comment.position == last.position for comment in comments)
        return (last.step or 0) + 1 >= (2 if remarked_on else SENTENCES_BEFORE_ASKING)

    def _about_subject(self, telling: Telling) -> Iterable[Move]:
        turn, topic = telling.turn, telling.turn.heard.topic
        unsaid = [s for s in telling.sentences if s.standalone and not turn.has_said(s.id)]
        words = f" {name_key(turn.heard.subject or '')} "
        about = [s for s in unsaid if topic and topic.id in s.subjects]
        # Only a story's main sentences are parsed; in the rest, a subject is known by coming first.
        about += [
            s for s in unsaid if words in f" {name_key(s.text)} "[: len(words) + SUBJECT_REACH]
        ]
        for sentence in about[:1]:
            path = [
                Step(start=sentence.id, edge="subject", to=topic.id if topic else words.strip())
            ]
            move = telling.move(self.name, Priority.ANSWER, sentence.text, [sentence], path)
            yield replace(move, topic=topic or move.topic)

    def _withdrawn(self, turn: Turn) -> Move:
        return Move(
            skill=self.name,
            priority=Priority.ANSWER,
            text=turn.say("story.withdrawn"),
            drops_topic=True,
            hands_over=True,
        )


def _urge_to_resume(telling: Telling, wants_more: bool) -> Priority | None:
    """How surely the user means the story, when its own offer is no longer open."""
    heard, state = telling.turn.heard, telling.turn.state
    goes_back = heard.intent in (Intent.MORE, Intent.GO_BACK, Intent.TALK_ABOUT)
    if goes_back and not heard.links and _NAMES_THE_STORY.search(heard.request):
        return Priority.ANSWER
    if not wants_more or (state.pending and not telling.turns_away()):
        return None
    lately = telling.turns_away() <= DIGRESSION_TURNS
    if _RESUMES.search(heard.request):
        return Priority.ANSWER if lately or not state.pending else Priority.GUESS
    about_it = {topic.id for topic in telling.turn.graph.topics_of(telling.post.id)}
    return Priority.GUESS if lately and state.topic in about_it else None


def _remarks_on_it(telling: Telling) -> bool:
    """A remark is a sign of listening, so the story goes on; but not after two in a row."""
    turn, heard = telling.turn, telling.turn.heard
    if heard.intent is not Intent.STATEMENT or heard.about_user:
        return False
    if telling.last_said is None or heard.text.rstrip().endswith("?"):
        return False
    topics = turn.graph.topics_of(telling.post.id)
    is_first = turn.since(Beat.REMARK_ON_STORY) > 1
    return is_first and all(link.topic in topics for link in heard.links)


def _reaction(telling: Telling) -> str:
    if telling.turn.heard.intent is Intent.UNSURE:
        return telling.turn.say("story.unsure")
    return telling.turn.say("story.reaction_grave") if telling.post.grave else ""
