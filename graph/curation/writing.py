"""The edits that add words of a curator's own: posts, and the facts of own things."""

import json
from collections.abc import Sequence
from dataclasses import replace

from graph.curation.edits import shelve_new
from graph.curation.overrides import Overrides
from graph.curation.wordings import LONGEST_NAME, MOST_SENTENCES, checked_text, composed
from graph.errors import InvalidRequestError
from graph.model import OWN, Post, PostKind, Reading, Topic, TopicKind
from graph.names import name_key, plain_topic
from graph.reading.overlay import WORDINGS, Aspect
from graph.storing.corrections import Correction, corrected_words, values_in
from graph.storing.posts import load_readings, revision_of
from graph.storing.rows import short_hash, to_json, topic_from

MOST_VALUES = 50


class Writing(Overrides):
    def write_post(
        self,
        kind: PostKind,
        title: str | None,
        sentences: Sequence[str],
        topic_ids: Sequence[str] = (),
        *,
        publisher: str | None = None,
        url: str | None = None,
        grave: bool = False,
        in_place_of: str | None = None,
    ) -> str:
        """Add an approved post, told in the order given, or rewrite one. Returns its id."""
        if len(sentences) > MOST_SENTENCES:
            raise InvalidRequestError(f"A post may have {MOST_SENTENCES} sentences at most.")
        if not sentences and not (title and kind is PostKind.HEADLINE):
            raise InvalidRequestError(
                "A post needs a sentence; only a headline may be a title alone."
            )
        if url and not url.lower().startswith(("http://", "https://")):
            raise InvalidRequestError("A post's URL must begin with http:// or https://.")
        key = in_place_of or "w" + short_hash(
            self._change.meta["identity"], self._change.version, len(self._values)
        )
        post = Post(
            id=key,
            kind=kind,
            title=checked_text(title, "title") if title else None,
            source="curator",
            url=checked_text(url, "URL") if url else None,
            publisher=checked_text(publisher, "publisher", LONGEST_NAME) if publisher else None,
            published=self._change.now,
            grave=grave,
        )
        topics = list(map(topic_from, self._topics(topic_ids).values()))
        if kind is PostKind.ENCYCLOPEDIA and not topics:
            topics = [self._subject_of_entry(post.title)]
        reading = composed(post, sentences, topics)
        action = "rewrite post" if in_place_of else "write post"
        if in_place_of:
            self._rewrite(reading)
        else:
            shelve_new(self._change, reading)
            self.set(action, Aspect.WRITTEN, key, "", True)
        approval = {"revision": revision_of(reading), "comments": {}}
        self.set(action, Aspect.APPROVED, key, "", approval)
        return key

    def correct_fact(self, topic_id: str, name: str, values: Sequence[str] | None) -> None:
        """Set a fact of an own thing. No values take it away; None goes back to the source's."""
        column = checked_text(name.removeprefix(OWN), "fact's name", LONGEST_NAME).lower()
        if len(values or ()) > MOST_VALUES:
            raise InvalidRequestError(f"A fact may have {MOST_VALUES} values at most.")
        texts = list(dict.fromkeys(checked_text(v, "value", LONGEST_NAME) for v in values or ()))
        members = self._topics(self._overlay.members(topic_id)).values()
        sources = [key for row in members for key in topic_from(row).sources]
        rows = sorted(load_readings(self._graph, sources), key=lambda r: sources.index(r.post.id))
        if not rows:
            raise InvalidRequestError(
                "Only a thing that one of your own rows or pages describes has facts to edit."
            )
        stating = [row for row in rows if values_in(row.thing, OWN + column)] or rows[:1]
        for row in rows:
            correction = None
            if values is not None and row in stating:
                correction = self._correction(row, column, texts if row is stating[0] else [])
            self.set("correct fact", Aspect.FACT, row.post.id, OWN + column, correction)

    def _correction(self, row: Reading, column: str, texts: list[str]) -> Correction | None:
        source = values_in(row.thing, OWN + column)
        if texts == source:
            return None
        topics = [next((t.id for t in self._named(text) if t.is_own), None) for text in texts]
        correction = Correction(source=source, text=texts, topics=topics)
        laid = {OWN + column: correction}
        if source and all(corrected_words(s, laid) == s.text for s in row.sentences):
            raise InvalidRequestError(
                f"Segue tells the {column} as sentences. Reword those on the page of its row."
            )
        return correction

    def _rewrite(self, reading: Reading) -> None:
        key = reading.post.id
        self._posts(key)
        if not self._overlay.get(Aspect.WRITTEN, key):
            raise InvalidRequestError("Only a post that a curator wrote can be rewritten.")
        [stored] = load_readings(self._graph, [key])
        reading = replace(reading, post=replace(reading.post, published=stored.post.published))
        first = (self._overlay.get(Aspect.REWRITTEN, key) or {}).get("source")
        first = first or json.loads(to_json(stored))
        value = {"source": first, "text": json.loads(to_json(reading))}
        self.set("rewrite post", Aspect.REWRITTEN, key, "", value)
        quotes = {sentence.id: sentence.quote for sentence in reading.sentences}
        for aspect in (*WORDINGS, Aspect.RELINK):  # the new words take the place of these
            for part, former in self._overlay.parts(aspect, key).items():
                if aspect is not Aspect.TEASER or former["source"] != quotes.get(part):
                    self.set("rewrite post", aspect, key, part, None)

    def _subject_of_entry(self, title: str | None) -> Topic:
        """An encyclopedia post is found only through its topic."""
        if not title:
            raise InvalidRequestError("An encyclopedia post needs a topic or a title.")
        return next(iter(self._named(title)), None) or plain_topic(title, TopicKind.NAME)

    def _named(self, name: str) -> list[Topic]:
        """The best known first."""
        rows = [row for (row,) in self._graph.run("reading.topics_named", key=name_key(name))]
        rows.sort(key=lambda row: (row.get("fame") or 0, row["id"]), reverse=True)
        return list(map(topic_from, rows))
