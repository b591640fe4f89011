"""The one rule of what may be said, and why not. The reader, the pages and the exports ask it."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from graph.engines import Engine, Row
from graph.model import Comment, PostKind, Sentence, Topic, TopicKind, chain_of
from graph.names import name_key, publisher_key
from graph.ranking.signatures import Signatures, are_copies, unpack
from graph.reading.overlay import REWORDINGS, Aspect, Overlay
from graph.reading.stored import StoredPost, stored_post
from graph.storing.rows import short_hash, topic_from
from graph.storing.schema import OUTLINE, POST
from graph.vetting.blocks import BlockedNames, Likelihood, Naming
from graph.vetting.screen import Screen

TOLD_WHOLE = (PostKind.FACT, PostKind.THOUGHT, PostKind.JOKE)  # and so screened whole at ingest
READ_OUT = (*TOLD_WHOLE, PostKind.ENCYCLOPEDIA)


class Reason(StrEnum):
    DELETED = "deleted"
    HELD = "held"
    NOT_APPROVED = "not approved"
    HIDDEN = "hidden"
    EMBARGOED = "embargoed"
    BLOCKED_PUBLISHER = "blocked publisher"
    COPY = "copy of a withdrawn post"
    REWORDED_COPY = "copy of a reworded post"
    BLOCKED_TOPIC = "blocked topic"
    BARRED_WORD = "barred word"
    UNFIT = "screened out"
    UNREBUTTED = "its rebuttal is not said"


@dataclass(frozen=True, slots=True)
class Silence:
    reason: Reason
    detail: str | None = None  # the word, the topic, or what screening objected to

    def __str__(self) -> str:
        return f"{self.reason}: {self.detail}" if self.detail else self.reason


class Rule:
    """For one version of the curators' edits. Each `why_` method gives None for what is said."""

    def __init__(
        self,
        engine: Engine,
        meta: Row,
        overlay: Overlay,
        screen: Screen,
        now: float,
        approved_only: bool,
    ) -> None:
        self.screen = screen
        self.blocked = BlockedNames(engine, overlay, screen.is_ordinary_word)
        self._engine = engine
        self._ranked = meta["ranked"]
        self._overlay = overlay
        self._told: dict[str, bool] = {}
        self._approved_only = approved_only
        embargoes = {key: parts[""] for key, parts in overlay.targets(Aspect.EMBARGO).items()}
        self._embargoed = {key: until for key, until in embargoes.items() if until > now}
        self.valid_until: float = min(self._embargoed.values(), default=math.inf)

    def why_silent(self, post: StoredPost) -> Silence | None:
        row = post.row
        if (row.get("held") or self._approved_only) and not self.is_approved(row):
            return Silence(Reason.HELD if row.get("held") else Reason.NOT_APPROVED, row.get("held"))
        if self._overlay.version and (silence := self._why_taken_down(post)):
            return silence
        if word := self.barred_word_of(post):
            return Silence(Reason.BARRED_WORD, word)
        return Silence(Reason.REWORDED_COPY) if self.stand_in_for(post.row) else None

    def stand_in_for(self, row: Row) -> str | None:
        """The copy that a curator reworded, whose words are said in place of this post's."""
        overlay, key = self._overlay, row["id"]
        if not overlay.reworded or key in overlay.reworded:
            return None
        if overlay.get(Aspect.PINNED, key) or overlay.get(Aspect.WRITTEN, key):
            return None
        copies = self._reworded.get((row.get("story") or key, row["kind"]), ())
        return next((copy.id for copy in copies if not self.why_silent(copy)), None)

    def barred_word_of(self, post: StoredPost) -> str | None:
        """One that the post cannot be told without. No approval releases it."""
        row = post.row
        texts = [self._overlay.title(post.id, row.get("title")), row.get("publisher")]
        was_let_in = row.get("held") or self._overlay.get(Aspect.WRITTEN, post.id)
        if row["kind"] in TOLD_WHOLE and (was_let_in or post.id in self._overlay.reworded):
            texts += (sentence.text for sentence in self._as_read_out(post, self._worded(post)))
        return next(filter(None, map(self.screen.barred_word, filter(None, texts))), None)

    def is_approved(self, row: Row) -> bool:
        approval = self._overlay.get(Aspect.APPROVED, row["id"])
        return bool(approval) and approval["revision"] == row["revision"]

    def why_sentences_silent(self, post: StoredPost) -> dict[str, Silence]:
        """By id, the sentences that are left out even when their post is told."""
        if post.row["kind"] in TOLD_WHOLE:
            return {}
        sentences, silent = self._worded(post), {}
        for at, objection in self.screen.objections([s.text for s in sentences]).items():
            sentence = sentences[at]
            if word := self.screen.barred_word(sentence.text):
                silent[sentence.id] = Silence(Reason.BARRED_WORD, word)
            elif not self._is_vouched_for(post, sentence):
                silent[sentence.id] = Silence(Reason.UNFIT, objection)
        said = {sentence.position for sentence in sentences if sentence.id not in silent}
        for sentence in sentences:
            if sentence.rebutted_by is not None and sentence.rebutted_by not in said:
                silent.setdefault(sentence.id, Silence(Reason.UNREBUTTED))
        return silent

    def why_teaser_silent(self, sentence: Sentence) -> Silence | None:
        word = self.screen.barred_word(sentence.teaser) if sentence.teaser else None
        return Silence(Reason.BARRED_WORD, word) if word else None

    def said_sentences(self, post: StoredPost) -> Sequence[Sentence]:
        return () if self.why_silent(post) else self.sentences_if_told(post)

    def sentences_if_told(self, post: StoredPost) -> Sequence[Sentence]:
        """In the curator's wording. The chain closes over what is left out and what leans on it."""
        sentences = self._worded(post)
        if post.id in self._overlay.targets(Aspect.TEASER):
            sentences = [
                replace(s, teaser=None) if self.why_teaser_silent(s) else s for s in sentences
            ]
        if silent := self.why_sentences_silent(post):
            steps: dict[str, int] = {}
            after_a_gap = False
            for sentence in chain_of(sentences):
                after_a_gap = sentence.id in silent or (after_a_gap and not sentence.standalone)
                if not after_a_gap:
                    steps[sentence.id] = len(steps)
            sentences = [replace(s, step=steps.get(s.id)) for s in sentences if s.id not in silent]
        return self._as_read_out(post, sentences)

    def why_comment_silent(self, post_id: str, comment: Comment) -> Silence | None:
        overlay, words = self._overlay, f"{comment.attribution}: {comment.text}"
        if overlay.get(Aspect.HIDDEN_COMMENT, post_id, comment.id):
            return Silence(Reason.HIDDEN)
        if self._approved_only and not overlay.get(Aspect.COMMENT, post_id, comment.id):
            passed = (overlay.get(Aspect.APPROVED, post_id) or {}).get("comments", {})
            if passed.get(comment.id) != short_hash(comment.text):
                return Silence(Reason.NOT_APPROVED)
        if word := self.screen.barred_word(words):
            return Silence(Reason.BARRED_WORD, word)
        if self.blocked.are_in(words):
            return Silence(Reason.BLOCKED_TOPIC)
        if overlay.get(Aspect.COMMENT, post_id, comment.id):
            return None
        objection = self.screen.objections([comment.text]).get(0)
        return Silence(Reason.UNFIT, objection) if objection else None

    def why_reply_silent(self, words: str, *, is_sourced: bool) -> Silence | None:
        """A source's names were judged with its post, perhaps by a curator."""
        if word := self.screen.barred_word(words):
            return Silence(Reason.BARRED_WORD, word)
        if is_sourced or not self._overlay.blocked_topics:
            return None
        sure = (n for n in self.blocked.namings([words]) if n.likelihood is Likelihood.SURE)
        return next((Silence(Reason.BLOCKED_TOPIC, naming.topic.label) for naming in sure), None)

    def said_topic(self, topic: Topic) -> Topic | None:
        """None if it may not be named. It loses a description that may not be said."""
        if topic.id in self._overlay.blocked_topics or self.screen.barred_word(topic.label):
            return None
        if self._overlay.blocked_topics and topic.kind is not TopicKind.CATEGORY:
            is_only_a_name = topic.kind is not TopicKind.ITEM and self.is_blocked_name(topic.label)
            if is_only_a_name or self.blocked.are_in(topic.label, [topic]):
                return None
        if topic.sources:
            said = tuple(filter(self._is_told, topic.sources))
            if not said:
                return None
            described = topic.description if said[0] == topic.sources[0] else None
            topic = replace(topic, sources=said, description=described)
        if (text := topic.description) and (
            not (topic.sources or self.may_describe(topic.id))
            or self.screen.barred_word(text)
            or self.blocked.are_in(text, [topic])
        ):
            return replace(topic, description=None)
        return topic

    def may_describe(self, topic_id: str) -> bool:
        return not self._approved_only or bool(self._overlay.get(Aspect.APPROVED_TOPIC, topic_id))

    def may_state(self, subject_id: str, source: str | None, words: str) -> bool:
        """Whether a fact may be said. One from a post goes with the post, and with its words."""
        if source is None:
            return self.may_describe(subject_id)
        if not self._is_told(source) or self.screen.barred_word(words):
            return False
        is_unfit = " " in words and bool(self.screen.objections([words]))
        if not (is_unfit or any(self._overlay.parts(aspect, source) for aspect in REWORDINGS)):
            return True
        if any(words in each["text"] for each in self._overlay.parts(Aspect.FACT, source).values()):
            return True
        post = stored_post(self._engine, source)
        return not post or any(
            name_key(words) in name_key(sentence.text)
            and (not is_unfit or self._is_vouched_for(post, sentence))
            for sentence in self._worded(post)
        )

    def is_blocked_name(self, words: str) -> bool:
        """Whether a subject that a user gave is a blocked topic, rather than a namesake."""
        return bool(self._overlay.blocked_topics) and self.blocked.are_asked_for(words)

    def may_say_liked(self, topic: Topic) -> bool:
        """Whether a user may be told that they like it. Any topic may still be asked about."""
        return self.screen.is_fit_to_like(topic)

    def may_call_user(self, name: str) -> bool:
        rows = self._engine.run("reading.topics_named", key=name_key(name)) if " " in name else ()
        bearers = (topic_from(row) for (row,) in rows if row["kind"] == TopicKind.ITEM)
        return self.screen.is_fit_for_a_name(name) and all(map(self.may_say_liked, bearers))

    def namings(self, post: StoredPost) -> Iterator[tuple[Naming, bool]]:
        """The blocked topics that the post's words may name, and whether each silences it."""
        title = self._overlay.title(post.id, post.row.get("title"))
        texts = [title, *(text for s in self._worded(post) for text in (s.text, s.teaser))]
        linked = list(map(topic_from, post.topic_rows))
        for naming in self.blocked.namings(filter(None, texts), linked):
            ruling = self.ruling_on(post.row, naming.topic.id)
            yield naming, naming.likelihood >= Likelihood.LIKELY if ruling is None else ruling

    def ruling_on(self, row: Row, topic_id: str) -> bool | None:
        """Whether a curator said that the post means the topic. A no lapses with its words."""
        ruling = self._overlay.get(Aspect.MEANS_TOPIC, row["id"], topic_id)
        if ruling and (ruling["means"] or ruling["revision"] == row["revision"]):
            return bool(ruling["means"])
        return None

    def _is_told(self, post_id: str) -> bool:
        if post_id not in self._told:
            post = stored_post(self._engine, post_id)
            self._told[post_id] = post is not None and not self.why_silent(post)
        return self._told[post_id]

    def _worded(self, post: StoredPost) -> Sequence[Sentence]:
        return self._overlay.worded(post.id, post.sentences)

    def _as_read_out(self, post: StoredPost, sentences: Sequence[Sentence]) -> Sequence[Sentence]:
        """A post that is read straight through has no sentences beside a curator's chain."""
        is_reordered = self._overlay.get(Aspect.CHAIN, post.id)
        return chain_of(sentences) if is_reordered and post.row["kind"] in READ_OUT else sentences

    def _is_vouched_for(self, post: StoredPost, sentence: Sentence) -> bool:
        """A curator wrote it, or released the post whose chain was held for it."""
        source = next(stored for stored in post.sentences if stored.id == sentence.id)
        was_released = post.row.get("held") and self.is_approved(post.row)
        return bool(
            source.text != sentence.text
            or self._overlay.get(Aspect.SENTENCE, post.id, sentence.id)
            or self._overlay.get(Aspect.WRITTEN, post.id)
            or (was_released and source.step is not None)
        )

    def _why_taken_down(self, post: StoredPost) -> Silence | None:
        overlay, publisher = self._overlay, post.row.get("publisher") or ""
        if overlay.get(Aspect.HIDDEN, post.id):
            return Silence(Reason.HIDDEN)
        if post.id in self._embargoed:
            return Silence(Reason.EMBARGOED)
        if overlay.get(Aspect.BLOCKED_PUBLISHER, publisher_key(publisher)):
            return Silence(Reason.BLOCKED_PUBLISHER, publisher)
        if not overlay.get(Aspect.WRITTEN, post.id) and self._is_a_copy(post.row):
            return Silence(Reason.COPY)
        if not overlay.blocked_topics:
            return None
        linked = (row["label"] for row in post.topic_rows if row["id"] in overlay.blocked_topics)
        label = next(linked, None) or next(
            (naming.topic.label for naming, silences in self.namings(post) if silences), None
        )
        return Silence(Reason.BLOCKED_TOPIC, label) if label else None

    def _is_a_copy(self, row: Row) -> bool:
        stories, signatures = self._taken_down
        if row.get("story") in stories:
            return True
        if row["version"] <= self._ranked or not len(signatures):
            return False
        # Ranking has not yet placed this post in a story.
        found = self._engine.run("reading.signature", id=row["id"])
        return any(are_copies(unpack([own]), signatures).any() for (own,) in found if own)

    @cached_property
    def _reworded(self) -> dict[tuple[str, str], list[StoredPost]]:
        """By story and kind."""
        posts = defaultdict(list)
        for key, row in sorted(self._engine.fetch(POST, self._overlay.reworded).items()):
            posts[row["story"] or key, row["kind"]].append(StoredPost(self._engine, row))
        return posts

    @cached_property
    def _taken_down(self) -> tuple[set[str], Signatures]:
        hidden, deleted = map(self._overlay.targets, (Aspect.HIDDEN, Aspect.DELETED))
        ids = [*hidden, *deleted, *self._embargoed]
        outlines = self._engine.fetch(OUTLINE, ids, "story", "signature").values()
        stories = {outline["story"] for outline in outlines if outline["story"]}
        return stories, unpack([o["signature"] for o in outlines if o["signature"]])
