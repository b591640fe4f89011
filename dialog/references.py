"""Works out what a turn refers to: names, pronouns, ellipsis, choices and corrections."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from dialog.knowledge.answers import find_fact, holder_of_role
from dialog.knowledge.choices import CLARIFY, pick
from dialog.knowledge.referents import (
    NOTES,
    PRONOUNS,
    chosen_ids,
    is_reference,
    kind_asked_for,
    meanings_of,
    referents,
)
from dialog.knowledge.relations import SLOT, respelt, role_in
from dialog.turn import Turn
from dialog.understanding.types import Intent, Understanding
from graph.model import NEWS_KINDS, PostKind, Topic, TopicKind
from graph.names import name_key
from language.linking.kinds import Kind, kind_of
from language.linking.naming import rivals_of
from language.linking.variants import Via
from language.linking.words import content_words, usage

CHOICES_KEPT = 20
FOLLOW_UP_TURNS = 4  # how long "what about France" goes on meaning the same request
SURE_LINK = 0.5
KNOWN = 25  # sitelinks

_KINDS_WANTED = {
    Intent.NEWS: NEWS_KINDS,
    Intent.FACT: (PostKind.FACT,),
    Intent.JOKE: (PostKind.JOKE,),
    Intent.THOUGHT: (PostKind.THOUGHT,),
}
_WITHOUT_ITEM = (TopicKind.NAME, TopicKind.PHRASE)
_TOPIC_REQUESTS = (Intent.TALK_ABOUT, *_KINDS_WANTED)
_NOT_A_CHOICE = (Intent.STOP, Intent.REPEAT, Intent.FORGET_ME, Intent.BAN_TOPIC, Intent.MISHEARD)
_MAY_CORRECT = (Intent.NO, Intent.STATEMENT, Intent.TALK_ABOUT, Intent.COMPLAINT)
_ANY_WILL_DO = (Intent.YES, Intent.UNSURE, Intent.YOU_CHOOSE)
_WH = r"(?:in )?(?:when|where|how|why|who|(?:what|which) (?:year|city|day|date))"


def resolve_references(turn: Turn) -> Understanding:
    heard = turn.heard
    if heard.concern or heard.offensive or not heard.request:
        return heard
    if chosen := _choice(turn) or _correction(turn):
        return chosen
    turn = replace(turn, heard=_as_world_question(turn) or _as_bare_name(turn) or heard)
    heard = _with_topic(replace(turn, heard=_spelled_out(turn)))
    if heard.intent in _TOPIC_REQUESTS:
        asked = {"intent": heard.intent, "name": heard.subject, "turn": turn.state.turn}
        return replace(heard, notes={NOTES: turn.notes(NOTES) | {"asked": asked}})
    return heard


def _choice(turn: Turn) -> Understanding | None:
    """An answer to "the film or the novel?"."""
    offer, heard = turn.offer_from(CLARIFY), turn.heard
    if offer is None or heard.intent in _NOT_A_CHOICE:
        return None
    offered = [topic for each in offer.data["ids"] if (topic := turn.graph.topic(each))]
    others = [topic for topic in _namesakes(turn, offer.data["name"]) if topic not in offered]
    topic = pick(turn, heard.text, offered, others)
    if not topic and (heard.intent in _ANY_WILL_DO or re.search("either|both", heard.request)):
        topic = offered[0] if offered and "neither" not in heard.request else None
    return _asked_again(turn, offer.data, topic) if topic else None


def _correction(turn: Turn) -> Understanding | None:
    """ "no, I meant the book", or "no, the book", after a name was taken the wrong way."""
    heard = turn.heard
    is_denial = re.match(r"(?:no|nope|nah|not|wrong)\b", name_key(heard.text))
    is_hint = re.fullmatch(r"the .+ one", heard.request) and heard.intent is not Intent.ANOTHER
    is_correction = heard.intent is Intent.CORRECT or (is_denial and heard.intent in _MAY_CORRECT)
    if not (is_correction or is_hint):
        return None
    asked = _last_request(turn)
    recent = turn.state.recent_topics[:3]
    names = [
        asked.get("name"),
        *(topic.label for each in recent if (topic := turn.graph.topic(each))),
    ]
    for name in filter(None, names):
        namesakes = _namesakes(turn, name)
        taken = next((each for each in recent if each in {t.id for t in namesakes}), None)
        others = [topic for topic in namesakes if topic.id != taken]
        wants_other = re.search(r"\b(?:other|wrong|not that)\b", name_key(heard.text))
        topic = pick(turn, heard.text, others, ()) or (
            others[0] if wants_other and others else None
        )
        if topic:
            return _asked_again(turn, asked, topic)
    return None


def _namesakes(turn: Turn, name: str) -> list[Topic]:
    return [meaning.topic for meaning in meanings_of(turn, name)]


def _last_request(turn: Turn) -> Mapping[str, Any]:
    """The later of the last factual question and the last request for a topic, if still fresh."""
    requests = [turn.notes("facts"), turn.notes(NOTES).get("asked", {})]
    last: Mapping[str, Any] = max(requests, key=lambda asked: asked.get("turn", -1))
    is_telling = last.get("intent") == Intent.NEWS and turn.state.story
    return last if is_telling or turn.state.turn - last.get("turn", 0) <= FOLLOW_UP_TURNS else {}


def _asked_again(turn: Turn, asked: Mapping[str, Any], topic: Topic) -> Understanding:
    """The earlier request, with its subject settled and the choice remembered."""
    chosen = list(dict.fromkeys([topic.id, *chosen_ids(turn)]))[:CHOICES_KEPT]
    settled = replace(
        turn.heard,
        intent=Intent(asked.get("intent", Intent.TALK_ABOUT)),
        request=asked.get("frame", SLOT).replace(SLOT, "it"),
        detail=None,
        subject=topic.label.lower(),
        topic=topic,
        category=None,
        settled=True,
    )
    renewed = {key: asked[key] for key in ("intent", "name", "frame") if key in asked}
    notes = {"chosen": chosen, "asked": renewed | {"turn": turn.state.turn}}
    if "frame" in asked and not find_fact(replace(turn, heard=settled), settled.request):
        settled = replace(settled, intent=Intent.TALK_ABOUT)  # nobody directed the novel
    return replace(settled, notes={NOTES: notes})


def _as_world_question(turn: Turn) -> Understanding | None:
    """ "what language do you speak in Peru" only sounds like a question about the bot."""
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


def _spelled_out(turn: Turn) -> Understanding:
    """An elliptical turn as the whole request that it stands for."""
    heard, asked = turn.heard, _last_request(turn)
    frame = asked.get("frame")
    if re.fullmatch(_WH, heard.request) and frame and turn.state.last_skill == "facts":
        request = re.sub(rf"^{_WH}|^\w+", heard.request, frame, count=1).replace(SLOT, "it")
        return replace(
            heard, intent=Intent.QUESTION, request=request, topic=turn.focus, settled=True
        )
    opens_with_and = re.match(r"(?:ok |okay |so )?and (?!now\b)", name_key(heard.text))
    is_fragment = opens_with_and and heard.intent in (Intent.TALK_ABOUT, Intent.STATEMENT)
    if heard.intent not in (Intent.FOLLOW_UP, Intent.CORRECT) and not is_fragment:
        return heard
    if question := _next_question(turn, frame, heard.subject or heard.request):
        return replace(heard, intent=Intent.QUESTION, request=question, subject=None, category=None)
    if heard.intent is Intent.STATEMENT or not heard.subject:
        return heard
    intent = asked.get("intent")
    return replace(heard, intent=Intent(intent) if intent in _KINDS_WANTED else Intent.TALK_ABOUT)


def _next_question(turn: Turn, frame: str | None, words: str) -> str | None:
    """Something new about the same subject, or the same question about a new one."""
    if words.startswith("the ") and find_fact(turn, question := f"what is {words} of it"):
        return question
    if frame and (
        finding := find_fact(turn, question := frame.replace(SLOT, words.removeprefix("in ")))
    ):
        is_alike = turn.focus and kind_of(turn.focus) & kind_of(finding.subject)
        if finding.told or is_alike:
            return question
    is_owned = words.startswith(("his ", "her ", "its ", "their "))
    return question if is_owned and find_fact(turn, question := f"what is {words}") else None


def _as_bare_name(turn: Turn) -> Understanding | None:
    """ "vanilla sky" is a remark to a classifier, but the whole of it is a well-known name."""
    heard = turn.heard
    if heard.intent not in (Intent.STATEMENT, Intent.NONSENSE) or heard.subject:
        return None
    asked_for = kind_asked_for(turn)
    for meaning in meanings_of(turn, heard.request, asked_for)[:1]:
        is_long = len(content_words(heard.request)) > 1 or heard.request.count(" ") > 1
        is_long |= heard.request.startswith("the ") and meaning.via == Via.LABEL
        is_exact = meaning.via <= Via.SHORT and not meaning.kind & Kind.CONCEPT
        if is_exact and (meaning.kind & asked_for or (is_long and meaning.fame >= KNOWN)):
            return replace(heard, intent=Intent.TALK_ABOUT, subject=heard.request)
    return None


def _with_topic(turn: Turn) -> Understanding:
    heard = turn.heard
    if heard.settled:
        return heard
    if heard.subject is None:
        return replace(heard, topic=_mentioned(turn))
    key = name_key(heard.subject)
    if topic := _referent(turn, key):
        return replace(heard, topic=topic, category=None)
    if heard.category or key in PRONOUNS:
        return heard
    within = [link.topic for link in heard.links if link.text.lower() in heard.subject]
    topics = _named(turn, heard.subject) or within[:1]
    return replace(heard, topic=topics[0], rivals=tuple(topics[1:])) if topics else heard


def _mentioned(turn: Turn) -> Topic | None:
    """What a question or a remark with no marked subject is about."""
    heard = turn.heard
    links = [link for link in heard.links if link.score >= SURE_LINK]
    if links:
        return max(links, key=lambda link: (link.text.lower() in heard.request, link.score)).topic
    if heard.intent is not Intent.QUESTION:
        return None
    pronouns = [word for word in heard.request.split() if word in PRONOUNS]
    return next((topic for word in pronouns for topic in referents(turn, word)), None)


def _referent(turn: Turn, key: str) -> Topic | None:
    """The topic of "him", "the film" or "his wife"."""
    if is_reference(key):
        found = referents(turn, key)
        if not found and key not in PRONOUNS and (focus := turn.focus):  # the novel's film
            return pick(turn, key, _namesakes(turn, focus.label), ())
        return next(iter(found), None)
    if found_role := re.fullmatch(r"(.+?)s? (\w+)", key):
        owner, noun = found_role.groups()
        owner = {"hi": "his", "it": "its"}.get(owner, owner)
        if (role := role_in(f"{SLOT} {noun}")) and not turn.linker.index.meanings(key):
            owners = referents(turn, owner) if owner in PRONOUNS else _named(turn, owner)
            held = holder_of_role(turn, [(each, 1.0) for each in owners[:1]], noun, role[2])
            return held.topics[0] if held else None
    return None


def _named(turn: Turn, words: str) -> list[Topic]:
    """What a name most likely means, then the meanings that it would be rash to rule out."""
    link = turn.linker.link_name(words, turn.state.recent_topics)
    meanings = meanings_of(turn, words, kind_asked_for(turn))
    if link is None or link.topic.kind is not TopicKind.ITEM or not meanings:
        return [link.topic] if link else []
    plausible = [meanings[0].topic, *rivals_of(meanings[0], meanings)]
    if kinds := _KINDS_WANTED.get(turn.heard.intent):
        # It is no use asking which Georgia when there is news of only one.
        plain = [t for t in turn.graph.topics_named(words) if t.kind in _WITHOUT_ITEM]
        with_posts = [t for t in plausible if any(turn.graph.best_posts(t.id, kinds))]
        with_posts = with_posts or [t for t in plain if any(turn.graph.best_posts(t.id, kinds))][:1]
        return with_posts or plausible[:1]
    return plausible
