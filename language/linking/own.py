"""The user's own things, which in their own collection come before a famous namesake."""

from collections.abc import Sequence
from dataclasses import replace

from graph.model import Mention, Role, Topic
from graph.names import name_key
from language.linking.index import Meaning
from language.linking.kinds import GROUP, PLACE, SOMEONE, WORK, Kind, kind_named
from language.linking.variants import Via
from language.words import content_words, zipf

_LEAD = 6  # over the best namesake: too much for a question, too little against the context
_SAME_SUBJECT = 2.5  # a page's backing, at which it is about the famous bearer of its title
_AT_HOME = 1.5
_COMMON = 4.5  # on the Zipf scale: "home" and "spring" are mostly just words
_KNOWN = 30  # sitelinks
_ARTISTS = "artist painter sculptor printmaker photographer illustrator engraver designer"
_WRITERS = "author writer novelist poet playwright journalist historian"
_TRADES = {"artist": _ARTISTS, "author": _WRITERS, "writer": _WRITERS}
_TRADES |= dict.fromkeys(("creator", "maker"), f"{_ARTISTS} {_WRITERS}")


def is_own_name(meaning: Meaning) -> bool:
    return meaning.via <= Via.SHORT and meaning.topic.is_own


def own_odds(meaning: Meaning, key: str) -> float:
    """Log odds to add, since the model learned only how people name Wikidata's items."""
    return _AT_HOME if is_own_name(meaning) and min(map(zipf, key.split())) < _COMMON else 0.0


def own_first(meanings: Sequence[Meaning]) -> tuple[Meaning, ...]:
    least = _LEAD * max((each.weight for each in meanings if not each.topic.is_own), default=0)
    raised = (replace(m, weight=max(m.weight, least)) if is_own_name(m) else m for m in meanings)
    return tuple(sorted(raised, key=lambda meaning: -meaning.weight))


def named_thing(
    post_id: str, mention: Mention, options: Sequence[tuple[Meaning, float]]
) -> Topic | None:
    """The topic of a page's title or a row's value. Each option comes with its backing."""
    if mention.role == Role.GIVEN:
        return mention.topic
    named = [(meaning, backing) for meaning, backing in options if meaning.via <= Via.SHORT]
    for meaning, _ in named:
        if set(meaning.topic.sources) - {post_id}:
            return meaning.topic
    for meaning, backing in named:
        fits = _fits(mention.column, meaning) if mention.column else backing >= _SAME_SUBJECT
        if fits and not meaning.topic.is_own:
            return meaning.topic
    return mention.topic or next((m.topic for m, _ in named if m.topic.is_own), None)


def _fits(column: str, meaning: Meaning) -> bool:
    """A painter in the artist column is the famous one. An actress is a namesake."""
    words = content_words(column)
    wanted = kind_named(words[-1]) if words else Kind(0)
    if meaning.kind & SOMEONE:
        trades = " ".join(_TRADES.get(word, word) for word in words)
        return not meaning.clues.isdisjoint(name_key(trades).split())
    if wanted or meaning.kind & WORK:
        return bool(wanted & meaning.kind)
    is_named = bool(meaning.kind & (PLACE | GROUP | Kind.EVENT))  # "Painting" is only a word
    return is_named and meaning.primary and meaning.fame >= _KNOWN
