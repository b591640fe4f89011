"""What a name, a pronoun or a phrase such as "the film" stands for in this conversation."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from operator import or_

from dialog.planning.turn import Turn
from dialog.saving.state import Ask
from dialog.understanding.types import Intent
from graph.model import NEWS_KINDS, PostKind, Topic, TopicKind
from graph.names import name_key
from language.linking.index import Meaning
from language.linking.kinds import GROUP, NO_KIND, PLACE, SOMEONE, WORK, Kind, kind_named, kind_of
from language.linking.linker import ends_with
from language.linking.naming import read_name, rivals_of
from language.linking.variants import Via

_GENDERED = {"he": 1, "him": 1, "his": 1, "hes": 1, "she": -1, "her": -1, "hers": -1, "shes": -1}
_THINGS = ("it", "its", "that", "this", "that one", "this one")
_PLURALS = ("they", "them", "their", "those")
PRONOUNS = frozenset([*_GENDERED, *_THINGS, *_PLURALS, "there"])
_GENDERED_NOUNS = {
    **dict.fromkeys(["man", "guy", "husband", "father", "dad", "son", "sons", "brother"], 1),
    **dict.fromkeys(["woman", "lady", "actress", "female", "wife", "mother", "mom", "mum"], -1),
    **dict.fromkeys(["daughter", "daughters", "sister", "sisters"], -1),
    **dict.fromkeys(["male", "brothers"], 1),
}
_KINDS_WANTED = {
    **dict.fromkeys([Intent.NEWS, Intent.TIMELINE, Intent.BRIEFING], NEWS_KINDS),
    Intent.FACT: (PostKind.FACT,),
    Intent.JOKE: (PostKind.JOKE,),
    Intent.THOUGHT: (PostKind.THOUGHT,),
}
_WITHOUT_ITEM = (TopicKind.NAME, TopicKind.PHRASE)
_SURE_LINK = 0.5
_CHOSEN = 1000.0
_ASKED_FOR = 10.0


def gender_named(words: Sequence[str]) -> int:
    return next((_GENDERED_NOUNS[word] for word in words if word in _GENDERED_NOUNS), 0)


def is_reference(key: str) -> bool:
    determiner, _, noun = key.partition(" ")
    if determiner in ("that", "this") and noun in ("topic", "subject", "stuff"):
        return True
    return key in PRONOUNS or (determiner in ("the", "that", "this") and bool(kind_named(noun)))


def referents(turn: Turn, key: str) -> list[Topic]:
    """The recent topics that a pronoun or "the film" can mean, likeliest first."""
    if turn.heard.settled and turn.heard.topic:
        return [turn.heard.topic]
    recent = list({topic.id: topic for topic in _recent(turn)}.values())
    if key in _GENDERED:
        return _people(turn, recent, _GENDERED[key])
    if key == "there":
        return [topic for topic in recent if kind_of(topic) & PLACE]
    if key in _PLURALS:
        fitting = [topic for topic in recent if kind_of(topic) & (GROUP | Kind.COUNTRY)]
        if recent and kind_of(recent[0]) & (WORK | SOMEONE):
            return fitting + recent[:1]
        return fitting[:1] if recent[:1] == fitting[:1] else recent[:1] + fitting
    if key in _THINGS:
        things = [topic for topic in recent if not _is_person(turn, topic)]
        return recent[:1] + things if key in ("that", "this") else things
    noun = key.partition(" ")[2]
    if not kind_named(noun):
        return recent[:1]
    if kind_named(noun) & SOMEONE:
        people = _people(turn, recent, gender_named([noun]))
        return sorted(people, key=lambda topic: noun not in (topic.description or ""))
    return [topic for topic in recent if kind_of(topic) & kind_named(noun)]


def people_referred_to(turn: Turn) -> list[Topic]:
    """Whoever a "he" or "she" anywhere in the turn can mean."""
    pronouns = [word for word in name_key(turn.heard.text).split() if word in _GENDERED]
    return referents(turn, pronouns[0]) if pronouns else []


def _recent(turn: Turn) -> Iterator[Topic]:
    state = turn.state
    topics = [topic for each in state.recent_topics if (topic := turn.graph.topic(each))]
    # In "I saw Jaws last night, who directed it", the name is outside the request.
    beside = (link for link in turn.heard.links if link.text.lower() not in turn.heard.request)
    yield from (link.topic for link in beside if link.score >= _SURE_LINK)
    if turn.focus:
        yield turn.focus
    yield from topics[:2]
    if state.last_post:
        named = turn.graph.topics_of(state.last_post)[:6]
        yield from (topic for topic in named if topic.kind in (TopicKind.ITEM, TopicKind.NAME))
    yield from topics[2:]


def _people(turn: Turn, recent: Sequence[Topic], gender: int) -> list[Topic]:
    return [
        topic for topic in recent if _is_person(turn, topic) and _gender(turn, topic) * gender >= 0
    ]


def _is_person(turn: Turn, topic: Topic) -> bool:
    if topic.kind is TopicKind.NAME:
        return bool(_first_namesakes(turn, topic))
    return bool(kind_of(topic) & SOMEONE)


def _gender(turn: Turn, topic: Topic) -> int:
    bearers = _first_namesakes(turn, topic) if topic.kind is TopicKind.NAME else [topic]
    return sum(map(turn.linker.index.gender, bearers))


def _first_namesakes(turn: Turn, topic: Topic) -> list[Topic]:
    first, _, rest = name_key(topic.label).partition(" ")
    meanings = turn.linker.index.meanings(first) if rest else ()
    return [meaning.topic for meaning in meanings if meaning.via == Via.FIRST_NAME]


def meanings_of(turn: Turn, words: str, hint: Kind = NO_KIND) -> list[Meaning]:
    """The items that a name may mean, weighed by what the user chose and was just asked."""
    meanings = read_name(turn.linker.index, words, turn.state.recent_topics)
    ids = {meaning.topic.id for meaning in meanings if meaning.via != Via.FIRST_NAME}
    chosen = next((each for each in turn.state.chosen if each in ids), None)

    def weight(meaning: Meaning) -> float:
        boost = _CHOSEN if meaning.topic.id == chosen else 1.0
        return meaning.weight * boost * (_ASKED_FOR if meaning.kind & hint else 1.0)

    weighed = [replace(meaning, weight=weight(meaning)) for meaning in meanings]
    return sorted(weighed, key=lambda meaning: -meaning.weight)


def named(turn: Turn, words: str) -> list[Topic]:
    """What a name most likely means, then the meanings that it would be rash to rule out."""
    recent = filter(None, map(turn.graph.topic, turn.state.recent_topics))
    shortened = [t for t in recent if " " in t.label and t.label.lower().endswith(f" {words}")]
    if shortened and not turn.graph.topics_named(words):  # "floyd", after Pink Floyd
        return shortened[:1]
    hint = _kind_expected(turn)
    link = turn.linker.link_name(words, turn.state.recent_topics)
    meanings = meanings_of(turn, words, hint)
    is_expected = meanings and meanings[0].kind & hint
    if not meanings or not (is_expected or (link and link.topic.kind is TopicKind.ITEM)):
        return [link.topic] if link else []
    plausible = [meanings[0].topic, *rivals_of(meanings[0], meanings)]
    if kinds := _KINDS_WANTED.get(turn.heard.intent):
        # It is no use asking which Georgia when there is news of only one.
        plain = [t for t in turn.graph.topics_named(words) if t.kind in _WITHOUT_ITEM]
        with_posts = [t for t in plausible if any(turn.graph.best_posts(t.id, kinds))]
        with_posts = with_posts or [t for t in plain if any(turn.graph.best_posts(t.id, kinds))][:1]
        return with_posts or plausible[:1]
    return plausible


def _kind_expected(turn: Turn) -> Kind:
    """After "What is your favourite film?", or in a talk about films, a name is a film's."""
    asked, focus = turn.awaiting(Ask.ABOUT_USER), turn.focus
    nouns = [turn.heard.kind or "", turn.heard.choice or ""]
    if asked:
        nouns += turn.phrases.data(f"drivers.questions.{asked.entry}").get("expects", "").split()
    if focus and focus.kind is TopicKind.CATEGORY:
        nouns.append("band" if focus.label == "music" else focus.label)
    return reduce(or_, map(kind_named, nouns), NO_KIND) & (WORK | GROUP | PLACE)


def is_someone_else(turn: Turn, key: str) -> bool:
    """Whether the words name someone in the present story who has no item."""
    return any(topic.kind is TopicKind.NAME and ends_with(topic, key) for topic in _recent(turn))
