"""Facts, thoughts and jokes: short posts that are told in one go."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from dialog.planning.move import Move, Priority
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.posts.aboutness import Aboutness, aboutness
from dialog.posts.attribution import publisher_of
from dialog.posts.finding import Found, Sought, is_taken_up_as_a_like
from dialog.posts.retelling import retell
from dialog.posts.telling import main_topics
from dialog.posts.volunteering import by_chance, is_fit_to_volunteer, is_light_hearted
from dialog.saving.state import Ask, Pending
from dialog.social.asking import with_question_on
from dialog.speaking.reply import Citation, Outcome
from dialog.understanding.types import Detail, Intent
from graph.model import Post, PostKind, Topic, TopicKind

BEST_TO_DRAW_FROM = 300
BEST_ON_A_SUBJECT = 20
DRAWN_ON_A_SUBJECT = 4

_YES_OR_NO = ("Did", "Had", "Ever")


class _Trivia(Skill):
    kind: PostKind
    intent: Intent
    lead_ceiling = Priority.OPEN
    takes = (Ask.ANOTHER, Ask.KNEW_IT, Ask.REACTION)

    def take_answer(self, turn: Turn, pending: Pending) -> Iterable[Move]:
        last = turn.last_request(Intent.FACT, Intent.JOKE, Intent.THOUGHT)
        if last is None or last.intent is not self.intent:
            return
        intent, sought = turn.heard.intent, Sought.heard_in(turn)
        wants_more = intent in (Intent.YES, Intent.MORE) and not sought
        if pending.ask is Ask.KNEW_IT and intent in (Intent.YES, Intent.NO):
            text = turn.say(f"trivia.{self.kind}.{intent}")
            yield self._lead_in(text, Outcome.SOCIAL)
        elif intent is Intent.ANOTHER or (wants_more and pending.ask is Ask.ANOTHER):
            yield self._asked_for(turn, sought or Sought.recalled(turn, self.intent))

    def respond(self, turn: Turn) -> Iterable[Move]:
        intent = turn.heard.intent
        if intent is self.intent:
            yield self._asked_for(turn, Sought.heard_in(turn))
        elif intent is Intent.TALK_ABOUT and self.kind is not PostKind.JOKE and not turn.sombre:
            sought = Sought.heard_in(turn)
            if (
                sought.words
                and not sought.topic
                and (move := self._tell(turn, sought, "mentioned"))
            ):
                yield replace(move, priority=Priority.GUESS)

    def lead(self, turn: Turn, topic: Topic | None) -> Iterable[Move]:
        if turn.sombre or (self.kind is PostKind.JOKE and not _is_a_thing(topic)):
            return
        is_asked_for = topic is not None and topic in (turn.heard.topic, turn.heard.category)
        occasion = "aside" if topic is None else "on" if is_asked_for else "linked"
        if topic and is_taken_up_as_a_like(turn, topic):
            occasion = "liked"
        if move := self._tell(turn, Sought(topic), occasion):
            if is_asked_for and self.kind is not PostKind.FACT:  # only for want of anything solid
                move = replace(move, priority=Priority.FALLBACK)
            yield (topic and with_question_on(turn, move, topic)) or move

    def _lead_in(self, text: str, outcome: Outcome) -> Move:
        return Move(
            skill=self.name, priority=Priority.ANSWER, text=text, outcome=outcome, hands_over=True
        )

    def _asked_for(self, turn: Turn, sought: Sought) -> Move:
        if move := self._tell(turn, sought, "asked"):
            return self._offering_another(turn, move, Outcome.TOLD)
        scope = "topic" if sought.label else "that" if sought else "all"
        more = "" if turn.heard.intent is self.intent else "more "
        text = turn.say(f"trivia.none_{scope}", kind=f"{more}{self.kind}s", topic=sought.label)
        if sought and (other := self._tell(turn, Sought(), "instead")):
            other = replace(other, text=f"{text} {other.text}")
            return self._offering_another(turn, other, Outcome.DECLINED)
        return self._lead_in(text, Outcome.DECLINED)

    def _offering_another(self, turn: Turn, move: Move, outcome: Outcome) -> Move:
        prompt, pending = turn.say(f"trivia.{self.kind}.another"), Pending(ask=Ask.ANOTHER)
        return replace(
            move, priority=Priority.ANSWER, outcome=outcome, prompt=prompt, pending=pending
        )

    def _tell(self, turn: Turn, sought: Sought, occasion: str) -> Move | None:
        found = self._draw(turn, sought, is_asked_for=occasion in ("asked", "on", "mentioned"))
        if not (found and (told := retell(turn, found.post, turn.graph.sentences(found.post.id)))):
            return None
        post, prompt = found.post, turn.say(f"trivia.{self.kind}.after")
        names = [topic for topic in main_topics(turn, post.id) if topic.kind is TopicKind.ITEM]
        topic = sought.topic or (names[0] if names and self.kind is PostKind.FACT else None)
        return Move(
            skill=self.name,
            priority=Priority.OPEN,
            text=f"{self._opening(turn, post, sought, occasion)} {told.text}",
            prompt=prompt,
            suggestions=tuple(turn.phrases.data("trivia.suggestions")),
            sources=(Citation.of(post, " ".join(each.quote for each in told.sentences)),),
            path=(found.step,),
            topic=topic,
            drops_topic=topic is None and turn.state.story is None,
            mentions=tuple(names[:3]),
            pending=Pending(ask=Ask.KNEW_IT if prompt.startswith(_YES_OR_NO) else Ask.REACTION),
            request=sought.as_request(self.intent),
            heard=(post.story,),
        )

    def _opening(self, turn: Turn, post: Post, sought: Sought, occasion: str) -> str:
        """The publisher is named unless it is that of the post just told."""
        last = turn.last_reply
        is_again = last and last.sources and last.sources[0].publisher == post.publisher
        publisher = None if is_again else publisher_of(turn, post)
        credit = turn.say("trivia.credit", publisher=publisher) if publisher else ""
        key = f"trivia.opening.{'light' if turn.heard.detail is Detail.LIGHT else occasion}"
        kind = turn.say(f"trivia.{self.kind}.name")
        return turn.say(key, kind=kind, credit=credit, topic=sought.label)

    def _draw(self, turn: Turn, sought: Sought, is_asked_for: bool) -> Found | None:
        """One of the best by chance, pinned ones first."""
        found: dict[Post, Found] = {}
        most = BEST_ON_A_SUBJECT if sought.has_subject else BEST_TO_DRAW_FROM
        for each in islice(sought.fresh_posts(turn, [self.kind]), most):
            found.setdefault(each.post, each)
        is_on_a_subject = sought.has_subject and sought.named_topic is sought.topic
        drawn = by_chance(turn, self.name, found, DRAWN_ON_A_SUBJECT if is_on_a_subject else most)
        in_passing = None
        for post in drawn:
            about = aboutness(turn, post, sought.topic, sought.words)
            if about and _is_fit(turn, post, sought, is_asked_for):
                if about is Aboutness.MAINLY or turn.graph.is_pinned(post.id):
                    return found[post]
                in_passing = in_passing or found[post]
        return in_passing


def _is_fit(turn: Turn, post: Post, sought: Sought, is_asked_for: bool) -> bool:
    """A subject that was asked for may bring length and politics. Only a name may bring worse."""
    if is_asked_for and turn.graph.is_vouched_for(post.id):
        return True
    if not (is_asked_for and sought.has_subject):
        return is_fit_to_volunteer(turn, post)
    is_named_now = sought.named_topic is not None and sought.topic == turn.heard.topic
    is_on_a_name = is_named_now and not _is_a_thing(sought.topic) and not post.grave
    return is_on_a_name or is_light_hearted(turn, post)


def _is_a_thing(topic: Topic | None) -> bool:
    """A joke is volunteered about a thing, never about a named person or place."""
    return topic is not None and topic.label.islower() and topic.kind is not TopicKind.CATEGORY


class FunFacts(_Trivia):
    name = "fun_facts"
    kind = PostKind.FACT
    intent = Intent.FACT


class Thoughts(_Trivia):
    name = "thoughts"
    kind = PostKind.THOUGHT
    intent = Intent.THOUGHT


class Jokes(_Trivia):
    name = "jokes"
    kind = PostKind.JOKE
    intent = Intent.JOKE
