"""Questions about the article being told, answered in its own sentences."""

from collections.abc import Iterable
from dataclasses import replace

from dialog.answering.find import find_answer
from dialog.move import Move, Priority
from dialog.reply import Step
from dialog.skill import Skill
from dialog.telling import Telling
from dialog.turn import Turn
from dialog.understanding.types import Intent

TURNS_IN_MIND = 2


class StoryQuestions(Skill):
    name = "story_questions"

    def respond(self, turn: Turn) -> Iterable[Move]:
        heard = turn.heard
        asks_speaker = heard.intent is Intent.ASK_SOURCE and heard.request.startswith("who ")
        telling = Telling.current(turn) if heard.intent is Intent.QUESTION or asks_speaker else None
        if telling is None or telling.turns_away() > TURNS_IN_MIND:
            return
        found = find_answer(turn.heard.request, telling.sentences, telling.last_said, turn.models)
        if asks_speaker and not (found and found.sure):
            return
        if found is None:
            if not telling.turns_away() and _stays_in_the_story(telling):
                yield telling.move(self.name, Priority.GUESS, turn.say("story.unanswered"))
            return
        sentence = found.sentence
        if found.sure and found.span:
            phrase = "story.answer_span"
        elif turn.has_said(sentence.id):
            phrase = "story.answer_again" if found.sure else "story.answer_only"
        else:
            phrase = "story.answer" if found.sure else "story.answer_hedged"
        text = turn.say(phrase, sentence=sentence.text, span=found.span)
        path = [Step(start=telling.post.id, edge="answered_by", to=sentence.id)]
        # Just under a Wikidata fact, which is exact where a sentence only matches.
        priority = Priority.CONTINUE if found.sure else Priority.GUESS
        move = telling.move(self.name, priority, text, [sentence], path)
        yield replace(move, topic=None)


def _stays_in_the_story(telling: Telling) -> bool:
    """False when the question names something that the article does not."""
    topics = {topic.id for topic in telling.turn.graph.topics_of(telling.post.id)}
    return all(link.topic.id in topics for link in telling.turn.heard.links)
