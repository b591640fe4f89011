"""Rereads a turn that is short, or that was taken for small talk, as the request that it is."""

import re
from dataclasses import replace

from dialog.knowledge.answers import find_fact
from dialog.knowledge.profile import DESCRIPTION
from dialog.knowledge.referents import (
    is_reference,
    kind_asked_for,
    meanings_of,
)
from dialog.knowledge.relations import SLOT, respelt
from dialog.state import Ask, Request
from dialog.turn import Turn
from dialog.understanding.types import Frame, Intent
from graph.model import NEWS_KINDS, PostKind
from graph.names import name_key
from language.linking.kinds import SOMEONE, WORK, Kind, kind_of
from language.linking.variants import Via
from language.linking.words import FUNCTION_WORDS, Usage, content_words, singulars, usage

FOLLOW_UP_TURNS = 4  # how long "what about France" goes on meaning the same request
SURE_LINK = 0.5
KNOWN = 25  # sitelinks
KINDS_WANTED = {
    Intent.NEWS: NEWS_KINDS,
    Intent.FACT: (PostKind.FACT,),
    Intent.JOKE: (PostKind.JOKE,),
    Intent.THOUGHT: (PostKind.THOUGHT,),
}
_WH = r"(?:in )?(?:when|where|how|why|who|(?:what|which) (?:year|city|day|date))"
_REPORTED = re.compile(
    r"(?<!i know) ((?:who|what|when|where|which|how) .+?)(?: (?:and|but|so) (?:i|we) .*)?$"
)
_EVENTS = ("born", "died", "founded", "formed", "released")


def last_request(turn: Turn) -> Request:
    """The last request, if it is still fresh."""
    last = turn.last_request()
    is_telling = last and last.intent is Intent.NEWS and turn.state.story
    if last and (is_telling or turn.state.turn - last.turn <= FOLLOW_UP_TURNS):
        return last
    return Request(intent=Intent.TALK_ABOUT)


def spelled_out(turn: Turn) -> Frame:
    """An elliptical turn as the whole request that it stands for."""
    heard, asked = turn.heard, last_request(turn)
    frame = asked.question
    if re.fullmatch(_WH, heard.request) and frame and turn.state.last_skill == "facts":
        request = re.sub(rf"^{_WH}|^\w+", heard.request, frame, count=1).replace(SLOT, "it")
        return replace(
            heard, intent=Intent.QUESTION, request=request, topic=turn.focus, settled=True
        )
    is_on_a_work = turn.state.last_skill == "ontology" and turn.focus and kind_of(turn.focus) & WORK
    if is_on_a_work and heard.request in ("when", "what year"):
        return replace(heard, intent=Intent.QUESTION, request="when did that come out")
    opens_with_and = re.match(r"(?:ok |okay |so )?and (?!now\b)", name_key(heard.text))
    is_fragment = opens_with_and and heard.intent in (Intent.TALK_ABOUT, Intent.STATEMENT)
    is_queried = heard.subject == heard.request and heard.text.rstrip().endswith("?")  # "sweden?"
    is_queried |= heard.intent is Intent.TALK_ABOUT and heard.request.startswith(("of ", "in "))
    is_fragment = is_fragment or (is_queried and turn.state.last_skill == "facts")
    if heard.intent not in (Intent.FOLLOW_UP, Intent.CORRECT) and not is_fragment:
        return heard
    if question := _next_question(turn, frame, heard.subject or heard.request):
        return replace(heard, intent=Intent.QUESTION, request=question, subject=None, category=None)
    if heard.intent is Intent.STATEMENT or not heard.subject:
        return heard
    if heard.intent is Intent.CORRECT and is_reference(heard.subject):
        return heard  # "no, the person" names a kind of which no namesake is known
    intent = asked.intent
    return replace(heard, intent=Intent(intent) if intent in KINDS_WANTED else Intent.TALK_ABOUT)


def _next_question(turn: Turn, frame: str | None, words: str) -> str | None:
    """Something new about the same subject, or the same question about a new one."""
    words = re.sub(r"^(?:in|for|of|with) ", "", words)
    if frame and words in _EVENTS:
        return f"when was that {words}"
    if words.startswith("the ") and find_fact(turn, question := f"what is {words} of it"):
        return question
    if frame and (finding := find_fact(turn, question := frame.replace(SLOT, words))):
        is_alike = turn.focus and kind_of(turn.focus) & kind_of(finding.subject)
        if finding.told or is_alike:
            return question
    is_owned = words.startswith(("his ", "her ", "its ", "their "))
    return question if is_owned and find_fact(turn, question := f"what is {words}") else None


def as_reported_question(turn: Turn) -> Frame | None:
    """Asked in passing: "i can't remember who wrote Emma", or just "capital of Kenya"."""
    heard = turn.heard
    is_statement = heard.intent is Intent.STATEMENT
    is_phrase = heard.intent is Intent.TALK_ABOUT and all(
        link.text.lower() != heard.request for link in heard.links
    )
    if not heard.links or not (is_statement or is_phrase):
        return None
    if is_statement and (reported := _REPORTED.search(heard.request)):
        question = with_name_for_pronoun(turn, reported[1])
    elif re.match(r"(?:the )?\w+ of ", heard.request):
        question = f"what is the {heard.request.removeprefix('the ')}"
    else:
        return None
    finding = find_fact(turn, question)
    if finding is None or finding.told is None or (is_phrase and finding.route == DESCRIPTION):
        return None
    return replace(heard, intent=Intent.QUESTION, request=question, subject=None)


def with_name_for_pronoun(turn: Turn, question: str) -> str:
    """In "i saw Jaws last night, who directed it", the pronoun means the name beside it."""
    names = [link for link in turn.heard.links if link.score >= SURE_LINK]
    if len(names) != 1 or names[0].text.lower() in question:
        return question
    pronoun = "he|she|him" if kind_of(names[0].topic) & SOMEONE else "it|that"
    return re.sub(rf"\b(?:{pronoun})\b", lambda _: names[0].text.lower(), question, count=1)


def as_world_question(turn: Turn) -> Frame | None:
    """Some only sound as if they were about the bot: "what language do you speak in Peru"."""
    heard = turn.heard
    first, *rest = heard.request.split()
    has_wh_word = any(re.fullmatch(_WH + "|what|which", w) for w in (respelt(first, True), *rest))
    if heard.intent not in (Intent.ASK_BOT, Intent.STATEMENT) or not has_wh_word:
        return None
    finding = find_fact(turn, heard.request)
    if not finding or is_reference(finding.name):
        return None
    if heard.intent is Intent.ASK_BOT and not finding.told:
        return None
    if heard.intent is Intent.STATEMENT and first in ("i", "we", "that", "it"):
        return None
    is_proper_name = not all(usage(word) for word in content_words(finding.subject.label))
    is_proper_name |= any(link.score >= SURE_LINK for link in turn.linker.link_text(heard.request))
    is_proper_name &= not finding.subject.label.islower()
    return replace(heard, intent=Intent.QUESTION, detail=None) if is_proper_name else None


def as_bare_name(turn: Turn) -> Frame | None:
    """To a classifier "vanilla sky" is a remark, but the whole of it is a well-known name."""
    heard = turn.heard
    if heard.intent not in (Intent.STATEMENT, Intent.NONSENSE) or heard.subject:
        return None
    asked_for = kind_asked_for(turn)
    for meaning in meanings_of(turn, heard.request, asked_for)[:1]:
        stands_out = len(content_words(heard.request)) > 1 or heard.request.count(" ") > 1
        stands_out |= heard.request.startswith("the ") and meaning.via == Via.LABEL
        stands_out |= meaning.primary and not usage(heard.request) and meaning.fame >= 2 * KNOWN
        stands_out |= meaning.primary and bool(meaning.kind & Kind.COUNTRY)  # "china"
        is_exact = meaning.via <= Via.SHORT and not meaning.kind & Kind.CONCEPT
        if is_exact and (meaning.kind & asked_for or (stands_out and meaning.fame >= KNOWN)):
            return replace(heard, intent=Intent.TALK_ABOUT, subject=heard.request)
    return None


def as_bare_noun(turn: Turn) -> Frame | None:
    """A lone "dogs" or "volcanoes" names a subject, unless it answers the bot's own question."""
    heard, word = turn.heard, turn.heard.request
    is_alone = name_key(heard.text) == word and " " not in word and word.isalpha()
    if heard.intent not in (Intent.STATEMENT, Intent.YES, Intent.NO) or heard.detail:
        return None
    if not is_alone or turn.sombre or turn.awaiting(Ask.ABOUT_USER) or word in FUNCTION_WORDS:
        return None
    is_plural = any(usage(each) & Usage.NOUN for each in singulars(word))
    is_noun = is_plural or usage(word) == Usage.NOUN
    return replace(heard, intent=Intent.TALK_ABOUT, subject=word) if is_noun else None
