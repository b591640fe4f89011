"""What a question leans on: the story in hand, and the subject of earlier turns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dialog.answering.question import (
    Question,
    rarest_words,
    read_question,
    telling_words,
    terms_in,
    terms_in_post,
)
from dialog.planning.turn import Turn
from dialog.posts.telling import Telling
from graph.model import NEWS_KINDS, Post, Sentence, TopicKind
from graph.searching.passages import Passage

TURNS_IN_MIND = 2
SAYS_LITTLE = 4.5  # in `Question.terms`: "how many were injured", but not "who stole the toilet"
SUBJECT_WORDS = 3
NEARBY = 2  # sentences

# What the conversation adds to a score.
IN_HAND = 0.3
IN_THE_STORY = 0.4
ON_THE_SUBJECT = 1.5
OFF_THE_STORY = -4.0
OFF_THE_SUBJECT = -1.0  # less, as the "it" of "how much is it to get in" means nothing


@dataclass(frozen=True, slots=True, kw_only=True)
class QuestionContext:
    post: Post | None = None
    position: int = 0  # of its sentence that was said last
    is_leaned_on: bool = False  # the question is unfinished without it: "how many were hurt"
    subject: str = ""  # words that would finish the question

    @property
    def is_news(self) -> bool:
        return self.post is not None and self.post.kind in NEWS_KINDS

    def holds(self, passage: Passage) -> bool:
        return self.post is not None and passage.post.id == self.post.id

    def fit(self, passage: Passage, whole: Sequence[Sentence]) -> float:
        """From 0 to 1, how far a passage is on the subject that the question leans on."""
        is_next_to_it = abs(passage.position - self.position) <= 1
        if self.holds(passage) and (self.is_news or is_next_to_it):
            return 1.0
        near = [s for s in whole if self.is_news or abs(s.position - passage.position) <= NEARBY]
        headings = [
            passage.post.title or "",
            *(passage.sentence.section if passage.sentence else ()),
        ]
        wanted = terms_in(self.subject)
        lacking = wanted - terms_in_post(near) - terms_in(" ".join(headings))
        return 1 - len(lacking) / len(wanted) if wanted else 0.0

    def spelled_out(self, question: Question, passage: Passage, fit: float) -> str:
        """The question as it is put to this passage."""
        is_understood = not fit or (self.is_news and self.holds(passage))
        return question.text if is_understood else f"{question.text} {self.subject}".strip()

    def bearing(self, passage: Passage, fit: float) -> float:
        if not self.is_leaned_on:
            return IN_HAND * self.holds(passage)
        if self.is_news:
            return IN_THE_STORY if self.holds(passage) else OFF_THE_STORY * (1 - fit)
        return OFF_THE_SUBJECT + (ON_THE_SUBJECT - OFF_THE_SUBJECT) * fit


NO_CONTEXT = QuestionContext()


def context_of(turn: Turn, question: Question) -> QuestionContext:
    telling, says_little = Telling.current(turn), sum(question.terms.values()) < SAYS_LITTLE
    has_moved_on = telling and telling.turns_away() and turn.state.last_post != telling.post.id
    if telling and (
        telling.turns_away() > TURNS_IN_MIND or (has_moved_on and question.refers_back)
    ):
        telling = None
    if telling is None:
        is_unfinished = question.refers_back or (says_little and _follows_news(turn))
        subject = _subject(turn) if is_unfinished and not question.names else ""
        return QuestionContext(is_leaned_on=bool(subject), subject=subject)
    post, is_fresh = telling.post, not telling.turns_away()
    says_little &= post.kind in NEWS_KINDS
    is_unfinished = question.refers_back or question.is_bare or (says_little and is_fresh)
    position = telling.last_said.position if telling.last_said else 0
    if not is_unfinished or _names_something_else(turn, question, telling):
        return QuestionContext(post=post, position=position)
    subject = _rarest([post.title or ""]) if post.kind in NEWS_KINDS else _subject(turn)
    return QuestionContext(post=post, position=position, is_leaned_on=True, subject=subject)


def _follows_news(turn: Turn) -> bool:
    """Just after a timeline or briefing, which leaves no one story in hand."""
    listing = turn.state.listing
    return listing is not None and listing.turn == turn.state.turn - 1 and not turn.heard.links


def _names_something_else(turn: Turn, question: Question, telling: Telling) -> bool:
    known = terms_in_post(telling.sentences) | terms_in(telling.post.title or "")
    linked = (
        terms_in(link.text)
        for link in turn.heard.links
        if link.topic.kind is TopicKind.ITEM and not link.topic.label.islower()
    )
    return bool(question.names.union(*linked) - known)


def _subject(turn: Turn) -> str:
    """What a pronoun was resolved to, or else what the last whole request was about."""
    heard, asked = turn.heard, turn.last_request()
    if heard.topic and not heard.links:
        return heard.topic.label
    if asked is None or turn.state.turn - asked.turn > TURNS_IN_MIND + 1:
        return ""
    earlier = []
    for text in turn.state.history[-2::-2]:  # the user's own turns, newest first
        earlier.append(text)
        if not read_question(text).refers_back:
            break
    return _rarest(earlier)


def _rarest(texts: Iterable[str]) -> str:
    return rarest_words(telling_words(" ".join(texts)), SUBJECT_WORDS)
