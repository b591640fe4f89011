"""The evidence for and against each reading of each span, as numbers for the model."""

from collections.abc import Iterator, Sequence
from math import log

from language.linking.index import Meaning, NameIndex
from language.linking.kinds import GROUP, MUSIC, PLACE, SCREEN, SOMEONE, WORK, Kind, kind_named
from language.linking.spans import NameSpan
from language.linking.variants import Via
from language.words import FUNCTION_WORDS, Token, Usage, usage, zipf

MEANINGS_SCORED = 5

_KINDS = [
    int(kind)
    for kind in (SOMEONE, WORK, GROUP, PLACE, Kind.COUNTRY, Kind.TEAM, Kind.EVENT, Kind.CONCEPT)
]
_USAGES = [int(each) for each in Usage]
_VIAS = [[float(via == each) for each in Via] for via in Via]
_WORDS_BEFORE = [
    {"the"},
    {"a", "an", "my", "your", "his", "her", "their", "some", "any"},
    {"in", "at", "from", "to", "near"},
    {"of", "for", "by", "with", "about", "on"},
    {"did", "does", "do", "is", "was", "are", "were", "has"},
    {"what", "which", "many"},
]
_VERB_CUES = {
    word: int(kind)
    for words, kind in {
        "directed starred stars starring filmed cast voice plays played": SCREEN,
        "wrote written published read reading": Kind.BOOK,
        "sang sings sung recorded": MUSIC,
        "born die died married wife husband": SOMEONE,
        "speak language currency population located visit border": PLACE,
        "coach win won season": Kind.TEAM,
    }.items()
    for word in words.split()
}


class Evidence:
    """What a text and the conversation before it say about the spans in it."""

    def __init__(
        self, index: NameIndex, text: str, tokens: Sequence[Token], context: Sequence[str]
    ) -> None:
        self._index = index
        self._text = text
        self._tokens = tokens
        self._keys = [token.key for token in tokens]
        self._zipfs = [zipf(key) for key in self._keys]
        self._usages = [usage(key) for key in self._keys]
        self._capitals = [token.text[0].isupper() for token in tokens]
        self._cased = any(token.text[0].isupper() and len(token.text) > 1 for token in tokens[1:])
        self._cues = [int(kind_named(key)) or _VERB_CUES.get(key, 0) for key in self._keys]
        self._namelike = [
            not used and key not in FUNCTION_WORDS and key.isalpha()
            for key, used in zip(self._keys, self._usages, strict=True)
        ]
        self._context = [index.rows[each] for each in context[:4] if each in index.rows]

    def readings(
        self, spans: Sequence[NameSpan]
    ) -> Iterator[tuple[NameSpan, Meaning, list[float]]]:
        spans = [span for span in spans if self._may_be_name(span)]
        strengths = [self._strength(span) for span in spans]
        for span, strength in zip(spans, strengths, strict=True):
            near = [
                (other, value)
                for other, value in zip(spans, strengths, strict=True)
                if other is not span and abs(other.first - span.first) < 15
            ]
            shared = self._wording(span) + self._setting(span) + _rivalry(span, strength, near)
            company = [
                other.meanings[0].row
                for other, value in near
                if value > 1.5 and not other.overlaps(span)
            ]
            for meaning in span.meanings[:MEANINGS_SCORED]:
                yield span, meaning, shared + self._fit(span, meaning, company[:4])

    def _may_be_name(self, span: NameSpan) -> bool:
        if len(span) > 2 or not FUNCTION_WORDS.issuperset(self._keys[span.first : span.last + 1]):
            return True
        token = self._tokens[span.last]
        after_the = span.first > 0 and self._keys[span.first - 1] == "the"
        is_marked = self._cased and token.text[0].isupper() and not self._opens(span.last)
        return len(token.key) > 1 and (is_marked or (after_the and token.key == "us"))

    def _opens(self, place: int) -> bool:
        gap = self._text[self._tokens[place - 1].end : self._tokens[place].start]
        return place == 0 or any(mark in gap for mark in ".!?\n")

    def _strength(self, span: NameSpan) -> float:
        """Roughly how much more a run of words looks like a name than like ordinary speech."""
        places = range(span.first, span.last + 1)
        surprise = sum(max(6 - max(self._zipfs[place], 3), 0) for place in places)
        names = sum(self._namelike[place] for place in places)
        return min(surprise / 2, 2) + min(names, 2) + log(span.meanings[0].weight) / 4 - 1

    def _wording(self, span: NameSpan) -> list[float]:
        places = slice(span.first, span.last + 1)
        zipfs, usages = self._zipfs[places], self._usages[places]
        opens = self._opens(span.first)
        capital = self._capitals[span.first] and self._capitals[span.last]
        return [
            len(span) == 1,
            min(len(span), 4) / 4,
            min(len(span.key), 16) / 16,
            min(zipfs) / 7,
            max(zipfs) / 7,
            sum(self._namelike[places]) / len(span),
            self._keys[span.first] in FUNCTION_WORDS,
            self._keys[span.last] in FUNCTION_WORDS,
            span.key.isdigit(),
            *(len(span) == 1 and bool(usages[0] & each) for each in _USAGES),
            bool(self._cues[span.last]),
            span.respelt,
            span.inflected,
            span.end > self._tokens[span.last].end,
            self._cased,
            self._keys[0] in ("who", "which", "how"),
            capital and not (opens and len(span) == 1),
            self._cased and self._capitals[span.last] and span.last > 0,
            self._cased and not capital,
            self._tokens[span.first].text.isupper(),
            opens,
        ]

    def _setting(self, span: NameSpan) -> list[float]:
        before = self._keys[span.first - 1] if span.first else ""
        features: list[float] = [before in words for words in _WORDS_BEFORE]
        for place, gap in ((span.first - 1, span.first), (span.last + 1, span.last + 1)):
            touches = 0 < gap < len(self._keys) and (
                self._text[self._tokens[gap - 1].end : self._tokens[gap].start] in (" ", "-")
            )
            features += [
                touches,
                touches and self._namelike[place],
                touches and self._capitals[place] and not self._opens(place),
                touches and self._keys[place] in FUNCTION_WORDS,
                touches and self._usages[place] == Usage.NOUN,
            ]
        return features

    def _fit(self, span: NameSpan, meaning: Meaning, company: Sequence[int]) -> list[float]:
        kind = int(meaning.kind)
        before = slice(max(span.first - 10, 0), span.first)
        after = slice(span.last + 1, span.last + 11)
        cues = self._cues[before] + self._cues[after]
        beside = self._cues[before][-1:] + self._cues[after][:1]
        clues = meaning.clues.intersection(self._keys[before] + self._keys[after])
        joined = self._index.are_joined
        return [
            *_VIAS[meaning.via],
            *(bool(kind & each) for each in _KINDS),
            not kind,
            meaning.topic.label[:1].islower(),
            meaning.primary,
            bool(meaning.topic.wikipedia_title),
            meaning.topic.sitelinks is None,
            log(meaning.weight) / 6,
            self._is_title_case(span) and not meaning.topic.label.islower(),
            log(meaning.fame) / 6,
            meaning.weight / span.meanings[0].weight,
            meaning.weight / sum(each.weight for each in span.meanings),
            any(cue & kind for cue in cues),
            any(cue & kind for cue in beside),
            any(cues),
            min(len(clues), 2) / 2,
            any(joined(meaning.row, row) for row in company),
        ]

    def _is_title_case(self, span: NameSpan) -> bool:
        """Whether the span is exactly a run of capitalised words inside a sentence."""
        before, after = span.first - 1, span.last + 1
        runs_on = (before > 0 and self._capitals[before]) or any(self._capitals[after : after + 1])
        return span.last > 0 and self._capitals[span.last] and not runs_on

    def familiarity(self, meaning: Meaning) -> float:
        """Log odds to add for what the conversation has just been about."""
        if meaning.row in self._context:
            return 2.0
        return 0.5 * any(self._index.are_joined(meaning.row, row) for row in self._context)


def _rivalry(
    span: NameSpan, strength: float, near: Sequence[tuple[NameSpan, float]]
) -> list[float]:
    apart = max((value for other, value in near if not other.overlaps(span)), default=0.0)
    overlapping = [(other, value) for other, value in near if other.overlaps(span)]
    longer = [value for other, value in overlapping if len(other) > len(span)]
    return [
        strength / 4,
        apart / 4,
        strength >= apart,
        bool(longer),
        max(longer, default=0.0) / 4,
        any(len(other) < len(span) for other, _ in overlapping),
        span.respelt and any(not other.respelt for other, _ in overlapping),
        span.inflected and any(len(other) == len(span) for other, _ in overlapping),
    ]
