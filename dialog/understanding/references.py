"""Works out what a frame refers to: names, pronouns, exclusions and earlier requests."""

from dataclasses import replace
from itertools import pairwise

from dialog.knowledge.answers import holder_of_role
from dialog.knowledge.corrections import (
    CHOOSING,
    described_namesake,
    open_choice,
    with_meaning_chosen,
)
from dialog.knowledge.ellipsis import spelled_out
from dialog.knowledge.referents import PRONOUNS, is_reference, named, referents
from dialog.knowledge.relations import SLOT, role_in, suits
from dialog.planning.turn import Turn
from dialog.saving.state import Ask
from dialog.social.asking import QUESTIONS
from dialog.social.noting import COMPANIONS
from dialog.understanding.small_talk import AboutUser
from dialog.understanding.types import Detail, Frame, Intent
from graph.model import Topic, TopicKind
from graph.names import name_key, plain_topic
from graph.reading.post_filter import PostFilter
from language.categories import category_named
from language.linking.kinds import Kind, kind_of
from language.linking.naming import with_names_respelt
from language.linking.variants import Via
from language.words import content_words, usage

SURE_LINK = 0.5
SURE_IN_A_REMARK = 0.7
KNOWN = 25  # sitelinks


def resolve_references(turn: Turn) -> Frame:
    if turn.heard.concern or turn.heard.offensive:
        return turn.heard
    heard = _option_tapped(turn) or turn.heard
    turn = replace(turn, heard=heard)
    subjects = (heard.subject, heard.second_subject)
    if turn.linker.names_blocked_topic(heard.text, subjects, turn.state.recent_topics):
        turn = replace(turn, heard=replace(heard, blocked=True))
    elif chosen := with_meaning_chosen(turn):
        return chosen
    for step in (
        _in_view_of_the_question,
        _with_known_publisher,
        _with_topic,
        _without_hateful_like,
        spelled_out,
        _with_exclusions,
    ):
        turn = replace(turn, heard=step(turn))
    second = turn.heard.second_subject
    return replace(turn.heard, second_topic=_first_meaning(turn, second) if second else None)


def _option_tapped(turn: Turn) -> Frame | None:
    """A suggestion that names one of the meanings on offer is that meaning, whatever its words."""
    heard, last = turn.heard, turn.last_reply
    offered = last.suggestions[: len(last.options)] if last else ()
    if heard.text not in offered or not turn.awaiting(Ask.MEANING):
        return None
    place = offered.index(heard.text) + 1
    return Frame(text=heard.text, request=heard.request, intent=Intent.CHOOSE, ordinal=place)


def _in_view_of_the_question(turn: Turn) -> Frame:
    """What only the state or the graph can tell about an answer."""
    heard = turn.heard
    dislikes_it = heard.intent is Intent.DISLIKE and is_reference(heard.subject or "it")
    if turn.awaiting(Ask.GO_ON) and (dislikes_it or heard.detail is Detail.DULL):
        return replace(heard, intent=Intent.NO, subject=None)
    if heard.intent is Intent.QUESTION:
        heard = replace(heard, request=with_names_respelt(turn.linker.index, heard.request))
    if heard.detail is Detail.BARE and (kind := _favourite_asked_for(turn)):
        return replace(
            heard, intent=Intent.LIKE, detail=None, about_user=AboutUser.FAVOURITE, kind=kind
        )
    if heard.about_user in COMPANIONS and heard.value and not heard.kind:
        for fact in turn.state.memory.facts[-1:]:  # "he's called Rex", after "I have a dog"
            if fact.about in COMPANIONS and not fact.value:
                return replace(heard, about_user=fact.about, kind=fact.kind)
    if topic := _answer_pointed_at(turn):
        return replace(heard, intent=Intent.TALK_ABOUT, ordinal=None, topic=topic, settled=True)
    is_pointing = heard.choice or heard.subject or heard.ordinal or heard.detail
    if heard.intent is Intent.CHOOSE and not (is_pointing or open_choice(turn)):
        return replace(heard, intent=Intent.STATEMENT)  # there is nothing to choose among
    if heard.choice and heard.intent in CHOOSING and _is_a_name(turn, heard.choice):
        return replace(heard, intent=Intent.FOLLOW_UP, subject=heard.choice, choice=None)
    # A name said in passing may be somebody else's, so it replaces none.
    is_doubtful = turn.state.memory.name and heard.intent is Intent.STATEMENT
    if heard.user_name and (is_doubtful or not turn.graph.rule.may_call_user(heard.user_name)):
        return replace(heard, user_name=None)
    if heard.intent is Intent.GIVE_NAME and _is_a_brand(turn, name := heard.user_name or ""):
        return replace(heard, intent=Intent.TALK_ABOUT, subject=name.lower(), user_name=None)
    return heard


def _favourite_asked_for(turn: Turn) -> str | None:
    asked = turn.awaiting(Ask.ABOUT_USER)
    return turn.phrases.data(f"{QUESTIONS}.{asked.entry}").get("favourite") if asked else None


def _answer_pointed_at(turn: Turn) -> Topic | None:
    """ "The second one", after an answer that named several."""
    place, last = turn.heard.ordinal, turn.last_reply
    spoken = [each.id for each in last.answer if each.value in last.text] if last else []
    is_listed = place and len(spoken) >= max(abs(place), 2)
    topic_id = spoken[place - (place > 0)] if place and is_listed else None
    return turn.graph.topic(topic_id) if topic_id else None


def _is_a_name(turn: Turn, choice: str) -> bool:
    """In "what about France", which describes none of the namesakes in mind."""
    meanings = turn.linker.index.meanings(name_key(choice))
    is_known = any(each.via <= Via.ALIAS and each.fame >= KNOWN for each in meanings)
    return is_known and not (usage(choice) or choice.isdigit() or turn.awaiting(Ask.MEANING))


def _is_a_brand(turn: Turn, name: str) -> bool:
    topics = [t for t in turn.graph.topics_named(name) if name_key(t.label) == name_key(name)]
    is_brand = all(kind_of(topic) & (Kind.GAME | Kind.BAND | Kind.COMPANY) for topic in topics)
    return bool(topics) and is_brand and turn.awaiting(Ask.ABOUT_USER) is not None


def _with_known_publisher(turn: Turn) -> Frame:
    """The model has never heard of a local paper, but the graph has its stories."""
    heard = turn.heard
    if heard.intent not in (Intent.NEWS, Intent.OTHER_REPORTS) or " " in (heard.publisher or ""):
        return heard
    for pair in map(" ".join, pairwise(name_key(heard.request).split())):
        is_unmarked = heard.intent is Intent.OTHER_REPORTS and not heard.publisher
        is_split = is_unmarked or heard.publisher in pair.split()
        if is_split and len(content_words(pair)) == 2:
            post = next(turn.graph.stories.fitting(PostFilter(publishers=(pair,))), None)
            if post and pair in name_key(post.publisher or ""):
                is_apart = heard.subject and heard.subject not in pair.split()
                return replace(heard, publisher=pair, subject=heard.subject if is_apart else None)
    return heard


def _with_topic(turn: Turn) -> Frame:
    heard = turn.heard
    if heard.settled:
        return heard
    if heard.subject is None:
        return replace(heard, topic=_unmarked_subject(turn))
    if heard.blocked:
        return heard
    key = name_key(heard.subject)
    if topic := _role_holder(turn, key):
        return replace(heard, subject=topic.label.lower(), topic=topic, category=None, settled=True)
    if is_reference(key) and (topic := _fitting(turn, referents(turn, key))):
        return replace(heard, topic=topic, category=None)
    if key in PRONOUNS:
        return heard
    if topic := described_namesake(turn, key):
        return replace(heard, topic=topic, category=None, settled=True)
    if heard.category:
        return heard
    within = [link.topic for link in heard.links if link.text.lower() in heard.subject]
    topics = named(turn, heard.subject) or within[:1]
    return replace(heard, topic=topics[0], rivals=tuple(topics[1:])) if topics else heard


def _without_hateful_like(turn: Turn) -> Frame:
    """It is taken as a request to hear about the subject, which may well be history."""
    heard = turn.heard
    if Intent.LIKE not in heard.acts or not heard.subject or heard.category:
        return heard
    if turn.graph.rule.may_say_liked(heard.topic or plain_topic(heard.subject, TopicKind.PHRASE)):
        return heard
    intent = Intent.TALK_ABOUT if heard.intent is Intent.LIKE else heard.intent
    return replace(heard, intent=intent, also=heard.also - {Intent.LIKE}, about_user=None)


def _role_holder(turn: Turn, key: str) -> Topic | None:
    """The topic of "his wife", of which the span may hold only "his"."""
    if key in PRONOUNS:
        key = " ".join([key, *name_key(turn.heard.request).partition(f"{key} ")[2].split()[:1]])
    owner, _, noun = key.rpartition(" ")
    role = role_in(f"{SLOT} {noun}")
    if (
        not role
        or not owner
        or turn.heard.intent is Intent.QUESTION
        or turn.linker.index.meanings(key)
    ):
        return None
    meant = _first_meaning(turn, owner) or _first_meaning(turn, owner.removesuffix("s"))
    held = holder_of_role(turn, [(meant, 1.0)], noun, role[2]) if meant else None
    return held.topics[0] if held else None


def _unmarked_subject(turn: Turn) -> Topic | None:
    """A sure name anywhere in the turn; or, for "what's the capital", what was last spoken of."""
    heard = turn.heard
    links = [link for link in heard.links if link.score >= SURE_LINK]
    if heard.intent is Intent.STATEMENT:  # it needs no subject, so a doubtful one is left alone
        fame = turn.linker.index.fame
        links = [n for n in links if n.score >= SURE_IN_A_REMARK and fame(n.topic) >= KNOWN]
    elif heard.intent is not Intent.QUESTION:
        return None
    if links:
        return max(links, key=lambda link: link.score).topic
    return _fitting(turn, referents(turn, "that")) if heard.relation else None


def _fitting(turn: Turn, topics: list[Topic]) -> Topic | None:
    """Nobody directed Peru, so "it" is the film that came before."""
    relation = turn.heard.relation
    return next((topic for topic in topics if not relation or suits(turn, topic, relation)), None)


def _first_meaning(turn: Turn, words: str) -> Topic | None:
    key = name_key(words)
    return next(iter(referents(turn, key) if is_reference(key) else named(turn, words)), None)


def _with_exclusions(turn: Turn) -> Frame:
    heard = turn.heard
    if heard.acts <= {Intent.STATEMENT, Intent.LIKE}:  # a remark rules nothing out
        return heard
    bans_the_focus = Intent.BAN_TOPIC in heard.acts and not heard.exclusions
    each_alone = tuple(part for words in heard.exclusions for part in _listed_in(turn, words))
    heard = replace(heard, exclusions=each_alone)
    exclusions = ("this",) if bans_the_focus else each_alone
    excluded = tuple(topic for words in exclusions for topic in _all_meanings(turn, words))
    if heard.topic in excluded or heard.category in excluded or heard.intent is Intent.BAN_TOPIC:
        heard = replace(heard, subject=None, topic=None, rivals=(), category=None, blocked=False)
    return replace(heard, excluded=excluded)


def _listed_in(turn: Turn, words: str) -> list[str]:
    """Two things in "sport and politics", but one in "Trinidad and Tobago"."""
    is_one = category_named(words) or turn.graph.topics_named(words)
    parts = words.replace(" or ", ",").replace(" and ", ",").split(",")
    return [words] if is_one else [part.strip() for part in parts if part.strip()]


def _all_meanings(turn: Turn, words: str) -> list[Topic]:
    """Everything that goes by the name, now or after a later ingest."""
    key, focus = name_key(words), turn.focus
    if category := category_named(key):
        return [category]
    if is_reference(key):
        return referents(turn, key)[:1]
    in_focus = [focus] if focus and f" {key} " in f" {name_key(focus.label)} " else []
    unlinked = [plain_topic(key, kind) for kind in (TopicKind.NAME, TopicKind.PHRASE)]
    return [*unlinked, *in_focus, *(named(turn, words) or turn.graph.topics_named(key))]
