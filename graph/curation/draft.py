"""Everything a curator can do. A draft gathers it, to be saved as one edit."""

from collections.abc import Sequence

from graph.curation.overrides import Ids, listed, require
from graph.curation.wordings import LONGEST_NAME, checked_text
from graph.curation.writing import Writing
from graph.errors import InvalidRequestError, NotFoundError
from graph.model import Sentence
from graph.names import name_key, publisher_key
from graph.reading.overlay import Aspect, summary_source
from graph.storing.posts import parts_of
from graph.storing.rows import mentions_from, short_hash
from graph.storing.schema import OUTLINE

LATEST_TIME = 253_402_300_799  # the end of the year 9999


class Draft(Writing):
    """Methods that take ids take one or many. Passing False or None takes an override away."""

    def hide(self, post_ids: Ids, hidden: bool = True) -> None:
        self._flag("hide" if hidden else "show", Aspect.HIDDEN, self._posts(post_ids), hidden)

    def pin(self, post_ids: Ids, pinned: bool = True) -> None:
        self._flag("pin" if pinned else "unpin", Aspect.PINNED, self._posts(post_ids), pinned)

    def delete(self, post_ids: Ids) -> None:
        present = (key for key in listed(post_ids) if not self._overlay.get(Aspect.DELETED, key))
        self._flag("delete", Aspect.DELETED, self._posts(present), True)

    def undelete(self, post_ids: Ids) -> None:
        for key in listed(post_ids):
            if not self._overlay.get(Aspect.DELETED, key):
                raise NotFoundError(f"There is no deleted post {key!r}.")
            self.set("undelete", Aspect.DELETED, key, "", None)

    def embargo(self, post_ids: Ids, until: int | None) -> None:
        if until is not None and not self._change.now < until <= LATEST_TIME:
            raise InvalidRequestError("An embargo must end at a time in the future.")
        for key in self._posts(post_ids):
            self.set("embargo" if until else "lift embargo", Aspect.EMBARGO, key, "", until)

    def approve(self, post_ids: Ids, approved: bool = True) -> None:
        """Pass posts as they now read: releases held ones, and admits to approved-only mode."""
        posts = self._posts(post_ids)
        comments = parts_of(self._graph, "writing.comments", posts, "place")
        for key, post in posts.items():
            passed = {comment["key"]: short_hash(comment["text"]) for comment in comments[key]}
            value = {"revision": post["revision"], "comments": passed} if approved else None
            self.set(
                "approve" if approved else "withdraw approval", Aspect.APPROVED, key, "", value
            )

    def write_comment(
        self, post_id: str, text: str, attribution: str = "an editor", position: int | None = None
    ) -> str:
        """Add an opinion on the sentence at `position`, or on the headline; return its id."""
        if position not in (None, *(sentence.position for sentence in self._sentences(post_id))):
            raise NotFoundError(f"The post has no sentence at position {position}.")
        key = f"c{self._change.version:010}-{len(self._values)}"
        comment = {
            "text": checked_text(text, "comment"),
            "attribution": checked_text(attribution, "attribution", LONGEST_NAME),
            "position": position,
        }
        self.set("write comment", Aspect.COMMENT, post_id, key, comment)
        return key

    def hide_comment(self, post_id: str, comment_id: str, hidden: bool = True) -> None:
        stored = parts_of(self._graph, "writing.comments", self._posts(post_id), "place")[post_id]
        written = self._overlay.parts(Aspect.COMMENT, post_id)
        if comment_id not in (*written, *(comment["key"] for comment in stored)):
            raise NotFoundError(f"The post has no comment {comment_id!r}.")
        action = "hide comment" if hidden else "show comment"
        self.set(action, Aspect.HIDDEN_COMMENT, post_id, comment_id, hidden or None)

    def reword_title(self, post_id: str, text: str | None) -> None:
        source = self._posts(post_id)[post_id]["title"]
        value = None if text is None else {"source": source, "text": checked_text(text, "title")}
        self.set("reword title", Aspect.TITLE, post_id, "", value)

    def reword_summary(self, post_id: str, texts: str | Sequence[str] | None) -> None:
        """Each text replaces one summary sentence. With fewer, the rest are no longer said."""
        source = summary_source(self._sentences(post_id))
        value = None
        if texts is not None:
            tidy = [checked_text(text, "summary") for text in listed(texts)]
            if not source or not tidy:
                raise InvalidRequestError("The post and the new wording must both have a summary.")
            last = len(source) - 1
            fitted = [*tidy[:last], " ".join(tidy[last:])] if tidy[last:] else tidy
            value = {"source": source, "text": fitted}
        self.set("reword summary", Aspect.SUMMARY, post_id, "", value)
        for sentence in self._sentences(post_id):
            if sentence.in_summary:  # its own rewording would be laid over this one
                self.set("reword summary", Aspect.SENTENCE, post_id, sentence.id, None)

    def reword_sentence(self, post_id: str, sentence_id: str, text: str | None) -> None:
        self._reword(Aspect.SENTENCE, post_id, sentence_id, text)
        summary = [sentence for sentence in self._sentences(post_id) if sentence.in_summary]
        if text is None and (texts := self._summary_wording(post_id, summary)):
            restored = [
                sentence.text if sentence.id == sentence_id else wording
                for sentence, wording in zip(summary, texts, strict=False)
            ]
            value = {"source": summary_source(summary), "text": restored}
            self.set("reword sentence", Aspect.SUMMARY, post_id, "", value)

    def reword_teaser(self, post_id: str, sentence_id: str, text: str | None) -> None:
        """An empty text takes the teaser away."""
        self._reword(Aspect.TEASER, post_id, sentence_id, text)

    def reorder_chain(self, post_id: str, sentence_ids: Sequence[str] | None) -> None:
        """Tell just these sentences, in this order."""
        known = {sentence.id for sentence in self._sentences(post_id)}
        if sentence_ids is not None:
            if not sentence_ids or len(set(sentence_ids)) < len(sentence_ids):
                raise InvalidRequestError(
                    "A chain needs at least one sentence, and each only once."
                )
            require("sentence in this post", sentence_ids, known)
            self._require_in_use(post_id, sentence_ids)
        order = None if sentence_ids is None else list(sentence_ids)
        self.set("reorder chain", Aspect.CHAIN, post_id, "", order)

    def relink(self, post_id: str, mention: str, topic_id: str | None) -> None:
        """Make a name in one post stand for another topic, or for none."""
        outline = self._graph.fetch(OUTLINE, self._posts(post_id), "mentions")[post_id]
        if name_key(mention) not in {name_key(m.text) for m in mentions_from(outline["mentions"])}:
            raise NotFoundError(f"The post has no mention {mention!r}.")
        row = self._topics(topic_id)[topic_id] if topic_id else None
        topic = row and {column: row[column] for column in ("id", "label", "kind")}
        self.set("relink", Aspect.RELINK, post_id, name_key(mention), {"topic": topic})

    def decide_meaning(self, post_id: str, topic_id: str, means: bool | None) -> None:
        """Say whether the names in a post mean a blocked topic. None leaves it to Segue."""
        revision, head = self._posts(post_id)[post_id]["revision"], self._overlay.resolve(topic_id)
        if means is not None and head not in self._overlay.blocked_topics:
            raise InvalidRequestError(f"The topic {topic_id!r} is not blocked.")
        value = None if means is None else {"means": means, "revision": revision}
        self.set("decide meaning", Aspect.MEANS_TOPIC, post_id, head, value)

    def block_publisher(self, publishers: Ids, blocked: bool = True) -> None:
        names = (checked_text(name, "publisher", LONGEST_NAME) for name in listed(publishers))
        action = "block publisher" if blocked else "unblock publisher"
        self._flag(action, Aspect.BLOCKED_PUBLISHER, map(publisher_key, names), blocked)

    def block_topic(self, topic_ids: Ids, blocked: bool = True) -> None:
        """Silence topics, and every post that mentions one."""
        if blocked:
            self._flag("block topic", Aspect.BLOCKED_TOPIC, self._topics(topic_ids), True)
        else:
            members = [member for key in listed(topic_ids) for member in self._overlay.members(key)]
            self._flag("unblock topic", Aspect.BLOCKED_TOPIC, members, False)

    def approve_topic(self, topic_ids: Ids, approved: bool = True) -> None:
        """Let approved-only mode say these topics' descriptions and facts."""
        action = "approve topic" if approved else "withdraw approval"
        heads = map(self._overlay.resolve, self._topics(topic_ids))
        self._flag(action, Aspect.APPROVED_TOPIC, heads, approved)

    def add_alias(self, topic_id: str, alias: str) -> None:
        self._topics(topic_id)
        tidy = checked_text(alias, "alias", LONGEST_NAME)
        self.set("add alias", Aspect.TOPIC_ALIAS, topic_id, name_key(tidy), tidy)

    def remove_alias(self, topic_id: str, alias: str) -> None:
        members, key = self._overlay.members(topic_id), name_key(alias)
        owners = [m for m in members if self._overlay.get(Aspect.TOPIC_ALIAS, m, key)]
        if not owners:
            raise NotFoundError(f"No curator gave this topic the alias {alias!r}.")
        for owner in owners:
            self.set("remove alias", Aspect.TOPIC_ALIAS, owner, key, None)

    def merge_topics(self, topic_ids: Ids, into: str) -> None:
        self._topics(into)
        for key, topic in self._topics(topic_ids).items():
            if key == into:
                raise InvalidRequestError("A topic cannot be merged into itself.")
            if self._values.get((Aspect.MERGED_TOPIC, key, "")) not in (None, into):
                raise InvalidRequestError(f"“{topic['label']}” can be merged into only one topic.")
            self.set("merge topics", Aspect.MERGED_TOPIC, key, "", into)

    def split_topics(self, topic_ids: Ids) -> None:
        """Make merged topics their own again. Naming the surviving topic frees them all."""
        for key in listed(topic_ids):
            head, *merged = self._overlay.members(key)
            if not merged:
                raise InvalidRequestError(f"The topic {key!r} is not merged with any other.")
            self._flag("split topics", Aspect.MERGED_TOPIC, merged if key == head else [key], False)

    def keep_apart(self, topic_id: str, other_id: str) -> None:
        """Take a pair off the list of likely duplicates."""
        self._topics([topic_id, other_id])
        first, second = sorted((topic_id, other_id))
        self.set("keep apart", Aspect.DISTINCT_TOPIC, first, second, True)

    def leave_unlinked(self, topic_ids: Ids, left: bool = True) -> None:
        """Take names off the list of unlinked names."""
        action = "leave name unlinked" if left else "review name again"
        self._flag(action, Aspect.UNLINKED_TOPIC, self._topics(topic_ids), left)

    def _reword(self, aspect: Aspect, post_id: str, sentence_id: str, text: str | None) -> None:
        quotes = {sentence.id: sentence.quote for sentence in self._sentences(post_id)}
        value = None
        if text is not None or not self._overlay.get(aspect, post_id, sentence_id):
            require("sentence in this post", [sentence_id], quotes)
        if text is not None:
            self._require_in_use(post_id, [sentence_id])
            tidy = "" if (aspect, text) == (Aspect.TEASER, "") else checked_text(text, aspect)
            value = {"source": quotes[sentence_id], "text": tidy}
        self.set(
            f"{'remove' if text == '' else 'reword'} {aspect}", aspect, post_id, sentence_id, value
        )

    def _summary_wording(self, post_id: str, sentences: Sequence[Sentence]) -> list[str] | None:
        value = self._value(Aspect.SUMMARY, post_id, "")
        return value["text"] if value and value["source"] == summary_source(sentences) else None

    def _require_in_use(self, post_id: str, sentence_ids: Sequence[str]) -> None:
        summary = [sentence for sentence in self._sentences(post_id) if sentence.in_summary]
        texts = self._summary_wording(post_id, summary)
        if texts and any(sentence.id in sentence_ids for sentence in summary[len(texts) :]):
            raise InvalidRequestError(
                "The reworded summary leaves that sentence out. Reword the summary first."
            )
