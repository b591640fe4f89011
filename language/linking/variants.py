"""The ways in which people name an item."""

import re
from collections.abc import Iterator
from enum import IntEnum

from graph.model import Topic
from graph.names import name_key
from language.linking.kinds import WORK, Kind
from language.words import FUNCTION_WORDS, usage


class Via(IntEnum):
    """How a name stands for an item, surest first."""

    LABEL = 0
    ALIAS = 1
    ACRONYM = 2
    SHORT = 3  # "Beatles", "Apple" for Apple Inc., "Seahawks"
    DEMONYM = 4  # "Peruvian" for Peru
    INITIALS = 5  # an acronym that no alias gives
    NICKNAME = 6  # "Tom Hardy" for Thomas Hardy
    SURNAME = 7
    TITLE_PART = 8  # either side of a colon
    FIRST_NAME = 9


_NICKNAMES = dict(
    pair.split(":")
    for pair in re.split(
        r"\s+",
        """thomas:tom william:bill robert:bob james:jim michael:mike richard:dick benjamin:ben
        joseph:joe edward:ed charles:charlie samuel:sam daniel:dan david:dave anthony:tony
        stephen:steve steven:steve christopher:chris matthew:matt nicholas:nick andrew:andy
        alexander:alex abraham:abe theodore:teddy timothy:tim ronald:ron frederick:fred leonardo:leo
        elizabeth:liz katherine:kate catherine:kate margaret:maggie jennifer:jen""",
    )
)
_AFFIXES = re.compile(
    r"^(?:the|a|fc|afc|sir|saint) | (?:inc|corporation|company|motor company|ltd|plc|group|co|fc"
    r"|afc|cf|jr|sr|language)$"
)
_SHORT_FORMS = (
    (r"^academy award for (?=best )", ""),
    (r" award for ", " for "),
    (r" prize in ", " prize for "),
    (r" awards$", " award"),
    (r"^united states ", "us "),
    (r"^united states (?!of )", ""),
    (r"^(.+) of the united states$", r"us \1"),
    (r"^(\w+(?: court| of \w+)?) of the united (?:states|kingdom)$", r"\1"),
    (r"^united states department of (?:the )?(.+)", r"\1 department"),
)
_HAS_SHORT_FORM = re.compile("|".join(pattern for pattern, _ in _SHORT_FORMS))
_QUALIFIER = re.compile(r" \(.*|, .*")
_INITIALS = re.compile(r"\b(\w) (?=\w\b)")
_REGNAL = re.compile(r"(.+ [ivx]+) of .+")


def variants(topic: Topic, kind: Kind) -> dict[str, Via]:
    """Every key under which the item is indexed, each with its surest reason."""
    found: dict[str, Via] = {}
    for key, via in _names(topic, kind):
        if key and not (via == Via.INITIALS and usage(key) and key != "us"):
            found[key] = min(via, found.get(key, via))
    return found


def initials(label: str) -> str:
    return name_key("".join(word[0] for word in label.split() if word.istitle()))


def _names(topic: Topic, kind: Kind) -> Iterator[tuple[str, Via]]:
    label = name_key(topic.label)
    yield label, Via.LABEL
    yield _INITIALS.sub(r"\1", label), Via.LABEL
    if "-" in topic.label:
        yield name_key(topic.label.replace("-", "")), Via.LABEL
    if "+" in topic.label:
        yield name_key(topic.label.replace(" + ", " and ")), Via.LABEL
    if topic.wikipedia_title:
        yield name_key(topic.wikipedia_title), Via.ALIAS
        yield name_key(topic.wikipedia_title.partition(" (")[0]), Via.ALIAS
    for alias in topic.aliases:
        is_acronym = alias.isupper() or len(alias) <= 2
        yield name_key(alias), Via.ACRONYM if is_acronym else Via.ALIAS
    yield _AFFIXES.sub("", label), Via.SHORT
    plain = name_key(_QUALIFIER.sub("", topic.label))
    yield plain, Via.TITLE_PART if kind & WORK else Via.SHORT
    if kind & Kind.PERSON:
        yield from _personal_names(_AFFIXES.sub("", plain))
    elif kind & WORK:
        for part in re.split(r": | – ", topic.label):
            yield name_key(part), Via.TITLE_PART
    elif kind & Kind.TEAM:
        words = _AFFIXES.sub("", label).split()
        for start in range(1, len(words) if label.endswith(("s", "x")) else 0):
            yield " ".join(words[start:]), Via.SHORT
    else:
        yield from _formal_names(topic.label, label)


def _formal_names(label: str, key: str) -> Iterator[tuple[str, Via]]:
    """Short forms of the long names of countries, bodies and prizes."""
    yield key.removesuffix(" university"), Via.SURNAME
    for pattern, short in _SHORT_FORMS if _HAS_SHORT_FORM.search(key) else ():
        yield re.sub(pattern, short, key), Via.SHORT
    capitals = initials(label)
    if len(capitals) > 2 or (len(capitals) == 2 and key.startswith(("united ", "european "))):
        yield capitals, Via.INITIALS


def _personal_names(name: str) -> Iterator[tuple[str, Via]]:
    words = name.split()
    if regnal := _REGNAL.fullmatch(name):
        yield regnal[1], Via.SHORT
    elif len(words) > 1 and not FUNCTION_WORDS.intersection(words[1:-1]) - {"a", "s", "i"}:
        first, *middle, last = words
        if len(last) > 2 and last.strip("ivx"):
            yield last, Via.SURNAME
            yield " ".join(words[-2:]), Via.SURNAME
            yield f"{first} {last}", Via.SHORT
            yield " ".join([first, *(word[0] for word in middle), last]), Via.SHORT
        if len(first) > 2:
            yield first, Via.FIRST_NAME
        if first in _NICKNAMES and not middle:
            yield f"{_NICKNAMES[first]} {last}", Via.NICKNAME
