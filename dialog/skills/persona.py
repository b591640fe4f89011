"""Questions about the bot itself, and requests that it cannot meet. See persona.toml."""

from collections.abc import Iterable
from dataclasses import replace

from dialog.planning.move import Move, Priority
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.posts.attribution import subject_name
from dialog.saving.state import Ask, Beat
from dialog.social.asking import QUESTIONS, with_question
from dialog.social.interests import categories_on_offer, has_more_on, named_in_passing, suggesting
from dialog.social.listening import gist_of, subject_to_echo
from dialog.speaking.reply import Outcome
from dialog.understanding.small_talk import AboutBot
from dialog.understanding.types import Intent
from graph.model import Topic

TURNS_BETWEEN_SUGGESTIONS = 4
ANSWERS = "persona.answers"

_OF_A_THING = (
    *(AboutBot.OTHER, AboutBot.TASTE, AboutBot.EXPERIENCE),
    *(AboutBot.HABIT, AboutBot.BELONGINGS, AboutBot.ABILITY),
)


class Persona(Skill):
    """Its moves rank below an answer from the content: "are you open on Mondays?"."""

    name = "persona"

    def respond(self, turn: Turn) -> Iterable[Move]:
        heard = turn.heard
        if heard.intent is Intent.UNSUPPORTED:
            kind = heard.detail if heard.detail in turn.phrases.data(ANSWERS) else "errand"
            move = self._move(turn.say(f"{ANSWERS}.{kind}.say"), Priority.GUESS)
            yield replace(move, outcome=Outcome.UNSUPPORTED, pending=turn.state.pending)
        elif heard.intent is Intent.ASK_OPINION:
            yield self._no_view(
                turn, heard.category or heard.topic or (None if heard.subject else turn.focus)
            )
        elif heard.intent is Intent.ASK_BOT:
            yield self._answer(turn)

    def _answer(self, turn: Turn) -> Move:
        heard = turn.heard
        asked: str = heard.about_bot or AboutBot.OTHER
        is_returned = asked == AboutBot.RETURNED
        asked = (_question_returned(turn) if is_returned else None) or asked
        is_known = asked in turn.phrases.data(ANSWERS)
        if not is_returned and (topic := _topic_asked_about(turn, is_known)):
            return self._no_view(turn, topic)
        key = f"{ANSWERS if is_known else 'persona.forms'}.{asked}"
        priority = Priority.GUESS if is_known or is_returned else Priority.ADMIT
        text = turn.say(f"{key}.say")
        if asked in _OF_A_THING and (subject := subject_to_echo(turn)):
            text, key = turn.say("persona.no_experience", subject=subject), "persona.forms.taste"
        elif turn.has_said(text) and is_known:
            text = turn.say("persona.again", answer=text)
        pick = turn.phrases.data(key).get("pick")
        picked = turn.graph.topics_named(pick) if pick else ()
        move = replace(self._move(text, priority), said=(text,), topic=next(iter(picked), None))
        if turn.sombre:
            return move
        # Never ask what the user has just told.
        has_told = is_returned or Intent.LIKE in heard.acts
        entry = gist_of(turn) or ({} if has_told else turn.phrases.data(key))
        return with_question(turn, move, entry.get("then")) or _with_way_on(turn, move)

    def _no_view(self, turn: Turn, topic: Topic | None) -> Move:
        if topic is None or turn.heard.offensive:
            move = self._move(turn.say("persona.no_view"), Priority.ADMIT)
            return with_question(turn, move, "view") or _with_way_on(turn, move)
        text = turn.say("persona.only_read", topic=subject_name(topic))
        return replace(self._move(text, Priority.GUESS), topic=topic, hands_over=True)

    def _move(self, text: str, priority: Priority) -> Move:
        return Move(skill=self.name, priority=priority, text=text, outcome=Outcome.SOCIAL)


def _topic_asked_about(turn: Turn, has_own_answer: bool) -> Topic | None:
    """ "Have you seen Jaws" is about Jaws, not about films."""
    heard = turn.heard
    if heard.about_bot in (AboutBot.SAID, AboutBot.REASON) or not heard.subject:
        return None
    topic = heard.category or heard.topic
    if named := named_in_passing(turn):
        return named
    return topic if topic and not has_own_answer and has_more_on(turn, topic) else None


def _question_returned(turn: Turn) -> str | None:
    """Which of its answers "and you?" asks the bot for."""
    asked = turn.awaiting(Ask.ABOUT_USER)
    question = turn.phrases.data(f"{QUESTIONS}.{asked.entry}") if asked else {}
    usual = (
        "hobbies" if Intent.LIKE in turn.heard.acts else "mood" if turn.state.turn <= 2 else None
    )
    return gist_of(turn).get("mine") or question.get("mine") or usual


def _with_way_on(turn: Turn, move: Move) -> Move:
    """Every few turns, suggest something to talk about; in between, let the user go on asking."""
    if turn.is_in_story():
        return replace(move, hands_over=True)  # the story is offered again
    if min(turn.since(Beat.TOPIC_SUGGESTED), turn.state.turn + 2) < TURNS_BETWEEN_SUGGESTIONS:
        return move
    category = next(iter(categories_on_offer(turn)), None)
    if category is None:
        return move
    move = replace(move, beats=(Beat.TOPIC_SUGGESTED,))
    return suggesting(move, turn.say("topics.suggest", topic=category.label), category)
