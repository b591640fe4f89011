"""What curators changed, kept apart from what sources said and laid over it when read."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from graph.engines import Session, Values
from graph.model import Comment, Sentence, chain_of
from graph.storing.corrections import corrected_words
from graph.storing.rows import short_hash


class Aspect(StrEnum):
    """What an override changes. Its target is a post, unless the name says otherwise."""

    HIDDEN = "hidden"
    PINNED = "pinned"
    DELETED = "deleted"
    EMBARGO = "embargo"  # until this time
    APPROVED = "approved"  # {"revision", "comments"}: lapses when the source's words change
    WRITTEN = "written"
    REWRITTEN = "rewritten"  # {"source", "text"}: a written post's first and latest Reading
    TITLE = "title"  # {"source", "text"}, as are the next three
    SUMMARY = "summary"
    SENTENCE = "sentence"  # the part is the sentence's id
    TEASER = "teaser"
    CHAIN = "chain"  # sentence ids
    FACT = "fact"  # a Correction; the part is the property's id
    COMMENT = "comment"  # the part is the comment's id
    HIDDEN_COMMENT = "hidden_comment"
    RELINK = "relink"  # {"topic"}; the part is the mention's name key
    MEANS_TOPIC = "means_topic"  # {"means", "revision"}; the part is a blocked topic's id
    BLOCKED_PUBLISHER = "blocked_publisher"
    BLOCKED_TOPIC = "blocked_topic"
    APPROVED_TOPIC = "approved_topic"
    TOPIC_ALIAS = "topic_alias"  # the part is the alias's name key
    MERGED_TOPIC = "merged_topic"  # into this topic
    DISTINCT_TOPIC = "distinct_topic"  # the part is a topic that it is no duplicate of
    UNLINKED_TOPIC = "unlinked_topic"  # a name that is to be left as it is


REWORDINGS = (Aspect.TITLE, Aspect.SUMMARY, Aspect.SENTENCE, Aspect.TEASER, Aspect.CHAIN)
WORDINGS = (*REWORDINGS, Aspect.FACT)
# Ranking's lists lag behind these.
RELISTING = (Aspect.WRITTEN, Aspect.REWRITTEN, Aspect.DELETED, Aspect.RELINK)


def override_id(aspect: Aspect, target: str, part: str = "") -> str:
    return short_hash(str(aspect), target, part)


@dataclass(frozen=True)
class Overlay:
    """Never changed once built, so that turns in other threads can go on reading it."""

    version: int = 0
    values: Mapping[Aspect, Mapping[str, Mapping[str, Any]]] = field(default_factory=dict)
    relisted: Mapping[str, int] = field(default_factory=dict)  # post -> version
    reworded_at: Mapping[str, int] = field(default_factory=dict)  # likewise

    def caught_up(self, graph: Session) -> "Overlay":
        return self._with(graph.run("reading.overrides_since", version=self.version))

    @classmethod
    def of_wordings(cls, graph: Session, post_ids: Sequence[str]) -> "Overlay":
        wanted = set(post_ids)
        rows = graph.each("reading.overrides_of", ({"aspect": aspect} for aspect in WORDINGS))
        return cls()._with([row for row in rows if row[1] in wanted])

    def _with(self, rows: Sequence[Values]) -> "Overlay":
        values = {aspect: dict(self.targets(aspect)) for aspect in Aspect}
        relisted, reworded_at = dict(self.relisted), dict(self.reworded_at)
        for aspect, target, part, value, version in rows:
            parts = {**values[aspect].pop(target, {}), part: value and json.loads(value)}
            if kept := {name: held for name, held in parts.items() if held is not None}:
                values[aspect][target] = kept
            if aspect in RELISTING:
                relisted[target] = version
            if aspect in WORDINGS:
                reworded_at[target] = max(version, reworded_at.get(target, 0))
        latest = max((row[4] for row in rows), default=self.version)
        return Overlay(latest, values, relisted, reworded_at)

    def targets(self, aspect: Aspect) -> Mapping[str, Mapping[str, Any]]:
        return self.values.get(aspect, {})

    def parts(self, aspect: Aspect, target: str) -> Mapping[str, Any]:
        return self.targets(aspect).get(target, {})

    def get(self, aspect: Aspect, target: str, part: str = "") -> Any:
        return self.parts(aspect, target).get(part)

    def resolve(self, topic_id: str) -> str:
        """The topic that this one was merged into, or itself."""
        while into := self.get(Aspect.MERGED_TOPIC, topic_id):
            topic_id = into
        return topic_id

    def members(self, topic_id: str) -> Sequence[str]:
        """The topic that this one stands for, then all that were merged into it."""
        head = self.resolve(topic_id)
        return (head, *self._merged.get(head, ()))

    @cached_property
    def _merged(self) -> Mapping[str, Sequence[str]]:
        merged = defaultdict(list)
        for topic_id in sorted(self.targets(Aspect.MERGED_TOPIC)):
            merged[self.resolve(topic_id)].append(topic_id)
        return merged

    @cached_property
    def blocked_topics(self) -> frozenset[str]:
        blocked = self.targets(Aspect.BLOCKED_TOPIC)
        return frozenset(member for topic_id in blocked for member in self.members(topic_id))

    @cached_property
    def aliased(self) -> Mapping[str, Sequence[str]]:
        """Topics by the name keys of the aliases that curators gave them."""
        aliased = defaultdict(list)
        for topic_id, aliases in self.targets(Aspect.TOPIC_ALIAS).items():
            for key in aliases:
                aliased[key].append(topic_id)
        return aliased

    @cached_property
    def reworded(self) -> frozenset[str]:
        return frozenset(post_id for aspect in WORDINGS for post_id in self.targets(aspect))

    def revision(self, post_id: str, source_revision: str) -> str:
        """Changes whenever the source or a curator changes the post's words or their order."""
        wordings = [self.parts(aspect, post_id) for aspect in WORDINGS]
        return short_hash(source_revision, json.dumps(wordings, sort_keys=True))

    def is_worded_or_approved(self, post_id: str) -> bool:
        """Whether an edit depends on the post's exact words."""
        return post_id in self.reworded or bool(self.get(Aspect.APPROVED, post_id))

    def title(self, post_id: str, source: str | None) -> str | None:
        return _rewording(self.get(Aspect.TITLE, post_id), source) or source

    def worded(self, post_id: str, sentences: Sequence[Sentence]) -> Sequence[Sentence]:
        """Apply the rewordings whose source text still stands."""
        if post_id not in self.reworded:
            return sentences
        summary = _rewording(self.get(Aspect.SUMMARY, post_id), summary_source(sentences))
        worded = list(_summarised(sentences, summary) if summary else sentences)
        corrections = self.parts(Aspect.FACT, post_id)
        for at, sentence in enumerate(worded):
            text = _rewording(self.get(Aspect.SENTENCE, post_id, sentence.id), sentence.quote)
            teaser = _rewording(self.get(Aspect.TEASER, post_id, sentence.id), sentence.quote)
            sentence = _saying(sentence, text) if text else sentence
            sentence = _saying(sentence, corrected_words(sentence, corrections))
            worded[at] = sentence if teaser is None else replace(sentence, teaser=teaser or None)
        order = self.get(Aspect.CHAIN, post_id)
        if not order or set(order) - {sentence.id for sentence in sentences}:
            order = [sentence.id for sentence in chain_of(worded)]
        present = {sentence.id for sentence in worded}
        steps = {key: step for step, key in enumerate(key for key in order if key in present)}
        return [replace(sentence, step=steps.get(sentence.id)) for sentence in worded]

    def overtaken(
        self, post_id: str, title: str | None, sentences: Sequence[Sentence]
    ) -> Iterator[tuple[Aspect, str, Any]]:
        """The rewordings that are set aside because the source changed its words."""
        quotes = {sentence.id: sentence.quote for sentence in sentences}
        whole = {Aspect.TITLE: title, Aspect.SUMMARY: summary_source(sentences)}
        for aspect in REWORDINGS:
            for part, value in self.parts(aspect, post_id).items():
                if aspect is Aspect.CHAIN:
                    stands = set(value) <= quotes.keys()
                else:
                    stands = value["source"] == whole.get(aspect, quotes.get(part))
                if not stands:
                    yield aspect, part, value

    def written_comments(self, post_id: str) -> list[Comment]:
        written = sorted(self.parts(Aspect.COMMENT, post_id).items())
        return [Comment(id=key, **comment) for key, comment in written]


def summary_source(sentences: Iterable[Sentence]) -> list[str]:
    return [sentence.quote for sentence in sentences if sentence.in_summary]


def _rewording(value: Mapping[str, Any] | None, source: object) -> Any:
    return value["text"] if value and value["source"] == source else None


def _saying(sentence: Sentence, text: str) -> Sentence:
    """A question made from the old words could repeat what the curator took out."""
    if text == sentence.text:
        return sentence
    return replace(sentence, text=text, teaser=None, question=None)


def _summarised(sentences: Iterable[Sentence], texts: Sequence[str]) -> Iterator[Sentence]:
    """Each text takes the place of one summary sentence; those left over are not said."""
    remaining = iter(texts)
    for sentence in sentences:
        if not sentence.in_summary:
            yield sentence
        elif text := next(remaining, None):
            yield _saying(sentence, text)
