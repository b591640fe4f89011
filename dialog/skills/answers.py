"""Answers questions from everything stored, or admits that it cannot."""

from collections.abc import Iterable
from dataclasses import replace

from dialog.answering.answerer import SURE, Answering, answer, answer_from_pages, question_in
from dialog.answering.kinds import AnswerKind
from dialog.answering.overview import introduction, story_named
from dialog.answering.question import terms_in
from dialog.answering.wording import passage_move
from dialog.knowledge.answers import FactualAnswer, find_fact
from dialog.knowledge.choices import clarification
from dialog.knowledge.grammar import name_of
from dialog.knowledge.profile import DESCRIPTION
from dialog.knowledge.telling import ToldFacts
from dialog.knowledge.tour import has_more, inviting
from dialog.knowledge.values import first_date, is_past
from dialog.planning.move import Move, Priority
from dialog.planning.skill import Skill
from dialog.planning.turn import Turn
from dialog.posts.attribution import credit, date_of
from dialog.posts.telling import GO_ON
from dialog.speaking.reply import Outcome
from dialog.understanding.small_talk import AboutBot
from dialog.understanding.types import Detail, Intent
from graph.model import Topic, TopicKind

ANSWERS = "answers"
STORY_IN_MIND = 2  # replies
BORN, DIED = "P569", "P570"

_MAY_ASK_OF_THE_PAGES = (
    Intent.ASK_BOT,
    Intent.ASK_OPINION,
    Intent.UNSUPPORTED,
    Intent.TALK_ABOUT,
    Intent.FOLLOW_UP,
    Intent.STATEMENT,
    Intent.RECOMMEND,
    Intent.NONSENSE,
)
_NOT_ITS_OWN = (None, AboutBot.OTHER, AboutBot.LIFE)


class Answers(Skill):
    name = ANSWERS
    ceiling = Priority.CLARIFY

    def respond(self, turn: Turn) -> Iterable[Move]:
        heard = turn.heard
        if heard.concern or heard.blocked:
            return
        if heard.detail is Detail.WHAT_HAPPENED and (story := story_named(turn)):
            yield passage_move(turn, story, story.candidates[0], ANSWERS, Priority.IN_CONTEXT)
        elif heard.intent is Intent.QUESTION:
            yield _answering_move(turn, answer(turn))
        elif heard.intent is Intent.ASK_BOT and heard.links:  # "what do you speak in Brazil"
            fact = find_fact(turn, heard.request)
            if fact and fact.told and fact.told.values and not fact.is_reference:
                yield _stating(turn, fact.subject, fact.told)
        elif _may_be_a_question(turn):
            answering = answer(turn)
            if answering.best and answering.best.score >= SURE:
                yield replace(_answering_move(turn, answering), priority=Priority.IN_CONTEXT)


class PageAnswers(Skill):
    """Content comes before persona: "are you open on Mondays" is for the pages, if they say."""

    name = "page_answers"
    ceiling = Priority.CONTINUE

    def respond(self, turn: Turn) -> Iterable[Move]:
        heard = turn.heard
        if heard.intent in _MAY_ASK_OF_THE_PAGES and not (heard.concern or heard.blocked):
            answering = answer_from_pages(turn)
            best = answering.best
            # "Can I buy a coffee" may be taken for an errand, and "do you sail in storms" for chat.
            is_open = heard.intent is Intent.ASK_BOT and heard.about_bot in _NOT_ITS_OWN
            is_errand = heard.intent is Intent.UNSUPPORTED and heard.detail is None
            is_practical = (is_open or is_errand) and question_in(turn).is_yes_no
            is_request = is_practical or heard.intent in (Intent.TALK_ABOUT, Intent.FOLLOW_UP)
            if best and (is_request or best.score >= SURE):
                yield passage_move(turn, answering, best, ANSWERS, Priority.CONTINUE)


def _may_be_a_question(turn: Turn) -> bool:
    """Another act, which a sure answer overrules: "who said that", "how long will it take"."""
    heard = turn.heard
    if heard.intent is Intent.ASK_SOURCE:
        return question_in(turn).kind is AnswerKind.SPEAKER
    is_errand = heard.intent is Intent.UNSUPPORTED and heard.detail in (None, Detail.SUMS)
    return is_errand and question_in(turn).is_open


def _answering_move(turn: Turn, answering: Answering) -> Move:
    weighed = tuple(candidate.scored for candidate in answering.candidates)
    return replace(_best_move(turn, answering), candidates=weighed)


def _best_move(turn: Turn, answering: Answering) -> Move:
    best = answering.best
    is_unsure = best is None or (best.score < SURE and not best.finding)
    if is_unsure and turn.heard.relation == DESCRIPTION and (found := introduction(turn)):
        return passage_move(turn, found, found.candidates[0], ANSWERS, Priority.ANSWER)
    if best is None:
        return _declining(turn, answering)
    if best.finding and best.finding.options:
        return clarification(turn, best.finding.options, best.finding.name)
    if best.finding and best.finding.told:
        return _stating(turn, best.finding.subject, best.finding.told)
    priority = Priority.IN_CONTEXT if answering.context.is_leaned_on else Priority.ANSWER
    return passage_move(turn, answering, best, ANSWERS, priority)


def _stating(turn: Turn, subject: Topic, told: ToldFacts) -> Move:
    move = Move(
        skill=ANSWERS,
        priority=Priority.ANSWER,
        text=told.text,
        outcome=Outcome.ANSWERED,
        answer=told.answer,
        sources=told.sources,
        path=told.path,
        said=told.keys,
        topic=subject,
        mentions=told.topics[:3],
    )
    if turn.is_in_story(STORY_IN_MIND):
        return move
    # Someone firing questions wants answers, not an invitation after each.
    is_quiet = turn.last_reply is not None and turn.last_reply.outcome is Outcome.ANSWERED
    can_invite = not subject.label.islower() and not is_quiet and has_more(turn, subject, told.keys)
    return inviting(turn, move, subject, "facts.more" if can_invite else None)


def _declining(turn: Turn, answering: Answering) -> Move:
    heard, context, lacking = turn.heard, answering.context, answering.lacking
    asks_when = answering.question.is_bare and answering.question.kind is AnswerKind.TIME
    if context.post and context.is_news and context.is_leaned_on and (asks_when or not lacking):
        date = date_of(turn, context.post)
        if date and asks_when:
            return _admitting(turn, turn.say("answers.only_published", date=date), None)
        if answering.question.is_bare and answering.question.kind is AnswerKind.SPEAKER:
            text = turn.say("answers.own_words", credit=credit(turn, context.post))
            return _admitting(turn, text, None)
        phrase = "not_in_story" if turn.graph.sentences(context.post.id) else "only_headline"
        return _admitting(turn, turn.say(f"answers.{phrase}"), None)
    if lacking:
        return _lacking(turn, lacking)
    # "Samoa" is no comfort to someone who asked about its measles outbreak.
    is_all_of_it = (
        heard.topic and len(answering.question.terms.keys() - terms_in(heard.topic.label)) < 3
    )
    move = _admitting(turn, turn.say("facts.unknown"), heard.topic if is_all_of_it else None)
    # The next "he" still means whoever was asked about.
    return replace(move, mentions=(*move.mentions, *(link.topic for link in heard.links[:2])))


def _lacking(turn: Turn, finding: FactualAnswer) -> Move:
    if finding.is_spent:
        text = turn.say("answers.nothing_else", subject=name_of(finding.subject))
        return _admitting(turn, text, None)
    if finding.subject.label.islower() or finding.subject.kind is not TopicKind.ITEM:
        return _admitting(turn, turn.say("facts.unknown"), None)
    known = finding.route in turn.phrases.data("facts.lacking")
    if finding.route == DIED:  # "no record that he has died" is only for one who may be alive
        known = bool(first_date(turn, finding.subject, BORN)) and not is_past(turn, finding.subject)
    phrase = f"facts.lacking.{finding.route if known else 'other'}"
    text = turn.say(phrase, subject=name_of(finding.subject))
    return _admitting(turn, text, finding.subject, "facts.other_things")


def _admitting(turn: Turn, text: str, topic: Topic | None, instead: str = "facts.instead") -> Move:
    move = Move(
        skill=ANSWERS, priority=Priority.ADMIT, text=text, outcome=Outcome.DECLINED, topic=topic
    )
    pending, place = turn.state.pending, turn.state.story
    if turn.is_in_story(STORY_IN_MIND) and pending == GO_ON and turn.last_reply:
        is_told = turn.last_reply.outcome is not Outcome.ANSWERED
        prompt = turn.say("story.offer_again" if is_told else "answers.anything_else")
        return replace(
            move,
            prompt=prompt,
            pending=pending if is_told else None,
            story=place if topic is None else None,
            topic=None,
            mentions=(topic,) if topic else (),
        )
    if topic and not topic.label.islower() and has_more(turn, topic):
        return inviting(turn, move, topic, instead)
    return replace(move, prompt=turn.say("facts.ask_again"))
