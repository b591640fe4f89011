"""The user's own words for each span of the frame."""

from collections.abc import Sequence
from dataclasses import dataclass

from dialog.understanding.network import FrameSpan
from language.linking import Link
from language.safety import is_sayable

_NAMING = ("subject", "second_subject", "exclusion")
_MARKS = " ,.;:!?\"'“”‘’-"


@dataclass(frozen=True, slots=True)
class Spans:
    text: str
    found: Sequence[FrameSpan]
    links: Sequence[Link]

    def typed(self, field: str) -> list[str]:
        """As the user typed them. Words that must not be said back are in no span."""
        cut = (self._words(span) for span in self.found if span.field == field)
        return [words for words in cut if words and is_sayable(words)]

    def first(self, field: str) -> str | None:
        return next((words.lower() for words in self.typed(field)), None)

    def lie_under(self, link: Link, *fields: str) -> bool:
        return any(span.field in fields and _overlap(span, link) for span in self.found)

    def _words(self, span: FrameSpan) -> str:
        # The graph knows better than the model where a name ends.
        names = [link for link in self.links if span.field in _NAMING and _overlap(span, link)]
        start = min([span.start, *(link.start for link in names)])
        end = max([span.end, *(link.end for link in names)])
        return " ".join(self.text[start:end].split()).strip(_MARKS)


def _overlap(span: FrameSpan, link: Link) -> bool:
    return link.start < span.end and span.start < link.end
