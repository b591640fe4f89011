"""Which country an item belongs to, and the adjectives that say so."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from graph.model import Topic
from graph.names import name_key
from language.linking.kinds import WORK, Kind
from language.words import usage

Statement = tuple[int, str, str]  # the subject's row, property, object

NOWHERE = -1
ENGLISH_SPEAKING = frozenset({"Q30", "Q145"})  # where most English news comes from
_COUNTRY_PROPERTIES = ("P27", "P495", "P17")


def demonyms(topics: Sequence[Topic], edges: Sequence[Statement]) -> Iterator[tuple[str, str]]:
    """A word that opens the descriptions of a country's people is that country's adjective."""
    countries: dict[str, Counter[str]] = defaultdict(Counter)
    for row, prop, country in edges:
        if prop in _COUNTRY_PROPERTIES:
            first, *rest = (topics[row].description or "-").split(" ")
            if first in ("South", "North", "New", "Sri", "Costa", "Puerto") and rest:
                first = f"{first} {rest[0]}"
            if first.istitle() and "-" not in first and rest:
                countries[name_key(first)][country] += 1
    for word, counts in countries.items():
        country, count = min(counts.items(), key=lambda pair: (-pair[1], pair[0]))
        is_adjective = word.endswith(("n", "ese", "sh", "ch", "i", "k", "iss"))
        is_adjective &= not word.endswith("ion")  # "Television series" is no people
        if is_adjective and count > max(counts.total() / 3, 10 if usage(word) else 0):
            yield word, country


def homes(
    topics: Sequence[Topic],
    kinds: Sequence[Kind],
    edges: Sequence[Statement],
    adjectives: Mapping[str, int],
) -> list[int]:
    """The row of each item's country: its only stated one, or else the first that describes it."""
    countries = {topic.id: row for row, topic in enumerate(topics) if kinds[row] & Kind.COUNTRY}
    names = {name_key(topics[row].label): row for row in countries.values()} | dict(adjectives)
    if "Q30" in countries:
        names |= dict.fromkeys(("us", "united states"), countries["Q30"])
    stated: dict[int, set[int]] = defaultdict(set)
    for row, prop, end in edges:
        if prop in _COUNTRY_PROPERTIES and end in countries:
            stated[row].add(countries[end])

    def home(row: int) -> int:
        if kinds[row] & (WORK | Kind.CONCEPT):
            return NOWHERE
        if len(stated.get(row, ())) == 1:
            return min(stated[row])
        return row if kinds[row] & Kind.COUNTRY else _country_named(topics[row], names)

    found = [home(row) for row in range(len(topics))]
    return [NOWHERE if row == NOWHERE else found[row] for row in found]  # Wales is in the UK


def _country_named(topic: Topic, names: Mapping[str, int]) -> int:
    words = name_key(f"{topic.description or ''} {topic.wikipedia_title or topic.label}").split()
    for word, following in pairwise([*words, ""]):
        if (row := names.get(f"{word} {following}", names.get(word))) is not None:
            return row
    return NOWHERE
