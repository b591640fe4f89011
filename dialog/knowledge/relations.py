"""Which properties the words of a question ask for."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import takewhile
from operator import or_
from pathlib import Path
from typing import Any

from dialog.planning.turn import Turn
from graph.model import Property, Topic
from language.linking import kinds
from language.linking.kinds import NO_KIND, Kind, kind_named, kind_of
from language.wordlists import with_macros
from language.words import FUNCTION_WORDS, Usage, content_words, near_spellings, usage, zipf

SLOT = "X"  # stands for the subject in a frame: "when was X born"

MAX_PADDING = 2  # words

_SOURCE = Path(__file__).with_name("relations.toml").read_text(encoding="utf-8")
_TABLE = tomllib.loads(_SOURCE)
_NEUTRAL = FUNCTION_WORDS | {SLOT, *_TABLE["neutral"].split()}
_NARROWING = frozenset({"not", "no", "didnt", "doesnt", "isnt", "wasnt", "most", "many", "why"})
_NARROWING |= {"my", "your", "our"}
_LIMITING = re.compile(
    r"\d.*|\w{3,}est|first|second|third|last|next|former|previous|ex|old|new|before|after|during"
    r"|since|until|favou?rite|least|never|want|wants|wanted|like|likes|hate|hates|say|said|dogs?|cats?"
)
_VOCABULARY = sorted({word for word in re.findall(r"[a-z]{4,}", _SOURCE) if usage(word)})
WH_WORDS = ("who", "what", "where", "when", "which", "how")


@dataclass(frozen=True, slots=True)
class Relation:
    routes: tuple[str, ...]
    ask: tuple[re.Pattern[str], ...] = ()
    also: frozenset[str] = frozenset()
    of: Kind = NO_KIND  # none: anything
    plain: bool = False


@dataclass(frozen=True, slots=True)
class Match:
    relation: Relation
    rest: tuple[str, ...]  # words that the relation does not account for


def _relation(entry: dict[str, Any]) -> Relation:
    def compiled(pattern: str) -> re.Pattern[str]:
        expanded = with_macros(pattern, _TABLE["macros"].__getitem__)
        expanded = re.sub(r"\.\*", lambda gap: f"(?P<gap{gap.start()}>.*)", expanded)
        return re.compile(rf"\b(?:{expanded})\b")

    named = (getattr(kinds, name, None) or Kind[name] for name in entry.get("of", "").split())
    ask = tuple(map(compiled, entry["ask"]))
    cues = re.findall(r"(?:^|\|)(\w+)(?=\||$)", "|".join(entry["ask"]))  # one may follow another
    return Relation(
        routes=tuple(entry["routes"].split()),
        ask=ask,
        also=frozenset([*cues, *entry.get("also", "").split()]),
        of=reduce(or_, named, NO_KIND),
        plain=entry.get("plain", False),
    )


_RELATIONS = [_relation(entry) for entry in _TABLE["relation"]]
_ROLES = [
    (re.compile(rf"\b(?:X ({nouns})|(?:the )?({nouns}) (?:of|to) X)\b"), tuple(routes.split()))
    for nouns, routes in _TABLE["roles"].items()
]


def relation_of(name: str) -> Relation:
    """The relation that the frame names by its first route."""
    return next((each for each in _RELATIONS if each.routes[0] == name), Relation((name,)))


def suits(turn: Turn, topic: Topic, relation: str) -> bool:
    """Whether it is the kind of thing that the relation can be asked of."""
    entry, kind = relation_of(relation), kind_of(topic)
    if not entry.of or not kind or kind & entry.of:
        return True
    return any(fact.statement.property in entry.routes for fact in turn.graph.facts(topic.id))


@lru_cache(maxsize=4096)
def relations_in(frame: str) -> tuple[Match, ...]:
    matches = []
    for relation in _RELATIONS:
        found = list(takewhile(bool, (pattern.search(frame) for pattern in relation.ask)))
        if len(found) < len(relation.ask):
            continue
        covered = relation.also.union(*(_words_matched(hit) for hit in found if hit))
        rest = [word for word in frame.split() if word not in covered]
        if _NARROWING.isdisjoint(rest):
            matches.append(Match(relation, tuple(word for word in rest if word not in _NEUTRAL)))
    return tuple(matches)


def _words_matched(hit: re.Match[str]) -> set[str]:
    """Not those that a wildcard ran over, which may matter: "where was X wife born"."""
    skipped = " ".join(filter(None, hit.groupdict().values()))
    return set(hit[0].split()) - set(skipped.split())


def is_padding(words: Sequence[str], frame: str) -> bool:
    """Whether a few stray words can be passed over without changing what is asked."""
    return len(words) <= MAX_PADDING and not any(_may_matter(word, frame) for word in words)


def is_limiting(word: str) -> bool:
    """Whether it asks for less than a statement says, or for its opposite: "first", "not"."""
    return word in _NARROWING or bool(_LIMITING.fullmatch(word))


def _may_matter(word: str, frame: str) -> bool:
    if _LIMITING.fullmatch(word) or kind_named(word) & kinds.WORK or role_in(f"{SLOT} {word}"):
        return True
    if re.search(rf"\b{re.escape(word)} (?:of|to) {SLOT}", frame):  # the dialect of X
        return True
    # A noun beside the subject may be the rest of its name, or something that it owns.
    is_beside = f"{word} {SLOT}" in frame or f"{SLOT} {word}" in frame
    return is_beside and not usage(word) & Usage.VERB


def role_in(frame: str) -> tuple[str, str, tuple[str, ...]] | None:
    """For "when was X wife born": "when was X born", "wife" and the routes to a wife."""
    for pattern, routes in _ROLES:
        if found := pattern.search(frame):
            return pattern.sub(SLOT, frame, count=1), found[1] or found[2], routes
    return None


def property_named(frame: str, properties: Iterable[Property]) -> Match | None:
    """Any property at all, if the question is nothing but its label or an alias."""
    words = frozenset(word for word in frame.split() if word not in _NEUTRAL)
    if not words or not frame.startswith(("what", "who", "which")):
        return None
    routes = _properties_by_words(tuple(properties)).get(words)
    return Match(Relation(tuple(routes)), ()) if routes else None


@lru_cache(maxsize=2)
def _properties_by_words(properties: tuple[Property, ...]) -> dict[frozenset[str], list[str]]:
    named = [(each.label, each.id) for each in properties]
    named += [(alias, each.id) for each in properties for alias in each.aliases]
    found: dict[frozenset[str], list[str]] = {}
    for name, property_id in named:
        if not name.endswith(" of"):  # "the owner of X" does not ask what X is the owner of
            words = frozenset(content_words(name)) - _NEUTRAL
            found.setdefault(words, []).append(property_id)
    return found


@lru_cache(maxsize=4096)
def respelt(word: str, opens: bool) -> str:
    """The question word that a slip such as "diretced" or "wher" was meant to be."""
    if word in _NEUTRAL or len(word) < 3 or (not opens and (usage(word) or zipf(word) > 3.3)):
        return word
    if opens and zipf(word) > 4:
        return word
    return next(iter(near_spellings(word, WH_WORDS if opens else _VOCABULARY)), word)
