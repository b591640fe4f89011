"""The steps of telling an article, shared by the skills that take part in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from dialog.move import Move, Priority
from dialog.reply import Citation, Step
from dialog.state import Ask, Pending, StoryPlace
from dialog.turn import Turn
from graph.model import Post, Sentence, Topic, TopicKind, chain_of
from language.linking.words import usage

STORY = "story"
GO_ON = Pending(ask=Ask.GO_ON)
NEXT_STORY = Pending(ask=Ask.NEXT_STORY)
SHORT_SENTENCE_WORDS = 14
TEASER_OPENING = "Do you want to know "


@dataclass(frozen=True)
class Telling:
    """An article as far as this conversation has heard it."""

    turn: Turn
    post: Post
    sentences: Sequence[Sentence]
    last_said: Sentence | None = None

    @classmethod
    def of(cls, turn: Turn, post: Post, last_said: str | None = None) -> Self:
        sentences = turn.graph.sentences(post.id)
        return cls(turn, post, sentences, next((s for s in sentences if s.id == last_said), None))

    @classmethod
    def current(cls, turn: Turn) -> Self | None:
        place = turn.state.story
        post = turn.graph.post(place.post_id) if place else None
        return cls.of(turn, post, place.sentence_id) if place and post else None

    def turns_away(self) -> int:
        """How many replies have been about something else since this story was spoken of."""
        place = self.turn.state.story
        return self.turn.state.turn - 1 - place.turn if place else 0

    def following(self, said_now: Sequence[Sentence] = ()) -> Sentence | None:
        """The next unsaid sentence of the chain that makes sense after what was just said."""
        previous = said_now[-1] if said_now else self.last_said
        chain = chain_of(self.sentences)
        for before, sentence in zip([None, *chain], chain, strict=False):
            unsaid = sentence not in said_now and not self.turn.has_said(sentence.id)
            if unsaid and (sentence.standalone or before is None or before == previous):
                return sentence
        return None

    def next_sentences(self) -> list[Sentence]:
        first = self.following()
        if first is None:
            return []
        second = self.following([first])
        too_slight = len(first.text.split()) < SHORT_SENTENCE_WORDS
        # A sentence that leans on the one before it would dangle after a pause.
        if second and not second.teaser and (too_slight or not second.standalone):
            return [first, second]
        return [first]

    def advance(self, skill: str, priority: Priority, opening: str) -> Move:
        """Say `opening`, and go on with the story."""
        said = self.next_sentences()
        if not said:
            return self.move(skill, priority, self.turn.say("story.nothing_left"))
        text = " ".join([opening, *(sentence.text for sentence in said)]).strip()
        return self.move(skill, priority, text, said, self.steps(said))

    def teased(self, said_now: Sequence[Sentence]) -> Sentence | None:
        """The sentence to tease next. Never the first, whose answer a headline gives away."""
        following = self.following(said_now) if said_now or self.last_said else None
        if following and following.teaser and not self.turn.has_said(teaser_key(following)):
            return following
        return None

    def invitation(self, said_now: Sequence[Sentence]) -> tuple[str, Pending]:
        """The prompt after `said_now`: a teaser, a plain prompt, or the offer of another story."""
        begun, teased = bool(said_now or self.last_said), self.teased(said_now)
        if self.following(said_now) is None:
            explained = self.turn.state.pending == NEXT_STORY
            phrase = "another" if explained else "ended" if begun else "headline_only"
            return self.turn.say(f"story.{phrase}"), NEXT_STORY
        if not (teased and teased.teaser):
            return self.turn.say("story.go_on" if begun else "story.begin"), GO_ON
        if not teased.teaser.startswith(TEASER_OPENING):  # a curator's own words
            return teased.teaser, GO_ON
        clause = teased.teaser.removeprefix(TEASER_OPENING).removesuffix("?")
        return self.turn.say("story.teaser", clause=clause), GO_ON

    def move(
        self,
        skill: str,
        priority: Priority,
        text: str,
        said: Sequence[Sentence] = (),
        path: Sequence[Step] = (),
    ) -> Move:
        """Say `text`, which holds the sentences `said`, and invite the listener on."""
        prompt, pending = self.invitation(said)
        last, teased = said[-1] if said else self.last_said, self.teased(said)
        quoted = said or ([teased] if teased else [])
        topics = main_topics(self.turn, self.post.id)
        subjects = [topic for topic in topics if last and topic.id in last.subjects]
        staying = self.turn.state.topic in {t.id for t in self.turn.graph.topics_of(self.post.id)}
        return Move(
            skill=skill,
            priority=priority,
            text=text,
            prompt=prompt,
            suggestions=tuple(
                self.turn.phrases.data(
                    f"story.suggestions.{'go_on' if pending == GO_ON else 'next'}"
                )
            ),
            sources=tuple(Citation.of(self.post, sentence.quote) for sentence in quoted),
            path=tuple(path),
            topic=None if staying else next(iter(topics), None),
            mentions=(*subjects, *topics[:4]),
            pending=pending,
            story=StoryPlace(post_id=self.post.id, sentence_id=last.id if last else None),
            said=(*(s.id for s in said), *([teaser_key(teased)] if teased else [])),
            heard=(self.post.story,),
            sombre_turns=int(self.post.grave),
        )

    def steps(self, said: Sequence[Sentence]) -> list[Step]:
        starts = [self.last_said, *said]
        return [
            Step(start=start.id, edge="next", to=sentence.id)
            if start
            else Step(start=self.post.id, edge="opens_with", to=sentence.id)
            for start, sentence in zip(starts, said, strict=False)
        ]


def teaser_key(sentence: Sentence) -> str:
    return f"?{sentence.id}"


def main_topics(turn: Turn, post_id: str) -> list[Topic]:
    """The names that a post is about. A stray noun makes a poor topic of conversation."""
    return [topic for topic in turn.graph.topics_of(post_id) if _is_a_name(topic)]


def _is_a_name(topic: Topic) -> bool:
    if topic.kind is TopicKind.NAME and usage(topic.label.lower()):
        return False  # "Cup" and "Olympic" are only pieces of names
    return topic.kind in (TopicKind.ITEM, TopicKind.NAME) and not topic.label.islower()
