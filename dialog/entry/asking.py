"""One question or one search, outside any conversation."""

from collections.abc import Iterator, Sequence
from itertools import islice

from pydantic import BaseModel, Field

from dialog.answering.question import read_question
from dialog.entry.conversations import Conversations, checked_utterance
from dialog.posts.retelling import told_with, told_with_title
from dialog.speaking.reply import Answer, Citation, Option, Outcome, Safety, ScoredPassage, Step
from dialog.speaking.speech import parts_of
from graph.errors import InvalidRequestError
from graph.model import Sentence
from graph.reading.post_filter import PostFilter
from graph.reading.reader import GraphReader
from graph.searching.fields import stems
from graph.searching.passages import Passage, find_passages


class Asked(BaseModel):
    outcome: Outcome
    text: str
    answer: tuple[Answer, ...]
    sources: tuple[Citation, ...]
    path: tuple[Step, ...]
    options: tuple[Option, ...]
    safety: Safety | None
    hedged: bool
    # What was weighed, best first. For curators: it is left out of the JSON.
    candidates: tuple[ScoredPassage, ...] = Field((), exclude=True)


def ask(conversations: Conversations, question: str) -> Asked:
    """Nothing is stored, and nothing is offered afterwards."""
    if not (question := checked_utterance(question)):
        raise InvalidRequestError("The question is empty.")
    move = conversations.controller.answer_apart(question, int(conversations.clock()))
    keeps_prompt = bool(move.options or move.safety or not move.text)
    parts = parts_of([move])
    return Asked(
        outcome=move.outcome or (Outcome.TOLD if move.sources else Outcome.SOCIAL),
        text=" ".join(parts if keeps_prompt else parts[:1]),
        answer=move.answer,
        sources=move.sources,
        path=move.path,
        options=move.options,
        safety=move.safety,
        hedged=move.is_hedged,
        candidates=move.candidates,
    )


def search(graph: GraphReader, query: str, wanted: PostFilter, limit: int) -> list[ScoredPassage]:
    """Passages with any of the words, by BM25. A claim comes with its rebuttal."""
    graph.refresh()
    terms = dict.fromkeys(read_question(query).terms or stems(query)[:1], 1.0)
    passages = find_passages(graph, terms, 3 * limit, wanted)
    matching = (each for each in passages if not terms.keys().isdisjoint(stems(each.text)))
    return list(islice(_distinct(graph, matching), limit))


def _distinct(graph: GraphReader, passages: Iterator[Passage]) -> Iterator[ScoredPassage]:
    seen = {""}
    for passage in passages:
        post, sentence = passage.post, passage.sentence
        said: Sequence[Sentence | Passage] = [passage]
        if sentence:
            said = told_with(sentence, graph.sentences(post.id))
        elif post.title_rebutted_by is not None:
            answer = told_with_title(post, graph.sentences(post.id))
            said = [passage, *answer] if answer else []
        text = " ".join(each.text for each in said)
        if text not in seen:
            seen.add(text)
            source = Citation.of(post, " ".join(each.quote for each in said))
            yield ScoredPassage(text=text, score=round(passage.score, 3), source=source)
