"""What users tell of themselves is kept and acknowledged, whichever skill answers the turn."""

from typing import NamedTuple

from dialog.knowledge.referents import is_reference
from dialog.planning.turn import Turn
from dialog.saving.state import Ask, Memory, UserFact
from dialog.social.interests import disliking, liking, newest_first, taste_named
from dialog.social.listening import gist_of, may_be_liked, may_be_said_back
from dialog.understanding.small_talk import AboutBot, AboutUser
from dialog.understanding.types import Detail, Intent
from graph.model import Topic

MAX_FACTS = 50
LONGEST_VALUE = 60  # characters
TELLING = frozenset({Intent.STATEMENT, Intent.LIKE, Intent.DISLIKE})
_ACKNOWLEDGED = TELLING | {Intent.ASK_MEMORY, Intent.YES, Intent.NO, Intent.UNSURE}
_SAYING_BACK = (Intent.GREET, Intent.ASK_NAME, Intent.ASK_MEMORY, Intent.STOP)
COMPANIONS = (AboutUser.PETS, AboutUser.RELATIVE)
_LIKED = (AboutUser.FAVOURITE, AboutUser.HOBBY)


class Note(NamedTuple):
    memory: Memory
    text: str  # on what the reply would otherwise pass over


def noted(turn: Turn) -> Note:
    heard, memory = turn.heard, turn.state.memory
    words = []
    if turn.state.turn <= 1 or heard.intent in _SAYING_BACK:
        memory = _fit_to_say(turn, memory)
    if not (heard.concern or heard.offensive):
        memory = memory if heard.blocked else _with_fact(turn, _with_tastes(turn, memory))
        if heard.user_name or heard.detail is Detail.WRONG_NAME:
            memory = memory.model_copy(update={"name": heard.user_name})
        words = [_on_the_name(turn), _on_their_news(turn)]
    return Note(memory, " ".join(filter(None, words)))


def fact_told(turn: Turn) -> UserFact | None:
    heard = turn.heard
    if (
        heard.about_user not in turn.phrases.data("memory.facts")
        or heard.intent is Intent.ASK_MEMORY
    ):
        return None
    value, kind = heard.value, heard.kind
    if heard.about_user is AboutUser.FAVOURITE:
        taste = taste_named(turn)
        value = taste.label if taste and not heard.category else value or heard.subject
    if heard.about_user in _LIKED and not may_be_liked(turn, value or ""):
        return None
    words = f"{kind or ''} {value or ''}".strip()
    is_whole = value or (kind and heard.about_user in COMPANIONS)
    if not is_whole or len(words) > LONGEST_VALUE or not may_be_said_back(turn, words):
        return None
    return UserFact(about=heard.about_user, kind=kind, value=value)


def taste_kept(turn: Turn) -> Topic | None:
    """ "I love it" about a story, or in the quiz, is no lasting taste."""
    is_in_passing = turn.is_in_story() and is_reference(turn.heard.subject or "it")
    return None if is_in_passing or turn.awaiting(Ask.QUIZ) else taste_named(turn)


def _fit_to_say(turn: Turn, memory: Memory) -> Memory:
    """What an earlier conversation kept may have been kept under a laxer rule."""
    rule = turn.graph.rule
    unfit = [t.id for t in newest_first(turn, memory.likes) if not rule.may_say_liked(t)]
    unfit += [memory.name] if memory.name and not rule.may_call_user(memory.name) else []
    return memory.without(unfit) if unfit else memory


def _with_tastes(turn: Turn, memory: Memory) -> Memory:
    heard = turn.heard
    if Intent.BAN_TOPIC in heard.acts or Intent.DISLIKE in heard.acts:
        memory = disliking(memory, heard.excluded)
    if heard.intent is Intent.DISLIKE and (taste := taste_kept(turn)):
        return disliking(memory, [taste])
    # In "I love Queen, who directed Jaws?" the subject belongs to the question.
    asks = heard.intent is Intent.QUESTION or heard.about_bot not in (None, AboutBot.RETURNED)
    likes_the_subject = Intent.LIKE in heard.acts and not asks
    if likes_the_subject and (taste := taste_kept(turn)):
        return liking(memory, [taste])
    return memory


def _with_fact(turn: Turn, memory: Memory) -> Memory:
    fact = fact_told(turn)
    if fact is None:
        return memory
    is_one_more = any(old.about is fact.about for old in memory.facts)
    if fact.about in COMPANIONS and not fact.kind and is_one_more:
        return memory  # "they're spaniels" is not another pet
    others = [old for old in memory.facts if (old.about, old.kind) != (fact.about, fact.kind)]
    if fact.value is None and len(others) < len(memory.facts):
        return memory  # "my dog snores" does not take away its name
    return memory.model_copy(update={"facts": [*others, fact][-MAX_FACTS:]})


def _on_the_name(turn: Turn) -> str:
    name, known = turn.heard.user_name, turn.state.memory.name
    if name is None or (name == known and turn.heard.intent is not Intent.GIVE_NAME):
        return ""
    if not known and turn.heard.intent is not Intent.GIVE_NAME:
        return turn.say("control.met", name=name)
    phrase = "same_name" if name == known else "new_name" if known else "met"
    return turn.say(f"memory.{phrase}", name=name)


def _on_their_news(turn: Turn) -> str:
    """As in "I had a rotten day, tell me a joke"."""
    is_news = turn.heard.intent not in _ACKNOWLEDGED and "tone" in gist_of(turn)
    return turn.say(f"smalltalk.gists.{turn.heard.about_user}.say") if is_news else ""
