"""Questions about the article being told, answered in its own sentences."""

import re
from collections.abc import Iterable
from dataclasses import replace

from dialog.answering.find import Found, find_answer
from dialog.attribution import date_of
from dialog.move import Move, Priority
from dialog.reply import Outcome, Step
from dialog.skill import Skill
from dialog.telling import Telling
from dialog.turn import Turn
from dialog.understanding.types import Intent

TURNS_IN_MIND = 2

_ABOUT_WHAT_WAS_SAID = re.compile(
    r"(when|where|why|how|how come|how much|how many|what year|who)"
    r"( (was|is|did|does) (that|this|it)( happen| take place)?)?"
)
# The day of publication says nothing of what came long before the news.
_WHEN_IT_HAPPENED = re.compile(
    r"when\b(?!.*\b(born|birthday|founded|formed|established|built|invented|married|first)\b)"
)


class StoryQuestions(Skill):
    name = "story_questions"
    ceiling = Priority.IN_CONTEXT

    def respond(self, turn: Turn) -> Iterable[Move]:
        heard = turn.heard
        asks_speaker = heard.intent is Intent.ASK_SOURCE and heard.request.startswith("who ")
        telling = Telling.current(turn) if heard.intent is Intent.QUESTION or asks_speaker else None
        if telling is None or telling.turns_away() > TURNS_IN_MIND:
            return
        in_context = not telling.turns_away() and _ABOUT_WHAT_WAS_SAID.fullmatch(heard.request)
        is_on_it = not telling.turns_away() and _stays_in_the_story(telling)
        found = find_answer(
            heard.request,
            telling.sentences,
            telling.last_said,
            turn.models,
            may_paraphrase=is_on_it,
        )
        if found and (found.sure or not asks_speaker):
            # Otherwise just under a Wikidata fact, which is exact where a sentence only matches.
            priority = Priority.CONTINUE if found.sure else Priority.GUESS
            yield self._answer(telling, found, Priority.IN_CONTEXT if in_context else priority)
        elif is_on_it and not asks_speaker:
            priority = Priority.IN_CONTEXT if in_context else Priority.GUESS
            yield replace(
                telling.move(self.name, priority, _admission(telling)), outcome=Outcome.DECLINED
            )

    def _answer(self, telling: Telling, found: Found, priority: Priority) -> Move:
        turn, sentence = telling.turn, found.sentence
        if found.sure and found.span:
            phrase = "story.answer_span"
        elif turn.has_said(sentence.id):
            phrase = "story.answer_again" if found.sure else "story.answer_only"
        else:
            phrase = "story.answer" if found.sure else "story.answer_hedged"
        text = turn.say(phrase, sentence=sentence.text, span=found.span)
        path = [Step(start=telling.post.id, edge="answered_by", to=sentence.id)]
        return replace(
            telling.move(self.name, priority, text, [sentence], path),
            topic=None,
            outcome=Outcome.ANSWERED,
        )


def _admission(telling: Telling) -> str:
    turn = telling.turn
    if _WHEN_IT_HAPPENED.match(turn.heard.request) and (date := date_of(turn, telling.post)):
        return turn.say("story.unanswered_when", date=date)
    return turn.say("story.unanswered" if telling.sentences else "story.unanswered_headline")


def _stays_in_the_story(telling: Telling) -> bool:
    """False when the question names something that the article does not."""
    topics = {topic.id for topic in telling.turn.graph.topics_of(telling.post.id)}
    return all(link.topic.id in topics for link in telling.turn.heard.links)
