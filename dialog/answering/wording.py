"""Saying a passage as an answer: briefly, with its source, and with the offer of its story."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from dialog.across.listing import heading
from dialog.answering.answerer import SURE, AnswerCandidate, Answering
from dialog.answering.people import people_asked_about
from dialog.answering.question import Question, terms_in
from dialog.answering.ranking import is_page
from dialog.planning.move import Move, Priority
from dialog.planning.turn import Turn
from dialog.posts.attribution import credit, full_stop
from dialog.posts.retelling import Retelling, dated, retell
from dialog.posts.telling import GO_ON, Telling
from dialog.speaking.reply import Answer, Citation, Outcome, Step
from graph.model import Post, Sentence, SentenceForm, Topic, TopicKind
from graph.searching.passages import Passage
from language.plain import capitalised

MOST_WORDS = 75  # with a second passage; people listen to these replies
LONGEST_LIST = 55  # words
WORTH_A_LEAD, LONGEST_LED = 16, 60  # words, in a passage whose short answer is said first

_LISTED = (SentenceForm.ITEM, SentenceForm.ROW)


def passage_move(
    turn: Turn, answering: Answering, best: AnswerCandidate, skill: str, priority: Priority
) -> Move:
    listed = _list_around(turn, answering.question, best.passage)
    # A page says a thing once, and what resembles it there is about something else.
    may_add = best.score < SURE or not is_page(turn.graph, best.passage.post)
    short = None if listed or best.score < SURE else best.short_answer
    move = _move(turn, answering, best, listed or [best.passage], short, skill, priority)
    for rival in () if listed else answering.rivals:
        adds = may_add and _adds_to(answering.question, best, rival)
        if (adds or rival.disagrees_with(best)) and _may_follow(turn, best, rival):
            said = [best.passage, rival.passage]
            both = _move(turn, answering, best, said, None, skill, priority)
            if len(f"{both.text} {both.prompt}".split()) <= MOST_WORDS:
                return replace(both, answer=move.answer)
    return move


def _may_follow(turn: Turn, best: AnswerCandidate, rival: AnswerCandidate) -> bool:
    """From another post it must name who was asked about, or it is heard as being about them."""
    people = people_asked_about(turn) if rival.passage.post != best.passage.post else []
    return not people or any(terms_in(each.label) & terms_in(rival.passage.text) for each in people)


def _adds_to(question: Question, best: AnswerCandidate, rival: AnswerCandidate) -> bool:
    """Never to say the same twice."""
    own, theirs = terms_in(best.passage.text), terms_in(rival.passage.text)
    is_new = len(theirs - own - question.terms.keys()) > len(theirs) / 4
    return is_new and not (best.short_answer and terms_in(best.short_answer) <= theirs)


def _move(
    turn: Turn,
    answering: Answering,
    best: AnswerCandidate,
    passages: Sequence[Passage],
    short: str | None,
    skill: str,
    priority: Priority,
) -> Move:
    parts: list[str] = []
    sources, path = [], []
    own: list[Sentence] = []
    for post, group in groupby(passages, lambda passage: passage.post):
        text, sentences, cited = _quoted(turn, list(group))
        is_first, is_in_hand = not parts, answering.context.post == post
        if is_first:
            phrase = "in_hand" if is_in_hand else "from"
        else:
            phrase = "likewise" if credit(turn, post) == credit(turn, best.passage.post) else "also"
        parts.append(turn.say(f"answers.{phrase}", text=text, credit=credit(turn, post)))
        sources += cited
        path += [] if is_in_hand else [Step(start="search", edge="matches", to=post.id)]
        path += [Step(start=post.id, edge="has_sentence", to=each.id) for each in sentences]
        own += sentences if is_first else ()
    post = best.passage.post
    short = short and dated(turn, post, short)
    if best.score < SURE:
        parts.insert(0, turn.say("answers.hedge"))
    elif short and _is_worth_a_lead(short, parts[0]):
        parts.insert(0, full_stop(capitalised(short)))
    telling = Telling.of(turn, post)
    move = telling.move(skill, priority, " ".join(parts), own, path)
    if answering.context.post != post or not answering.context.is_news:
        move = _with_offer(turn, move, own)
    return replace(
        move,
        outcome=Outcome.ANSWERED,
        is_hedged=best.score < SURE,
        topic=_thing_described(turn, post) or move.topic,
        sources=tuple(sources),
        answer=(Answer(id=_item_named(turn, best), value=short),) if short else (),
    )


def _quoted(
    turn: Turn, passages: Sequence[Passage]
) -> tuple[str, Sequence[Sentence], list[Citation]]:
    """Passages of one post. The best comes first, unless it leans on the other."""
    post = passages[0].post
    sentences = [passage.sentence for passage in passages if passage.sentence]
    leans_on_second = len(sentences) == 2 and sentences[0].position == sentences[1].position + 1
    if leans_on_second and not sentences[0].standalone:
        sentences.reverse()
    title = heading(turn, post) if len(sentences) < len(passages) else Retelling()
    told = retell(turn, post, [each for each in sentences if each not in title.sentences])
    text = f"{title.text} {told.text}".strip()
    return text, (*title.sentences, *told.sentences), [*title.sources, *told.sources]


def _is_worth_a_lead(short: str, text: str) -> bool:
    fits = WORTH_A_LEAD < len(text.split()) <= LONGEST_LED
    return fits and short not in text[: len(short) + len("The ")]


def _with_offer(turn: Turn, move: Move, said: Sequence[Sentence]) -> Move:
    """A story that was not asked for is offered plainly, and its end is not announced."""
    keys = tuple(sentence.id for sentence in said)
    if move.pending != GO_ON:
        return replace(move, prompt=turn.say("answers.anything_else"), pending=None, said=keys)
    is_news = move.sources and move.sources[0].kind != "reference"
    phrase = "answers.offer" if is_news or not said else "story.read_on"
    return replace(move, prompt=turn.say(phrase), said=keys)


def _list_around(turn: Turn, question: Question, passage: Passage) -> list[Passage]:
    """A short list or table whole, where the question picks out none of its lines."""
    own = passage.sentence
    if own is None or own.form not in _LISTED:
        return []
    runs = groupby(turn.graph.sentences(passage.post.id), lambda s: (s.form, s.section))
    run = next(lines for _, group in runs if own in (lines := list(group)))
    shared = frozenset.intersection(*(terms_in(line.text) for line in run))
    is_picked = any(term in question.terms for term in terms_in(own.text) - shared)
    if is_picked or len(run) == 1 or sum(len(line.text.split()) for line in run) > LONGEST_LIST:
        return []
    return [Passage(passage.post, line) for line in run]


def _thing_described(turn: Turn, post: Post) -> Topic | None:
    """What a table's row is about, and so what "it" means next."""
    return next(
        (t for t in turn.graph.topics_of(post.id) if t.is_own and t.label == post.title), None
    )


def _item_named(turn: Turn, best: AnswerCandidate) -> str | None:
    topics = turn.graph.topics_of(best.passage.post.id)
    items = (t for t in topics if t.kind is TopicKind.ITEM and t.label == best.short_answer)
    return next((topic.id for topic in items), None)
