"""Questions that keep a topic going, and the short answers that people give to them."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from dialog.knowledge.referents import is_reference
from dialog.planning.move import Move, Priority
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.posts.finding import is_taken_up_as_a_like
from dialog.saving.state import Ask, Pending
from dialog.social.asking import LISTENING, QUESTIONS, asked_lately, with_question
from dialog.social.interests import going_on_with, has_more_on, liking, taste_named
from dialog.social.listening import Entry
from dialog.speaking.reply import Outcome
from dialog.understanding.small_talk import AboutUser
from dialog.understanding.types import Detail, Intent
from graph.model import Topic, TopicKind
from language.categories import category_named
from language.linking.kinds import Kind, head_phrase, kind_named, kind_of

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
_FACTS_OF_LIFE = (AboutUser.JOB, AboutUser.STUDY, AboutUser.HOME, AboutUser.AGE, AboutUser.RELATIVE)


class Drivers(Skill):
    name = "drivers"
    takes = (Ask.ABOUT_USER,)

    def take_answer(self, turn: Turn, pending: Pending) -> Iterable[Move]:
        heard = turn.heard
        is_request = heard.intent is Intent.TALK_ABOUT and heard.detail is not Detail.BARE
        # "I'm a plumber in Leeds" names a place, but does not say what they are into.
        if heard.offensive or is_request or heard.about_user in _FACTS_OF_LIFE:
            return
        key = f"{QUESTIONS}.{pending.entry}"
        entry = turn.phrases.data(key)
        expects, is_yes = entry.get("expects"), heard.intent is Intent.YES
        if expects and heard.intent in _NAMING and (topic := _named(turn, expects)):
            yield self._take_name(turn, entry, topic)
        elif is_yes and pending.entry == LISTENING.entry and heard.also:
            yield self._staying(turn, entry, "drivers.told")  # "yes, it was amazing"
        elif is_yes and "yes" in entry:
            move = self._staying(turn, entry, f"{key}.yes")
            yield with_question(turn, move, entry.get("then"), turn.focus) or move
        elif is_yes and expects and not pending.times and not heard.subject:
            again = pending.model_copy(update={"times": 1})
            yield replace(self._move(""), prompt=turn.say("drivers.which"), pending=again)
        elif heard.intent is Intent.NO:
            yield self._staying(turn, entry, f"{key}.no" if "no" in entry else "drivers.declined")
        elif expects and expects != "topic" and _names_something_unknown(turn):
            yield self._staying(turn, entry, "drivers.unknown")
        elif heard.intent is Intent.UNSURE or (is_yes and expects):
            yield self._staying(turn, entry, "drivers.unsure")

    def lead(self, turn: Turn, topic: Topic | None) -> Iterable[Move]:
        # Someone who has just said that they like films is best asked which.
        is_named = topic is not None and topic == turn.heard.category
        just_liked = is_named and Intent.LIKE in turn.heard.acts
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

    def _move(self, text: str) -> Move:
        return Move(skill=self.name, priority=Priority.ANSWER, text=text, outcome=Outcome.SOCIAL)

    def _take_name(self, turn: Turn, entry: Entry, topic: Topic) -> Move:
        is_like = entry.get("is_like", True) and turn.graph.rule.may_say_liked(topic)
        # A person may be anyone at all, so the choice gets no praise.
        phrase = "named" if is_like and kind_of(topic) is not Kind.PERSON else "noted"
        memory = liking(turn.state.memory, [topic]) if is_like else None
        move = replace(self._move(turn.say(f"drivers.{phrase}")), memory=memory)
        return going_on_with(turn, move, topic)

    def _staying(self, turn: Turn, entry: Entry, phrase: str) -> Move:
        """Acknowledge the answer, and go on within the question's category."""
        move = self._move(turn.say(phrase))
        if turn.sombre:
            return move
        category = category_named(entry.get("category", ""))
        topic = category if category and has_more_on(turn, category) else None
        if not (topic or entry.get("about")):  # it was about the user, so they choose what is next
            return replace(move, prompt=turn.say("greeting.invite"))
        return replace(move, topic=topic, hands_over=True)


def _opening(turn: Turn, topic: Topic | None) -> str:
    if topic is None:
        return turn.say("drivers.aside")
    return (
        turn.say("drivers.liked", topic=topic.label) if is_taken_up_as_a_like(turn, topic) else ""
    )


def _named(turn: Turn, expects: str) -> Topic | None:
    """What a short answer names, if it is the kind of thing that was asked for."""
    heard = turn.heard
    if heard.intent is Intent.YES and not heard.subject:
        return None  # never the band Yes
    if expects == "topic":
        return taste_named(turn)
    meanings = [heard.topic, *heard.rivals]
    meanings += [topic for link in heard.links for topic in (link.topic, *link.rivals)]
    if heard.subject:  # perhaps a name made of ordinary words, such as "queen" or "jaws"
        links = (turn.linker.link_name(f"the {noun} {heard.subject}") for noun in expects.split())
        meanings += [link.topic for link in links if link]
    return next((t for t in meanings if t and _is_one_of(t, expects)), None)


def _is_one_of(topic: Topic, nouns: str) -> bool:
    return any(kind_of(topic) & kind_named(noun) for noun in nouns.split())


def _names_something_unknown(turn: Turn) -> bool:
    heard = turn.heard
    is_name = heard.subject and not is_reference(heard.subject) and not heard.about_bot
    tells = heard.intent in (Intent.LIKE, Intent.TALK_ABOUT, Intent.YES)
    return bool(tells and is_name and not (heard.topic or heard.category))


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
