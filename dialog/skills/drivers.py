"""Questions that keep a topic going, and the short answers that people give to them."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from dialog.finding import is_taken_up_as_a_like
from dialog.move import Move, Priority
from dialog.skill import Skill
from dialog.social.asking import LISTENING, QUESTIONS, asked_lately, with_question
from dialog.social.interests import going_on_with, has_more_on, liking, taste_named
from dialog.social.listening import Entry
from dialog.state import Ask
from dialog.turn import Turn
from dialog.understanding.types import Intent
from graph.model import Topic, TopicKind
from language.categories import category_named
from language.linking.kinds import Kind, head_phrase, kind_named, kind_of

SHORT_ANSWER = 5  # words

# The user wants to be told something, not asked.
_WANTS_CONTENT = {
    Intent.NEWS,
    Intent.FACT,
    Intent.JOKE,
    Intent.THOUGHT,
    Intent.YOU_CHOOSE,
    Intent.QUESTION,
    Intent.MORE,
    Intent.YES,
}
_NAMING = (Intent.TALK_ABOUT, Intent.LIKE, Intent.STATEMENT, Intent.YES, Intent.NONSENSE)
_NOT_A_NAME = re.compile(r"\b(i|you|your|it|that|this|is|are|not|nothing|what|please)\b|\d{5}")
_HEDGES = re.compile(
    r"\b(probably|maybe|definitely|i (think|guess|would say)|(it )?(has to|would) be)\b"
)
_REQUEST = re.compile(r"\b(about|discuss|describe|back to|switch to|let us)\b")


class Drivers(Skill):
    name = "drivers"
    ceiling = Priority.CONTROL

    def respond(self, turn: Turn) -> Iterable[Move]:
        heard, offer = turn.heard, turn.awaiting(Ask.ABOUT_USER)
        if offer is None or heard.offensive or _is_request(turn):
            return
        key = f"{QUESTIONS}.{offer.entry}"
        entry = turn.phrases.data(key)
        expects = entry.get("expects")
        if expects and heard.intent in _NAMING and (topic := _named(turn, expects)):
            yield self._take_name(turn, entry, topic)
        elif (
            heard.intent is Intent.YES
            and offer.entry == LISTENING.entry
            and heard.text.count(" ") > 2
        ):
            yield self._staying(turn, entry, "drivers.told")  # "yes, it was amazing"
        elif heard.intent is Intent.YES and "yes" in entry:
            move = self._staying(turn, entry, f"{key}.yes")
            yield with_question(turn, move, entry.get("then"), turn.focus) or move
        elif heard.intent is Intent.YES and expects and offer.times:
            yield self._staying(turn, entry, "drivers.unsure")
        elif heard.intent is Intent.YES and expects:
            again = offer.model_copy(update={"times": 1})
            move = Move(skill=self.name, priority=Priority.CONTINUE, text="", pending=again)
            yield replace(move, prompt=turn.say("drivers.which"))
        elif heard.intent is Intent.NO:
            yield self._staying(turn, entry, f"{key}.no" if "no" in entry else "drivers.declined")
        elif heard.intent is Intent.UNSURE:
            yield self._staying(turn, entry, "drivers.unsure")
        elif expects and expects != "topic" and _names_something_unknown(turn):
            yield self._staying(turn, entry, "drivers.unknown")

    def lead(self, turn: Turn, topic: Topic | None) -> Iterable[Move]:
        # Someone who has just said that they like films is best asked which.
        is_named = topic is not None and topic == turn.heard.category
        just_liked = is_named and turn.state.last_skill in (self.name, "memory")
        too_soon = asked_lately(turn) and not just_liked
        if too_soon or turn.sombre or turn.heard.intent in _WANTS_CONTENT:
            return
        if topic and is_named and not just_liked and has_more_on(turn, topic):
            return  # they asked to hear about it
        if topic and topic.kind is not TopicKind.CATEGORY and not _was_discussed(turn, topic):
            return
        table = turn.phrases.data(QUESTIONS)
        names = [name for name, entry in table.items() if _suits(turn, entry, topic)]
        turn.dice(self.name).shuffle(names)
        blank = Move(
            skill=self.name,
            priority=Priority.PREFERRED if just_liked else Priority.OPEN,
            text=_opening(turn, topic),
            drops_topic=topic is None,
        )
        yield from islice(
            filter(None, (with_question(turn, blank, name, topic) for name in names)), 1
        )

    def _take_name(self, turn: Turn, entry: Entry, topic: Topic) -> Move:
        is_like = entry.get("is_like", True)
        # A person may be anyone at all, so the choice gets no praise.
        phrase = "named" if is_like and kind_of(topic) is not Kind.PERSON else "noted"
        move = Move(
            skill=self.name,
            # The question has settled which namesake is meant, so it outranks a clarification.
            priority=Priority.CONTROL if turn.heard.rivals else Priority.CLARIFY,
            text=turn.say(f"drivers.{phrase}"),
            memory=liking(turn.state.memory, [topic]) if is_like else None,
        )
        return going_on_with(turn, move, topic)

    def _staying(self, turn: Turn, entry: Entry, phrase: str) -> Move:
        """Acknowledge the answer, and go on within the question's category."""
        move = Move(skill=self.name, priority=Priority.CONTINUE, text=turn.say(phrase))
        if turn.sombre:
            return move
        category = category_named(entry.get("category", ""))
        topic = category if category and has_more_on(turn, category) else None
        return replace(move, topic=topic, hands_over=True)


def _opening(turn: Turn, topic: Topic | None) -> str:
    if topic is None:
        return turn.say("drivers.aside")
    return (
        turn.say("drivers.liked", topic=topic.label) if is_taken_up_as_a_like(turn, topic) else ""
    )


def _is_request(turn: Turn) -> bool:
    """Tells "tell me about Jaws" from the bare answer "Jaws"."""
    frame = turn.heard.request.replace(turn.heard.subject or "", "")
    return turn.heard.intent is Intent.TALK_ABOUT and _REQUEST.search(frame) is not None


def _named(turn: Turn, expects: str) -> Topic | None:
    """What a short answer names, if it is the kind of thing that was asked for."""
    heard = turn.heard
    if heard.intent is Intent.YES:  # never the band Yes, but perhaps "yes, Inception"
        rest = heard.text.partition(",")[2].strip().lower()
        link = turn.linker.link_name(rest) if rest and not _NOT_A_NAME.search(rest) else None
        return link.topic if link and _is_one_of(link.topic, expects) else None
    if expects == "topic":
        return taste_named(turn)
    meanings = [
        heard.topic,
        *heard.rivals,
        *(t for link in heard.links for t in (link.topic, *link.rivals)),
    ]
    if not heard.links:  # a name made of ordinary words, such as "queen" or "jaws"
        words = _HEDGES.sub("", heard.subject or heard.request).strip()
        links = (turn.linker.link_name(f"the {noun} {words}") for noun in expects.split())
        meanings += [link.topic for link in links if link]
    return next((t for t in meanings if t and _is_one_of(t, expects)), None)


def _is_one_of(topic: Topic, nouns: str) -> bool:
    return any(kind_of(topic) & kind_named(noun) for noun in nouns.split())


def _names_something_unknown(turn: Turn) -> bool:
    heard = turn.heard
    words = heard.subject or heard.request
    is_name = len(words.split()) <= SHORT_ANSWER and not _NOT_A_NAME.search(words)
    tells = heard.intent in (Intent.STATEMENT, Intent.LIKE, Intent.TALK_ABOUT)
    return tells and is_name and not (heard.topic or heard.category or heard.text.endswith("?"))


def _was_discussed(turn: Turn, topic: Topic) -> bool:
    """A question comes after something was said on the topic, never in place of it."""
    last = turn.last_reply
    if turn.heard.intent in (Intent.STATEMENT, Intent.LIKE):
        return False  # "I can't stop watching it" has answered "Have you seen it?"
    return bool(last and last.sources and last.topic and last.topic.id == topic.id)


def _suits(turn: Turn, entry: Entry, topic: Topic | None) -> bool:
    category = category_named(entry.get("category", ""))
    if topic is None:
        return category is not None and has_more_on(turn, category)
    if topic.kind is TopicKind.CATEGORY:
        return category == topic
    nouns = entry.get("about", "").split()
    roles = set(head_phrase(topic.description or "").lower().split())
    is_person = kind_of(topic) is Kind.PERSON
    return any(noun in roles if is_person else kind_named(noun) & kind_of(topic) for noun in nouns)
