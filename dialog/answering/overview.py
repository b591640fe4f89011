"""Questions that only name something: a story, or a person who is known only from stories."""

from itertools import islice

from dialog.answering.answerer import EXACT, SURE, AnswerCandidate, Answering
from dialog.answering.context import NO_CONTEXT
from dialog.answering.evidence import share_of
from dialog.answering.question import Question, read_question, terms_in
from dialog.planning.turn import Turn
from dialog.posts.retelling import told_with
from graph.model import NEWS_KINDS, Post, chain_of
from graph.reading.post_filter import PostFilter
from graph.searching.fields import plain_words
from graph.searching.passages import Passage, find_passages
from language.coreference.vocabulary import PERSON_NOUNS

MOST_FOUND = 8
MOST_MENTIONS = 40
APPOSITION_WORDS = 8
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


def introduction(turn: Turn) -> Answering | None:
    """A sentence that says who they are beside their name: "Judge Ann Voss", "Voss, a judge"."""
    name = turn.heard.subject or ""
    question = read_question(name)
    if not question.names:
        return None
    found = find_passages(turn.graph, question.sought, MOST_MENTIONS, PostFilter(kinds=NEWS_KINDS))
    said = (
        each
        for each in islice(found, MOST_MENTIONS)
        if each.sentence and each.sentence.rebutted_by is None and _is_introduced(name, each.text)
    )
    best = min(said, key=lambda each: len(each.text), default=None)
    if best is None:
        return None
    candidates = [AnswerCandidate(passage=best, score=SURE)]
    return Answering(question=question, context=NO_CONTEXT, candidates=candidates)


def _is_introduced(name: str, text: str) -> bool:
    before, named, after = text.lower().partition(name)
    title = plain_words(before).split()[-1:] if before[-2:-1].isalpha() else []
    aside, closes, _ = after.removeprefix(", ").partition(",")
    is_aside = after.startswith((", a ", ", an ", ", the ")) and closes
    is_described = is_aside and len(aside.split()) <= APPOSITION_WORDS
    return bool(named) and (bool(is_described) or not PERSON_NOUNS.isdisjoint(title))


def _opening(turn: Turn, post: Post) -> Passage:
    whole = turn.graph.sentences(post.id)
    return Passage(post, next((each for each in chain_of(whole) if told_with(each, whole)), None))


def _share(question: Question, passage: Passage, text: str) -> float:
    return round(share_of(question, terms_in(passage.post.title or "") | terms_in(text)), 2)
