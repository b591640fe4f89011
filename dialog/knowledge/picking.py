"""Which of several namesakes a frame's choice, ordinal or exclusion points at."""

from collections.abc import Sequence

from dialog.knowledge.choices import year_of
from dialog.knowledge.values import values_of
from dialog.planning.turn import Turn
from dialog.saving.state import Ask
from dialog.understanding.types import Detail, Intent
from graph.model import Topic
from graph.names import name_key
from language.linking.index import clues_of
from language.linking.kinds import Kind, kind_named, kind_of
from language.linking.naming import describes
from language.words import content_words

NEAR_IN_MEANING = 0.25  # cosine, of "the metal" and "chemical element"
CLEAR_LEAD = 0.08

_BY_AGE = {Detail.EARLIEST: 0, Detail.LATEST: -1}
_POINTING = (*_BY_AGE, Detail.THE_OTHER, Detail.EITHER)


def pick(turn: Turn, offered: Sequence[Topic], others: Sequence[Topic]) -> Topic | None:
    heard, pool = turn.heard, [*offered, *others]
    wanted, refused = " ".join(filter(None, [heard.subject, heard.choice])), heard.exclusions
    ordinal = heard.ordinal if heard.ordinal and abs(heard.ordinal) <= len(offered) else None
    if not (wanted or refused or ordinal or heard.detail in _POINTING):
        wanted = heard.request  # with no span marked, all of it is linked, as a name would be
    left_out = [topic for words in refused for topic in best_described(turn, words, pool)]
    if refused and not left_out and not wanted:
        return None
    # "The film" may be the one in hand, but "no, the film" and "what about France" are not.
    is_a_kind = heard.intent is Intent.CHOOSE and wanted and kind_named(wanted)
    if not (turn.awaiting(Ask.MEANING) or is_a_kind or ordinal or heard.detail in _BY_AGE):
        left_out += [topic for topic in pool if topic.id == _taken(turn, pool)]
    fitting = [topic for topic in (pool if wanted else offered or pool) if topic not in left_out]
    if wanted:
        may_be_loose = not heard.subject and (heard.choice or heard.intent is Intent.CHOOSE)
        is_unknown = may_be_loose and not best_described(turn, wanted, pool)
        fitting = (_nearest if is_unknown else best_described)(turn, wanted, fitting)
    if len(fitting) > 1 and heard.detail in _BY_AGE:
        dated = sorted((t for t in fitting if year_of(turn, t)), key=lambda t: year_of(turn, t))
        return dated[_BY_AGE[heard.detail]] if dated else None
    if len(fitting) > 1 and ordinal:
        return fitting[min(ordinal, len(fitting)) - 1 if ordinal > 0 else -1]
    is_described = wanted or refused or heard.detail is Detail.THE_OTHER
    return fitting[0] if is_described and fitting else None


def best_described(turn: Turn, description: str, topics: Sequence[Topic]) -> list[Topic]:
    words = content_words(description)
    scores = [[_evidence(turn, word, topic) for word in words] for topic in topics]
    # A word that fits none of them shows that the user has moved on: "the film jaws".
    if not words or not topics or not all(map(any, zip(*scores, strict=True))):
        return []
    best = max(map(sum, scores))
    return [topic for topic, score in zip(topics, scores, strict=True) if sum(score) == best]


def _taken(turn: Turn, namesakes: Sequence[Topic]) -> str | None:
    ids = {topic.id for topic in namesakes}
    return next((each for each in turn.state.recent_topics if each in ids), None)


def _nearest(turn: Turn, description: str, topics: Sequence[Topic]) -> list[Topic]:
    """For everyday words that no description uses: "the metal", "the ship", "the US one"."""
    if not topics or any(map(kind_named, content_words(description))):
        return []
    encode = turn.models.encoder.encode
    scores = [float(encode(topic.description or "") @ encode(description)) for topic in topics]
    best, second = sorted([*scores, 0.0], reverse=True)[:2]
    is_clear = best >= NEAR_IN_MEANING and best - second >= CLEAR_LEAD
    return [topics[scores.index(best)]] if is_clear else []


def _evidence(turn: Turn, word: str, topic: Topic) -> float:
    kind, clues = kind_of(topic), clues_of(topic)
    if word in content_words(topic.label) or word == year_of(turn, topic):
        return 2
    if kind_named(word) & Kind.PERSON and kind & Kind.PERSON:
        jobs = " ".join([*clues, *(value.text for value in values_of(turn, topic, "P106"))])
        is_writer = word in ("writer", "author") and bool(clues & {"novelist", "poet", "writer"})
        return 2 if word in clues or is_writer else 1.5 if word in jobs else 1
    if kind_named(word):
        return 2 * bool(kind_named(word) & kind) + (word in clues) / 2
    if describes(word, kind, clues):
        return 2
    related = [fact.words for fact in turn.graph.facts(topic.id) if fact.object or topic.is_own]
    return word in name_key(" ".join(related)).split()
