"""One source's entries, each taken to where it belongs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from graph.model import Comment, Item, Property, Reading
from graph.store import GraphStore
from graph.storing.schema import POST
from graph.storing.writer import ITEMS_PER_CHANGE
from ingest.document import (
    Discussion,
    Document,
    Entry,
    Erased,
    Failed,
    Inventory,
    Skipped,
    Unchanged,
    Withdrawn,
)
from ingest.intake import Intake, Task, in_tasks
from ingest.report import SourceReport
from ingest.versions.ledger import Delivery, Ledger, place_named
from ingest.versions.matching import Arrival, Matcher
from ingest.versions.mirror import losses
from ingest.versions.precedence import ArrivalStanding
from ingest.versions.similarity import stored_gists
from ingest.workers import Workers
from language.linking import Linker

Progress = Callable[[SourceReport], None]
Declined = dict[str, str]  # why reading skipped a document, by its digest

REPEATED = "repeats an earlier item"
SET_ASIDE = "kept from an earlier file of this name, which read like another; a curator can hide it"


class Load:
    """The ledger is written after the graph, so a load that is killed is simply done again."""

    def __init__(
        self,
        store: GraphStore,
        ledger: Ledger,
        linker: Linker,
        workers: Workers,
        name: str,
        progress: Progress,
        declined: Declined,
    ) -> None:
        self.report = SourceReport(name)
        self._store = store
        self._ledger = ledger
        self._progress = progress
        self._declined = declined
        self._matcher = Matcher(ledger, store.engine, name)
        events = (self._enter, self._decline, partial(progress, self.report))
        self._intake = Intake(store, linker, workers, self.report, *events)
        self._given: defaultdict[str, dict[str, str]] = defaultdict(dict)  # post, place, digest
        self._unstored: dict[str, Delivery] = {}  # by post
        self._copies: list[Delivery] = []  # the same words again, from another file
        self._later: list[Arrival] = []  # further versions of posts that are on their way in
        self._inventory: Inventory | None = None
        self._items: list[Item] = []
        self._properties: list[Property] = []
        self._discussions: list[Discussion] = []
        self._erased: list[str] = []
        self._withdrawn: dict[str, str] = {}

    def take(self, entries: Iterable[Entry]) -> None:
        for documents in in_tasks(self._documents_among(entries), _itself):
            self._weigh(self._unrepeated(self._matcher.match(documents)))
        self._store_items()
        if self._inventory:  # else the source broke off, and what waits is given again next time
            rest = self._unrepeated(self._matcher.match_the_rest(self._inventory))
            for arrivals in in_tasks(rest, lambda arrival: arrival.document):
                self._weigh(arrivals)
        self._intake.drain()
        while self._later:
            later, self._later = self._later, []
            self._unstored.clear()
            for arrivals in in_tasks(later, lambda arrival: arrival.document):
                self._weigh(arrivals)
            self._intake.drain()
        self._finish()

    def _documents_among(self, entries: Iterable[Entry]) -> Iterator[Document]:
        for entry in entries:
            match entry:
                case Document():
                    yield entry
                case Item():
                    self._items.append(entry)
                    if len(self._items) == ITEMS_PER_CHANGE:
                        self._store_items()
                case Property():
                    self._properties.append(entry)
                case Discussion():
                    self._discussions.append(entry)
                case Erased():
                    self._erased.append(entry.post_id)
                case Withdrawn():
                    self._withdrawn[entry.post_id] = entry.reason
                case Inventory():
                    self._inventory = entry
                case Unchanged():
                    self.report.unchanged += entry.count
                case Skipped() | Failed():
                    self.report.note(entry)

    def _store_items(self) -> None:
        items, properties, self._items, self._properties = self._items, self._properties, [], []
        if items or properties:
            self.report.count(self._store.writer.store_items(items, properties))
            self._store.reader.refresh()
            self._progress(self.report)

    def _unrepeated(self, arrivals: Iterable[Arrival]) -> Iterator[Arrival]:
        for arrival in arrivals:
            given = arrival.delivery
            digests = self._given[given.post_id]
            if given.place in digests or given.digest in digests.values():
                self.report.note(Skipped(arrival.document.where, REPEATED))
                self._copies += [] if given.place in digests else [given]
            else:
                yield arrival
            digests.setdefault(given.place, given.digest)

    def _weigh(self, given: Iterable[Arrival]) -> None:
        arrivals: dict[str, Arrival] = {}
        for arrival in given:
            key = arrival.delivery.post_id
            if key in self._unstored or arrivals.setdefault(key, arrival) is not arrival:
                self._later.append(arrival)
        stored = self._store.engine.fetch(POST, arrivals, "digest", "kind", "excerpt", "published")
        known = defaultdict(list)
        for delivery in self._ledger.with_value("post_id", arrivals):
            known[delivery.post_id].append(delivery)
        tasks, heard, retracted = [], [], {}
        for key, arrival in arrivals.items():
            standing = ArrivalStanding(arrival, stored.get(key), known[key])
            document, delivery = arrival.document, arrival.delivery
            if reason := self._why_skipped(standing):
                self.report.note(Skipped(document.where, reason))
            elif self._is_unchanged(standing):
                self.report.unchanged += 1
            else:
                self._unstored[key] = delivery
                anew = standing.is_first_whole_reading
                tasks.append(Task(document, delivery.digest, self.report.name, key in stored, anew))
                continue
            if delivery.gone and not (standing.own and standing.own.gone == delivery.gone):
                retracted[key] = f"its source marks it as unpublished ({delivery.gone})"
            is_weighed = delivery.digest not in self._declined and (known[key] or key in stored)
            if is_weighed and delivery != standing.own:
                heard.append(standing)
        self._withdraw(retracted)
        self._ledger.keep_originals(
            (s.arrival.document, s.arrival.delivery.digest) for s in heard if s.is_stored
        )
        self._ledger.save([standing.arrival.delivery for standing in heard])
        self._intake.send(tasks)
        self._progress(self.report)

    def _why_skipped(self, standing: ArrivalStanding) -> str | None:
        document, delivery = standing.arrival.document, standing.arrival.delivery
        if self._store.reader.is_deleted(delivery.post_id):
            return document.unpublished or "deleted by a curator"
        return document.unpublished or standing.retraction or self._declined.get(delivery.digest)

    def _is_unchanged(self, standing: ArrivalStanding) -> bool:
        key = standing.arrival.delivery.post_id
        if not standing.stored:
            return False
        if standing.is_stored or standing.was_heard or standing.is_outdated:
            return True
        is_curated = self._store.reader.snapshot.overlay.is_worded_or_approved(key)
        if is_curated and standing.is_as_in_format_1:  # a new reading would set the edits aside
            return True
        if not standing.may_be_a_mere_teaser:
            return False
        gist = stored_gists(self._ledger, self._store.engine, [key]).get(key)
        return standing.is_shorter_than(gist.length if gist else 0)

    def _enter(self, tasks: Sequence[Task]) -> None:
        self._ledger.keep_originals((task.document, task.digest) for task in tasks)
        self._ledger.save([self._unstored.pop(task.document.post_id) for task in tasks])
        self._progress(self.report)

    def _decline(self, task: Task, skipped: Skipped) -> None:
        self._declined[task.digest] = skipped.reason

    def _finish(self) -> None:
        writer, ledger = self._store.writer, self._ledger
        digests = {digest for places in self._given.values() for digest in places.values()}
        for gone in self._declined.keys() - digests:
            del self._declined[gone]
        known = set(ledger.with_value("post_id", (copy.post_id for copy in self._copies)))
        posts = {delivery.post_id for delivery in known}
        ledger.save([copy for copy in self._copies if copy.post_id in posts and copy not in known])
        for discussion in self._discussions:
            writer.add_comments(discussion.url, discussion.title, partial(_placed, discussion))
        if self._erased:
            ledger.forget(self._erased)
            self.report.erased += writer.erase(self._erased)
        self._withdraw_retracted()
        if self._inventory:
            lost = losses(ledger, self._matcher, self.report.name, self._inventory)
            self._withdraw(lost.reasons)
            ledger.save(lost.marked)
            if kept := sum(each.set_aside for each in lost.marked):
                self.report.notes[SET_ASIDE] = kept
            ledger.drop(lost.moved)
            for failure in lost.failures:
                self.report.note(failure)
        self._progress(self.report)

    def _withdraw_retracted(self) -> None:
        """Once for each retraction, so that a post which a curator brought back stays."""
        place, said = place_named(self.report.name), self._withdrawn
        known = self._ledger.with_value("post_id", said) + self._ledger.with_value("key", said)
        marked = {
            each.post_id: replace(each, place=place, gone=said.get(each.key) or said[each.post_id])
            for each in sorted(known, key=lambda each: each.place == place)
        }
        news = [each for each in marked.values() if each not in known]
        self._withdraw({each.post_id: each.gone or "" for each in news})
        self._ledger.save(news)

    def _withdraw(self, reasons: dict[str, str]) -> None:
        for reading in self._store.writer.withdraw(reasons):
            self.report.note_withdrawal(reading, reasons[reading.post.id])


def _itself(document: Document) -> Document:
    return document


def _placed(discussion: Discussion, reading: Reading) -> Iterable[Comment]:
    from ingest.reading.comments import place_comments

    return place_comments(discussion.comments, reading.post.title, reading.sentences)
