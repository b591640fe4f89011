"""Browsing the encyclopedia's lead section on a topic, a sentence or two at a time."""

from collections.abc import Iterable

from dialog.knowledge.profile import DESCRIPTION
from dialog.knowledge.telling import said_key
from dialog.planning.move import Move, Priority
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.posts.attribution import publisher_of
from dialog.posts.retelling import retell
from dialog.posts.telling import main_topics
from dialog.saving.state import Ask, Pending
from dialog.speaking.reply import Step
from dialog.understanding.types import Intent
from graph.model import Topic
from language.words import content_words

WORDS_A_TURN = 25


class Encyclopedia(Skill):
    name = "encyclopedia"
    ceiling = Priority.IN_CONTEXT
    takes = (Ask.READ_ON,)

    def take_answer(self, turn: Turn, pending: Pending) -> Iterable[Move]:
        heard, topic = turn.heard, turn.graph.topic(pending.topics[0])
        if topic and heard.intent in (Intent.YES, Intent.MORE) and heard.topic in (None, topic):
            yield from self._read(turn, topic, Priority.ANSWER, "encyclopedia.continues")

    def respond(self, turn: Turn) -> Iterable[Move]:
        """ "What does Wikipedia say about the Moon?" """
        publisher, topic = turn.heard.publisher, turn.heard.topic or turn.focus
        if publisher and topic:
            names = (post.publisher or "" for post in turn.graph.entries_on(topic.id))
            if {*content_words(publisher)} & {*content_words(" ".join([*names, self.name]))}:
                yield from self._read(turn, topic, Priority.IN_CONTEXT, "encyclopedia.opens")

    def lead(self, turn: Turn, topic: Topic | None) -> Iterable[Move]:
        return self._read(turn, topic, Priority.OPEN, "encyclopedia.opens") if topic else ()

    def _read(self, turn: Turn, topic: Topic, priority: Priority, phrase: str) -> Iterable[Move]:
        for post in turn.graph.entries_on(topic.id):
            unsaid = [s for s in turn.graph.sentences(post.id) if not turn.has_said(s.id)]
            defined = said_key(topic, DESCRIPTION)
            is_offered = priority is Priority.OPEN and not turn.graph.is_vouched_for(post.id)
            if turn.has_said(defined) and is_offered:
                unsaid = [s for s in unsaid if s.position > 0]  # the opening would define it again
            is_long = bool(unsaid) and len(unsaid[0].text.split()) >= WORDS_A_TURN
            if not (told := retell(turn, post, unsaid[: 1 if is_long else 2])):
                continue
            more = any(sentence not in told.sentences for sentence in unsaid)
            publisher = publisher_of(turn, post) or turn.say("encyclopedia.unnamed")
            yield Move(
                skill=self.name,
                priority=priority,
                text=turn.say(phrase, publisher=publisher, topic=topic.label, text=told.text),
                prompt=turn.say("encyclopedia.more" if more else "encyclopedia.ended"),
                suggestions=tuple(turn.phrases.data("encyclopedia.suggestions")),
                sources=told.sources,
                path=(Step(start=topic.id, edge="best_post", to=post.id),),
                topic=topic,
                mentions=tuple(main_topics(turn, post.id)[:3]),
                pending=Pending(ask=Ask.READ_ON, topics=(topic.id,)),
                said=(defined, *told.keys),
            )
            return
