"""The steps of telling an article or a page, shared by the skills that take part in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from dialog.planning.move import Move, Priority
from dialog.planning.turn import Turn
from dialog.posts.retelling import dated, retell, told_with
from dialog.saving.state import Ask, Pending, StoryPlace
from dialog.speaking.reply import Citation, Outcome, Step
from graph.model import Post, PostKind, Sentence, SentenceForm, Topic, TopicKind, chain_of
from language.words import usage

STORY = "story"
GO_ON = Pending(ask=Ask.GO_ON)
NEXT_STORY = Pending(ask=Ask.NEXT_STORY)
SHORT_SENTENCE_WORDS = 14
WORDS_A_TURN = 45  # of a list, or of claims that share a rebuttal
TEASER_OPENING = "Do you want to know "
NOT_STORY = (SentenceForm.HEADING, SentenceForm.CAPTION)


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
        if self._is_page and previous in chain:  # a page is read on from where an answer was
            chain = chain[chain.index(previous) :]
        for before, sentence in zip([None, *chain], chain, strict=False):
            if sentence in said_now or self.turn.has_said(sentence.id):
                continue
            follows_on = before in (None, previous) or (
                before and previous and before.rebutted_by == previous.position
            )
            if (sentence.standalone or follows_on) and told_with(sentence, self.sentences):
                return sentence
        return None

    def next_sentences(self) -> list[Sentence]:
        said: list[Sentence] = []
        while (sentence := self.following(said)) and (not said or self._runs_on(said, sentence)):
            said.append(sentence)
        return said

    def _runs_on(self, said: Sequence[Sentence], sentence: Sentence) -> bool:
        last, words = said[-1], sum(len(each.text.split()) for each in (*said, sentence))
        if last.rebutted_by is not None:
            return sentence.rebutted_by == last.rebutted_by and words <= WORDS_A_TURN
        if self._is_page:
            return sentence.section == last.section and words <= WORDS_A_TURN
        # A sentence that leans on the one before it would dangle after a pause.
        would_dangle = not sentence.standalone or len(last.text.split()) < SHORT_SENTENCE_WORDS
        return len(said) == 1 and not sentence.teaser and would_dangle

    @property
    def _is_page(self) -> bool:
        return self.post.kind is PostKind.REFERENCE

    def advance(self, skill: str, priority: Priority, opening: str) -> Move:
        """Say `opening`, and go on with the story."""
        wanted = self.next_sentences()
        if not (told := retell(self.turn, self.post, wanted)):
            move = self.move(skill, priority, self.turn.say("story.nothing_left"))
            return replace(move, outcome=Outcome.DECLINED)
        text = f"{opening} {told.text}".strip()
        move = self.move(skill, priority, text, told.sentences, self.steps(wanted))
        return replace(move, outcome=Outcome.TOLD)

    def teased(self, said_now: Sequence[Sentence]) -> Sentence | None:
        """The sentence to tease next. Never the first, whose answer a headline gives away."""
        following = self.following(said_now) if said_now or self.last_said else None
        if following is None or following.rebutted_by is not None:
            return None  # "how much he stole" would take the claim for a fact
        is_new = following.teaser and not self.turn.has_said(teaser_key(following))
        return following if is_new else None

    def invitation(self, said_now: Sequence[Sentence]) -> tuple[str, Pending | None]:
        """The prompt after `said_now`: a teaser, a plain prompt, or the offer of another story."""
        begun, teased = bool(said_now or self.last_said), self.teased(said_now)
        if self.following(said_now) is None:
            if self._is_page:
                return self.turn.say("story.page_ended"), None
            return self.turn.say(f"story.{self._ending(said_now)}"), NEXT_STORY
        if not (teased and teased.teaser):
            phrase = "read_on" if self._is_page else "go_on" if begun else "begin"
            return self.turn.say(f"story.{phrase}"), GO_ON
        if not teased.teaser.startswith(TEASER_OPENING):  # a curator's own words
            return teased.teaser, GO_ON
        clause = teased.teaser.removeprefix(TEASER_OPENING).removesuffix("?")
        return self.turn.say("story.teaser", clause=dated(self.turn, self.post, clause)), GO_ON

    def _ending(self, said_now: Sequence[Sentence]) -> str:
        """Only a story that was heard to the last sentence is called whole."""
        if self.turn.state.pending == NEXT_STORY:
            return "another"
        if not (said_now or self.last_said):
            return "headline_only"
        if self.post.excerpt or self.post.kind is PostKind.HEADLINE:
            return "excerpt_ended"
        prose = (each for each in self.sentences if each.form not in NOT_STORY)
        is_whole = all(each in said_now or self.turn.has_said(each.id) for each in prose)
        return "ended" if is_whole else "abridged"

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
        choices = f"{'page_' * self._is_page}{'go_on' if pending == GO_ON else 'next'}"
        topics = main_topics(self.turn, self.post.id)
        subjects = [topic for topic in topics if last and topic.id in last.subjects]
        staying = self.turn.state.topic in {t.id for t in self.turn.graph.topics_of(self.post.id)}
        return Move(
            skill=skill,
            priority=priority,
            text=text,
            prompt=prompt,
            suggestions=tuple(self.turn.phrases.data(f"story.suggestions.{choices}")),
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


def post_in_hand(turn: Turn) -> str | None:
    return turn.state.last_post or (turn.state.story.post_id if turn.state.story else None)


def teaser_key(sentence: Sentence) -> str:
    return f"?{sentence.id}"


def main_topics(turn: Turn, post_id: str) -> list[Topic]:
    """The names that a post is about. A stray noun makes a poor topic of conversation."""
    return [topic for topic in turn.graph.topics_of(post_id) if _is_a_name(topic)]


def _is_a_name(topic: Topic) -> bool:
    if topic.kind is TopicKind.NAME and usage(topic.label.lower()):
        return False  # "Cup" and "Olympic" are only pieces of names
    return topic.kind in (TopicKind.ITEM, TopicKind.NAME) and not topic.label.islower()
