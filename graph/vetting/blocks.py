"""Finding the names of blocked topics in a text, whatever the linker made of them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import product

from graph.engines import Engine
from graph.model import Topic, TopicKind
from graph.names import cased_words, name_key
from graph.reading.overlay import Aspect, Overlay
from graph.reading.stored import whole_topic
from graph.storing.rows import topic_from
from graph.storing.schema import TOPIC

HUMAN = "Q5"
REACH = 2  # words on each side that may make a name part of a longer one
SHORTEST_SURNAME = 4  # letters: "Jr" and "III" are none


class Likelihood(IntEnum):
    """That a name means the blocked topic. Curators are shown the two doubtful levels."""

    UNLIKELY = 1  # an ordinary word, or somebody else's name: still said
    LIKELY = 2  # a short name or an alias: not said
    SURE = 3


@dataclass(frozen=True, slots=True)
class Naming:
    topic: Topic
    likelihood: Likelihood
    name: str  # as the text has it
    text: str


@dataclass(frozen=True, slots=True)
class _Name:
    topic: Topic
    spelt: tuple[str, ...]
    keys: tuple[str, ...]
    is_label: bool
    is_listed: bool  # False for a surname that no source gives as a name of its own


class BlockedNames:
    def __init__(
        self, engine: Engine, overlay: Overlay, is_ordinary_word: Callable[[str], bool]
    ) -> None:
        self._engine = engine
        self._overlay = overlay
        self._is_ordinary = is_ordinary_word
        self._bearers: dict[str, list[Topic]] = {}

    @cached_property
    def topics(self) -> Sequence[Topic]:
        """One that no post links to any more is known by the label that it was blocked under."""
        blocked = self._overlay.targets(Aspect.BLOCKED_TOPIC)
        rows = self._engine.fetch(TOPIC, self._overlay.blocked_topics) if blocked else {}
        topics = [whole_topic(self._engine, self._overlay, r) for r in rows.values() if r["label"]]
        for key in blocked.keys() - rows.keys():
            kind, _, label = key.partition(":")
            if kind in (TopicKind.NAME, TopicKind.PHRASE):
                label = label.replace("-", " ")
                label = label.title() if kind == TopicKind.NAME else label
                topics.append(Topic(id=key, label=label, kind=TopicKind(kind)))
        return sorted({topic.id: topic for topic in topics}.values(), key=lambda topic: topic.id)

    def names(self) -> list[tuple[Topic, str]]:
        """The shortest first, as those are the most in doubt."""
        names = sorted(
            (n for named in self._names.values() for n in named), key=lambda n: len(n.keys)
        )
        return [(name.topic, " ".join(name.keys)) for name in names]

    def namings(self, texts: Iterable[str], linked: Sequence[Topic] = ()) -> list[Naming]:
        """The strongest naming of each blocked topic in texts that belong together."""
        found = [each for text in texts for each in self._occurrences(text)]
        others = {name_key(t.label) for t in linked if self._is_another_item(t)}
        shared = {(name.topic.id, name.keys[-1]) for name, _, bearer in found if bearer}
        strongest: dict[str, Naming] = {}
        for name, naming, _ in found:
            is_shared = len(name.keys) == 1 and (name.topic.id, name.keys[0]) in shared
            # Beside "Ann Lee", "Lee" is she, unless somebody famous goes by that name alone.
            goes_by_it = name.is_listed and HUMAN in name.topic.types
            if (is_shared and not goes_by_it) or " ".join(name.keys) in others:
                naming = Naming(name.topic, Likelihood.UNLIKELY, naming.name, naming.text)
            if naming.likelihood > strongest.setdefault(name.topic.id, naming).likelihood:
                strongest[name.topic.id] = naming
        return list(strongest.values())

    def are_in(self, text: str, linked: Sequence[Topic] = ()) -> bool:
        return any(n.likelihood >= Likelihood.LIKELY for n in self.namings([text], linked))

    def are_asked_for(self, words: str) -> bool:
        """For what a user typed or said, whose capitals mean nothing."""
        keys = tuple(word.casefold() for word in cased_words(words))
        for form in filter(None, {keys, keys[keys[:1] == ("the",) :]}):
            if given := self._overlay.aliased.get(" ".join(form)):
                return self._overlay.blocked_topics.issuperset(given)
            rivals = [t for t in self._named(" ".join(form)) if t.kind is TopicKind.ITEM]
            fame = max((rival.sitelinks or 0 for rival in rivals), default=-1)
            named = (name.topic for name in self._names.get(form[0], ()) if name.keys == form)
            if any(t.kind is not TopicKind.ITEM or (t.sitelinks or 0) >= fame for t in named):
                return True
        return any(n.likelihood is Likelihood.SURE for n in self.namings([words.lower()]))

    @cached_property
    def _names(self) -> Mapping[str, Sequence[_Name]]:
        """By their first word, the longest first. A category is a shelf, and not a name."""
        names = defaultdict(list)
        for topic in self.topics:
            for name in () if topic.kind is TopicKind.CATEGORY else _names_of(topic):
                names[name.keys[0]].append(name)
        return {key: sorted(named, key=lambda n: -len(n.keys)) for key, named in names.items()}

    def _occurrences(self, text: str) -> Iterator[tuple[_Name, Naming, bool]]:
        """Each name in the text, and whether it is part of the longer name of something else."""
        if not self._names:
            return
        words = cased_words(text)
        keys = tuple(word.casefold() for word in words)
        for start, key in enumerate(keys):
            for name in self._names.get(key, ()):
                end = start + len(name.keys)
                if keys[start:end] == name.keys:
                    borne = self._is_in_a_longer_name(name, words, start, end)
                    spelt = words[start:end]
                    likelihood = Likelihood.UNLIKELY if borne else self._likelihood(name, spelt)
                    yield name, Naming(name.topic, likelihood, " ".join(spelt), text), borne

    def _likelihood(self, name: _Name, spelt: Sequence[str]) -> Likelihood:
        is_initials = len(spelt) == 1 and name.spelt[0].isupper()
        lacks_capitals = not spelt[0].isupper() if is_initials else spelt[-1].islower()
        if lacks_capitals and not name.spelt[-1].islower():
            is_short = is_initials and len(spelt[0]) < SHORTEST_SURNAME
            is_full_name = name.is_label and len(spelt) > 1 and HUMAN in name.topic.types
            if is_short or (not is_full_name and all(map(self._is_ordinary, name.keys))):
                return Likelihood.UNLIKELY
        is_full = name.is_label and (len(spelt) > 1 or name.topic.label.islower())
        return Likelihood.SURE if is_full else Likelihood.LIKELY

    def _is_in_a_longer_name(self, name: _Name, words: Sequence[str], start: int, end: int) -> bool:
        """A relative has a name of their own; a tower or a presidency is named after its owner."""
        if name.topic.label.islower():
            return False
        is_person = HUMAN in name.topic.types
        for before, after in product(range(min(start, REACH) + 1), range(REACH + 1)):
            longer = words[start - before : end + after]
            if len(longer) == len(name.keys) or end + after > len(words):
                continue
            if words[start].istitle() and (longer[0].islower() or longer[-1].islower()):
                continue
            for other in self._named(" ".join(longer).casefold()):
                if other.kind is TopicKind.ITEM and (HUMAN in other.types or not is_person):
                    return True
                if other.kind is TopicKind.NAME and not name.is_listed:
                    return True
        return False

    def _named(self, key: str) -> Sequence[Topic]:
        """The topics with this name that are not blocked."""
        if key not in self._bearers:
            rows = self._engine.run("reading.topics_named", key=key)
            found = (topic_from(row) for (row,) in rows)
            self._bearers[key] = [t for t in found if t.id not in self._overlay.blocked_topics]
        return self._bearers[key]

    def _is_another_item(self, topic: Topic) -> bool:
        return topic.kind is TopicKind.ITEM and topic.id not in self._overlay.blocked_topics


def _names_of(topic: Topic) -> Iterator[_Name]:
    label = tuple(cased_words(topic.label))
    listed = dict.fromkeys([label, *(tuple(cased_words(alias)) for alias in topic.aliases)])
    derived = []
    if label and topic.label.islower():
        derived = [(*label[:-1], f"{label[-1]}s")]
    elif HUMAN in topic.types and len(label) > 1 and label[-1].istitle():
        derived = [label[-1:]] if len(label[-1]) >= SHORTEST_SURNAME else []
        derived += [(f"{surname}s",) for (surname,) in derived]  # a lost apostrophe, or the family
    for spelt in {**listed, **dict.fromkeys(derived)}:
        if any(word.isalpha() and len(word) > 1 for word in spelt) or (spelt and spelt == label):
            keys = tuple(word.casefold() for word in spelt)
            yield _Name(topic, spelt, keys, is_label=spelt == label, is_listed=spelt in listed)
