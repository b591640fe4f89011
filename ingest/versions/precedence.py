"""Whether a document is the latest word on its post."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

from graph.engines import Row
from graph.model import PostKind
from ingest.document import Document
from ingest.versions.ledger import REMOVED, Delivery
from ingest.versions.matching import Arrival

_AS_FULL = 0.8  # of the stored text's length
_FORMAT_1_FIELDS = (
    "key kind title text external_id url publisher published licence category about comments "
    "expires"
)


@dataclass(frozen=True, slots=True)
class ArrivalStanding:
    """A document beside what is known of its post."""

    arrival: Arrival
    stored: Row | None  # the post's digest, kind, excerpt and published
    deliveries: Sequence[Delivery]

    @property
    def own(self) -> Delivery | None:
        """What the same place said before."""
        place = self.arrival.delivery.place
        return next((d for d in self.deliveries if d.place == place and not d.is_format_1), None)

    @property
    def is_stored(self) -> bool:
        return self.stored is not None and self.stored["digest"] == self.arrival.delivery.digest

    @property
    def was_heard(self) -> bool:
        """Then what is stored came later: from another source, or from a curator."""
        own = self.own
        return own is not None and not own.gone and own.digest == self.arrival.delivery.digest

    @property
    def is_first_whole_reading(self) -> bool:
        """Whether its words may differ from those stored although its source changed nothing."""
        is_headline = self.stored is not None and self.stored["kind"] == PostKind.HEADLINE
        return is_headline or any(each.is_format_1 for each in self.deliveries)

    @property
    def is_as_in_format_1(self) -> bool:
        document = self.arrival.document
        fields = ", ".join(f"{n}={getattr(document, n)!a}" for n in _FORMAT_1_FIELDS.split())
        digest = hashlib.blake2b(f"Document({fields}, where='')".encode(), digest_size=12)
        return self.stored is not None and self.stored["digest"] == digest.hexdigest()

    @property
    def retraction(self) -> str | None:
        """Why another place withdrew the post, which a stale copy or a teaser must not undo."""
        if self.stored or not (self.was_heard or _is_teaser(self.arrival.document)):
            return None
        others = (d for d in self.deliveries if d.place != self.arrival.delivery.place)
        return next((each.gone for each in others if each.gone not in (None, REMOVED)), None)

    @property
    def is_outdated(self) -> bool:
        """A feed that is new to the post, and has it under an earlier date."""
        document, stored = self.arrival.document, self.stored
        if not stored or self.own or self.is_first_whole_reading or not document.in_feed:
            return False
        is_fuller = stored["excerpt"] and not _is_teaser(document)
        return not is_fuller and (document.published or inf) < (stored["published"] or -inf)

    @property
    def may_be_a_mere_teaser(self) -> bool:
        """Of a fuller text. One whose source has corrected it is not that."""
        own, document = self.own, self.arrival.document
        if not self.stored or not _is_teaser(document):
            return False
        is_rival_excerpt = self.stored["excerpt"] and document.kind is not PostKind.HEADLINE
        return not (own and (own.title != self.arrival.delivery.title or is_rival_excerpt))

    def is_shorter_than(self, length: int) -> bool:
        document = self.arrival.document
        is_bare = (
            document.kind is PostKind.HEADLINE
            and self.stored
            and self.stored["kind"] == PostKind.ARTICLE
        )
        return bool(is_bare) or len(document.text) < _AS_FULL * length


def _is_teaser(document: Document) -> bool:
    return document.excerpt or document.kind is PostKind.HEADLINE
