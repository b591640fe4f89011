"""Works out what a turn refers to: names, pronouns, ellipsis, choices and corrections."""

import re
from dataclasses import replace

from dialog.knowledge.answers import holder_of_role
from dialog.knowledge.corrections import answered_choice, corrected, namesakes_of
from dialog.knowledge.ellipsis import (
    KINDS_WANTED,
    KNOWN,
    SURE_LINK,
    as_bare_name,
    as_bare_noun,
    as_reported_question,
    as_world_question,
    spelled_out,
    with_name_for_pronoun,
)
from dialog.knowledge.picking import pick
from dialog.knowledge.referents import (
    PRONOUNS,
    is_reference,
    kind_asked_for,
    meanings_of,
    referents,
)
from dialog.knowledge.relations import SLOT, role_in
from dialog.state import Ask
from dialog.turn import Turn
from dialog.understanding.types import Frame, Intent
from graph.model import Topic, TopicKind
from graph.names import name_key
from language.linking.kinds import Kind
from language.linking.naming import rivals_of, with_names_respelt
from language.linking.words import usage

_WITHOUT_ITEM = (TopicKind.NAME, TopicKind.PHRASE)


def resolve_references(turn: Turn) -> Frame:
    heard = turn.heard
    if heard.concern or heard.offensive or not heard.request:
        return heard
    if chosen := answered_choice(turn) or corrected(turn):
        return chosen
    if heard.intent is Intent.QUESTION:
        request = with_names_respelt(turn.linker.index, heard.request)
        heard = replace(heard, request=with_name_for_pronoun(turn, request))
    rereadings = (as_reported_question, as_world_question, as_bare_name, as_bare_noun, _as_person)
    turn = replace(turn, heard=next(filter(None, (read(turn) for read in rereadings)), heard))
    return _with_topic(replace(turn, heard=spelled_out(turn)))


def _as_person(turn: Turn) -> Frame | None:
    """Someone known, by part of their name or a guess at its spelling: "serena", "jonny depp"."""
    heard = turn.heard
    is_alone = name_key(heard.text) == heard.request and not usage(heard.request)
    if heard.intent is not Intent.STATEMENT or not is_alone or turn.awaiting(Ask.ABOUT_USER):
        return None
    meanings = meanings_of(turn, heard.request, Kind.PERSON)
    if not meanings or not meanings[0].kind & Kind.PERSON or meanings[0].fame < KNOWN:
        return None
    return replace(heard, intent=Intent.TALK_ABOUT, subject=heard.request)


def _with_topic(turn: Turn) -> Frame:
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
    # A remark has no need of a subject, so a doubtful name in one is left alone.
    is_remark = heard.intent is Intent.STATEMENT
    links = [
        link
        for link in heard.links
        if link.score >= SURE_LINK
        and not (is_remark and (link.score < 0.7 or turn.linker.index.fame(link.topic) < KNOWN))
    ]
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
            return pick(turn, key, namesakes_of(turn, focus.label), ())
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
    recent = filter(None, map(turn.graph.topic, turn.state.recent_topics))
    shortened = [t for t in recent if " " in t.label and t.label.lower().endswith(f" {words}")]
    if shortened and not turn.graph.topics_named(words):  # "floyd", after Pink Floyd
        return shortened[:1]
    link = turn.linker.link_name(words, turn.state.recent_topics)
    meanings = meanings_of(turn, words, kind_asked_for(turn))
    if link is None or link.topic.kind is not TopicKind.ITEM or not meanings:
        return [link.topic] if link else []
    plausible = [meanings[0].topic, *rivals_of(meanings[0], meanings)]
    if kinds := KINDS_WANTED.get(turn.heard.intent):
        # It is no use asking which Georgia when there is news of only one.
        plain = [t for t in turn.graph.topics_named(words) if t.kind in _WITHOUT_ITEM]
        with_posts = [t for t in plausible if any(turn.graph.best_posts(t.id, kinds))]
        with_posts = with_posts or [t for t in plain if any(turn.graph.best_posts(t.id, kinds))][:1]
        return with_posts or plausible[:1]
    return plausible
