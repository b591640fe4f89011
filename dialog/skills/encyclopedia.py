"""Browsing the encyclopedia's lead section on a topic, a sentence or two at a time."""

from collections.abc import Iterable

from dialog.attribution import publisher_of
from dialog.knowledge.profile import DESCRIPTION
from dialog.knowledge.telling import said_key
from dialog.move import Move, Priority
from dialog.reply import Citation, Step
from dialog.skill import Skill
from dialog.state import Ask, Pending
from dialog.telling import main_topics
from dialog.turn import Turn
from dialog.understanding.types import Intent
from graph.model import PostKind, Topic

WORDS_A_TURN = 25


class Encyclopedia(Skill):
    name = "encyclopedia"

    def respond(self, turn: Turn) -> Iterable[Move]:
        heard, offer = turn.heard, turn.awaiting(Ask.READ_ON)
        if offer and heard.intent in (Intent.YES, Intent.MORE):
            topic = turn.graph.topic(offer.topics[0])
            if topic and heard.topic in (None, topic):
                yield from self._read(turn, topic, Priority.CONTINUE, "encyclopedia.continues")
        elif "wikipedia" in heard.request or "encyclopedia" in heard.request:
            named = (link.topic for link in heard.links if link.text.lower() != "wikipedia")
            if topic := next(named, turn.focus):
                yield from self._read(turn, topic, Priority.ANSWER, "encyclopedia.opens")

    def lead(self, turn: Turn, topic: Topic | None) -> Iterable[Move]:
        return self._read(turn, topic, Priority.OPEN, "encyclopedia.opens") if topic else ()

    def _read(self, turn: Turn, topic: Topic, priority: Priority, phrase: str) -> Iterable[Move]:
        for post in turn.graph.best_posts(topic.id, [PostKind.ENCYCLOPEDIA]):
            unsaid = [s for s in turn.graph.sentences(post.id) if not turn.has_said(s.id)]
            defined = said_key(topic, DESCRIPTION)
            if turn.has_said(defined) and priority < Priority.ANSWER:
                unsaid = [s for s in unsaid if s.position > 0]  # the opening would define it again
            if not unsaid or not _describes(post.title, topic):
                continue
            said = unsaid[: 1 if len(unsaid[0].text.split()) >= WORDS_A_TURN else 2]
            more = len(unsaid) > len(said)
            text = " ".join(sentence.text for sentence in said)
            publisher = publisher_of(turn, post) or turn.say("encyclopedia.unnamed")
            yield Move(
                skill=self.name,
                priority=priority,
                text=turn.say(phrase, publisher=publisher, topic=topic.label, text=text),
                prompt=turn.say("encyclopedia.more" if more else "encyclopedia.ended"),
                suggestions=tuple(turn.phrases.data("encyclopedia.suggestions")),
                sources=tuple(Citation.of(post, sentence.quote) for sentence in said),
                path=(Step(start=topic.id, edge="best_post", to=post.id),),
                topic=topic,
                mentions=tuple(main_topics(turn, post.id)[:3]),
                pending=Pending(ask=Ask.READ_ON, topics=(topic.id,)),
                said=(defined, *(sentence.id for sentence in said)),
            )
            return


def _describes(title: str | None, topic: Topic) -> bool:
    """Other entries mention a topic too; only its own is read."""
    return title in (topic.label, topic.wikipedia_title, *topic.aliases)
