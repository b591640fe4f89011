"""What each file and source last said of each post, and each post's original, in SQL."""

import zlib
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain

from sqlalchemy import ColumnElement, delete, insert, or_, select, tuple_, update

from graph.batching import batches
from graph.engines import Engine, clean
from graph.names import name_key
from graph.records.database import Database
from graph.records.tables import deliveries, originals
from graph.storing.rows import as_row, short_hash
from graph.storing.schema import POST, SHELF
from graph.storing.shelf import shelved_from
from ingest.document import READER_VERSION, Document, post_id

REMOVED = "removed"  # from its file or folder, where any other `gone` is the source's own reason
UNTITLED = short_hash("")
_PER_QUERY = 500


@dataclass(frozen=True, slots=True, kw_only=True)
class Delivery:
    """One place's latest word on one post. The fields that identify it are hashes."""

    place: str  # a file, or else the name of a source
    post_id: str
    key: str
    external_id: str | None
    title: str
    content: str | None  # None for a post from graph format 1, which kept no more than this
    digest: str
    published: int | None
    gone: str | None = None
    set_aside: bool = False  # another file has taken its file's name

    @property
    def is_format_1(self) -> bool:
        return self.content is None

    @property
    def is_live(self) -> bool:
        return not (self.gone or self.set_aside)


def delivery_of(document: Document, source: str) -> Delivery:
    said = replace(document, key="", where="", file=None, stored_as=None)
    return Delivery(
        place=place_named(document.file or source),
        post_id=document.post_id,
        key=post_id(document.key),
        external_id=document.external_id and short_hash(document.external_id),
        title=_title_hash(document.title),
        content=short_hash(document.title, document.text),
        digest=short_hash(said),
        published=document.published,
        gone=document.unpublished,
    )


def place_named(name: str) -> str:
    return str(clean(name)).replace("\0", "")


class Ledger:
    def __init__(self, database: Database) -> None:
        self._database = database

    def take_over(self, graph: Engine) -> None:
        """Enter the posts of a graph that is older than the ledger, all or none."""
        with self._database.transaction() as connection:
            if connection.scalar(select(deliveries.c.post_id).limit(1)):
                return
            deleted = (shelved_from(row).reading for row in graph.scan(SHELF))
            posts = chain(
                graph.scan(POST, "id", "source", "external_id", "title", "digest", "published"),
                (as_row(reading.post) | {"digest": reading.digest} for reading in deleted),
            )
            for batch in batches((post for post in posts if post["digest"]), _PER_QUERY):
                rows = [
                    Delivery(
                        place=place_named(post["source"]),
                        post_id=post["id"],
                        key=post["id"],
                        external_id=post["external_id"] and short_hash(post["external_id"]),
                        title=_title_hash(post["title"]),
                        content=None,
                        digest=post["digest"],
                        published=post["published"],
                    )
                    for post in batch
                ]
                connection.execute(insert(deliveries), list(map(as_row, rows)))

    def with_value(self, column: str, values: Iterable[str | None]) -> list[Delivery]:
        wanted = batches(sorted(set(filter(None, values))), _PER_QUERY)
        return [found for batch in wanted for found in self._where(deliveries.c[column].in_(batch))]

    def under(self, root: str, *, is_folder: bool) -> list[Delivery]:
        place = deliveries.c.place
        wanted = or_(place == root, place.startswith(root, autoescape=True))
        found = self._where(wanted if is_folder else place == root)
        return [delivery for delivery in found if is_under(delivery.place, root)]

    def save(self, given: Collection[Delivery]) -> None:
        table = deliveries.c
        with self._database.transaction() as connection:
            for batch in batches(given, _PER_QUERY):
                pairs = [(each.place, each.post_id) for each in batch]
                live = [each.post_id for each in batch if each.gone != REMOVED and each.content]
                outdone = table.post_id.in_(live) & (
                    table.content.is_(None) | (table.gone == REMOVED)
                )
                same = table.post_id.in_([key for _, key in pairs]) & tuple_(
                    table.place, table.post_id
                ).in_(pairs)
                connection.execute(delete(deliveries).where(outdone | same))
                connection.execute(insert(deliveries), list(map(as_row, batch)))

    def drop(self, moved: Iterable[Delivery]) -> None:
        """Forget places that no longer give a post, and let the others be heard afresh."""
        table = deliveries.c
        with self._database.transaction() as connection:
            for each in moved:
                of_post = table.post_id == each.post_id
                connection.execute(delete(deliveries).where(of_post, table.place == each.place))
                was_told = select(originals.c.post_id).where(
                    originals.c.post_id == each.post_id, originals.c.digest == each.digest
                )
                others = update(deliveries).where(of_post, table.digest != each.digest)
                connection.execute(others.where(was_told.exists()).values(digest=""))

    def keep_originals(self, documents: Iterable[tuple[Document, str]]) -> None:
        """Each with its digest. Comments are left out, since their authors may erase them."""
        for batch in batches(documents, _PER_QUERY):
            rows = {
                document.post_id: {
                    "post_id": document.post_id,
                    "digest": digest,
                    "reader": READER_VERSION,
                    "document": zlib.compress(replace(document, comments=()).as_original()),
                }
                for document, digest in batch
            }
            with self._database.transaction() as connection:
                connection.execute(delete(originals).where(originals.c.post_id.in_(rows)))
                connection.execute(insert(originals), list(rows.values()))

    def originals(self, post_ids: Iterable[str]) -> Iterator[tuple[Document, str]]:
        for batch in batches(post_ids, _PER_QUERY):
            query = select(originals.c.document, originals.c.digest)
            with self._database.transaction() as connection:
                rows = connection.execute(query.where(originals.c.post_id.in_(batch))).all()
            for packed, digest in rows:
                yield Document.from_original(zlib.decompress(packed)), digest

    def read_by_older_readers(self) -> dict[str, str]:
        """The digests of such originals, by post."""
        query = select(originals.c.post_id, originals.c.digest)
        with self._database.transaction() as connection:
            rows = connection.execute(query.where(originals.c.reader < READER_VERSION))
            return {row.post_id: row.digest for row in rows}

    def forget(self, post_ids: Collection[str]) -> None:
        if not post_ids:
            return
        with self._database.transaction() as connection:
            for batch in batches(post_ids, _PER_QUERY):
                for table in (deliveries, originals):
                    connection.execute(delete(table).where(table.c.post_id.in_(batch)))
        self._database.scrub()

    def _where(self, wanted: ColumnElement[bool]) -> list[Delivery]:
        query = select(deliveries).where(wanted).order_by(deliveries.c.post_id)
        with self._database.transaction() as connection:
            return [Delivery(**row) for row in connection.execute(query).mappings()]


def is_under(place: str, root: str) -> bool:
    return place == root or place.startswith((f"{root.rstrip('/')}/", f"{root}\\"))


def _title_hash(title: str | None) -> str:
    return short_hash(name_key(title or ""))
