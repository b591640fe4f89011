"""Which stored post each document is a version of.

A key that means the same everywhere, such as an address, decides at once. Any other document from
a file waits until the file's or folder's end, when it is known which posts no document claimed.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import PurePath

from graph.engines import Engine
from ingest.document import Document, Inventory, post_id
from ingest.files.keys import is_address, is_distinctive, is_whole_file, may_be_reused
from ingest.versions.ledger import UNTITLED, Delivery, Ledger, delivery_of, is_under, place_named
from ingest.versions.renaming import under_former_name
from ingest.versions.similarity import (
    AS_A_CORRECTION,
    AS_A_NEW_UPLOAD,
    BY_WORDS_ALONE,
    WITH_OTHER_EVIDENCE,
    Gist,
    gist_of,
    stored_gists,
)

MOST_COMPARISONS = 1_000_000  # of changed documents with missing posts, in one pass


@dataclass(eq=False)
class Arrival:
    document: Document
    delivery: Delivery

    @cached_property
    def gist(self) -> Gist:
        return gist_of(self.document)

    def as_post(self, key: str) -> "Arrival":
        if key == self.delivery.post_id:
            return self
        return Arrival(replace(self.document, stored_as=key), replace(self.delivery, post_id=key))


Test = Callable[[Arrival, Delivery], bool]


class Matcher:
    """For one load of one source."""

    def __init__(self, ledger: Ledger, graph: Engine, source: str) -> None:
        self._ledger = ledger
        self._graph = graph
        self._source = source
        self._root = place_named(source)
        self._earlier: list[Delivery] | None = None
        self._gists: dict[str, Gist] = {}
        self._waiting: list[Arrival] = []
        self._keyed_elsewhere: list[Delivery] = []
        self._ids: dict[Hashable, str] = {}  # of the posts that are new in this load
        self._undated: dict[str, Arrival] = {}  # the first of those with each key
        self._single_files: set[str] = set()  # each is one document, in one or more parts
        self._claimed: set[str] = set()
        self.seen: set[tuple[str, str]] = set()  # place and post
        self.documents_in: Counter[str] = Counter()

    def match(self, documents: Sequence[Document]) -> Iterator[Arrival]:
        """Those whose post is known already, or that are plainly new."""
        arrivals = [Arrival(each, delivery_of(each, self._source)) for each in documents]
        if file := next((each.file for each in documents if each.file), None):
            is_first = self._earlier is None
            # Asked now, before this load adds to the ledger.
            if not self.earlier(is_folder=file != self._source) and is_first:
                opening = [each.delivery for each in arrivals]
                self._earlier = under_former_name(self._ledger, self._root, opening)
        by_key = self._by("key", (each.delivery.key for each in arrivals))
        unknown = [each for each in arrivals if not by_key[each.delivery.key]]
        by_guid = self._by("external_id", (a.delivery.external_id for a in unknown if _has_guid(a)))
        by_post = self._by("post_id", (each.delivery.post_id for each in unknown))
        for arrival in arrivals:
            document, given = arrival.document, arrival.delivery
            self.documents_in[given.place] += 1
            self._single_files |= {given.place} if _is_path(arrival) else set()
            keyed = sorted(by_key[given.key], key=lambda known: known.place != given.place)
            if document.file and may_be_reused(document.key):
                known = next((each for each in keyed if each.content == given.content), None)
            elif keyed:
                known = next((each for each in keyed if self._is_version_of(arrival, each)), None)
            else:
                known = self._at_other_address(arrival, by_guid, by_post)
            if known:
                yield self._claim(arrival, known.post_id)
            elif document.file and (keyed or self.earlier()):
                self._waiting.append(arrival)
                self._keyed_elsewhere += keyed
            else:
                yield self._as_new(arrival, is_taken=bool(by_post[given.post_id]))

    def match_the_rest(self, inventory: Inventory) -> Iterator[Arrival]:
        self.earlier(is_folder=inventory.mirrored or list(inventory.files) != [self._source])
        if not self._waiting:
            return
        is_unread = unread_places(inventory)
        missing = [
            each
            for each in self.earlier()
            if each.post_id not in self._claimed
            and (each.place in self.documents_in or not is_unread(each.place))
        ]
        keyed = [k for k in self._keyed_elsewhere if (k.place, k.post_id) not in self.seen]
        yield from self._pair(missing, lambda each: each.content, lambda *_: True)
        self._load_gists([*missing, *keyed] if self._waiting else ())
        yield from self._pair(keyed, lambda each: each.key, self._is_alike, even_if_claimed=True)
        titled = (each for each in missing if each.title != UNTITLED)
        yield from self._pair(titled, lambda each: each.title, self._is_alike_in_turn)
        yield from self._pair(missing, lambda each: PurePath(each.place).name, self._is_moved)
        yield from self._pair(missing, lambda _: None, self._is_reworded)
        same_files = self.same_files()
        yield from self._pair(
            keyed,
            lambda each: each.key,
            lambda arrival, k: (
                _is_path(arrival) or (k.is_live and k.place in same_files and _is_local(k, arrival))
            ),
        )
        taken = self._by("post_id", (each.delivery.post_id for each in self._waiting))
        waiting, self._waiting = self._waiting, []
        for arrival in waiting:
            yield self._as_new(arrival, is_taken=bool(taken[arrival.delivery.post_id]))

    def earlier(self, is_folder: bool = True) -> list[Delivery]:
        """What this source's files gave before this load."""
        if self._earlier is None:
            self._earlier = self._ledger.under(self._root, is_folder=is_folder)
        return self._earlier

    def same_files(self) -> set[str]:
        """Those that still hold half of what they did, and so are not others of the same name."""
        live = [each for each in self.earlier() if each.is_live]
        kept = Counter(each.place for each in live if (each.place, each.post_id) in self.seen)
        sizes = Counter(each.place for each in live)
        return self._single_files | {at for at, size in sizes.items() if 2 * kept[at] >= size}

    def _is_version_of(self, arrival: Arrival, known: Delivery) -> bool:
        """Of a post with its key, which two pages may share by citing one address."""
        if not _may_share_its_key(arrival, known):
            return True
        self._load_gists([known])
        return self._likeness(arrival, known) >= WITH_OTHER_EVIDENCE

    def _at_other_address(
        self,
        arrival: Arrival,
        by_guid: dict[str | None, list[Delivery]],
        by_post: dict[str | None, list[Delivery]],
    ) -> Delivery | None:
        """The post that had this GUID under another address, or that had this address once."""
        document, given = arrival.document, arrival.delivery
        if not _has_guid(arrival) and not is_address(document.key):
            return None
        is_unique = is_distinctive(document.external_id or "")
        for known in by_guid[given.external_id] if _has_guid(arrival) else ():
            is_here = (
                is_under(known.place, self._root)
                if known.is_format_1
                else known.place == given.place
            )
            if (is_here or is_unique) and (given.place, known.post_id) not in self.seen:
                self._load_gists([known])
                least = WITH_OTHER_EVIDENCE if is_unique else BY_WORDS_ALONE
                is_retraction = is_unique and document.unpublished
                if is_retraction or self._likeness(arrival, known) >= least:
                    return known
        former = by_post[given.post_id] if is_address(document.key) else []
        return former[0] if former and all(k.place != given.place for k in former) else None

    def _pair(
        self,
        known: Iterable[Delivery],
        by: Callable[[Delivery], Hashable],
        fits: Test,
        even_if_claimed: bool = False,
    ) -> Iterator[Arrival]:
        """Give each waiting document the likeliest fitting post that agrees with it in `by`."""
        groups = defaultdict(list)
        for each in known:
            groups[by(each)].append(each)
        largest = max(MOST_COMPARISONS // max(len(self._waiting), 1), 10)
        comparable = {value: group for value, group in groups.items() if len(group) <= largest}
        waiting, self._waiting = self._waiting, []
        for arrival in waiting:
            fitting = [
                each
                for each in comparable.get(by(arrival.delivery), ())
                if (arrival.delivery.place, each.post_id) not in self.seen
                and (
                    each.post_id not in self._claimed
                    or (even_if_claimed and not _is_local(each, arrival))
                )
                and fits(arrival, each)
            ]
            if fitting:
                best = max(fitting, key=lambda k: (k.is_live, self._likeness(arrival, k)))
                yield self._claim(arrival, best.post_id)
            else:
                self._waiting.append(arrival)

    def _is_alike(self, arrival: Arrival, known: Delivery) -> bool:
        document = arrival.document
        has_same_title = known.title == arrival.delivery.title and document.title
        has_same_row = known.key == arrival.delivery.key and _is_local(known, arrival)
        if document.unpublished and (has_same_title or (has_same_row and document.external_id)):
            return True
        is_redated = _differ(arrival.delivery.published, known.published)
        if is_redated and not has_same_title:
            is_edited = _is_local(known, arrival) and PurePath(known.place).is_absolute()
            return is_edited and self._likeness(arrival, known) >= AS_A_CORRECTION
        least = WITH_OTHER_EVIDENCE if has_same_title and not is_redated else BY_WORDS_ALONE
        is_upload = is_whole_file(document.key) and not _is_path(arrival)
        return self._likeness(arrival, known) >= (AS_A_NEW_UPLOAD if is_upload else least)

    def _is_alike_in_turn(self, arrival: Arrival, known: Delivery) -> bool:
        """A feed's items drop off, and the next may well be written to the same pattern."""
        is_next = arrival.document.in_feed and known.published != arrival.delivery.published
        return not is_next and self._is_alike(arrival, known)

    def _is_moved(self, arrival: Arrival, known: Delivery) -> bool:
        is_elsewhere = known.is_live and known.place != arrival.delivery.place
        is_alike = self._likeness(arrival, known) >= WITH_OTHER_EVIDENCE
        return is_elsewhere and is_alike and _is_path(arrival)

    def _is_reworded(self, arrival: Arrival, known: Delivery) -> bool:
        has_other_id = _differ(arrival.delivery.external_id, known.external_id)
        return known.is_live and not has_other_id and self._is_alike_in_turn(arrival, known)

    def _likeness(self, arrival: Arrival, known: Delivery) -> float:
        earlier = self._gists.get(known.post_id)
        return arrival.gist.likeness(earlier) if earlier else 0

    def _load_gists(self, known: Iterable[Delivery]) -> None:
        wanted = {each.post_id for each in known} - self._gists.keys()
        self._gists |= stored_gists(self._ledger, self._graph, wanted)

    def _as_new(self, arrival: Arrival, *, is_taken: bool) -> Arrival:
        """Its key gives its id, unless another post has had that key."""
        document, given = arrival.document, arrival.delivery
        is_reused = document.file and may_be_reused(document.key)
        first = self._undated.setdefault(given.key, arrival) if _is_undated_file(arrival) else None
        is_apart = first and _may_share_its_key(arrival, first.delivery)
        is_apart = first and is_apart and arrival.gist.likeness(first.gist) < WITH_OTHER_EVIDENCE
        identity = (given.key, given.title) if is_reused or is_apart else given.key
        if identity not in self._ids:
            is_taken = is_taken or given.post_id in self._claimed
            other = post_id(f"{document.key}#{given.content}")
            self._ids[identity] = other if is_taken else given.post_id
        return self._claim(arrival, self._ids[identity])

    def _claim(self, arrival: Arrival, key: str) -> Arrival:
        self._claimed.add(key)
        self.seen.add((arrival.delivery.place, key))
        return arrival.as_post(key)

    def _by(self, column: str, values: Iterable[str | None]) -> dict[str | None, list[Delivery]]:
        found = defaultdict(list)
        for delivery in self._ledger.with_value(column, values):
            found[getattr(delivery, column)].append(delivery)
        return found


def unread_places(inventory: Inventory) -> Callable[[str], bool]:
    """A test of whether a place may still hold posts that it did not give."""
    partly = (file for file, is_whole in inventory.files.items() if not is_whole)
    unread = {PurePath(place_named(path)) for path in (*inventory.unread, *partly)}
    return cache(lambda place: not unread.isdisjoint((PurePath(place), *PurePath(place).parents)))


def _differ(one: object, other: object) -> bool:
    return None not in (one, other) and one != other


def _is_undated_file(arrival: Arrival) -> bool:
    document = arrival.document
    is_plain = not (document.in_feed or document.unpublished or may_be_reused(document.key))
    return bool(document.file) and is_plain and document.published is None


def _may_share_its_key(arrival: Arrival, other: Delivery) -> bool:
    given = arrival.delivery
    return _is_undated_file(arrival) and given.place != other.place and given.title != other.title


def _has_guid(arrival: Arrival) -> bool:
    document = arrival.document
    return bool(document.external_id and (is_address(document.key) or document.unpublished))


def _is_local(known: Delivery, arrival: Arrival) -> bool:
    return known.place == arrival.delivery.place or known.is_format_1


def _is_path(arrival: Arrival) -> bool:
    """A file on disk is one post whatever is written in it. An upload's name says less."""
    return is_whole_file(arrival.document.key) and PurePath(arrival.delivery.place).is_absolute()
