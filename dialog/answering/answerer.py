"""Which stored passage or statement answers a question, or that none does."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from dialog.answering.context import QuestionContext, context_of
from dialog.answering.follow_ups import follow_up
from dialog.answering.kinds import AnswerKind, stretches
from dialog.answering.people import is_about, people_asked_about
from dialog.answering.question import Question, read_question, terms_in
from dialog.answering.ranking import RankedPassage, ranker_for
from dialog.answering.statements import as_passage, findings_for
from dialog.answering.vectors import PAGES
from dialog.knowledge.answers import FactualAnswer
from dialog.planning.turn import Turn
from dialog.speaking.reply import Citation, ScoredPassage
from dialog.understanding.types import Intent
from graph.model import PostKind, SentenceForm
from graph.reading.overlay import Aspect
from graph.searching.fields import plain_words
from graph.searching.passages import Passage, find_passages
from graph.times import DAY
from language.linking.kinds import SOMEONE, Kind, kind_of

# Scores are log odds against declining.
SURE = 1.0  # below it, the answer is hedged
EXACT = 3.0  # of a statement that accounts for every word of the question
AS_ASKED = 2.0  # for a statement with the relation and the subject that were asked for
CLOSE = 2.5  # a rival this near to the best is worth hearing too
LEAST_RIVAL = -1.0
NEWER = 1.0
LONG_AFTER = 2 * DAY
CLEAR_SPAN = 0.4
NEAR_IN_MEANING = 0.38  # a cosine
MOST_WORDS = 0.5  # of the question
COMMONPLACE_VERB = 1.2  # in `Question.terms`: "when did it start" asks no more than "when"

_PLAINLY_NAMED = Kind.PERSON | Kind.COUNTRY | Kind.REGION | Kind.CITY
_OPEN_KINDS = (AnswerKind.OTHER, AnswerKind.WHICH, AnswerKind.MANNER)


@dataclass(frozen=True, slots=True, kw_only=True)
class AnswerCandidate:
    passage: Passage  # for a statement, its wording
    score: float  # from 0 upward it may be given as the answer
    short_answer: str | None = None
    finding: FactualAnswer | None = None  # if it is a statement

    @property
    def scored(self) -> ScoredPassage:
        told = self.finding and self.finding.told
        cited = told.sources[0] if told else Citation.of(self.passage.post, self.passage.quote)
        return ScoredPassage(text=self.passage.text, score=round(self.score, 3), source=cited)

    def disagrees_with(self, other: "AnswerCandidate") -> bool:
        own, theirs = terms_in(self.short_answer or ""), terms_in(other.short_answer or "")
        is_elsewhere = self.passage.post.id != other.passage.post.id
        shared = (own & terms_in(other.passage.text)) or (theirs & terms_in(self.passage.text))
        return bool(is_elsewhere and own and theirs and not shared)


@dataclass(frozen=True, slots=True, kw_only=True)
class Answering:
    question: Question
    context: QuestionContext
    candidates: Sequence[AnswerCandidate]  # best first
    lacking: FactualAnswer | None = None  # a statement that was asked for, and is not in the graph

    @property
    def best(self) -> AnswerCandidate | None:
        # A story seldom has what the graph lacks of its subject, so a guess from it is no help.
        least = SURE if self.lacking and self.context.is_leaned_on else 0.0
        return next((each for each in self.candidates[:1] if each.score >= least), None)

    @property
    def rivals(self) -> Iterator[AnswerCandidate]:
        """Other passages that are nearly as likely as the best."""
        floor = 0.0 if self.context.is_leaned_on else LEAST_RIVAL  # the context has raised them all
        least = max(self.candidates[0].score - CLOSE, floor)
        close = (each for each in self.candidates[1:] if each.score >= least and not each.finding)
        stays = self.context.is_leaned_on and self.context.holds(self.candidates[0].passage)
        return (each for each in close if not stays or self.context.holds(each.passage))


def answer(turn: Turn) -> Answering:
    """From everything stored. The turn's state may be a new one: no conversation is needed."""
    question = question_in(turn)
    context = context_of(turn, question)
    findings = list(findings_for(turn, question))
    told = [each for each in findings if each.told and not each.limits]
    exact = [each for each in told if each.is_exact and not _may_mean_the_story(each, context)]
    doubtful = {as_passage(each): each for each in told if each not in exact}
    ranker = ranker_for(turn.graph, turn.models)
    passages: Iterable[Passage] = ()
    if question.is_bare:
        doubtful = {}
    elif exact:  # only the owner's pages and the story in hand can do better
        passages = ranker.gather_own(question, context)
    else:
        found = _on_the_people(turn, context, ranker.gather(question, context))
        passages = chain(doubtful, (each for each in found if not _restates(each, findings)))
    spent = next((each for each in findings if each.is_spent), None)
    if spent:  # its rows have all been told
        passages = (each for each in passages if not _is_row(each))
    candidates = [
        *(AnswerCandidate(passage=as_passage(each), score=EXACT, finding=each) for each in exact),
        *(
            _candidate(question, each, doubtful.get(each.passage))
            for each in ranker.weigh(question, passages, context)
        ),
        *_follow_up(turn, question, context),
    ]
    return Answering(
        question=question,
        context=context,
        candidates=_without_claim(question, _newer_first(question, _cells_before_rows(candidates))),
        lacking=spent
        or next((each for each in findings if not each.told and _is_meant(each)), None),
    )


def answer_from_pages(turn: Turn) -> Answering:
    """From reference pages and curators' posts alone, which cost nothing where there are none."""
    question, context = question_in(turn), QuestionContext()
    ranker = ranker_for(turn.graph, turn.models)
    is_futile = question.is_bare or _is_for_a_name_on_no_page(turn)
    passages = () if is_futile else ranker.gather_own(question, context)
    candidates = [_candidate(question, each) for each in ranker.weigh(question, passages)]
    return Answering(question=question, context=context, candidates=candidates)


def _is_for_a_name_on_no_page(turn: Turn) -> bool:
    """A person or a country has no paraphrase, so its words decide without the encoder."""
    heard, graph = turn.heard, turn.graph
    if heard.intent is not Intent.TALK_ABOUT or not heard.topic or heard.topic.is_own:
        return False
    if not kind_of(heard.topic) & _PLAINLY_NAMED or graph.snapshot.overlay.targets(Aspect.WRITTEN):
        return False
    terms = dict.fromkeys(sorted(terms_in(f"{heard.topic.label} {heard.subject or ''}")), 1.0)
    return bool(terms) and not any(find_passages(graph, terms, 1, PAGES))


def question_in(turn: Turn) -> Question:
    """The whole turn, since what comes before a question often sets its scene."""
    heard = turn.heard
    is_whole = not heard.also and terms_in(heard.request) <= terms_in(heard.text)
    return read_question(heard.text if is_whole else heard.request)


def _on_the_people(
    turn: Turn, context: QuestionContext, passages: Iterable[Passage]
) -> Iterator[Passage]:
    """That somebody was acquitted does not say whether he was."""
    people = people_asked_about(turn)
    for passage in passages:
        is_exempt = not people or context.holds(passage) or passage.post.kind is PostKind.REFERENCE
        if is_exempt or is_about(turn, passage, people):
            yield passage


def _is_row(passage: Passage) -> bool:
    return passage.sentence is not None and passage.sentence.form is SentenceForm.ROW


def _is_meant(finding: FactualAnswer) -> bool:
    """A name in a loosely understood question may be a namesake's: Ford is not Gerald Ford."""
    return finding.is_exact or (finding.is_reference and not finding.limits)


def _may_mean_the_story(finding: FactualAnswer, context: QuestionContext) -> bool:
    """After a story on a fire at a cathedral, "it" is either."""
    if not (context.is_leaned_on and context.is_news and finding.is_reference):
        return False
    return not kind_of(finding.subject) & SOMEONE


def _restates(passage: Passage, findings: Iterable[FactualAnswer]) -> bool:
    """That Paris is the capital does not say what the first capital was, whoever says it."""
    return any(
        any(value.text in passage.text for value in each.told.values)
        and each.limits.isdisjoint(plain_words(passage.text).split())
        for each in findings
        if each.told and each.limits
    )


def _candidate(
    question: Question, ranked: RankedPassage, finding: FactualAnswer | None = None
) -> AnswerCandidate:
    span, is_disputed = ranked.span, _is_rebutted(ranked.passage)
    is_clear = span.share >= CLEAR_SPAN and span.presence > 0 and not question.is_yes_no
    is_news = not terms_in(span.text) <= question.terms.keys()
    score = ranked.score + AS_ASKED * bool(finding and not finding.is_reference)
    return AnswerCandidate(
        passage=ranked.passage,
        score=score if _is_seconded(ranked) else min(score, SURE / 2),
        short_answer=span.text if is_clear and is_news and not is_disputed else None,
        finding=finding,
    )


def _is_seconded(ranked: RankedPassage) -> bool:
    """The reranker alone is never sure: the encoder or the question's words must agree."""
    evidence = ranked.evidence
    return evidence.get("cosine", 1.0) >= NEAR_IN_MEANING or evidence["nearby"] > MOST_WORDS


def _follow_up(
    turn: Turn, question: Question, context: QuestionContext
) -> Iterator[AnswerCandidate]:
    """With no word to search for, the sort of answer and the place in the story decide."""
    is_slight = sum(question.terms.values()) < COMMONPLACE_VERB and question.kind not in _OPEN_KINDS
    if context.post and context.is_leaned_on and (question.is_bare or is_slight):
        whole = turn.graph.sentences(context.post.id)
        here = next((at for at, s in enumerate(whole) if s.position == context.position), 0)
        if whole and (found := follow_up(question.kind, whole, here)):
            sentence, is_sure = found
            score = SURE if is_sure and question.is_bare else SURE / 2
            ranker = ranker_for(turn.graph, turn.models)
            [read] = ranker.weigh(question, [Passage(context.post, sentence)])
            yield replace(_candidate(question, read), score=score)


def _cells_before_rows(candidates: Sequence[AnswerCandidate]) -> list[AnswerCandidate]:
    """A table's cell that answers is shorter than its row, and takes the row's place."""
    cells = [each for each in candidates if each.finding and each.finding.subject.is_own]
    cell = max(cells, key=lambda each: each.score, default=None)
    if cell is None or (cell.score < 0 and not (cell.finding and cell.finding.options)):
        return list(candidates)
    rows = [c for c in candidates if _is_row(c.passage)]
    score = max(each.score for each in (candidates if cell.score >= EXACT else (cell, *rows)))
    return [replace(cell, score=score), *(c for c in candidates if c not in (cell, *rows))]


def _without_claim(question: Question, candidates: list[AnswerCandidate]) -> list[AnswerCandidate]:
    """Where the best is a rebutted claim, its post's own account takes its place."""
    claim = candidates[0].passage if candidates else None
    if claim is None or not (_is_rebutted(claim) and question.is_open):
        return candidates
    for each in candidates:
        own = each.passage
        is_account = own.post == claim.post and own.sentence and not _is_rebutted(own)
        if is_account and each.score >= LEAST_RIVAL and stretches(question.kind, own.text):
            others = (c for c in candidates if c is not each and not _is_rebutted(c.passage))
            return [replace(each, score=candidates[0].score), *others]
    return candidates


def _is_rebutted(passage: Passage) -> bool:
    return passage.sentence is not None and passage.sentence.rebutted_by is not None


def _newer_first(
    question: Question, candidates: Sequence[AnswerCandidate]
) -> list[AnswerCandidate]:
    """Best first. Where two sources disagree, what the later one says may have replaced it."""

    def is_overtaken(old: AnswerCandidate) -> bool:
        since = old.passage.post.published
        return since is not None and any(
            new.score >= SURE
            and (new.passage.post.published or since) > since + LONG_AFTER
            and new.disagrees_with(old)
            for new in candidates
        )

    if not any(term.isdigit() and len(term) == len("2000") for term in question.terms):
        candidates = [
            replace(each, score=each.score - NEWER) if is_overtaken(each) else each
            for each in candidates
        ]
    return sorted(candidates, key=lambda each: -each.score)
