"""Gathers the passages that might answer a question, and weighs each with the reranker."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, islice, zip_longest

from dialog.answering.context import NO_CONTEXT, QuestionContext
from dialog.answering.evidence import (
    Evidence,
    Rules,
    overlap,
    shipped_rules,
)
from dialog.answering.kinds import stretches
from dialog.answering.leads import as_news, as_page
from dialog.answering.question import Question, terms_in
from dialog.answering.spans import AnswerSpan, best_span
from dialog.answering.vectors import PAGES, PassageVectors
from dialog.posts.retelling import told_with
from graph.model import Post, PostKind, SentenceForm
from graph.reading.overlay import Aspect
from graph.reading.reader import GraphReader
from graph.searching.passages import Passage, find_passages, passages_in
from language.models import Models

TOKEN_BUDGET = 400  # the reranker reads no further passage once it has read this much
PATIENCE_AT_START = 3.0  # seconds, in which a small collection gets all of its vectors
MOST_READ = 10
MOST_FOUND = 24
MOST_IN_HAND = 3
MOST_OF_PAGES = 5  # for a turn that may not be a question at all
NEAR = 0.28  # a cosine
OPENING = 14  # sentences of a story that is leaned on, which are given vectors on the spot
RIGHT_KIND = 0.1  # added to a cosine
AT_ODDS = -8.0
AS_CAPTION = -1.0
CONTEXT_WEIGHT = 0.6
_NO_ANSWERS = (PostKind.JOKE, PostKind.THOUGHT)


@dataclass(frozen=True, slots=True)
class RankedPassage:
    passage: Passage
    score: float  # from 0 upward it may be given as the answer
    span: AnswerSpan
    evidence: Evidence


class PassageRanker:
    def __init__(self, graph: GraphReader, models: Models, rules: Rules) -> None:
        self.vectors = PassageVectors(graph, models)
        self._graph = graph
        self._models = models
        self._rules = rules

    def warm_up(self) -> None:
        for reranker in (self._models.reranker, self._models.page_reranker):
            reranker.read("hello", "hello")
        self.vectors.keep_up(PATIENCE_AT_START)

    def gather(
        self, question: Question, context: QuestionContext = NO_CONTEXT
    ) -> Iterator[Passage]:
        """From the story in hand, by words and by meaning, in turns."""
        terms = dict.fromkeys(sorted(terms_in(context.subject)), CONTEXT_WEIGHT)
        terms |= question.sought
        by_words = find_passages(self._graph, terms, MOST_FOUND)
        by_meaning = self.vectors.nearest(question.text, MOST_FOUND)
        in_hand = self._in_hand(question, context)
        if context.is_leaned_on and context.is_news:
            return self._in_turns(chain(in_hand, islice(by_words, 2), islice(by_meaning, 1)))
        return self._in_turns(in_hand, by_words, by_meaning)

    def gather_own(self, question: Question, context: QuestionContext) -> Iterator[Passage]:
        """Only from reference pages, curators' posts and a story that is leaned on."""
        if not context.is_leaned_on and not self.vectors.has_pages():
            return iter(())
        terms = question.sought
        found = self._in_turns(
            self._in_hand(question, context) if context.is_leaned_on else (),
            find_passages(self._graph, terms, MOST_OF_PAGES, PAGES),
            self.vectors.nearest(question.text, MOST_OF_PAGES),
        )
        own = (each for each in found if context.holds(each) or self._is_near_page(question, each))
        return islice(own, MOST_READ if context.is_leaned_on else MOST_OF_PAGES)

    def _is_near_page(self, question: Question, passage: Passage) -> bool:
        """Most turns that come here are chat, and must not pay for the reranker."""
        return (self._cosine(question, NO_CONTEXT, passage) or 0.0) >= NEAR

    def weigh(
        self, question: Question, passages: Iterable[Passage], context: QuestionContext = NO_CONTEXT
    ) -> list[RankedPassage]:
        """Best first. It reads only as many as the budget allows."""
        ranked, tokens = [], 0
        for place, passage in enumerate(passages):
            each, length = self._read(question, passage, place, context)
            ranked.append(each)
            tokens += length
            if tokens >= TOKEN_BUDGET or len(ranked) == MOST_READ:
                break
        return sorted(ranked, key=lambda each: -each.score)

    def _read(
        self, question: Question, passage: Passage, place: int, context: QuestionContext
    ) -> tuple[RankedPassage, int]:
        """With the count of tokens read."""
        whole = self._graph.sentences(passage.post.id) or [*filter(None, [passage.sentence])]
        fit = context.fit(passage, whole) if context.is_leaned_on else 0.0
        asked = context.spelled_out(question, passage, fit)
        evidence = overlap(question, passage, whole)
        if (cosine := self._cosine(question, context, passage)) is None:
            reranker, rule = self._models.reranker, self._rules.news
            text = as_news(question, asked, passage, whole)
        else:
            reranker, rule = self._models.page_reranker, self._rules.pages
            text = as_page(question, passage, whole, self._is_written_answer(passage))
            evidence["cosine"] = cosine
        read = reranker.read(asked, text)
        span = best_span(question, read, text, len(text) - len(passage.text), rule.span_head)
        evidence |= {
            "relevance": read.score,
            "has_span": span.presence,
            "found_early": 1 / (1 + place),
        }
        score = rule.score(evidence) + context.bearing(passage, fit)
        score += AT_ODDS * question.is_at_odds_with(passage.text)
        score += AS_CAPTION * _has_form(passage, SentenceForm.CAPTION)
        return RankedPassage(passage, score, span, evidence), len(read.states)

    def _cosine(
        self, question: Question, context: QuestionContext, passage: Passage
    ) -> float | None:
        """Only for what is asked about in other words: pages, and the story that is leaned on."""
        if context.is_leaned_on and context.is_news and context.holds(passage):
            encode = self._models.encoder.encode
            return float(encode(question.text) @ encode(passage.text))
        if not is_page(self._graph, passage.post):
            return None
        title = [Passage(passage.post, None)] if self._is_written_answer(passage) else []
        cosines = (self.vectors.cosine(question.text, each) for each in (passage, *title))
        return max((each for each in cosines if each is not None), default=None)

    def _is_written_answer(self, passage: Passage) -> bool:
        """A curator's post opens with the answer to the question in its title."""
        is_written = self._graph.snapshot.overlay.get(Aspect.WRITTEN, passage.post.id)
        return bool(is_written) and passage.position == 0

    def _in_turns(self, *sources: Iterable[Passage]) -> Iterator[Passage]:
        seen = set()
        for found in filter(None, chain.from_iterable(zip_longest(*sources))):
            passage = self._answering(found)
            if passage and passage.text not in seen:
                seen.add(passage.text)
                yield passage

    def _in_hand(self, question: Question, context: QuestionContext) -> Iterable[Passage]:
        """Its sentences that share a word, then those nearest in meaning."""
        if (post := context.post) is None:
            return ()
        whole, terms = self._graph.sentences(post.id), question.sought
        found = [
            *(Passage(post, s) for s in whole if terms_in(s.question or "") == terms.keys()),
            *passages_in(self._graph, post.id, terms, MOST_IN_HAND),
        ]
        if not context.is_leaned_on:
            return found[:1]
        near = [s for s in whole if abs(s.position - context.position) <= 1]
        others = [Passage(post, s) for s in (*near, *whole[: OPENING * context.is_news])]
        others.sort(
            key=lambda each: (
                -(self._cosine(question, context, each) or 0.0)
                - RIGHT_KIND * bool(stretches(question.kind, each.text))
            )
        )
        return [*found[:2], *list(dict.fromkeys(others))[:MOST_IN_HAND], *found[2:]]

    def _answering(self, passage: Passage) -> Passage | None:
        """A question or a lead-in leads to what follows it. Jokes and musings answer nothing."""
        post = passage.post
        if post.kind in _NO_ANSWERS:
            return None
        whole = self._graph.sentences(post.id)
        has_label = post.kind is PostKind.REFERENCE or (whole and is_page(self._graph, post))
        is_label = passage.sentence is None and has_label
        if is_label or (passage.text.endswith(("?", ":")) and whole):
            later = (s for s in whole if s.position > passage.position)
            sentence = next((s for s in later if s.form is not SentenceForm.HEADING), None)
            if sentence is None or sentence.text.endswith("?"):
                return None
            passage = replace(passage, sentence=sentence)
        return passage if passage.sentence is None or told_with(passage.sentence, whole) else None


@lru_cache(maxsize=4)
def ranker_for(graph: GraphReader, models: Models) -> PassageRanker:
    return PassageRanker(graph, models, shipped_rules())


def _has_form(passage: Passage, form: SentenceForm) -> bool:
    return passage.sentence is not None and passage.sentence.form is form


def is_page(graph: GraphReader, post: Post) -> bool:
    """Written to be consulted: a reference page, an undated article or a curator's post."""
    is_undated = post.kind is PostKind.ARTICLE and post.published is None
    is_written = graph.snapshot.overlay.get(Aspect.WRITTEN, post.id)
    return post.kind is PostKind.REFERENCE or is_undated or bool(is_written)
