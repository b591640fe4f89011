"""Questions about the bot itself. Its character is in persona.toml."""

import re
from collections.abc import Iterable
from dataclasses import replace

from dialog.attribution import subject_name
from dialog.move import Move, Priority
from dialog.skill import Skill
from dialog.social.asking import QUESTIONS, with_question
from dialog.social.gists import PERSONA_ANSWERS, SMALLTALK_GISTS, by_meaning, by_pattern
from dialog.social.interests import categories_on_offer, named_in_passing, suggesting
from dialog.social.listening import gist_of, is_personal, quiet_turns
from dialog.state import Ask, Beat
from dialog.turn import Turn
from dialog.understanding.types import Intent
from dialog.understanding.wording import joined, split_phrases
from graph.model import Topic

VERY_NEAR = 0.78
NEAR_ENOUGH = 0.62
TURNS_BETWEEN_SUGGESTIONS = 4

_RETURNS_THE_QUESTION = re.compile(
    r"((and|what about|how about|nothing much) )?(you|yourself|yours)|(do|are|have|did) you"
    r"|what is yours|what is your favorite( one)?"
)
_ABOUT_TASTE = re.compile(
    r"\b(like|love|enjoy|fan|seen?|watch(ed)?|read|heard?|listen|play(ed)?|been|know|into|follow|interested)\b"
)
_POINTS_BACK = re.compile(r"\b(it|them|him|her|there)$")
_ASKS_BACK = re.compile(r"(\b(and|(what|how) about)|[,.]) (you|u|yourself)\W*$", re.IGNORECASE)
_NOT_TOLD = re.compile(r"\byou|^(what|how)|^(well|ok|okay|hi|hey|hello)$")
_CLAUSE_END = re.compile(r",|\b(?=(?:and|how about|what about|how are) you\b)")


class Persona(Skill):
    name = "persona"

    def respond(self, turn: Turn) -> Iterable[Move]:
        if turn.heard.intent is Intent.ASK_BOT:
            yield self._answer(turn, bool(_RETURNS_THE_QUESTION.fullmatch(turn.heard.request)))
        elif _tells_and_asks_back(turn):
            yield self._answer(turn, returned=True)
        elif turn.heard.intent is Intent.ASK_OPINION:
            yield self._no_view(turn, turn.heard.category or turn.heard.topic or _focus_meant(turn))

    def _answer(self, turn: Turn, returned: bool) -> Move:
        heard = turn.heard
        aside = _told_beside(turn, returned)
        gist = gist_of(turn, aside) if aside else None
        name = _question_returned(turn, gist) if returned else _answer_named(turn)
        topic = named_in_passing(turn) or heard.category or heard.topic
        if name is None and topic is None and _POINTS_BACK.search(heard.request):
            topic = turn.focus if turn.last_reply and turn.last_reply.sources else None
        if name is None and topic and _ABOUT_TASTE.search(heard.request):
            return self._no_view(turn, topic)
        if name:
            key, priority = f"{PERSONA_ANSWERS}.{name}", Priority.ANSWER
        else:
            form = (
                "returned"
                if returned
                else by_pattern(turn, "persona.forms", heard.request) or "other"
            )
            key, priority = f"persona.forms.{form}", Priority.ADMIT
        move = Move(skill=self.name, priority=priority, text=turn.say(f"{key}.say"))
        # Never ask what the user has just told.
        question = None if returned or is_personal(aside) else turn.phrases.data(key).get("then")
        if gist:
            told = turn.phrases.data(f"{SMALLTALK_GISTS}.{gist}")
            text = f"{turn.say(f'{SMALLTALK_GISTS}.{gist}.say')} {move.text}"
            move = replace(move, text=text, sombre_turns=quiet_turns(told))
            question = told.get("then")
        if turn.phrases.data(key).get("waits"):
            return replace(move, pending=turn.state.pending)
        if turn.sombre:
            return move
        asking = with_question(turn, move, question)
        return asking or (move if move.sombre_turns else _with_way_on(turn, move))

    def _no_view(self, turn: Turn, topic: Topic | None) -> Move:
        if topic is None or turn.heard.offensive:
            move = Move(skill=self.name, priority=Priority.ADMIT, text=turn.say("persona.no_view"))
            return with_question(turn, move, "view") or _with_way_on(turn, move)
        text = turn.say("persona.only_read", topic=subject_name(topic))
        return Move(
            skill=self.name, priority=Priority.GUESS, text=text, topic=topic, hands_over=True
        )


def _tells_and_asks_back(turn: Turn) -> bool:
    """As in "I like comedies, how about you?", unless there is a topic to go on with."""
    heard = turn.heard
    tells = heard.intent in (Intent.STATEMENT, Intent.LIKE) and not (heard.topic or heard.category)
    return tells and _ASKS_BACK.search(heard.text) is not None


def _answer_named(turn: Turn) -> str | None:
    """By pattern, a close example, the classifier's word, then a looser example."""
    request, detail = turn.heard.request, turn.heard.detail
    answers = turn.phrases.data(PERSONA_ANSWERS)
    by_detail = (name for name, entry in answers.items() if detail in entry.get("details", ()))
    if name := by_pattern(turn, PERSONA_ANSWERS, request):
        return name
    if named_in_passing(turn) and _ABOUT_TASTE.search(request):
        return None  # "have you seen Jaws" is about Jaws, not about films
    return (
        by_meaning(turn, PERSONA_ANSWERS, request, VERY_NEAR)
        or next(by_detail, None)
        or by_meaning(turn, PERSONA_ANSWERS, request, NEAR_ENOUGH)
    )


def _focus_meant(turn: Turn) -> Topic | None:
    return None if turn.heard.subject else turn.focus


def _told_beside(turn: Turn, returned: bool) -> str:
    """What the user told along with their question: "I'm a nurse, and you?"."""
    spelled = ", ".join(map(joined, split_phrases(turn.heard.text)))
    parts = [part.strip() for part in _CLAUSE_END.split(spelled)]
    answers = returned or turn.heard.detail == "greeting"
    told = [p for p in parts if (answers or is_personal(p)) and not _NOT_TOLD.search(p)]
    return "" if turn.heard.user_name else " ".join(told).strip()


def _question_returned(turn: Turn, told: str | None) -> str | None:
    """Which of its answers "and you?" asks the bot for."""
    offer = turn.awaiting(Ask.ABOUT_USER)
    keys = [told and f"{SMALLTALK_GISTS}.{told}", offer and f"{QUESTIONS}.{offer.entry}"]
    return next(
        (mine for key in keys if key and (mine := turn.phrases.data(key).get("mine"))), None
    )


def _with_way_on(turn: Turn, move: Move) -> Move:
    """Every few turns, suggest something to talk about; in between, let the user go on asking."""
    if turn.is_in_story():
        return replace(move, hands_over=True)  # the story is offered again
    if turn.since(Beat.TOPIC_SUGGESTED) < TURNS_BETWEEN_SUGGESTIONS or turn.state.turn < 2:
        return move
    category = next(iter(categories_on_offer(turn)), None)
    if category is None:
        return move
    move = replace(move, beats=(Beat.TOPIC_SUGGESTED,))
    return suggesting(move, turn.say("topics.suggest", topic=category.label), category)
