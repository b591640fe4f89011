"""The opening of the story that some words name: "the Samoa measles outbreak"."""

from itertools import islice

from dialog.answering.answerer import EXACT, AnswerCandidate, Answering
from dialog.answering.context import NO_CONTEXT
from dialog.answering.evidence import share_of
from dialog.answering.question import Question, read_question, terms_in
from dialog.planning.turn import Turn
from dialog.posts.retelling import told_with
from graph.model import NEWS_KINDS, Post, chain_of
from graph.reading.post_filter import PostFilter
from graph.searching.passages import Passage, find_passages

MOST_FOUND = 8
NAMES_IT = 0.8  # of the words, in the title and the opening


def story_named(turn: Turn) -> Answering | None:
    """Of the stories that fit best, the newest."""
    question = read_question(turn.heard.subject or turn.heard.request)
    terms, wanted = question.sought, PostFilter(kinds=NEWS_KINDS)
    found = islice(find_passages(turn.graph, terms, MOST_FOUND, wanted), MOST_FOUND if terms else 0)
    openings = (_opening(turn, post) for post in dict.fromkeys(passage.post for passage in found))
    fitting = [each for each in openings if _share(question, each, each.text) >= NAMES_IT]
    fitting.sort(key=lambda each: (-_share(question, each, ""), -(each.post.published or 0)))
    candidates = [AnswerCandidate(passage=opening, score=EXACT) for opening in fitting[:1]]
    return (
        Answering(question=question, context=NO_CONTEXT, candidates=candidates) if fitting else None
    )


def _opening(turn: Turn, post: Post) -> Passage:
    whole = turn.graph.sentences(post.id)
    return Passage(post, next((each for each in chain_of(whole) if told_with(each, whole)), None))


def _share(question: Question, passage: Passage, text: str) -> float:
    return round(share_of(question, terms_in(passage.post.title or "") | terms_in(text)), 2)
