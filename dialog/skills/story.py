"""Going through an article: along its chain, or to a sentence about one of its subjects."""

from collections.abc import Iterable
from dataclasses import replace

from dialog.across.listing import is_return
from dialog.knowledge.referents import is_reference
from dialog.planning.move import Move, Priority
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.posts.attribution import credit
from dialog.posts.retelling import retell, retell_title, summary
from dialog.posts.telling import GO_ON, NOT_STORY, STORY, Telling, post_in_hand
from dialog.saving.state import Ask, Beat, Pending
from dialog.speaking.reply import Outcome, Step
from dialog.understanding.types import Detail, Intent
from graph.model import NEWS_KINDS, Sentence, Topic
from graph.names import name_key

OPINION = Pending(ask=Ask.OPINION)
SENTENCES_BEFORE_ASKING = 3
TURNS_BETWEEN_OPINIONS = 10
DIGRESSION_TURNS = 4
SUBJECT_REACH = 20  # characters


class Story(Skill):
    name = STORY
    takes = (Ask.GO_ON, Ask.OPINION)

    def take_answer(self, turn: Turn, pending: Pending) -> Iterable[Move]:
        telling = Telling.current(turn)
        goes_on = turn.heard.intent is Intent.YES or _wants_more(turn)
        if goes_on and turn.heard.detail is not Detail.SUMMARY and not is_return(turn):
            yield self._advance(telling, Priority.ANSWER, "") if telling else self._withdrawn(turn)

    def respond(self, turn: Turn) -> Iterable[Move]:
        if turn.heard.detail is Detail.SUMMARY:
            yield from self._summary(turn)
            return
        if (telling := Telling.current(turn)) is None:
            return
        heard, is_listening = turn.heard, turn.awaiting(Ask.GO_ON)
        if is_listening and heard.intent in (Intent.REACT, Intent.UNSURE):
            yield self._advance(telling, Priority.CONTINUE, _reaction(telling))
        elif is_listening and _remarks_on_it(telling):
            move = self._advance(telling, Priority.ADMIT, turn.say("story.remark"))
            yield replace(move, beats=(*move.beats, Beat.REMARK_ON_STORY))
        elif priority := _urge_to_resume(telling):
            if telling.following() or priority is Priority.ANSWER:
                back = turn.say("story.resume") if telling.turns_away() else ""
                yield self._advance(telling, priority, back)
        elif heard.intent is Intent.MORE and not _wants_more(turn) and telling.turns_away() <= 1:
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

    def _summary(self, turn: Turn) -> Iterable[Move]:
        """Of the story or page last spoken of, even if some of it has been heard."""
        if not (post := turn.graph.post(post_in_hand(turn) or "")):
            return
        told = summary(turn, post) or retell_title(turn, post)
        if told.text:
            text = turn.say("story.summary", source=credit(turn, post), summary=told.text)
            move = Telling.of(turn, post).move(self.name, Priority.IN_CONTEXT, text, told.sentences)
            yield replace(move, sources=told.sources, outcome=Outcome.TOLD)

    def _advance(self, telling: Telling, priority: Priority, opening: str) -> Move:
        turn, said = telling.turn, telling.next_sentences()
        move = telling.advance(self.name, priority, opening)
        if move.pending != GO_ON or not self._time_to_ask(telling, said[-1]):
            return move
        return replace(
            move,
            prompt=turn.say("story.ask_opinion"),
            suggestions=tuple(turn.phrases.data("story.suggestions.opinion")),
            pending=OPINION,
            said=retell(turn, telling.post, said).keys,
            beats=(Beat.OPINION_ASKED,),
        )

    def _time_to_ask(self, telling: Telling, last: Sentence) -> bool:
        turn, post = telling.turn, telling.post
        is_open_to_views = post.kind in NEWS_KINDS and not post.grave
        if not is_open_to_views or turn.since(Beat.OPINION_ASKED) < TURNS_BETWEEN_OPINIONS:
            return False
        comments = turn.graph.comments(telling.post.id)
        remarked_on = any(comment.position == last.position for comment in comments)
        return (last.step or 0) + 1 >= (2 if remarked_on else SENTENCES_BEFORE_ASKING)

    def _about_subject(self, telling: Telling) -> Iterable[Move]:
        turn, topic = telling.turn, telling.turn.heard.topic
        unsaid = [s for s in telling.sentences if s.standalone and not turn.has_said(s.id)]
        unsaid = [s for s in unsaid if s.form not in NOT_STORY]
        words = f" {name_key(turn.heard.subject or '')} "
        about = [s for s in unsaid if topic and topic.id in s.subjects]
        # Only a story's main sentences are parsed; in the rest, a subject is known by coming first.
        about += [
            s for s in unsaid if words in f" {name_key(s.text)} "[: len(words) + SUBJECT_REACH]
        ]
        if told := retell(turn, telling.post, about[:1]):
            step = Step(start=about[0].id, edge="subject", to=topic.id if topic else words.strip())
            move = telling.move(self.name, Priority.ANSWER, told.text, told.sentences, [step])
            yield replace(move, topic=topic or move.topic)

    def _withdrawn(self, turn: Turn) -> Move:
        return Move(
            skill=self.name,
            priority=Priority.ANSWER,
            text=turn.say("story.withdrawn"),
            outcome=Outcome.DECLINED,
            drops_topic=True,
            hands_over=True,
        )


def _wants_more(turn: Turn) -> bool:
    """Of the story itself, and not of a subject in it."""
    subject = turn.heard.subject
    is_of_the_story = not subject or is_reference(subject) or turn.heard.detail is Detail.STORY
    return turn.heard.intent is Intent.MORE and is_of_the_story


def _urge_to_resume(telling: Telling) -> Priority | None:
    """How surely the user means the story, when its own offer is no longer open."""
    heard, state = telling.turn.heard, telling.turn.state
    if heard.detail is Detail.STORY:
        return Priority.ANSWER
    if not _wants_more(telling.turn) or (state.pending and not telling.turns_away()):
        return None
    lately = telling.turns_away() <= DIGRESSION_TURNS
    if heard.detail is Detail.RESUME:
        return Priority.ANSWER if lately or not state.pending else Priority.GUESS
    about_it = {topic.id for topic in telling.turn.graph.topics_of(telling.post.id)}
    return Priority.GUESS if lately and state.topic in about_it else None


def _remarks_on_it(telling: Telling) -> bool:
    """A remark is a sign of listening, so the story goes on; but not after two in a row."""
    turn, heard = telling.turn, telling.turn.heard
    if heard.intent is not Intent.STATEMENT or heard.about_user:
        return False
    if telling.last_said is None:
        return False
    topics = turn.graph.topics_of(telling.post.id)
    is_first = turn.since(Beat.REMARK_ON_STORY) > 1
    return is_first and all(link.topic in topics for link in heard.links)


def _reaction(telling: Telling) -> str:
    if telling.turn.heard.intent is Intent.UNSURE:
        return telling.turn.say("story.unsure")
    return telling.turn.say("story.reaction_grave") if telling.post.grave else ""
