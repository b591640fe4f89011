"""Facts, thoughts and jokes: short posts that are told in one go."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, islice

from dialog.attribution import publisher_of
from dialog.finding import (
    Found,
    Wish,
    is_political,
    is_short_and_light,
    is_taken_up_as_a_like,
    whole_text,
)
from dialog.move import Move, Priority
from dialog.reply import Citation, Outcome
from dialog.skill import Skill
from dialog.social.asking import with_question_on
from dialog.state import Ask, Pending
from dialog.telling import main_topics
from dialog.turn import Turn
from dialog.understanding.types import Intent
from graph.model import Post, PostKind, Topic, TopicKind

BEST_TO_DRAW_FROM = 60
BEST_ON_A_TOPIC = 8

_YES_OR_NO = ("Did", "Had", "Ever")


class _Trivia(Skill):
    kind: PostKind
    intent: Intent

    def respond(self, turn: Turn) -> Iterable[Move]:
        intent, offer = turn.heard.intent, self._own_question(turn)
        wish = Wish.heard_in(turn)
        wants_more = intent in (Intent.YES, Intent.MORE) and not wish
        if intent is self.intent:
            yield self._asked_for(turn, wish)
        elif offer and offer.ask is Ask.KNEW_IT and intent in (Intent.YES, Intent.NO):
            text = turn.say(f"trivia.{self.kind}.{intent}")
            yield Move(skill=self.name, priority=Priority.PREFERRED, text=text, hands_over=True)
        elif offer and (intent is Intent.ANOTHER or (wants_more and offer.ask is Ask.ANOTHER)):
            yield self._asked_for(turn, wish or Wish.recalled(turn, self.intent))
        elif intent is Intent.TALK_ABOUT and wish.words and not wish.topic:
            fitting = self.kind is not PostKind.JOKE and not turn.sombre
            if fitting and (move := self._tell(turn, wish, "mentioned")):
                yield replace(move, priority=Priority.GUESS)

    def lead(self, turn: Turn, topic: Topic | None) -> Iterable[Move]:
        if turn.sombre or (self.kind is PostKind.JOKE and not _is_a_thing(topic)):
            return
        is_asked_for = topic is not None and topic in (turn.heard.topic, turn.heard.category)
        occasion = "aside" if topic is None else "on" if is_asked_for else "linked"
        if topic and is_taken_up_as_a_like(turn, topic):
            occasion = "liked"
        if move := self._tell(turn, Wish(topic), occasion):
            if is_asked_for and self.kind is not PostKind.FACT:  # only for want of anything solid
                move = replace(move, priority=Priority.FALLBACK)
            yield (topic and with_question_on(turn, move, topic)) or move

    def _own_question(self, turn: Turn) -> Pending | None:
        last = turn.last_request(Intent.FACT, Intent.JOKE, Intent.THOUGHT)
        is_own = last is not None and last.intent is self.intent
        return turn.awaiting(Ask.ANOTHER, Ask.KNEW_IT, Ask.REACTION) if is_own else None

    def _asked_for(self, turn: Turn, wish: Wish) -> Move:
        if move := self._tell(turn, wish, "asked") or self._by_its_words(turn, wish):
            asked = turn.say(f"trivia.{self.kind}.another")
            pending, request = Pending(ask=Ask.ANOTHER), wish.as_request(self.intent)
            return replace(
                move, priority=Priority.ANSWER, prompt=asked, pending=pending, request=request
            )
        scope = "topic" if wish.label else "that" if wish else "all"
        more = "more " if self._own_question(turn) and turn.heard.intent is not self.intent else ""
        text = turn.say(f"trivia.none_{scope}", kind=f"{more}{self.kind}s", topic=wish.label)
        if not wish:
            return Move(
                skill=self.name,
                priority=Priority.ANSWER,
                text=text,
                outcome=Outcome.DECLINED,
                hands_over=True,
            )
        instead = self._asked_for(turn, Wish())
        if instead.hands_over:
            return replace(instead, text=text)
        return replace(
            instead,
            text=f"{text} {turn.say('trivia.instead')} {instead.text}",
            outcome=Outcome.DECLINED,
        )

    def _by_its_words(self, turn: Turn, wish: Wish) -> Move | None:
        """Short posts write "dogs" or "pizza" without being linked to the item."""
        is_common_noun = wish.topic is not None and wish.topic.label.islower()
        words = Wish(words=wish.words)
        return self._tell(turn, words, "asked") if is_common_noun and words else None

    def _tell(self, turn: Turn, wish: Wish, occasion: str) -> Move | None:
        found = self._draw(turn, wish, occasion)
        sentences = turn.graph.sentences(found.post.id) if found else ()
        if not found or not sentences:
            return None
        post = found.post
        opening = self._opening(turn, post, wish, occasion)
        prompt = turn.say(f"trivia.{self.kind}.after")
        ask = Ask.KNEW_IT if prompt.startswith(_YES_OR_NO) else Ask.REACTION
        names = [topic for topic in main_topics(turn, post.id) if topic.kind is TopicKind.ITEM]
        topic = wish.topic or (names[0] if names and self.kind is PostKind.FACT else None)
        return Move(
            skill=self.name,
            priority=Priority.OPEN,
            text=" ".join([opening, *(sentence.text for sentence in sentences)]),
            prompt=prompt,
            suggestions=tuple(turn.phrases.data("trivia.suggestions")),
            sources=(Citation.of(post, " ".join(sentence.quote for sentence in sentences)),),
            path=(found.step,),
            topic=topic,
            drops_topic=topic is None and turn.state.story is None,
            mentions=tuple(names[:3]),
            pending=Pending(ask=ask),
            request=wish.as_request(self.intent),
            heard=(post.story,),
        )

    def _opening(self, turn: Turn, post: Post, wish: Wish, occasion: str) -> str:
        """The publisher is named unless it is that of the post just told."""
        last = turn.last_reply
        is_again = last and last.sources and last.sources[0].publisher == post.publisher
        publisher = None if is_again else publisher_of(turn, post)
        credit = turn.say("trivia.credit", publisher=publisher) if publisher else ""
        if turn.heard.detail == "light":
            occasion = "light"
        kind = turn.say(f"trivia.{self.kind}.name")
        return turn.say(f"trivia.opening.{occasion}", kind=kind, credit=credit, topic=wish.label)

    def _draw(self, turn: Turn, wish: Wish, occasion: str) -> Found | None:
        """The best on a topic, or else one by chance. Only what was asked for may be heavy."""
        posts = (found for found in wish.fresh_posts(turn, [self.kind]) if not found.post.grave)
        best = list(islice(posts, BEST_ON_A_TOPIC if wish else BEST_TO_DRAW_FROM))
        if not wish:
            turn.dice(self.name).shuffle(best)
        easy = (found for found in best if _is_easy_going(turn, found.post, wish))
        last_resort = best[:1] if occasion in ("asked", "on", "mentioned") else []
        return next(chain(easy, last_resort), None)


def _is_easy_going(turn: Turn, post: Post, wish: Wish) -> bool:
    is_easy = is_short_and_light(whole_text(turn, post))
    return is_easy and (bool(wish) or not is_political(turn, post))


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
